#pragma once

#include <vtkmlike/exec/internal/IdPointer.h>

namespace vtkmlike::exec
{

/// Takes the cells that one item of a worklet makes. The worklet runs twice, first only to count them, and
/// must make the same cells both times.
struct CellWriter
{
  /// Starts a cell, whose points follow by Add. `source` is the input's cell whose fields it will get.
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

  VTKMLIKE_INLINE void Add(Id point)
  {
    if (Next < EndId)
    {
      Ids.Set(Next, point);
    }
    ++Next;
  }

  /// A whole cell, from its points one by one, or from something like a Vec of them.
  template <typename... Points>
  VTKMLIKE_INLINE void Make(UInt8 shape, Id source, Points... points)
  {
    Begin(shape, source);
    (Add(points), ...);
  }

  VTKMLIKE_INLINE void Copy(UInt8 shape, Id source, const auto& points)
  {
    Begin(shape, source);
    for (IdComponent i = 0; i < points.GetNumberOfComponents(); ++i)
    {
      Add(points[i]);
    }
  }

  /// Whether nothing will be stored, so that only the number of cells and of their points matters.
  VTKMLIKE_INLINE bool IsCounting() const { return EndId == 0; }

  /// For the library's use: the next cell and id, and where the item's room for them ends.
  Id Cell = 0;
  Id Next = 0;
  Id EndCell = 0;
  Id EndId = 0;
  internal::MutableIdPointer Ids{};
  /// Null if they are not wanted.
  Id* Sources = nullptr;
  /// Null for cells of a single type.
  UInt8* Shapes = nullptr;
  internal::MutableIdPointer Offsets{};
};

} // namespace vtkmlike::exec
