// Rays, lines, segments, planes and spheres. As in VTK-m, a source file cannot also include
// ImplicitFunction.h, whose Plane and Sphere are other classes.
#pragma once

#include <vtkmlike/Matrix.h>
#include <vtkmlike/VectorAnalysis.h>

namespace vtkmlike
{

template <typename T = FloatDefault, int Dim = 3>
struct LineSegment;

template <typename T = FloatDefault>
struct Plane;

/// A half-line: the points `Origin + t * Direction` for t from 0 up, or with `IsTwoSided` for all t.
template <typename T = FloatDefault, int Dim = 3, bool IsTwoSided = false>
struct Ray
{
  static constexpr int Dimension = Dim;
  static constexpr bool TwoSided = IsTwoSided;
  using Vector = Vec<T, Dim>;

  Vector Origin{};
  /// A unit vector.
  Vector Direction{};

  /// Along the x axis.
  VTKMLIKE_EXEC_CONT Ray() { Direction[0] = 1; }
  /// The direction is scaled to length 1.
  VTKMLIKE_EXEC_CONT Ray(const Vector& origin, const Vector& direction)
    : Origin(origin)
    , Direction(Normal(direction))
  {
  }
  /// From the segment's first end, through its second.
  VTKMLIKE_EXEC_CONT Ray(const LineSegment<T, Dim>& segment)
    : Ray(segment.Endpoints[0], segment.Direction())
  {
  }

  /// False if it was given no direction.
  VTKMLIKE_EXEC_CONT bool IsValid() const { return IsFinite(MagnitudeSquared(Direction)); }
  /// The point at distance `t` from the origin.
  VTKMLIKE_EXEC_CONT Vector Evaluate(T t) const { return Origin + t * Direction; }

  /// The distance from `point` to the ray. `nearest` gets the ray's nearest point, and `t` that point's
  /// parameter.
  VTKMLIKE_EXEC_CONT T DistanceTo(const Vector& point, T& t, Vector& nearest) const
  {
    t = IsValid() ? Dot(point - Origin, Direction) : 0;
    t = IsTwoSided ? t : Max(t, T(0));
    nearest = IsValid() ? Evaluate(t) : Origin;
    return Magnitude(point - nearest);
  }
  VTKMLIKE_EXEC_CONT T DistanceTo(const Vector& point) const
  {
    T t;
    Vector nearest;
    return DistanceTo(point, t, nearest);
  }

  /// Whether they cross at one point. `point` is set unless the sine of their angle is at most `tolerance`.
  template <bool OtherIsTwoSided>
    requires(Dim == 2)
  VTKMLIKE_EXEC_CONT bool Intersect(const Ray<T, Dim, OtherIsTwoSided>& other,
                                    Vector& point,
                                    T tolerance = 0) const
  {
    const auto wedge = [](const Vector& a, const Vector& b) { return a[0] * b[1] - a[1] * b[0]; };
    const T sine = wedge(Direction, other.Direction);
    if (!(Abs(sine) > tolerance))
    {
      return false;
    }
    const T t = wedge(other.Origin - Origin, other.Direction) / sine;
    point = Evaluate(t);
    return (IsTwoSided || t >= 0) && (OtherIsTwoSided || wedge(other.Origin - Origin, Direction) / sine >= 0);
  }
};

/// A line that is endless in both directions.
template <typename T, int Dim = 3>
using Line = Ray<T, Dim, true>;

/// The points between two others, at t from 0 to 1.
template <typename T, int Dim>
struct LineSegment
{
  static constexpr int Dimension = Dim;
  using Vector = Vec<T, Dim>;

  Vector Endpoints[2] = {};

  /// From the origin to 1 on the x axis.
  VTKMLIKE_EXEC_CONT LineSegment() { Endpoints[1][0] = 1; }
  VTKMLIKE_EXEC_CONT LineSegment(const Vector& first, const Vector& second)
    : Endpoints{ first, second }
  {
  }

  /// Whether its squared length is below `tolerance`.
  VTKMLIKE_EXEC_CONT bool IsSingular(T tolerance = T(1e-6)) const
  {
    return MagnitudeSquared(Direction()) < tolerance;
  }
  /// From the first end to the second.
  VTKMLIKE_EXEC_CONT Vector Direction() const { return Endpoints[1] - Endpoints[0]; }
  VTKMLIKE_EXEC_CONT Vector Evaluate(T t) const { return Lerp(Endpoints[0], Endpoints[1], t); }
  VTKMLIKE_EXEC_CONT Vector Center() const { return Evaluate(T(0.5)); }

  /// The points that are as far from both ends: a Line, or in space a Plane.
  VTKMLIKE_EXEC_CONT auto PerpendicularBisector() const
  {
    if constexpr (Dim == 2)
    {
      return Line<T, 2>(Center(), Vector(-Direction()[1], Direction()[0]));
    }
    else
    {
      return Plane<T>(Center(), Direction());
    }
  }

  /// The distance from `point` to the segment. `nearest` gets the segment's nearest point, and `t` that
  /// point's parameter.
  VTKMLIKE_EXEC_CONT T DistanceTo(const Vector& point, T& t, Vector& nearest) const
  {
    t = Clamp(ProjectedDistance(point - Endpoints[0], Direction()), 0, 1);
    nearest = Evaluate(t);
    return Magnitude(point - nearest);
  }
  VTKMLIKE_EXEC_CONT T DistanceTo(const Vector& point) const
  {
    T t;
    Vector nearest;
    return DistanceTo(point, t, nearest);
  }

  /// Whether the endless lines through both segments cross, as for Ray::Intersect.
  VTKMLIKE_EXEC_CONT bool IntersectInfinite(const LineSegment& other, Vector& point, T tolerance = 0) const
    requires(Dim == 2)
  {
    return Line<T, Dim>(*this).Intersect(Line<T, Dim>(other), point, tolerance);
  }
};

/// In Geometry.h, a plane that is given by a point in it and its unit normal. ImplicitFunction.h has another
/// class of this name, so a source file cannot include both headers.
template <typename T>
struct Plane
{
  using Vector = Vec<T, 3>;

  Vector Origin{ 0, 0, 0 };
  Vector Normal{ 0, 0, 1 };

  /// The plane z = 0.
  Plane() = default;
  /// It is not valid if the normal's squared length is below `tolerance`.
  VTKMLIKE_EXEC_CONT Plane(const Vector& origin, const Vector& normal, T tolerance = T(1e-8))
    : Origin(origin)
    , Normal(MagnitudeSquared(normal) < tolerance ? Vector(Nan<T>()) : vtkmlike::Normal(normal))
  {
  }

  VTKMLIKE_EXEC_CONT bool IsValid() const { return IsFinite(MagnitudeSquared(Normal)); }
  /// The signed distance, which is positive on the side that the normal points to.
  VTKMLIKE_EXEC_CONT T DistanceTo(const Vector& point) const { return Dot(point - Origin, Normal); }
  VTKMLIKE_EXEC_CONT Vector ClosestPoint(const Vector& point) const
  {
    return point - DistanceTo(point) * Normal;
  }

  /// Whether the ray or segment meets it at one point, which is then `point`, at `t`.
  template <bool IsTwoSided>
  VTKMLIKE_EXEC_CONT bool Intersect(
    const Ray<T, 3, IsTwoSided>& ray, T& t, Vector& point, bool& liesInPlane, T tolerance = T(1e-6)) const
  {
    const T approach = Dot(ray.Direction, Normal);
    liesInPlane = Abs(approach) < tolerance && Abs(DistanceTo(ray.Origin)) < tolerance;
    t = -DistanceTo(ray.Origin) / approach;
    point = ray.Evaluate(t);
    return Abs(approach) >= tolerance && (IsTwoSided || t >= 0);
  }

  VTKMLIKE_EXEC_CONT bool Intersect(const LineSegment<T>& segment,
                                    T& t,
                                    Vector& point,
                                    bool& liesInPlane) const
  {
    const T first = DistanceTo(segment.Endpoints[0]);
    const T second = DistanceTo(segment.Endpoints[1]);
    liesInPlane = first == 0 && second == 0;
    t = first / (first - second);
    point = segment.Evaluate(t);
    return t >= 0 && t <= 1;
  }

  VTKMLIKE_EXEC_CONT bool Intersect(const LineSegment<T>& segment, T& t, bool& liesInPlane) const
  {
    Vector point;
    return Intersect(segment, t, point, liesInPlane);
  }

  /// Whether they meet in one line, which is then `line`, along this normal crossed with the other.
  /// `tolerance` is for the squared sine of their angle, and the squared distance of parallel ones.
  VTKMLIKE_EXEC_CONT bool Intersect(const Plane& other,
                                    Line<T>& line,
                                    bool& coincide,
                                    T tolerance = T(1e-6)) const
  {
    const Vector along = Cross(Normal, other.Normal);
    const T gap = other.DistanceTo(Origin);
    coincide = MagnitudeSquared(along) < tolerance && gap * gap < tolerance;
    if (!(MagnitudeSquared(along) >= tolerance))
    {
      return false;
    }
    line = { Origin - gap / MagnitudeSquared(along) * Cross(along, Normal), along };
    return true;
  }
};

/// In Geometry.h, a sphere, or with two dimensions a circle. ImplicitFunction.h has another class of this
/// name, so a source file cannot include both headers.
template <typename T = FloatDefault, int Dim = 3>
struct Sphere
{
  static constexpr int Dimension = Dim;
  using Vector = Vec<T, Dim>;

  Vector Center{};
  T Radius = 1;

  /// The unit sphere.
  Sphere() = default;
  VTKMLIKE_EXEC_CONT Sphere(const Vector& center, T radius)
    : Center(center)
    , Radius(radius)
  {
  }

  VTKMLIKE_EXEC_CONT bool IsValid() const { return Radius > 0; }

  /// -1 inside, 1 outside, and 0 where the squared distance from the centre is within `tolerance` of the
  /// squared radius.
  VTKMLIKE_EXEC_CONT int Classify(const Vector& point, T tolerance = 0) const
  {
    const T excess = MagnitudeSquared(point - Center) - Radius * Radius;
    return excess < -tolerance ? -1 : int{ excess > tolerance };
  }
  /// Whether Classify gives -1.
  VTKMLIKE_EXEC_CONT bool Contains(const Vector& point, T tolerance = 0) const
  {
    return Classify(point, tolerance) < 0;
  }
};

template <typename T>
using Ray2 = Ray<T, 2>;
template <typename T>
using Ray3 = Ray<T, 3>;
template <typename T>
using Line2 = Line<T, 2>;
template <typename T>
using Line3 = Line<T, 3>;
template <typename T>
using LineSegment2 = LineSegment<T, 2>;
template <typename T>
using LineSegment3 = LineSegment<T, 3>;
template <typename T>
using Circle = Sphere<T, 2>;
template <typename T>
using Sphere2 = Sphere<T, 2>;
template <typename T>
using Sphere3 = Sphere<T, 3>;

/// The aliases that end in `d` have components of FloatDefault.
using Ray2d = Ray2<FloatDefault>;
using Ray3d = Ray3<FloatDefault>;
using Line2d = Line2<FloatDefault>;
using Line3d = Line3<FloatDefault>;
using LineSegment2d = LineSegment2<FloatDefault>;
using LineSegment3d = LineSegment3<FloatDefault>;
using Sphere2d = Sphere2<FloatDefault>;
using Sphere3d = Sphere3<FloatDefault>;
using Plane3d = Plane<FloatDefault>;
using Circle2d = Circle<FloatDefault>;

/// The plane through a point and a line. It is not valid if the point is on the line.
template <typename T, bool IsTwoSided>
VTKMLIKE_EXEC_CONT Plane<T> make_PlaneFromPointAndLine(const Vec<T, 3>& point,
                                                       const Ray<T, 3, IsTwoSided>& ray,
                                                       T tolerance = T(1e-8))
{
  return { point, Cross(ray.Direction, point - ray.Origin), tolerance };
}

/// The plane through a point and a segment. It is not valid if they are in line.
template <typename T>
VTKMLIKE_EXEC_CONT Plane<T> make_PlaneFromPointAndLineSegment(const Vec<T, 3>& point,
                                                              const LineSegment3<T>& segment,
                                                              T tolerance = T(1e-8))
{
  return { point, Cross(segment.Direction(), point - segment.Endpoints[0]), tolerance };
}

namespace internal
{

/// The sphere through `first` and the `others`. Its radius is -1 if their simplex is flat: if the determinant
/// of its edges' directions from `first` is at most `tolerance`.
template <typename T, int Dim>
VTKMLIKE_EXEC_CONT vtkmlike::Sphere<T, Dim> Circumscribe(const Vec<T, Dim>& first,
                                                         const Vec<Vec<T, Dim>, Dim>& others,
                                                         T tolerance)
{
  Matrix<T, Dim, Dim> directions;
  Vec<T, Dim> halves;
  for (IdComponent i = 0; i < Dim; ++i)
  {
    directions[i] = Normal(others[i] - first);
    halves[i] = Magnitude(others[i] - first) / 2;
  }
  bool isValid = false;
  const Vec<T, Dim> toCenter = SolveLinearSystem(directions, halves, isValid);
  return { first + toCenter, Abs(MatrixDeterminant(directions)) > tolerance ? Magnitude(toCenter) : T(-1) };
}

} // namespace internal

/// The circle through three points. It is not valid if they are in line.
template <typename T>
VTKMLIKE_EXEC_CONT Circle<T> make_CircleFrom3Points(const Vec<T, 2>& a,
                                                    const Vec<T, 2>& b,
                                                    const Vec<T, 2>& c,
                                                    T tolerance = T(1e-6))
{
  return internal::Circumscribe<T, 2>(a, { b, c }, tolerance);
}

/// The sphere through four points. It is not valid if they lie in one plane.
template <typename T>
VTKMLIKE_EXEC_CONT Sphere<T, 3> make_SphereFrom4Points(
  const Vec<T, 3>& a, const Vec<T, 3>& b, const Vec<T, 3>& c, const Vec<T, 3>& d, T tolerance = T(1e-6))
{
  return internal::Circumscribe<T, 3>(a, { b, c, d }, tolerance);
}

} // namespace vtkmlike
