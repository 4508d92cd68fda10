#include "BuildCells.h"
#include <vtkmlike/Atomic.h>
#include <vtkmlike/cont/ArrayHandlePermutation.h>
#include <vtkmlike/cont/internal/algorithm/RadixSort.h>

namespace vtkmlike::filter::internal
{

namespace
{

struct KeepChosen
{
  AnyCells Cells;
  const Id* Chosen;

  VTKMLIKE_EXEC void operator()(Id item, CellWriter& writer) const { writer.Keep(Cells, Chosen[item]); }
};

/// Writes `Width` ids an item. On a GPU that is few, so that neighbouring threads write neighbouring memory.
template <IdComponent Width>
struct CopyHexahedra
{
  struct alignas(16) Ids
  {
    Id Values[static_cast<std::size_t>(Width)];
  };

  GridCells<3> Cells;
  const Id* Chosen;
  Ids* Out;

  VTKMLIKE_EXEC void operator()(Id item) const
  {
    constexpr Id parts = 8 / Width;
    const auto corners = Cells.GetIndices(Chosen[item / parts]);
    Ids ids;
    for (IdComponent i = 0; i < Width; ++i)
    {
      ids.Values[i] = corners[static_cast<IdComponent>(item % parts) * Width + i];
    }
    Out[item] = ids;
  }
};

template <IdComponent Width>
void CopyGridCells(Launch& launch, const Id3& points, const ArrayHandle<Id>& chosen, Id* ids)
{
  using Copy = CopyHexahedra<Width>;
  ForEach(launch, chosen.GetNumberOfValues() * 8 / Width,
          Copy{ { points }, Read(launch, chosen), reinterpret_cast<typename Copy::Ids*>(ids) });
}

struct CopyEqualCells : KeepChosen
{
  Id* Out;

  VTKMLIKE_EXEC void operator()(Id item) const
  {
    const AnyIds ids = Cells.GetIndices(Chosen[item]);
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      Out[item * ids.Count + i] = ids[i];
    }
  }
};

struct MarkUsed
{
  const Id* Ids;
  Int32* IsUsed;

  VTKMLIKE_EXEC void operator()(Id index) const { AtomicStore(IsUsed + Ids[index], 1, MemoryOrder::Relaxed); }
};

struct StartsGroup
{
  const Id* Sorted;

  VTKMLIKE_EXEC UInt8 operator()(Id index) const { return index == 0 || Sorted[index] != Sorted[index - 1]; }
};

struct SpreadNumbers : StartsGroup
{
  const Id* Order;
  const Id* Before;
  Id* Numbers;
  Id* Unique;

  VTKMLIKE_EXEC void operator()(Id index) const
  {
    Numbers[Order[index]] = Before[index + 1] - 1;
    if (Before[index] != Before[index + 1])
    {
      Unique[Before[index]] = Sorted[index];
    }
  }
};

} // namespace

CellWriter NewCells::Allocate(Launch& launch, Id cells, Id ids, UInt8 shape)
{
  CellWriter writer{ 0, 0, Write(launch, Sources, cells), Write(launch, Data.Connectivity, ids) };
  Data.CellCount = cells;
  if (shape == CELL_SHAPE_EMPTY)
  {
    writer.Shapes = Write(launch, Data.Shapes, cells);
    writer.Offsets = Write(launch, Data.Offsets, cells + 1);
    Data.Offsets.Fill(ids, cells);
  }
  else
  {
    Data = SingleTypeData(0, shape, PointsOf(shape), Data.Connectivity);
  }
  return writer;
}

NewCells CopyCells(Launch& launch, const cont::CellSet& cells, const ArrayHandle<Id>& chosen)
{
  const CellData& data = cells.GetData();
  const Id count = chosen.GetNumberOfValues();
  const KeepChosen keep{ ReadCells(launch, cells), Read(launch, chosen) };
  if (data.Layout == CellData::Kind::Explicit)
  {
    return BuildCells(launch, count, keep);
  }
  const ArrayHandle<Id> connectivity;
  Id* const ids = Write(launch, connectivity, count * data.PointsPerCell);
  if (data.Rank == 3 && !data.IsSelected)
  {
    launch.IsOnCuda() ? CopyGridCells<2>(launch, data.Points, chosen, ids)
                      : CopyGridCells<8>(launch, data.Points, chosen, ids);
  }
  else
  {
    ForEach(launch, count, CopyEqualCells{ keep, ids });
  }
  return { SingleTypeData(0, data.Shape, data.PointsPerCell, connectivity), chosen };
}

ArrayHandle<Id> DropUnusedPoints(Launch& launch, const ArrayHandle<Id>& ids, Id points)
{
  const ArrayHandle<Int32> marks;
  const ArrayHandle<UInt8> isUsed;
  const ArrayHandle<Id> numbers;
  marks.AllocateAndFill(points, 0);
  ForEach(launch, ids.GetNumberOfValues(), MarkUsed{ Read(launch, ids), ToUpdate(launch, marks).GetArray() });
  Copy(launch, marks, isUsed);
  if (ToOffsets(launch, isUsed, numbers) < points)
  {
    const ArrayHandle<Id> renumbered;
    Copy(launch, make_ArrayHandlePermutation(ids, numbers), renumbered);
    Deliver(launch, renumbered, ids);
  }
  return FindFlagged(launch, isUsed);
}

ArrayHandle<Id> NumberKeys(Launch& launch, const ArrayHandle<Id>& keys)
{
  const Id count = keys.GetNumberOfValues();
  const ArrayHandle<Id> sorted;
  sorted.DeepCopyFrom(keys);
  const ArrayHandle<Id> order = Tabulate(launch, count, Identity{});
  RadixSort(launch, count, ToUpdate(launch, sorted).GetArray(), false, ToUpdate(launch, order).GetArray(),
            sizeof(Id));

  const StartsGroup starts{ Read(launch, sorted) };
  const ArrayHandle<Id> before;
  const ArrayHandle<Id> unique;
  const Id different = ToOffsets(launch, Tabulate(launch, count, starts), before);
  ForEach(launch, count,
          SpreadNumbers{ starts, Read(launch, order), Read(launch, before), Write(launch, keys, count),
                         Write(launch, unique, different) });
  return unique;
}

} // namespace vtkmlike::filter::internal
