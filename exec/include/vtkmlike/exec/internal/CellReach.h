// Whether one cell holds a point, and how far the point is from it.
#pragma once

#include <vtkmlike/exec/CellInside.h>
#include <vtkmlike/exec/ParametricCoordinates.h>
#include <vtkmlike/exec/internal/CellPoints.h>

namespace vtkmlike::exec::internal
{

/// How far outside a cell a point may be, as a share of the cell's size.
inline constexpr Float64 CellTolerance = 1e-6;

/// How far a point is from the nearest edge of a flat cell or a line, squared, and where on the cell that is.
template <typename Corners>
VTKMLIKE_INLINE Float64
ToNearestEdge(UInt8 shape, const Corners& corners, const Vec3f_64& point, Vec3f_64& within)
{
  const IdComponent count = corners.GetNumberOfComponents();
  Float64 least = MagnitudeSquared(corners[0] - point);
  IdComponent nearest = 0;
  Float64 along = 0;
  for (IdComponent edge = 0; edge < CountEdges(shape, count); ++edge)
  {
    const Vec3f_64 side = corners[edge + 1 < count ? edge + 1 : 0] - corners[edge];
    const Vec3f_64 offset = point - corners[edge];
    const Float64 ratio = Dot(offset, side) / MagnitudeSquared(side);
    const Float64 share = ratio > 0 ? (ratio < 1 ? ratio : 1) : 0;
    if (const Float64 squared = MagnitudeSquared(offset - side * share); squared < least)
    {
      least = squared;
      nearest = edge;
      along = share;
    }
  }
  // In a fan, r ends at 1 and does not return to 0.
  const bool closes = nearest + 1 == count && count <= 4;
  const Vec3f_64 from = ShapeFunctions<Float64>::GetCorner(shape, count, nearest);
  within = from + (ShapeFunctions<Float64>::GetCorner(shape, count, closes ? 0 : nearest + 1) - from) * along;
  return least;
}

/// Whether a polygon, seen along its normal, goes round the point. A concave one's parametric coordinates
/// cover its hollows too, so they cannot tell.
template <typename Corners>
VTKMLIKE_INLINE bool Encircles(const Corners& corners, const Vec3f_64& point)
{
  const IdComponent count = corners.GetNumberOfComponents();
  Vec3f_64 normal = DoubleArea(corners);
  // Count the edges that cross a ray in the plane.
  normal /= RoughLength(normal);
  const Vec3f_64 ray = Cross(normal, Abs(normal[0]) < 0.5 ? Vec3f_64(1, 0, 0) : Vec3f_64(0, 1, 0));
  const Vec3f_64 across = Cross(normal, ray);
  bool isInside = false;
  Vec3f_64 from = corners[count - 1] - point;
  for (IdComponent i = 0; i < count; ++i)
  {
    const Vec3f_64 to = corners[i] - point;
    const bool endsAbove = Dot(to, across) > 0;
    isInside ^= endsAbove != (Dot(from, across) > 0) && endsAbove == (Dot(Cross(from, to), normal) > 0);
    from = to;
  }
  return isInside;
}

/// A cell's bounding box, widened by `Slack` so that it has every point that the cell may hold. It is not
/// finite if the cell has no points, or has one that is not finite.
struct CellReach
{
  Vec3f_64 Low = Infinity64();
  Vec3f_64 High = NegativeInfinity64();
  Float64 Slack;

  template <typename Corners>
  VTKMLIKE_INLINE explicit CellReach(const Corners& corners)
  {
    for (IdComponent i = 0; i < corners.GetNumberOfComponents(); ++i)
    {
      // Min and Max would take several instructions each, to order zeros and NaN.
      const Vec3f_64 corner = corners[i];
      for (IdComponent axis = 0; axis < 3; ++axis)
      {
        Low[axis] = corner[axis] < Low[axis] ? corner[axis] : Low[axis];
        High[axis] = corner[axis] > High[axis] ? corner[axis] : High[axis];
      }
    }
    Slack = CellTolerance * ReduceSum(High - Low);
    Low -= Slack;
    High += Slack;
  }

  VTKMLIKE_INLINE bool Contains(const Vec3f_64& point) const
  {
    const auto isNear = [&](IdComponent axis)
    { return point[axis] >= Low[axis] && point[axis] <= High[axis]; };
    return isNear(0) && isNear(1) && isNear(2);
  }

  /// How far from the cell CellSearch::FindNear may look, in a mesh that allows `margin`.
  VTKMLIKE_INLINE Float64 GetMargin(UInt8 shape, Float64 margin) const
  {
    const Float64 quarter = Slack * (0.25 / CellTolerance);
    return DimensionOf(shape) == 3 ? 0 : (DimensionOf(shape) > 0 && quarter < margin ? quarter : margin);
  }

  VTKMLIKE_INLINE void Widen(Float64 margin)
  {
    Low -= margin;
    High += margin;
  }

  /// Whether the cell itself holds the point, and if so where.
  template <typename Corners>
  VTKMLIKE_INLINE bool Holds(UInt8 shape,
                             const Corners& corners,
                             const Vec3f_64& point,
                             Vec3f_64& within) const
  {
    return Contains(point) && Project(shape, corners, point, within) <= Slack * Slack;
  }

  /// How far the point is from its projection onto the cell, squared, which in a solid is 0. It is NaN if the
  /// projection is outside the cell.
  template <typename Corners>
  VTKMLIKE_INLINE Float64
  Project(UInt8 shape, const Corners& corners, const Vec3f_64& point, Vec3f_64& within) const
  {
    const IdComponent count = corners.GetNumberOfComponents();
    if (WorldCoordinatesToParametricCoordinates(corners, point, shape, within) != ErrorCode::Success ||
        !CellInside(within, shape, CellTolerance, count))
    {
      return Nan64();
    }
    if (DimensionOf(shape) == 3)
    {
      return 0;
    }
    Vec3f_64 foot;
    Vec3f_64 onEdge;
    ParametricCoordinatesToWorldCoordinates(corners, within, shape, foot);
    const bool isInHollow = DimensionOf(shape) == 2 && count > 3 && !Encircles(corners, foot) &&
      ToNearestEdge(shape, corners, foot, onEdge) > Slack * Slack;
    return isInHollow ? Nan64() : MagnitudeSquared(foot - point);
  }
};

} // namespace vtkmlike::exec::internal
