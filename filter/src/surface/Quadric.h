// The error of a place is the sum of its squared distances from the planes of the triangles at an edge's
// ends, weighted by their areas. As in Lindstrom and Turk's method, those are the present triangles, not the
// input's, which gives a smaller mean distance and needs no history.
#pragma once

#include "../Worklets.h"

namespace vtkmlike::filter::internal
{

/// A symmetric matrix A of three rows. It stands for the error y . A y of an offset y from a point that all
/// its planes pass through.
template <typename Real>
struct Quadric
{
  Vec<Real, 3> Diagonal;
  /// Entry i is in the row and the column that are not i.
  Vec<Real, 3> Others;

  template <typename To>
  VTKMLIKE_INLINE Quadric<To> As() const
  {
    return { Vec<To, 3>(Diagonal), Vec<To, 3>(Others) };
  }

  /// The plane's weight is `weight` times its normal's squared length.
  VTKMLIKE_INLINE void AddPlane(const Vec<Real, 3>& normal, Real weight)
  {
    Diagonal += normal * normal * weight;
    Others += Vec<Real, 3>(normal[1] * normal[2], normal[2] * normal[0], normal[0] * normal[1]) * weight;
  }

  VTKMLIKE_INLINE Vec<Real, 3> operator*(const Vec<Real, 3>& v) const
  {
    return { Diagonal[0] * v[0] + Others[2] * v[1] + Others[1] * v[2],
             Others[2] * v[0] + Diagonal[1] * v[1] + Others[0] * v[2],
             Others[1] * v[0] + Others[0] * v[1] + Diagonal[2] * v[2] };
  }

  VTKMLIKE_INLINE Real GetTrace() const { return Diagonal[0] + Diagonal[1] + Diagonal[2]; }

  /// The inverse, after `damping` is added along the diagonal. It is zero if there is none.
  VTKMLIKE_INLINE Quadric Invert(Real damping) const
  {
    const Vec<Real, 3> d = Diagonal + Vec<Real, 3>(damping);
    const Vec<Real, 3>& o = Others;
    const Vec<Real, 3> diagonal(d[1] * d[2] - o[0] * o[0], d[2] * d[0] - o[1] * o[1],
                                d[0] * d[1] - o[2] * o[2]);
    const Vec<Real, 3> others(o[1] * o[2] - d[0] * o[0], o[2] * o[0] - d[1] * o[1],
                              o[0] * o[1] - d[2] * o[2]);
    const Real determinant = d[0] * diagonal[0] + o[2] * others[2] + o[1] * others[1];
    const Real factor = determinant > 0 ? 1 / determinant : 0;
    return { diagonal * factor, others * factor };
  }
};

/// What a collapse may do to a point. Of an edge's two ends, the higher stays where it is.
enum class Mobility : UInt8
{
  Free,
  /// It has two border edges, and can merge into the end of either.
  OnBorder,
  /// Others can merge into it.
  Pinned,
  /// It takes no part, since it has too many triangles, or one that is not finite.
  Frozen
};

/// What a point's triangles say about it.
struct PointSurvey
{
  Quadric<Float32> Error;
  /// The round in which it was made.
  UInt16 Round;
  Mobility Kind;
};

/// The error of an edge's two ends together, y . A y + 2 B . y + C, and the place where it is least. The
/// origin is the first end.
struct MergedEnds
{
  Vec3f_64 Along;
  Quadric<Float64> A;
  Vec3f_64 B;
  Float64 C;
  /// Of the damped matrix, if both ends are free.
  Quadric<Float64> Inverse{};
  Vec3f_64 Best;
  /// Whether that is nearer to the second end.
  bool KeepsSecond;

  VTKMLIKE_INLINE MergedEnds(const Vec3f_64& along, const PointSurvey& first, const PointSurvey& second)
    : Along(along)
    , A(second.Error.As<Float64>())
    , B(A * -along)
    , C(-Dot(B, along))
  {
    A.Diagonal += Vec3f_64(first.Error.Diagonal);
    A.Others += Vec3f_64(first.Error.Others);
    if (first.Kind == Mobility::Free && second.Kind == Mobility::Free)
    {
      // Damping keeps the place near the middle along directions in which the error is nearly level. The
      // second step takes out nearly all that it did across sharp edges.
      Inverse = A.Invert(1e-3 * A.GetTrace());
      Best = Along * 0.5;
      Best -= Inverse * (A * Best + B);
      Best -= Inverse * (A * Best + B);
      KeepsSecond = 2 * Dot(Best, Along) > MagnitudeSquared(Along);
    }
    else
    {
      KeepsSecond =
        first.Kind != second.Kind ? second.Kind > first.Kind : GetCost(Along) < GetCost(Vec3f_64(0));
      Best = KeepsSecond ? Along : Vec3f_64(0);
    }
  }

  /// The last term outweighs rounding, so that on a plane the shortest edges go first.
  VTKMLIKE_INLINE Float64 GetCost(const Vec3f_64& y) const
  {
    const Float64 error = Dot(y, A * y + B + B) + C;
    return (error > 0 ? error : 0) + 1e-7 * A.GetTrace() * MagnitudeSquared(Along);
  }

  /// The place of least error on the plane `normal` . y = `offset`, unless that is much worse than the best.
  VTKMLIKE_INLINE Vec3f_64 FindBestOn(const Vec3f_64& normal, Float64 offset) const
  {
    const Vec3f_64 direction = Inverse * normal;
    const Vec3f_64 shift = direction * ((offset - Dot(normal, Best)) / Dot(normal, direction));
    const bool isNear = MagnitudeSquared(shift) <= MagnitudeSquared(Along);
    return isNear && GetCost(Best + shift) <= 9 * GetCost(Best) ? Best + shift : Best;
  }
};

} // namespace vtkmlike::filter::internal
