#pragma once

#include <vtkmlike/exec/internal/IdPointer.h>

namespace vtkmlike::exec
{

/// Collects the cells that one item of a worklet makes. A worklet receives one for the tag worklet::CellsOut.
/// The worklet runs twice, first only to count the cells, and must make the same cells both times.
struct CellWriter
{
  /// Starts a cell, whose points follow by Add. `source` is reported by worklet::NewCells::GetSources, and is
  /// usually the input cell whose fields the new cell is to get.
  VTKMLIKE_INLINE void Begin(UInt8 shape, Id source)
  {
    if (Cell < EndCell && Sources != nullptr)
    {
      Sources[Cell] = source;
    }
    if (Cell < EndCell && Shapes != nullptr)
    {
      Shapes[Cell] = shape;
      Offsets.Set(Cell, Next);
    }
    ++Cell;
  }

  /// Appends a point's id to the cell that was begun last.
  VTKMLIKE_INLINE void Add(Id point)
  {
    if (Next < EndId)
    {
      Ids.Set(Next, point);
    }
    ++Next;
  }

  /// Makes a whole cell, from the ids of its points as separate arguments.
  template <typename... Points>
  VTKMLIKE_INLINE void Make(UInt8 shape, Id source, Points... points)
  {
    Begin(shape, source);
    (Add(points), ...);
  }

  /// Makes a whole cell, from the ids of its points in something like a Vec.
  VTKMLIKE_INLINE void Copy(UInt8 shape, Id source, const auto& points)
  {
    Begin(shape, source);
    for (IdComponent i = 0; i < points.GetNumberOfComponents(); ++i)
    {
      Add(points[i]);
    }
  }

  /// Whether nothing will be stored, so that the worklet may pass any ids as long as it makes the right
  /// numbers of cells and points.
  VTKMLIKE_INLINE bool IsCounting() const { return EndId == 0; }

  /// For the library's use: the next cell and id, and where the item's room for them ends.
  Id Cell = 0;
  Id Next = 0;
  Id EndCell = 0;
  Id EndId = 0;
  internal::MutableIdPointer Ids{};
  /// For the library's use. Null if the sources are not wanted.
  Id* Sources = nullptr;
  /// For the library's use. Null for cells of a single type.
  UInt8* Shapes = nullptr;
  internal::MutableIdPointer Offsets{};
};

} // namespace vtkmlike::exec
