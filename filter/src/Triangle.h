// The geometry of one triangle in space: its normal, its barycentric weights, and its nearest points.
#pragma once

#include "Norm.h"
#include "Worklets.h"

namespace vtkmlike::filter::internal
{

struct Triangle
{
  Vec<Vec3f_64, 3> Corners;
  /// The length of its longest edge.
  Float64 Size;
  /// A unit vector, and the gradient of each corner's weight. They mean nothing unless it is sound.
  Vec3f_64 Normal;
  Vec<Vec3f_64, 3> Slopes;
  /// Whether it is finite and has an area.
  bool IsSound;

  VTKMLIKE_INLINE Triangle(const AnyPoints& points, const AnyIds& ids)
    : Corners(points.Get(ids[0]), points.Get(ids[1]), points.Get(ids[2]))
    , Size(Max(Max(Norm(GetEdge(0)), Norm(GetEdge(1))), Norm(GetEdge(2))))
    , Normal(Cross(GetEdge(0) / Size, GetEdge(1) / Size))
  {
    const Float64 area = Magnitude(Normal);
    IsSound = area > 1e-12;
    Normal = Normal / area;
    for (IdComponent i = 0; i < 3; ++i)
    {
      Slopes[i] = Cross(Normal, GetEdge(i) / Size) / (area * Size);
    }
  }

  /// The edge opposite a corner.
  VTKMLIKE_INLINE Vec3f_64 GetEdge(IdComponent corner) const
  {
    return Corners[(corner + 2) % 3] - Corners[(corner + 1) % 3];
  }

  /// The corners' weights at a point's projection onto the plane.
  VTKMLIKE_INLINE Vec3f_64 Weigh(const Vec3f_64& point) const
  {
    return { Dot(Slopes[0], point - Corners[1]), Dot(Slopes[1], point - Corners[2]),
             Dot(Slopes[2], point - Corners[0]) };
  }

  VTKMLIKE_INLINE Vec3f_64 FindNearest(const Vec3f_64& point) const
  {
    const Vec3f_64 weights = Weigh(point);
    Vec3f_64 nearest = point - Normal * Dot(Normal, point - Corners[0]);
    Float64 least = Infinity64();
    for (IdComponent i = 0; i < 3; ++i)
    {
      if (weights[i] < 0)
      {
        const Vec3f_64& from = Corners[(i + 1) % 3];
        const Vec3f_64 edge = GetEdge(i) / Size;
        const Vec3f_64 on = from + GetEdge(i) * Clamp(Dot(edge, point - from) / Size / Dot(edge, edge), 0, 1);
        if (const Float64 distance = Norm(point - on); distance < least)
        {
          least = distance;
          nearest = on;
        }
      }
    }
    return nearest;
  }

  /// Whether a direction leads out through the edge opposite a corner, by more than rounding would.
  VTKMLIKE_INLINE bool Crosses(IdComponent corner, const Vec3f_64& direction) const
  {
    return Dot(Slopes[corner], direction) < -1e-6 * Norm(Slopes[corner]) * Norm(direction);
  }

  /// The multiple of `direction` that takes a point of the triangle to its border.
  VTKMLIKE_INLINE Float64 FindExit(const Vec3f_64& point, const Vec3f_64& direction) const
  {
    const Vec3f_64 weights = Weigh(point);
    Float64 exit = Infinity64();
    for (IdComponent i = 0; i < 3; ++i)
    {
      exit = Crosses(i, direction) ? Min(exit, Max(weights[i], 0.0) / -Dot(Slopes[i], direction)) : exit;
    }
    return exit;
  }
};

} // namespace vtkmlike::filter::internal
