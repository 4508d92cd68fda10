// The rule of a clip. Cells that are not crossed stay whole. A crossed solid is taken as tetrahedra and
// pyramids from its centre to its faces, in each of which the cut is flat. A face is split only if it is
// crossed, and then along a diagonal that its ids decide, so the pieces meet their neighbours face to face.
#pragma once

#include "Cut.h"

namespace vtkmlike::filter::internal
{

/// It writes a point that is kept as its new number, and a new point as the complement of its edge's name.
struct ClipCell
{
  AnyCells Cells;
  const Id* Crossed;
  const UInt8* IsKept;
  const Id* Numbers;
  EdgeNames Name;
  AnyScalars Values;
  Float64 Level;
  Id Points;
  bool KeepsBelow;

  struct Corner
  {
    Id Point;
    bool IsKept;
  };

  VTKMLIKE_INLINE Corner At(Id point) const { return { point, IsKept[point] != 0 }; }
  VTKMLIKE_INLINE Id Own(const Corner& a) const
  {
    return a.Point < Points ? Numbers[a.Point] : Between(a, a);
  }
  VTKMLIKE_INLINE Id Between(const Corner& a, const Corner& b) const { return ~Name(a.Point, b.Point); }

  VTKMLIKE_EXEC void operator()(Id item, CellWriter& writer) const
  {
    const Id cell = Crossed[item];
    const UInt8 shape = Cells.GetCellShape(cell).Id;
    const AnyIds ids = Cells.GetIndices(cell);
    if (shape == CELL_SHAPE_TETRA)
    {
      ClipTetra(cell, At(ids[0]), At(ids[1]), At(ids[2]), At(ids[3]), writer);
    }
    else
    {
      DimensionOf(shape) == 3
        ? ClipSolid(cell, shape, ids, writer)
        : (DimensionOf(shape) == 2 ? ClipPolygon(cell, ids, writer) : ClipLine(cell, ids, writer));
    }
  }

  VTKMLIKE_EXEC __attribute__((noinline)) void ClipTetra(
    Id cell, Corner a, Corner b, Corner c, Corner d, CellWriter& writer) const
  {
    // Kept corners first, by an even number of swaps, which keeps the handedness.
    bool isOdd = false;
    const auto swap = [&](Corner& x, Corner& y, bool isNeeded)
    {
      const Corner held = x;
      x = isNeeded ? y : x;
      y = isNeeded ? held : y;
      isOdd = isOdd != isNeeded;
    };
    const auto order = [&](Corner& x, Corner& y) { swap(x, y, !x.IsKept && y.IsKept); };
    order(a, b);
    order(c, d);
    order(a, c);
    order(b, d);
    order(b, c);
    b.IsKept ? swap(a, b, isOdd) : swap(c, d, isOdd);

    if (d.IsKept)
    {
      writer.Make(CELL_SHAPE_TETRA, cell, Own(a), Own(b), Own(c), Own(d));
    }
    else if (c.IsKept)
    {
      writer.Make(CELL_SHAPE_WEDGE, cell, Own(a), Own(b), Own(c), Between(a, d), Between(b, d),
                  Between(c, d));
    }
    else if (b.IsKept)
    {
      writer.Make(CELL_SHAPE_WEDGE, cell, Own(a), Between(a, c), Between(a, d), Own(b), Between(b, c),
                  Between(b, d));
    }
    else if (a.IsKept)
    {
      writer.Make(CELL_SHAPE_TETRA, cell, Own(a), Between(a, b), Between(a, c), Between(a, d));
    }
  }

  VTKMLIKE_EXEC __attribute__((noinline, flatten)) void ClipSolid(Id cell,
                                                                  UInt8 shape,
                                                                  const AnyIds& ids,
                                                                  CellWriter& writer) const
  {
    const Corner center{ Points + cell, (CenteredScalars::Mean(Values, ids) >= Level) != KeepsBelow };
    for (IdComponent face = 0; face < CountFaces(shape); ++face)
    {
      // Anticlockwise from inside, starting at the lowest id.
      const IdComponent size = CountFacePoints(shape, face);
      const auto idAt = [&](IdComponent i) { return ids[FacePoint(shape, face, i)]; };
      Id4 around{ idAt(size - 1), idAt(size - 2), idAt(size - 3), idAt(size == 4 ? 0 : 2) };
      for (const Id lowest = Min(Min(around[0], around[1]), Min(around[2], around[3])); around[0] != lowest;)
      {
        around = { around[1], around[2], around[3], around[4 - size] };
      }
      const Corner ring[] = { At(around[0]), At(around[1]), At(around[2]), At(around[3]) };
      const bool isBaseKept = ring[0].IsKept;
      if (size == 3 || ring[1].IsKept != isBaseKept || ring[2].IsKept != isBaseKept ||
          ring[3].IsKept != isBaseKept)
      {
        ClipTetra(cell, ring[0], ring[1], ring[2], center, writer);
        if (size == 4)
        {
          ClipTetra(cell, ring[0], ring[2], ring[3], center, writer);
        }
      }
      else if (isBaseKept || center.IsKept)
      {
        writer.Begin(center.IsKept ? CELL_SHAPE_PYRAMID : CELL_SHAPE_HEXAHEDRON, cell);
        for (const Corner& corner : ring)
        {
          writer.Add(isBaseKept ? Own(corner) : Between(corner, center));
        }
        for (IdComponent i = 0; i < (center.IsKept ? 1 : 4); ++i)
        {
          writer.Add(center.IsKept ? Own(center) : Between(ring[i], center));
        }
      }
    }
  }

  /// As in a contour, each run of corners above the level is cut off alone, and what is below stays in one
  /// piece.
  VTKMLIKE_EXEC __attribute__((noinline)) void ClipPolygon(Id cell,
                                                           const AnyIds& ids,
                                                           CellWriter& writer) const
  {
    const auto at = [&](IdComponent i) { return At(ids[i % ids.Count]); };
    const auto walk = [&](IdComponent start, CellWriter& to)
    {
      for (IdComponent i = start; i < start + ids.Count && (KeepsBelow || i == start || at(i).IsKept); ++i)
      {
        if (at(i).IsKept)
        {
          to.Add(Own(at(i)));
        }
        if (at(i).IsKept != at(i + 1).IsKept)
        {
          to.Add(Between(at(i), at(i + 1)));
        }
      }
    };
    for (IdComponent start = 0; start < ids.Count; ++start)
    {
      if (!at(start).IsKept && at(start + 1).IsKept)
      {
        CellWriter counter;
        walk(start, counter);
        writer.Begin(vtkmlike::internal::PolygonShape(static_cast<IdComponent>(counter.Next)), cell);
        walk(start, writer);
        if (KeepsBelow)
        {
          return;
        }
      }
    }
  }

  VTKMLIKE_INLINE void ClipLine(Id cell, const AnyIds& ids, CellWriter& writer) const
  {
    for (IdComponent i = 0; i + 1 < ids.Count; ++i)
    {
      const Corner a = At(ids[i]);
      const Corner b = At(ids[i + 1]);
      if (a.IsKept || b.IsKept)
      {
        writer.Make(CELL_SHAPE_LINE, cell, a.IsKept ? Own(a) : Between(a, b),
                    b.IsKept ? Own(b) : Between(a, b));
      }
    }
  }
};

} // namespace vtkmlike::filter::internal
