// Making a cell set when each of some items gives any number of cells.
#pragma once

#include "Common.h"

namespace vtkmlike::filter::internal
{

/// Takes one item's cells: Begin, then Add for each point. It is run twice, first only to count.
struct CellWriter
{
  Id Cell = 0;
  Id Next = 0;
  /// Null while counting.
  Id* Sources = nullptr;
  MutableIdPointer Ids{};
  /// Also null for cells of a single type.
  UInt8* Shapes = nullptr;
  MutableIdPointer Offsets{};

  /// `source` is the input cell whose fields it gets.
  VTKMLIKE_INLINE void Begin(UInt8 shape, Id source)
  {
    if (Sources != nullptr)
    {
      Sources[Cell] = source;
    }
    if (Shapes != nullptr)
    {
      Shapes[Cell] = shape;
      Offsets.Set(Cell, Next);
    }
    ++Cell;
  }

  VTKMLIKE_INLINE void Add(Id point)
  {
    if (Ids != nullptr)
    {
      Ids.Set(Next, point);
    }
    ++Next;
  }

  template <typename... Points>
  VTKMLIKE_INLINE void Make(UInt8 shape, Id source, Points... points)
  {
    Begin(shape, source);
    (Add(points), ...);
  }

  VTKMLIKE_INLINE void Keep(const AnyCells& cells, Id cell)
  {
    const AnyIds ids = cells.GetIndices(cell);
    Begin(cells.GetCellShape(cell).Id, cell);
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      Add(ids[i]);
    }
  }

  VTKMLIKE_INLINE bool IsCounting() const { return Sources == nullptr; }
};

struct NewCells
{
  CellData Data;
  ArrayHandle<Id> Sources;

  /// Makes room for cells of any shapes, or all of `shape`, and returns a writer at their start.
  CellWriter Allocate(Launch& launch, Id cells, Id ids, UInt8 shape = CELL_SHAPE_EMPTY);

  /// A writer at the start of cells of any shapes that have their room.
  CellWriter GetWriter(Launch& launch) const
  {
    return { 0,
             0,
             ToUpdate(launch, Sources).GetArray(),
             ToUpdate(launch, Data.Connectivity).GetPointer(),
             ToUpdate(launch, Data.Shapes).GetArray(),
             ToUpdate(launch, Data.Offsets).GetPointer() };
  }

  cont::CellSet Over(Id points) const
  {
    CellData data = Data;
    data.PointCount = points;
    return cont::CellSet(data);
  }
};

template <typename Emit>
struct EmitCells
{
  Emit Make;
  CellWriter Writer;
  Id* CellStarts;
  /// Null for cells of a single type.
  Id* IdStarts;
  Id PointsPerCell;

  VTKMLIKE_EXEC void operator()(Id item) const
  {
    CellWriter writer = Writer;
    if (!writer.IsCounting())
    {
      writer.Cell += CellStarts[item];
      writer.Next += IdStarts != nullptr ? IdStarts[item] : writer.Cell * PointsPerCell;
      if (CellStarts[item] == CellStarts[item + 1])
      {
        return;
      }
    }
    Make(item, writer);
    if (writer.IsCounting())
    {
      CellStarts[item] = writer.Cell;
      if (IdStarts != nullptr)
      {
        IdStarts[item] = writer.Next;
      }
    }
  }
};

/// Calls `emit(item, writer)` for each item. If `shape` is given, all cells must have it. Otherwise room may
/// be left at the start for `skipped` cells and ids.
template <typename Emit>
NewCells BuildCells(
  Launch& launch, Id items, const Emit& emit, UInt8 shape = CELL_SHAPE_EMPTY, const Id2& skipped = 0)
{
  const bool isExplicit = shape == CELL_SHAPE_EMPTY;
  const IdComponent size = PointsOf(shape);
  const ArrayHandle<Id> starts[2];
  Id cells = 0;
  Id ids = 0;
  {
    Phase counting(launch);
    const ArrayHandle<Id> counts[2];
    ForEach(counting, items,
            EmitCells<Emit>{ emit,
                             {},
                             Write(counting, counts[0], items),
                             Write(counting, counts[1], isExplicit ? items : 0),
                             size });
    cells = ToOffsets(counting, counts[0], starts[0]);
    ids = isExplicit ? ToOffsets(counting, counts[1], starts[1]) : cells * size;
  }

  Phase writing(launch);
  NewCells result;
  CellWriter writer = result.Allocate(writing, skipped[0] + cells, skipped[1] + ids, shape);
  writer.Cell = skipped[0];
  writer.Next = skipped[1];
  ForEach(writing, cells > 0 ? items : 0,
          EmitCells<Emit>{ emit, writer, ToUpdate(writing, starts[0]).GetArray(),
                           ToUpdate(writing, starts[1]).GetArray(), size });
  return result;
}

/// The listed cells, written out. They are of a single type if the input's are.
NewCells CopyCells(Launch& launch, const cont::CellSet& cells, const ArrayHandle<Id>& chosen);

/// The listed cells, sharing the arrays of `cells`.
cont::CellSet SelectCells(Launch& launch, const cont::CellSet& cells, const ArrayHandle<Id>& chosen);

/// Leaves only the flagged cells.
void KeepFlagged(Launch& launch, NewCells& cells, const ArrayHandle<UInt8>& flags);

/// Mirrors the solids that were made from `input` if that is a left-handed structured volume, whose cells
/// would be inside out once they are listed.
void TurnRightWayOut(const cont::CellSet& input, const UnknownArrayHandle& coordinates, const NewCells& made);

/// Renumbers the ids to leave out the points that none of them is, and returns those that are left.
ArrayHandle<Id> DropUnusedPoints(Launch& launch, const IdArray& ids, Id points);

/// Replaces each key by its place among the different ones, which it returns in ascending order.
ArrayHandle<Id> NumberKeys(Launch& whole, const IdArray& keys);

} // namespace vtkmlike::filter::internal
