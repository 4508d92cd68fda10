#include <vtkmlike/filter/internal/Counted.h>

#include "../FieldMaps.h"
#include "../Join.h"
#include <vtkmlike/cont/Ghosts.h>
#include <vtkmlike/cont/RuntimeDeviceTracker.h>

namespace vtkmlike::filter::internal
{

namespace
{

struct IsOriginal : OneForm<WorkletMapField>
{
  using ControlSignature = void(AsScalar<FieldIn>, FieldOut);

  VTKMLIKE_EXEC void operator()(Float64 mark, UInt8& isOriginal) const
  {
    isOriginal = !(mark > 0 && mark < 256 && (static_cast<int>(mark) & CellClassification::Ghost) != 0);
  }
};

ArrayHandle<Id> FindOriginals(const UnknownArrayHandle& marks)
{
  return FindWhere(IsOriginal{}, GetComponent(marks, 0));
}

} // namespace

UnknownArrayHandle SelectCounted(cont::DeviceAdapterId device, const DataSet& data, const cont::Field& field)
{
  if (!field.IsPointField() && !field.IsCellField())
  {
    return field.GetData();
  }
  const cont::ScopedRuntimeDeviceTracker scope(device);
  const ArrayHandle<UInt8> classes =
    field.IsPointField() ? cont::ClassifyPoints(data) : cont::ClassifyCells(data);
  if (classes.GetNumberOfValues() == 0)
  {
    return field.GetData();
  }
  const ArrayHandle<Id> counted = FindFlagged(FlagBits(classes, 255, true));
  return counted.GetNumberOfValues() < classes.GetNumberOfValues() ? Gather(field.GetData(), counted)
                                                                   : field.GetData();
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
  const ArrayHandle<Id> kept = FindOriginals(data.GetGhostCellField().GetData());
  MadeCells cells = TakeCells(data.GetCellSet(), kept);
  TurnRightWayOut(data.GetCellSet(), FindCoordinates(data, 0), cells);
  // The original points are listed after the cells' own, and so count as used.
  const cont::Field* const marks =
    data.FindField(cont::Field::Role::Ghosts, cont::Field::Association::Points);
  const ArrayHandle<Id> originals =
    FindOriginals(marks != nullptr ? marks->GetData() : cont::ClassifyPoints(data));
  IdArray ids = Concatenate({ cells.Data.Connectivity.AsWide(), originals }).AsArrayHandle<ArrayHandle<Id>>();
  const ArrayHandle<Id> used = DropUnusedPoints(ids, data.GetNumberOfPoints());
  ids.Allocate(cells.Data.Connectivity.GetNumberOfValues(), CopyFlag::On);
  cells.Data.Connectivity = ids;
  return MapAll(data, cells.Over(used.GetNumberOfValues()), { kept, used });
}

} // namespace vtkmlike::filter::internal

void vtkmlike::filter::Peers::VisitCounted(const cont::DataSet& partition,
                                           const cont::Field& field,
                                           cont::internal::FunctionRef<const cont::UnknownArrayHandle&> use)
{
  use(internal::SelectCounted(internal::Invoke.GetDevice(), partition, field));
}
