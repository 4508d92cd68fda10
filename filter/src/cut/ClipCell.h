// The rule of a clip. Cells that are not crossed stay whole. A crossed solid is taken as tetrahedra and
// pyramids from its centre to its faces, in each of which the cut is flat. A face is split only if it is
// crossed, and then along a diagonal that its ids decide, so the pieces meet their neighbours face to face.
#pragma once

#include "Cut.h"

namespace vtkmlike::filter::internal
{

/// Among a ClipRule<true>'s sides, a point on the level.
inline constexpr UInt8 OnLevel = 2;

/// The planes, as bits, of which a point is strictly outside, and strictly inside.
struct PlaneSides
{
  UInt8 Outside;
  UInt8 Inside;
};

/// Cuts a crossed cell. It writes a point that is kept as its new number, and a new point as the complement
/// of its edge's name.
///
/// With `HasLevel`, a point may lie on the level and belong to both parts. No piece then has a point twice in
/// one place, or no size. Points keep their numbers.
template <bool HasLevel>
struct ClipRule
{
  AnyCells Cells;
  /// Whether each point is kept. With `HasLevel`, whether it is above the level, or else OnLevel.
  ArrayPortalBasic<const UInt8> Sides;
  ArrayPortalBasic<const Id> Numbers;
  EdgeNames Name;
  ArrayPortalAny<Float64> Values;
  Float64 Level;
  Id Points;
  bool KeepsBelow;
  /// With `HasLevel`: how near to the level a centre is on it, and whether a segment on it is kept.
  Float64 Tolerance = 0;
  bool KeepsLevel = true;
  /// With `HasLevel`: each point's sides of all the planes that will cut in turn. A face that any of them
  /// crosses is split at once, since a thin piece on a warped face could not be split later without folding.
  ArrayPortalBasic<const PlaneSides> AllSides{};

  struct Corner
  {
    Id Point;
    /// 1 if it is kept, -1 if not, and 0 on the level.
    int Side;
  };

  VTKMLIKE_INLINE static bool IsOn(const Corner& a) { return HasLevel && a.Side == 0; }

  VTKMLIKE_INLINE Corner At(Id point) const
  {
    const UInt8 side = Sides.Get(point);
    return { point, HasLevel && side == OnLevel ? 0 : ((side != 0) != (HasLevel && KeepsBelow) ? 1 : -1) };
  }
  VTKMLIKE_INLINE Id Own(const Corner& a) const
  {
    return a.Point < Points ? (HasLevel ? a.Point : Numbers.Get(a.Point)) : ~Name(a.Point, a.Point);
  }
  /// Where the level is on the way from one corner to another.
  VTKMLIKE_INLINE Id Between(const Corner& a, const Corner& b) const
  {
    return IsOn(a) ? Own(a) : (IsOn(b) ? Own(b) : ~Name(a.Point, b.Point));
  }

  VTKMLIKE_INLINE bool IsEverCrossed(const Id4& face) const
  {
    int outside = 0;
    int inside = 0;
    for (IdComponent i = 0; i < 4; ++i)
    {
      outside |= AllSides.Get(face[i]).Outside;
      inside |= AllSides.Get(face[i]).Inside;
    }
    return (outside & inside) != 0;
  }

  VTKMLIKE_INLINE void Clip(Id cell, exec::CellWriter& writer) const
  {
    const UInt8 shape = Cells.GetCellShape(cell).Id;
    const AnyIds ids = Cells.GetIndices(cell);
    if (shape == CELL_SHAPE_TETRA)
    {
      ClipTetra(cell, At(ids[0]), At(ids[1]), At(ids[2]), At(ids[3]), writer);
    }
    else if (DimensionOf(shape) == 3)
    {
      ClipSolid(cell, shape, ids, writer);
    }
    else if (DimensionOf(shape) == 2)
    {
      ClipPolygon(cell, ids, writer);
    }
    else
    {
      ClipLine(cell, ids, writer);
    }
  }

  VTKMLIKE_EXEC __attribute__((noinline)) void ClipTetra(
    Id cell, Corner a, Corner b, Corner c, Corner d, exec::CellWriter& writer) const
  {
    if (HasLevel && (a.Point == b.Point || a.Point == c.Point || b.Point == c.Point))
    {
      return;
    }
    // Kept corners first, by an even number of swaps, which keeps the handedness.
    bool isOdd = false;
    const auto swap = [&](Corner& x, Corner& y, bool isNeeded)
    {
      const Corner held = x;
      x = isNeeded ? y : x;
      y = isNeeded ? held : y;
      isOdd = isOdd != isNeeded;
    };
    const auto order = [&](Corner& x, Corner& y) { swap(x, y, x.Side < y.Side); };
    order(a, b);
    order(c, d);
    order(a, c);
    order(b, d);
    order(b, c);
    swap(a, b, isOdd && a.Side == b.Side);
    swap(c, d, isOdd && c.Side == d.Side);
    swap(b, c, HasLevel && isOdd);

    if (a.Side <= 0)
    {
      return;
    }
    if (d.Side >= 0)
    {
      writer.Make(CELL_SHAPE_TETRA, cell, Own(a), Own(b), Own(c), Own(d));
    }
    else if (c.Side > 0)
    {
      writer.Make(CELL_SHAPE_WEDGE, cell, Own(a), Own(b), Own(c), Between(a, d), Between(b, d),
                  Between(c, d));
    }
    else if (b.Side > 0 && IsOn(c))
    {
      writer.Make(CELL_SHAPE_PYRAMID, cell, Own(a), Between(a, d), Between(b, d), Own(b), Own(c));
    }
    else if (b.Side > 0)
    {
      writer.Make(CELL_SHAPE_WEDGE, cell, Own(a), Between(a, c), Between(a, d), Own(b), Between(b, c),
                  Between(b, d));
    }
    else
    {
      writer.Make(CELL_SHAPE_TETRA, cell, Own(a), Between(a, b), Between(a, c), Between(a, d));
    }
  }

  VTKMLIKE_EXEC VTKMLIKE_FLATTEN __attribute__((noinline)) void ClipSolid(Id cell,
                                                                          UInt8 shape,
                                                                          const AnyIds& ids,
                                                                          exec::CellWriter& writer) const
  {
    const Float64 mean = MeanAt(Values, ids);
    const Corner center{
      Points + cell, HasLevel && Abs(mean - Level) <= Tolerance ? 0 : ((mean >= Level) != KeepsBelow ? 1 : -1)
    };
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
      const int highest = Max(Max(ring[0].Side, ring[1].Side), Max(ring[2].Side, ring[3].Side));
      const int least = Min(Min(ring[0].Side, ring[1].Side), Min(ring[2].Side, ring[3].Side));
      const bool isBaseKept = least >= 0;
      const bool isCollapsed = HasLevel &&
        (around[0] == around[1] || around[1] == around[2] || around[2] == around[3] ||
         around[3] == around[0]);
      if (size == 3 || isCollapsed || (HasLevel ? IsEverCrossed(around) : highest > 0 && least < 0))
      {
        ClipTetra(cell, ring[0], ring[1], ring[2], center, writer);
        if (size == 4)
        {
          ClipTetra(cell, ring[0], ring[2], ring[3], center, writer);
        }
      }
      else if (highest > 0 || center.Side > 0)
      {
        const bool hasApex = center.Side >= 0;
        writer.Begin(hasApex ? CELL_SHAPE_PYRAMID : CELL_SHAPE_HEXAHEDRON, cell);
        for (const Corner& corner : ring)
        {
          writer.Add(isBaseKept ? Own(corner) : Between(corner, center));
        }
        for (IdComponent i = 0; i < (hasApex ? 1 : 4); ++i)
        {
          writer.Add(hasApex ? Own(center) : Between(ring[i], center));
        }
      }
    }
  }

  /// As in a contour, each run of corners above the level is cut off alone, and what is below stays in one
  /// piece.
  VTKMLIKE_EXEC __attribute__((noinline)) void ClipPolygon(Id cell,
                                                           const AnyIds& ids,
                                                           exec::CellWriter& writer) const
  {
    const auto at = [&](IdComponent i) { return At(ids[i % ids.Count]); };
    const auto walk = [&](IdComponent start, exec::CellWriter& to)
    {
      for (IdComponent i = start; i < start + ids.Count && (KeepsBelow || i == start || at(i).Side >= 0); ++i)
      {
        if (at(i).Side >= 0)
        {
          to.Add(Own(at(i)));
        }
        if (at(i).Side * at(i + 1).Side < 0)
        {
          to.Add(Between(at(i), at(i + 1)));
        }
      }
    };
    for (IdComponent start = 0; start < ids.Count; ++start)
    {
      if (at(start).Side < 0 && at(start + 1).Side >= 0)
      {
        exec::CellWriter counter;
        walk(start, counter);
        if (counter.Next < 3)
        {
          continue;
        }
        writer.Begin(PolygonShape(static_cast<IdComponent>(counter.Next)), cell);
        walk(start, writer);
        if (KeepsBelow)
        {
          return;
        }
      }
    }
  }

  VTKMLIKE_INLINE void ClipLine(Id cell, const AnyIds& ids, exec::CellWriter& writer) const
  {
    for (IdComponent i = 0; i + 1 < ids.Count; ++i)
    {
      const Corner a = At(ids[i]);
      const Corner b = At(ids[i + 1]);
      if (a.Side > 0 || b.Side > 0 || (KeepsLevel && IsOn(a) && IsOn(b)))
      {
        writer.Make(CELL_SHAPE_LINE, cell, a.Side > 0 ? Own(a) : Between(a, b),
                    b.Side > 0 ? Own(b) : Between(b, a));
      }
    }
  }
};

/// The ExecObject that becomes a ClipRule.
template <bool HasLevel>
struct ClipJob : cont::ExecutionObjectBase
{
  const CutInput& Input;
  bool KeepsBelow;
  ArrayHandle<UInt8> Sides;
  ArrayHandle<Id> Numbers{};
  ArrayHandle<PlaneSides> AllSides{};
  Float64 Tolerance = 0;

  EdgeNames GetNames() const
  {
    return EdgeNames::For(Input.Cells.GetNumberOfPoints() + Input.Cells.GetNumberOfCells());
  }

  ClipRule<HasLevel> PrepareForExecution(cont::DeviceAdapterId device, cont::Token& token) const
  {
    return { .Cells = Input.Cells.PrepareForInput(device, TopologyElementTagCell{}, {}, token),
             .Sides = Sides.PrepareForInput(device, token),
             .Numbers = Numbers.PrepareForInput(device, token),
             .Name = GetNames(),
             .Values = PrepareAs<Float64>(Input.Values, device, token),
             .Level = Input.Level,
             .Points = Input.Cells.GetNumberOfPoints(),
             .KeepsBelow = KeepsBelow,
             .Tolerance = Tolerance,
             .AllSides = AllSides.PrepareForInput(device, token) };
  }
};

} // namespace vtkmlike::filter::internal
