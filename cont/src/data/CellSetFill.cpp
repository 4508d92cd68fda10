// Making cell sets, and checking what users fill them with.
#include "CountPoints.h"

#include <vtkmlike/cont/ArrayGetValues.h>
#include <vtkmlike/cont/UnknownCellSet.h>
#include <vtkmlike/cont/internal/algorithm/Offsets.h>
#include <vtkmlike/cont/internal/algorithm/Reduce.h>
#include <vtkmlike/internal/CellShapeTable.h>

namespace vtkmlike::cont::internal
{

namespace
{

using exec::internal::AnyCells;

enum class Flaw
{
  None,
  Shape,
  Offsets,
  Size,
  PointId
};

/// Checks one cell. It gives the cell's id if that is wrong, and otherwise the number of cells, so the
/// minimum is the first wrong cell. Each test reads only what the tests before it have shown to exist.
struct FindFlaw
{
  AnyCells Cells;
  Id Points;
  Id Ids;

  VTKMLIKE_EXEC Flaw Inspect(Id cell, Id& culprit) const
  {
    const UInt8 shape = Cells.GetCellShape(cell).Id;
    culprit = shape;
    if (!vtkmlike::internal::IsShape(shape))
    {
      return Flaw::Shape;
    }
    if (Cells.Offsets != nullptr &&
        (Cells.Offsets[cell] < 0 || Cells.Offsets[cell] > Cells.Offsets[cell + 1] ||
         Cells.Offsets[cell + 1] > Ids))
    {
      return Flaw::Offsets;
    }
    culprit = Cells.Offsets != nullptr ? Cells.Offsets[cell + 1] - Cells.Offsets[cell] : Cells.PointsPerCell;
    if (!vtkmlike::internal::CanHave(shape, culprit) || culprit >> 31 != 0)
    {
      return Flaw::Size;
    }
    const auto ids = Cells.GetIndices(cell);
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      culprit = ids[i];
      if (culprit < 0 || culprit >= Points)
      {
        return Flaw::PointId;
      }
    }
    return Flaw::None;
  }

  VTKMLIKE_EXEC Id operator()(Id cell) const
  {
    Id culprit = 0;
    return Inspect(cell, culprit) == Flaw::None ? Cells.Count : cell;
  }
};

struct ListCell
{
  AnyCells Cells;
  const Id* Starts;
  UInt8* Shapes;
  /// Null if the ids are listed already.
  exec::internal::MutableIdPointer Connectivity;

  VTKMLIKE_EXEC void operator()(Id cell) const
  {
    Shapes[cell] = Cells.GetCellShape(cell).Id;
    const auto ids = Cells.GetIndices(cell);
    for (IdComponent i = 0; i < ids.Count && Connectivity != nullptr; ++i)
    {
      Connectivity.Set(Starts[cell] + i, ids[i]);
    }
  }
};

/// The device on which the array can be checked or copied without a transfer.
DeviceAdapterId DeviceFor(const IdArray& array)
{
  return IsOnlyOnCuda(array) ? DeviceAdapterTagCuda{} : GetHostDevice();
}

} // namespace

CellSet MakeStructured(IdComponent rank, const Id3& points)
{
  CellData data{ .Layout = CellData::Kind::Structured,
                 .PointCount = CountGridPoints(points),
                 .Rank = rank,
                 .Points = points,
                 .Shape = exec::internal::StructuredShape(rank),
                 .PointsPerCell = 1 << rank };
  data.CellCount = ReduceProduct(data.GetCellDimensions());
  return CellSet(data);
}

CellData SingleTypeData(Id points, UInt8 shape, IdComponent pointsPerCell, const IdArray& connectivity)
{
  CellData data{ .Layout = CellData::Kind::SingleType,
                 .PointCount = points,
                 .CellCount = pointsPerCell > 0 ? connectivity.GetNumberOfValues() / pointsPerCell : 0,
                 .Shape = shape,
                 .PointsPerCell = pointsPerCell };
  data.Connectivity = connectivity;
  return data;
}

CellData ToSingleType(const CellData& data)
{
  const auto shapes = data.Shapes.ReadPortal();
  const auto offsets = data.Offsets.ReadPortal();
  for (Id cell = 1; cell < data.CellCount; ++cell)
  {
    if (shapes.Get(cell) != shapes.Get(0) || offsets.Get(cell + 1) != (cell + 1) * offsets.Get(1))
    {
      ThrowBadValue("Cell {} differs from cell 0 in shape or size, so they cannot be one CellSetSingleType.",
                    { cell });
    }
  }
  const bool hasCells = data.CellCount > 0;
  return SingleTypeData(data.PointCount, hasCells ? shapes.Get(0) : UInt8{ 0 },
                        hasCells ? static_cast<IdComponent>(offsets.Get(1)) : 0, data.Connectivity);
}

CellSet ToExplicit(const CellSet& cells)
{
  const CellData& from = cells.GetData();
  Step launch(DeviceFor(from.IsSelected ? from.Selection : from.Connectivity), "Listing cells");
  ListCell list{ cells.PrepareForInput(launch.GetDevice(), TopologyElementTagCell{}, {}, launch.GetToken()),
                 nullptr, nullptr, nullptr };
  CellData data;
  data.PointCount = from.PointCount;
  data.CellCount = list.Cells.Count;
  const ArrayHandle<Id> offsets;
  const Id ids = ToOffsets(launch, Generate(launch, data.CellCount, CountPoints{ list.Cells }), offsets);
  data.Offsets = offsets;
  data.Connectivity = from.Connectivity;
  if (from.IsSelected || from.Rank > 0)
  {
    data.Connectivity = IdArray::UpTo(data.PointCount);
    list.Connectivity = ToWrite(launch, data.Connectivity, ids).GetPointer();
  }
  list.Starts = ToRead(launch, offsets).GetArray();
  list.Shapes = ToWrite(launch, data.Shapes, data.CellCount).GetArray();
  ForEach(launch, data.CellCount, list);
  return CellSet(data);
}

CellSet CheckCells(const CellData& data)
{
  const Id ids = data.Connectivity.GetNumberOfValues();
  const Id offsets = data.Offsets.GetNumberOfValues();
  if (data.PointCount < 0)
  {
    ThrowBadValue("A cell set cannot have {} points.", { data.PointCount });
  }
  if (data.Layout == CellData::Kind::SingleType && data.CellCount * data.PointsPerCell != ids)
  {
    ThrowBadValue("{} point ids cannot be cut into cells of {}.", { ids, data.PointsPerCell });
  }
  if (data.Layout == CellData::Kind::Explicit && offsets != data.CellCount + 1 &&
      offsets + data.CellCount + ids > 0)
  {
    ThrowBadValue("{} cells need {} offsets, but there are {}.",
                  { data.CellCount, data.CellCount + 1, offsets });
  }

  CellSet cells(data);
  Step launch(DeviceFor(data.Connectivity), "Checking cells");
  FindFlaw find{ cells.PrepareForInput(launch.GetDevice(), TopologyElementTagCell{}, {}, launch.GetToken()),
                 data.PointCount, ids };
  const Id cell = Reduce(launch, make_ArrayHandleImplicit(find, data.CellCount), data.CellCount, Minimum{});
  if (cell < data.CellCount)
  {
    find.Cells =
      cells.PrepareForInput(DeviceAdapterTagUndefined{}, TopologyElementTagCell{}, {}, launch.GetToken());
    Id culprit = 0;
    switch (find.Inspect(cell, culprit))
    {
      case Flaw::Shape:
        ThrowBadValue("Cell {} has the shape {}, which is not supported.", { cell, culprit });
      case Flaw::Offsets:
        ThrowBadValue("Cell {} has the ids from {} up to {}, but there are {}.",
                      { cell, find.Cells.Offsets[cell], find.Cells.Offsets[cell + 1], ids });
      case Flaw::Size:
        ThrowBadValue("Cell {} has {} points, which its shape, {}, cannot have.",
                      { cell, culprit, find.Cells.GetCellShape(cell).Id });
      default:
        ThrowBadValue("Cell {} uses point {}, but there are {} points.", { cell, culprit, data.PointCount });
    }
  }
  const auto offset = [&](Id index)
  { return data.Offsets.Visit([&](const auto& stored) -> Id { return ArrayGetValue(index, stored); }); };
  if (offsets > 0 && (offset(0) != 0 || offset(data.CellCount) != ids))
  {
    ThrowBadValue("The cells use the ids from {} up to {}, but there are {}.",
                  { offset(0), offset(data.CellCount), ids });
  }
  return cells;
}

CellSet SelectCells(const ArrayHandle<Id>& ids, const CellSet& cells)
{
  Step launch(DeviceFor(ids), "Selecting cells");
  if (ids.GetNumberOfValues() > 0)
  {
    const Id2 ends = FindExtremes(launch, ids);
    if (ends[0] < 0 || ends[1] >= cells.GetNumberOfCells())
    {
      ThrowBadValue("There is no cell {} among {}.", { ends[ends[0] < 0 ? 0 : 1], cells.GetNumberOfCells() });
    }
  }
  CellData data = cells.GetData();
  data.Selection = data.IsSelected ? ArrayHandle<Id>() : ids;
  if (std::exchange(data.IsSelected, true))
  {
    Copy(launch, make_ArrayHandlePermutation(ids, cells.GetData().Selection), data.Selection);
  }
  return CellSet(data);
}

CellSet Unselect(const CellSet& cells)
{
  CellData data = cells.GetData();
  data.IsSelected = false;
  data.Selection = {};
  return CellSet(data);
}

} // namespace vtkmlike::cont::internal

namespace vtkmlike::cont
{

void ListedCells::PrepareToAddCells(Id cells, Id connectivitySize)
{
  TakeAdded(0);
  AddedShapes.reserve(static_cast<std::size_t>(internal::CountBytes(cells, 1)));
  AddedIds.reserve(static_cast<std::size_t>(internal::CountBytes(connectivitySize, 1)));
}

internal::CellData ListedCells::TakeAdded(Id points)
{
  internal::CellData data;
  data.PointCount = points;
  data.CellCount = std::ssize(AddedShapes);
  data.Shapes = make_ArrayHandleMove(std::exchange(AddedShapes, {}));
  data.Offsets = make_ArrayHandleMove(std::exchange(AddedOffsets, std::vector<Id>(1, 0)));
  data.Connectivity = make_ArrayHandleMove(std::exchange(AddedIds, {}));
  return data;
}

ArrayHandle<Id> IdArray::AsWide() const
{
  if (!IsNarrow())
  {
    return ArrayHandle<Id>(internal::StorageBasic<Id>{ GetStorage().Memory });
  }
  const ArrayHandle<Id> wide;
  internal::Step launch(internal::DeviceFor(*this), "Widening ids");
  Copy(launch, ArrayHandle<Int32>(internal::StorageBasic<Int32>{ GetStorage().Memory }), wide);
  return wide;
}

} // namespace vtkmlike::cont
