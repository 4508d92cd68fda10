#include "BuildCells.h"
#include "FieldMaps.h"
#include "GridAxes.h"
#include <vtkmlike/Atomic.h>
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
  IdPointer Ids;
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
  MutableIdPointer Numbers;
  Id* Unique;

  VTKMLIKE_EXEC void operator()(Id index) const
  {
    Numbers.Set(Order[index], Before[index + 1] - 1);
    if (Before[index] != Before[index + 1])
    {
      Unique[Before[index]] = Sorted[index];
    }
  }
};

struct Renumber
{
  MutableIdPointer Ids;
  const Id* Numbers;

  VTKMLIKE_EXEC void operator()(Id index) const { Ids.Set(index, Numbers[Ids[index]]); }
};

/// Reverses the rings of a solid's points.
struct MirrorSolid
{
  AnyCells Cells;
  MutableIdPointer Ids;

  VTKMLIKE_EXEC void operator()(Id cell) const
  {
    const UInt8 shape = Cells.GetCellShape(cell).Id;
    const AnyIds ids = Cells.GetIndices(cell);
    const MutableIdPointer own = Ids + (ids.Stored - Cells.Connectivity);
    const IdComponent ring = RingOf(shape);
    for (IdComponent first = 0; DimensionOf(shape) == 3 && first + ring <= ids.Count; first += ring)
    {
      const Id second = own[first + 1];
      own.Set(first + 1, own[first + ring - 1]);
      own.Set(first + ring - 1, second);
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

cont::CellSet SelectCells(Launch& launch, const cont::CellSet& cells, const ArrayHandle<Id>& chosen)
{
  CellData data = cells.GetData();
  data.Selection =
    data.IsSelected ? Gather(launch, data.Selection, chosen).AsArrayHandle<ArrayHandle<Id>>() : chosen;
  data.IsSelected = true;
  return cont::CellSet(data);
}

void KeepFlagged(Launch& launch, NewCells& cells, const ArrayHandle<UInt8>& flags)
{
  Phase phase(launch);
  const ArrayHandle<Id> kept = FindFlagged(phase, flags);
  if (kept.GetNumberOfValues() < flags.GetNumberOfValues())
  {
    cells = { CopyCells(phase, cells.Over(0), kept).Data,
              Gather(phase, cells.Sources, kept).AsArrayHandle<ArrayHandle<Id>>() };
  }
}

void TurnRightWayOut(const cont::CellSet& input, const UnknownArrayHandle& coordinates, const NewCells& made)
{
  FilterLaunch launch("TurnRightWayOut");
  if (made.Data.CellCount > 0 && coordinates.IsValid() && IsMirroredVolume(launch, input, coordinates))
  {
    ForEach(
      launch, made.Data.CellCount,
      MirrorSolid{ ReadCells(launch, made.Over(0)), ToUpdate(launch, made.Data.Connectivity).GetPointer() });
  }
}

ArrayHandle<Id> DropUnusedPoints(Launch& launch, const IdArray& ids, Id points)
{
  // Sorting a few ids costs less than marking all points.
  if (ids.GetNumberOfValues() < points / 8)
  {
    return NumberKeys(launch, ids);
  }
  const ArrayHandle<UInt8> isUsed;
  {
    Phase marking(launch);
    const ArrayHandle<Int32> marks;
    marks.AllocateAndFill(points, 0);
    ForEach(marking, ids.GetNumberOfValues(),
            MarkUsed{ Read(marking, ids), ToUpdate(marking, marks).GetArray() });
    Copy(marking, marks, isUsed);
  }
  Phase numbering(launch);
  const ArrayHandle<Id> numbers;
  if (ToOffsets(numbering, isUsed, numbers) < points)
  {
    ForEach(numbering, ids.GetNumberOfValues(),
            Renumber{ ToUpdate(numbering, ids).GetPointer(), Read(numbering, numbers) });
  }
  return FindFlagged(numbering, isUsed);
}

ArrayHandle<Id> NumberKeys(Launch& whole, const IdArray& keys)
{
  Phase launch(whole);
  const Id count = keys.GetNumberOfValues();
  const ArrayHandle<Id> sorted;
  Copy(launch, keys, sorted);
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
