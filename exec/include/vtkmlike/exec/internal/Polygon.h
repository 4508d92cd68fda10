#pragma once

#include <vtkmlike/exec/internal/CellPoints.h>
#include <vtkmlike/exec/internal/PolygonSweep.h>

namespace vtkmlike::exec::internal
{

/// A polygon of at least three points, as it is seen along its normal. The coordinates and the ids must
/// outlive it.
class Polygon
{
public:
  VTKMLIKE_EXEC Polygon(const AnyPoints& points, const AnyIds& ids)
    : Points{ points, ids }
    , Count(ids.Count)
    , Normal(DoubleArea(*this))
  {
    Axis = Abs(Normal[1]) > Abs(Normal[0]) ? 1 : 0;
    Axis = Abs(Normal[2]) > Abs(Normal[Axis]) ? 2 : Axis;
    const Float64 largest = Abs(Normal[Axis]);
    HasArea = largest > 0;
    Normal = HasArea ? Normal / largest : Vec3f_64(0);
  }

  VTKMLIKE_INLINE IdComponent GetNumberOfComponents() const { return Count; }
  VTKMLIKE_EXEC __attribute__((noinline)) Vec3f_64 operator[](IdComponent index) const
  {
    return Points[index];
  }

  /// Whether it has a reflex corner. One that turns by less than a millionth of a radian is taken for a
  /// straight edge with rounding errors.
  VTKMLIKE_EXEC bool IsConcave() const
  {
    Vec3f_64 point = (*this)[Count - 1];
    Vec3f_64 before(0);
    // It goes on past the start to the first edge that has a length, to see the corner before that edge too.
    for (Id i = 0, end = Count; i < end && HasArea; ++i)
    {
      const Vec3f_64 next = (*this)[static_cast<IdComponent>(i < Count ? i : i - Count)];
      const Vec3f_64 edge = next - point;
      point = next;
      if (edge == Vec3f_64(0))
      {
        continue;
      }
      if (before == Vec3f_64(0))
      {
        end = Count + i + 1;
      }
      else if (const Float64 turn = Turn(before, edge), ahead = Dot(before, edge);
               turn <= -1e-6 * Max(ahead, 0.0) && (turn < 0 || ahead < 0))
      {
        return true;
      }
      before = edge;
    }
    return false;
  }

  /// Whether Cut needs working memory. It does not for up to four points, nor if a fan from the first point
  /// covers the polygon.
  VTKMLIKE_EXEC bool NeedsScratch() const { return Count > 4 && HasArea && !(LeastOfFan(0) > 0); }

  /// Calls `use(a, b, c)` with the ids of each of n - 2 triangles, in O(n log n) steps. They keep the
  /// polygon's winding and cover just it, unless it crosses itself. `scratch` has room for n items if
  /// NeedsScratch, and is null otherwise.
  template <typename Use>
  VTKMLIKE_EXEC void Cut(PolygonScratch* scratch, const Use& use) const
  {
    const bool isSwept = scratch != nullptr && Sweep(scratch);
    const IdComponent hub = Count == 4 ? FindDiagonal() : 0;
    for (IdComponent i = 0; i < Count - 2; ++i)
    {
      const Vec<IdComponent, 3> corners = isSwept
        ? Vec<IdComponent, 3>(
            Vec<UInt32, 3>(scratch[i].Triangle[0], scratch[i].Triangle[1], scratch[i].Triangle[2]))
        : Vec<IdComponent, 3>(hub, hub + i + 1, (hub + i + 2) % Count);
      use(Points.Ids[corners[0]], Points.Ids[corners[1]], Points.Ids[corners[2]]);
    }
  }

  /// For four points: where the diagonal that lies inside starts, which is at 0 if either would do.
  VTKMLIKE_EXEC IdComponent FindDiagonal() const
  {
    const Float64 least = LeastOfFan(0);
    return least <= 0 && LeastOfFan(1) > least ? 1 : 0;
  }

private:
  /// Positive if `second` points to the left of `first`.
  VTKMLIKE_INLINE Float64 Turn(const Vec3f_64& first, const Vec3f_64& second) const
  {
    return Dot(Cross(first, second), Normal);
  }

  /// The least Turn of the triangles that join the point `hub`, 0 or 1, to the other edges.
  VTKMLIKE_EXEC Float64 LeastOfFan(IdComponent hub) const
  {
    const Vec3f_64 origin = (*this)[hub];
    Vec3f_64 before = (*this)[hub + 1] - origin;
    Float64 least = Infinity64();
    for (IdComponent i = 2; i < Count; ++i)
    {
      const Vec3f_64 next = (*this)[hub + i < Count ? hub + i : 0] - origin;
      least = Min(least, Turn(before, next));
      before = next;
    }
    return least;
  }

  /// Leaves the triangles in `scratch`, or returns false if a fan is no worse.
  VTKMLIKE_EXEC __attribute__((noinline)) bool Sweep(PolygonScratch* scratch) const
  {
    // It is projected along its normal onto the nearest plane of two axes, so one in such a plane stays
    // exact.
    const IdComponent u = (Axis + (Normal[Axis] > 0 ? 1 : 2)) % 3;
    const IdComponent v = 3 - Axis - u;
    const Vec3f_64 origin = (*this)[0];
    Float64 size = 0;
    Float64 area = 0;
    Float64 least = 0;
    for (IdComponent i = 0; i < Count; ++i)
    {
      const Vec3f_64 offset = (*this)[i] - origin;
      const Vec3f_64 flat = offset - Normal * (offset[Axis] * Normal[Axis]);
      scratch[i].Place = { flat[u], flat[v] };
      size = Max(size, Max(Abs(flat[u]), Abs(flat[v])));
      const Float64 turn = PolygonSweep::Turn(Vec2f_64(0), scratch[Max(i - 1, 0)].Place, scratch[i].Place);
      area += turn;
      least += Max(-turn, 0.0);
    }

    // Where the outline touches itself, the sweep cannot tell which part is on which side. Moving the corners
    // a little inwards opens a slit, such as the one that leads to a hole, and outwards a neck of no width.
    // The larger moves are for parts that touched until they were rounded to floats.
    const Float64 nudges[] = { 0, 0x1p-36, -0x1p-36, 0x1p-20, -0x1p-20 };
    const auto run = [&](Float64 nudge)
    { return PolygonSweep(scratch, static_cast<UInt32>(Count)).Run(nudge, size); };
    const Float64* best = nullptr;
    for (const Float64& nudge : nudges)
    {
      const Float64 inverted = run(nudge);
      if (inverted <= 1e-12 * area && inverted < Infinity64())
      {
        return true;
      }
      if (inverted < least)
      {
        least = inverted;
        best = &nudge;
      }
    }
    return best != nullptr && run(*best) < Infinity64();
  }

  AtPoints<AnyPoints> Points;
  IdComponent Count;
  /// Scaled so that its largest component, which is along `Axis`, is 1 or -1.
  Vec3f_64 Normal;
  IdComponent Axis;
  bool HasArea;
};

} // namespace vtkmlike::exec::internal
