// Which samples a triangle or a tube covers, and at what depth. Both work in view space, so neither is
// clipped.
#pragma once

#include "Projection.h"

namespace vtkmlike::rendering::internal
{

/// The samples of the viewport that a primitive may cover.
struct Footprint
{
  Vec2i_32 First{ 0, 0 };
  Vec2i_32 End{ 0, 0 };

  /// From a box in the indices of samples. The slack allows for its rounding.
  template <typename T>
  VTKMLIKE_INLINE static Footprint Of(const Vec<T, 2>& low, const Vec<T, 2>& high, const Projection& screen)
  {
    const Vec2i_32 x = Cut(low[0], high[0], screen.First[0], screen.End[0]);
    const Vec2i_32 y = Cut(low[1], high[1], screen.First[1], screen.End[1]);
    return { { x[0], y[0] }, { x[1], y[1] } };
  }

  /// The first and the end of the whole numbers from `low` to `high`, within those from `first` to `end`.
  template <typename T>
  VTKMLIKE_INLINE static Vec2i_32 Cut(T low, T high, Int32 first, Int32 end)
  {
    constexpr T slack = static_cast<T>(1.0 / 32);
    const auto from = static_cast<T>(first);
    const auto to = static_cast<T>(end);
    return { static_cast<Int32>(Lesser(Greater(low + (1 - slack), from), to)),
             static_cast<Int32>(Greater(Lesser(high + (1 + slack), to), from)) };
  }

  VTKMLIKE_INLINE bool IsEmpty() const { return First[0] >= End[0] || First[1] >= End[1]; }
};

/// Where a ray meets a primitive.
struct Hit
{
  Float64 Depth = 0;
  /// The weights of its corners there. A tube has two.
  Vec3f_32 Weights{ 0, 0, 0 };
  /// Set only for a tube.
  Vec3f_32 Normal{ 0, 0, 0 };
};

/// A triangle in view space, prepared for testing samples against it.
class Triangle
{
public:
  static constexpr IdComponent Corners = 3;

  Footprint Covered;

  VTKMLIKE_INLINE Triangle(const Vec<Vec3f_32, 3>& points,
                           const Vec2f_64& /*radii*/,
                           const Projection& screen)
    : Depths(points[0][2], points[1][2], points[2][2])
  {
    const Float32 nearest = Lesser(Lesser(points[0][2], points[1][2]), points[2][2]);
    const Float32 farthest = Greater(Greater(points[0][2], points[1][2]), points[2][2]);
    if (farthest < screen.Near || nearest > screen.Far)
    {
      return;
    }
    IsWhole = nearest >= screen.Near || !screen.IsPerspective;
    Covered = IsWhole ? FindFootprint(points, screen) : FindCutFootprint(points, screen);
    if (Covered.IsEmpty())
    {
      return;
    }
    // Two triangles get the same numbers but for their sign at the edge that they share, so each sample along
    // it is in just one of them.
    const Vec3f_64 a(points[0][0], points[0][1], screen.GetW(points[0][2]));
    const Vec3f_64 b(points[1][0], points[1][1], screen.GetW(points[1][2]));
    const Vec3f_64 c(points[2][0], points[2][1], screen.GetW(points[2][2]));
    const Float64 volume = Dot(Cross(b - a, c - a), a);
    const Float64 sign = volume < 0 ? -1 : 1;
    Edges = { Cross(b, c) * sign, Cross(c, a) * sign, Cross(a, b) * sign };
    Volume = Abs(volume);
    if (!(Volume > 0 && Volume < Infinity64()))
    {
      Covered = {};
    }
  }

  /// No row of samples is much longer than this, which is twice the area over the height.
  VTKMLIKE_INLINE Float64 FindLongestRow(const Projection& screen) const
  {
    const Float64 area = Volume * screen.Focal * screen.Focal / screen.GetW(ReduceProduct(Depths));
    return IsWhole ? area / (Covered.End[1] - Covered.First[1]) + 2 : Infinity64();
  }

  /// The least and the greatest x of a row that it may cover.
  VTKMLIKE_INLINE Vec2f_64 FindSpan(Int32 y, const Projection& screen) const
  {
    Vec2f_64 span(NegativeInfinity64(), Infinity64());
    VTKMLIKE_UNROLL
    for (IdComponent i = 0; i < 3; ++i)
    {
      const Float64 x =
        screen.Middle[0] - (Edges[i][1] * screen.GetV(y) + Edges[i][2]) / Edges[i][0] * screen.Focal;
      span = { Edges[i][0] > 0 ? Greater(x, span[0]) : span[0],
               Edges[i][0] < 0 ? Lesser(x, span[1]) : span[1] };
    }
    return span;
  }

  VTKMLIKE_INLINE bool Meet(Float64 u, Float64 v, const Projection& /*screen*/, Hit& hit) const
  {
    const Vec3f_64 sides(Side(0, u, v), Side(1, u, v), Side(2, u, v));
    const Float64 least = Lesser(Lesser(sides[0], sides[1]), sides[2]);
    if (least < 0 || (least == 0 && !(Owns(0, sides[0]) && Owns(1, sides[1]) && Owns(2, sides[2]))))
    {
      return false;
    }
    const Vec3f_64 weights = sides * (1 / ReduceSum(sides));
    hit.Depth = Dot(weights, Depths);
    hit.Weights = weights;
    return true;
  }

private:
  VTKMLIKE_INLINE Float64 Side(IdComponent i, Float64 u, Float64 v) const
  {
    return Edges[i][0] * u + (Edges[i][1] * v + Edges[i][2]);
  }

  /// A sample on an edge belongs to the triangle to the right of it, or above it.
  VTKMLIKE_INLINE bool Owns(IdComponent i, Float64 side) const
  {
    return side > 0 || Edges[i][0] > 0 || (Edges[i][0] == 0 && Edges[i][1] > 0);
  }

  VTKMLIKE_INLINE static Footprint FindFootprint(const Vec<Vec3f_32, 3>& points, const Projection& screen)
  {
    Vec2f_32 low(Infinity32());
    Vec2f_32 high(NegativeInfinity32());
    VTKMLIKE_UNROLL
    for (IdComponent i = 0; i < 3; ++i)
    {
      const Vec2f_32 seen =
        Vec2f_32(points[i][0], points[i][1]) * (screen.IsPerspective ? 1 / points[i][2] : 1.0F);
      low = { Lesser(seen[0], low[0]), Lesser(seen[1], low[1]) };
      high = { Greater(seen[0], high[0]), Greater(seen[1], high[1]) };
    }
    return Footprint::Of(Vec2f_64(low) * screen.Focal + screen.Middle,
                         Vec2f_64(high) * screen.Focal + screen.Middle, screen);
  }

  /// Of the part that is beyond the near plane.
  VTKMLIKE_INLINE static Footprint FindCutFootprint(const Vec<Vec3f_32, 3>& points, const Projection& screen)
  {
    Vec2f_64 low(Infinity64());
    Vec2f_64 high(NegativeInfinity64());
    VTKMLIKE_UNROLL
    for (IdComponent i = 0; i < 6; ++i)
    {
      const Vec3f_64 from = points[i / 2];
      const Vec3f_64 to = points[(i / 2 + 1 + i % 2) % 3];
      if (Greater(from[2], to[2]) >= screen.Near)
      {
        const Vec3f_64 kept =
          from[2] >= screen.Near ? from : Lerp(from, to, (screen.Near - from[2]) / (to[2] - from[2]));
        const Vec2f_64 seen =
          Vec2f_64(kept[0], kept[1]) * (screen.Focal / Greater(from[2], screen.Near)) + screen.Middle;
        low = Min(low, seen);
        high = Max(high, seen);
      }
    }
    return Footprint::Of(low, high, screen);
  }

  Vec3f_64 Depths;
  /// For the edge opposite each corner: the factors of u, v and 1 in a sum that is positive on the inside.
  Vec<Vec3f_64, 3> Edges{};
  Float64 Volume = 0;
  bool IsWhole = true;
};

/// A cylinder with round ends, whose radius may change slowly along it; or a ball, if it has no length.
class Tube
{
public:
  static constexpr IdComponent Corners = 2;

  Footprint Covered;

  VTKMLIKE_INLINE Tube(const Vec<Vec3f_32, 3>& points, const Vec2f_64& radii, const Projection& screen)
    : Start(points[0])
    , Axis(Vec3f_64(points[1]) - Vec3f_64(points[0]))
    , Radii(radii)
  {
    const Float64 thickest = Greater(radii[0], radii[1]);
    if (!(thickest > 0) || !AreFinite(Axis) || Greater(Start[2], Start[2] + Axis[2]) + thickest < screen.Near)
    {
      return;
    }
    // Only the part beyond the near plane is bounded.
    const Float64 crossing = Lesser(Greater((screen.Near - Start[2]) / Axis[2], 0.0), 1.0);
    const bool mayCut = screen.IsPerspective && Axis[2] != 0;
    const Vec2f_64 shares(mayCut && Axis[2] > 0 ? crossing : 0.0, mayCut && Axis[2] < 0 ? crossing : 1.0);
    const bool isCut = shares[0] > 0 || shares[1] < 1;
    const Vec3f_64 first = Start + shares[0] * Axis;
    const Vec3f_64 last = Start + shares[1] * Axis;
    const Vec2f_64 kept(GetRadius(shares[0]), GetRadius(shares[1]));
    if (screen.IsPerspective && !(first[2] > 1.01 * kept[0] && last[2] > 1.01 * kept[1]))
    {
      // It reaches the eye's plane, so it may be anywhere on the screen.
      if (!IsBesideView(Start, Start + Axis, thickest, screen))
      {
        Covered = { screen.First, screen.End };
      }
      return;
    }
    Ends = { Project(first, screen), Project(last, screen) };
    Reach = Greater(FindReach(first, kept[0], screen), FindReach(last, kept[1], screen)) * (isCut ? 2 : 1);
    Covered = Footprint::Of(Min(Ends[0], Ends[1]) - Reach, Max(Ends[0], Ends[1]) + Reach, screen);
  }

  VTKMLIKE_INLINE Float64 FindLongestRow(const Projection& /*screen*/) const
  {
    const Vec2f_64 way = Abs(Ends[1] - Ends[0]);
    return 2 * Reach * (1 + Lesser(way[0] / way[1], 1e6)) + 2;
  }

  VTKMLIKE_INLINE Vec2f_64 FindSpan(Int32 y, const Projection& /*screen*/) const
  {
    const Vec2f_64 way = Ends[1] - Ends[0];
    const auto along = [&](Float64 height, Float64 level)
    {
      return Ends[0][0] +
        way[0] * (way[1] == 0 ? level : Lesser(Greater((height - Ends[0][1]) / way[1], 0.0), 1.0));
    };
    const Float64 a = along(y - Reach, 0);
    const Float64 b = along(y + Reach, 1);
    return { Lesser(a, b) - Reach, Greater(a, b) + Reach };
  }

  /// It finds where along the axis the ray enters the endless cylinder, and meets the ball that lies there.
  VTKMLIKE_INLINE bool Meet(Float64 u, Float64 v, const Projection& screen, Hit& hit) const
  {
    const Vec3f_64 way = screen.IsPerspective ? Vec3f_64(u, v, 1) : Vec3f_64(0, 0, 1);
    const Vec3f_64 start = screen.IsPerspective ? Start : Start - Vec3f_64(u, v, 0);
    const Float64 inverse = screen.IsPerspective ? 1 / Dot(way, way) : 1;
    // The start and the axis as the ray sees them, without their parts along it.
    const Float64 rise = Dot(Axis, way) * inverse;
    const Float64 depth = Dot(start, way) * inverse;
    const Vec3f_64 offset = start - depth * way;
    const Vec3f_64 across = Axis - rise * way;
    const Float64 squared = Dot(across, across);
    Float64 share = rise < 0 ? 1 : 0;
    if (squared > 0)
    {
      const Float64 closest = -Dot(offset, across) / squared;
      const Float64 radius = GetRadius(Lesser(Greater(closest, 0.0), 1.0));
      const Float64 room = radius * radius - MagnitudeSquared(offset + closest * across);
      if (room < 0)
      {
        return false;
      }
      share = Lesser(Greater(closest - rise * Sqrt(room / (squared * inverse * Dot(Axis, Axis))), 0.0), 1.0);
    }
    const Vec3f_64 centre = offset + share * across;
    const Float64 radius = GetRadius(share);
    const Float64 room = radius * radius - Dot(centre, centre);
    if (!(room >= 0 && radius > 0))
    {
      return false;
    }
    const Float64 height = Sqrt(room * inverse);
    hit.Depth = depth + share * rise - height;
    hit.Weights = Vec3f_64(1 - share, share, 0);
    hit.Normal = (centre + height * way) * (-1 / radius);
    return true;
  }

private:
  VTKMLIKE_INLINE Float64 GetRadius(Float64 share) const { return Radii[0] + share * (Radii[1] - Radii[0]); }

  VTKMLIKE_INLINE static Vec2f_64 Project(const Vec3f_64& point, const Projection& screen)
  {
    return Vec2f_64(point[0], point[1]) * (screen.Focal / screen.GetW(point[2])) + screen.Middle;
  }

  /// How many samples from its centre a ball can be seen. Of one beside the viewport, only the part in it
  /// counts.
  VTKMLIKE_INLINE static Float64 FindReach(const Vec3f_64& centre, Float64 radius, const Projection& screen)
  {
    if (!screen.IsPerspective)
    {
      return radius * screen.Focal;
    }
    const Vec2f_64 corner =
      Max(Abs(Vec2f_64(screen.First) - screen.Middle), Abs(Vec2f_64(screen.End) - screen.Middle)) *
      screen.Pitch;
    const Float64 slant = Lesser(Magnitude(centre) / (centre[2] - radius), Sqrt(1 + Dot(corner, corner)));
    return radius * slant / centre[2] * screen.Focal;
  }

  /// Whether both ends are outside one of the four planes round the viewport.
  VTKMLIKE_INLINE static bool IsBesideView(const Vec3f_64& a,
                                           const Vec3f_64& b,
                                           Float64 radius,
                                           const Projection& screen)
  {
    bool isBeside = false;
    VTKMLIKE_UNROLL
    for (IdComponent side = 0; side < 4; ++side)
    {
      const IdComponent axis = side / 2;
      const Float64 sign = side % 2 == 0 ? -1 : 1;
      const Float64 slope =
        ((side % 2 == 0 ? screen.First[axis] : screen.End[axis]) - screen.Middle[axis]) * screen.Pitch;
      const Float64 least = Lesser(sign * (a[axis] - slope * a[2]), sign * (b[axis] - slope * b[2]));
      isBeside = isBeside || least > radius * (1 + Abs(slope));
    }
    return isBeside;
  }

  Vec3f_64 Start;
  Vec3f_64 Axis;
  Vec2f_64 Radii;
  /// It is seen within Reach of the line between these, in samples.
  Vec<Vec2f_64, 2> Ends{};
  Float64 Reach = 1e9;
};

} // namespace vtkmlike::rendering::internal
