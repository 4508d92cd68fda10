#include <vtkmlike/filter/internal/Counted.h>

#include "../FieldMaps.h"
#include "../Join.h"
#include <vtkmlike/cont/ArrayHandleView.h>
#include <vtkmlike/cont/Ghosts.h>

namespace vtkmlike::filter::internal
{

namespace
{

struct IsNormal
{
  const UInt8* Classes;

  VTKMLIKE_EXEC UInt8 operator()(Id index) const { return Classes[index] == 0; }
};

struct IsOriginal
{
  AnyScalars Marks;

  VTKMLIKE_EXEC UInt8 operator()(Id index) const
  {
    const Float64 mark = Marks.Get(index);
    return !(mark > 0 && mark < 256 && (static_cast<int>(mark) & CellClassification::Ghost) != 0);
  }
};

ArrayHandle<Id> FindOriginals(const UnknownArrayHandle& marks)
{
  FilterLaunch launch("FindOriginals");
  return FindFlagged(
    launch, Tabulate(launch, marks.GetNumberOfValues(), IsOriginal{ ReadComponents(launch, marks)[0] }));
}

} // namespace

UnknownArrayHandle SelectCounted(Launch& launch, const DataSet& data, const cont::Field& field)
{
  if (!field.IsPointField() && !field.IsCellField())
  {
    return field.GetData();
  }
  const ArrayHandle<UInt8> classes =
    field.IsPointField() ? ClassifyPoints(launch.GetDevice(), data) : ClassifyCells(launch.GetDevice(), data);
  const Id count = classes.GetNumberOfValues();
  if (count == 0)
  {
    return field.GetData();
  }
  Phase selecting(launch);
  const ArrayHandle<Id> counted =
    FindFlagged(selecting, Tabulate(selecting, count, IsNormal{ Read(selecting, classes) }));
  return counted.GetNumberOfValues() < count ? Gather(selecting, field.GetData(), counted) : field.GetData();
}

bool HasDuplicates(const DataSet& data)
{
  return data.HasGhostCellField() &&
    FindOriginals(data.GetGhostCellField().GetData()).GetNumberOfValues() < data.GetNumberOfCells();
}

DataSet WithoutDuplicates(const DataSet& data)
{
  if (!HasDuplicates(data))
  {
    return data;
  }
  FilterLaunch launch("WithoutDuplicates");
  const ArrayHandle<Id> kept = FindOriginals(data.GetGhostCellField().GetData());
  NewCells cells = CopyCells(launch, data.GetCellSet(), kept);
  if (data.GetNumberOfCoordinateSystems() > 0)
  {
    TurnRightWayOut(data.GetCellSet(), data.GetCoordinateSystem().GetData(), cells);
  }
  // The original points are listed after the cells' own, and so count as used.
  const cont::Field* const marks =
    data.FindField(cont::Field::Role::Ghosts, cont::Field::Association::Points);
  const ArrayHandle<Id> originals =
    FindOriginals(marks != nullptr ? marks->GetData() : ClassifyPoints(launch.GetDevice(), data));
  const auto ids =
    Concatenate({ cells.Data.Connectivity.AsWide(), originals }).AsArrayHandle<ArrayHandle<Id>>();
  const MapFields maps{ launch, kept, DropUnusedPoints(launch, ids, data.GetNumberOfPoints()) };
  const ArrayHandle<Id> renumbered;
  Copy(launch, cont::make_ArrayHandleView(ids, 0, cells.Data.Connectivity.GetNumberOfValues()), renumbered);
  cells.Data.Connectivity = renumbered;

  DataSet result;
  result.SetCellSet(cells.Over(maps.Points->GetNumberOfValues()));
  for (IdComponent index = 0; index < data.GetNumberOfFields(); ++index)
  {
    maps(result, data.GetField(index));
  }
  CopyCoordinateNames(data, result);
  return result;
}

} // namespace vtkmlike::filter::internal

void vtkmlike::filter::Peers::VisitCounted(const cont::DataSet& partition,
                                           const cont::Field& field,
                                           cont::internal::FunctionRef<const cont::UnknownArrayHandle&> use)
{
  internal::FilterLaunch launch("VisitCounted");
  use(SelectCounted(launch, partition, field));
}
