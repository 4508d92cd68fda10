// The three ways in which WorldCoordinatesToParametricCoordinates inverts a cell's shape functions.
#pragma once

#include <vtkmlike/exec/internal/ShapeFunctions.h>

namespace vtkmlike::exec::internal
{

/// The map from space to a tetrahedron's parametric coordinates, which is linear.
template <typename Real>
struct TetraFrame
{
  using Point = Vec<Real, 3>;

  Point Origin;
  Vec<Point, 3> Dual;
  /// False if the cell is degenerate.
  bool IsSound;

  TetraFrame() = default;
  template <typename Points>
  VTKMLIKE_INLINE explicit TetraFrame(const Points& points)
    : Origin(points[0])
    , IsSound(ShapeFunctions<Real>::InvertBasis(
        3, { Point(points[1]) - Origin, Point(points[2]) - Origin, Point(points[3]) - Origin }, Dual))
  {
  }

  VTKMLIKE_INLINE Point Locate(const Point& world) const
  {
    const Point target = world - Origin;
    return { Dot(Dual[0], target), Dot(Dual[1], target), Dot(Dual[2], target) };
  }
};

/// The parametric coordinates of `target`, which is measured from the first point, in a polyline or a fan:
/// those in the piece that is nearest to it.
template <typename Real, typename Points>
VTKMLIKE_EXEC ErrorCode
LocateInPieces(const Points& points, const Vec<Real, 3>& target, UInt8 shape, Vec<Real, 3>& parametric)
{
  using Point = Vec<Real, 3>;
  const IdComponent count = points.GetNumberOfComponents();
  const IdComponent pieces = CountEdges(shape, count);
  const auto at = [&](IdComponent point) { return Point(points[point % count]) - Point(points[0]); };
  const Point mean = ShapeFunctions<Real>(shape, count, Point(0)).template SumFromFirst<Point>(points)[0];
  Real best = Infinity<Real>();
  for (IdComponent piece = 0; piece < pieces; ++piece)
  {
    const bool isFan = shape == CELL_SHAPE_POLYGON;
    const Point origin = isFan ? mean : at(piece);
    const Vec<Point, 3> sides{ at(isFan ? piece : piece + 1) - origin, at(piece + 1) - origin, Point(0) };
    Vec<Point, 3> dual;
    if (!ShapeFunctions<Real>::InvertBasis(isFan ? 2 : 1, sides, dual))
    {
      continue;
    }
    const Real a = Dot(dual[0], target - origin);
    const Real b = Dot(dual[1], target - origin);
    const Real miss =
      isFan ? Max(Max(-a, -b), a + b - 1) : MagnitudeSquared(target - origin - sides[0] * Clamp(a, 0, 1));
    if (miss < best)
    {
      best = miss;
      // Only the ends of a polyline, and the rim of a fan, have anything beyond them.
      const Real along = isFan ? (a + b > 0 ? Clamp(b / (a + b), 0, 1) : 0)
                               : Clamp(a, piece > 0 ? 0 : a, piece + 1 < pieces ? 1 : a);
      parametric = { (static_cast<Real>(piece) + along) / static_cast<Real>(pieces),
                     isFan ? Max(a + b, Real{ 0 }) : 0, 0 };
    }
  }
  return IsInf(best) ? ErrorCode::DegenerateCellDetected : ErrorCode::Success;
}

/// The parametric coordinates of `target`, which is measured from the first point, in any other shape. It
/// uses Newton's method, which is exact after one step in a simplex. `guess` starts as the cell's centre, and
/// keeps the centre's coordinate in a direction in which the cell is pinched (ShapeFunctions::Pinch).
template <typename Real, typename Points>
VTKMLIKE_INLINE ErrorCode
LocateByNewton(const Points& points, const Vec<Real, 3>& target, UInt8 shape, Vec<Real, 3>& guess)
{
  using Point = Vec<Real, 3>;
  using Functions = ShapeFunctions<Real>;
  const IdComponent count = points.GetNumberOfComponents();
  const Real tolerance = sizeof(Real) == 4 ? Real(1e-4) : Real(1e-8);
  const Point center = guess;
  Vec<Point, 3> atCenter(Point(0));
  Vec<bool, 3> isPinched(false);
  for (int round = 0;; ++round)
  {
    const auto sums = Functions(shape, count, guess).template SumFromFirst<Point>(points);
    const Point miss = target - sums[0];
    Vec<Point, 3> tangents{ sums[1], sums[2], sums[3] };
    atCenter = round == 0 ? tangents : atCenter;
    VTKMLIKE_UNROLL
    for (IdComponent k = 0; k < 3; ++k)
    {
      isPinched[k] = isPinched[k] || Functions::IsPinched(tangents[k], atCenter[k]);
      tangents[k] = isPinched[k] ? atCenter[k] : tangents[k];
    }
    Vec<Point, 3> dual;
    const bool isSound = Functions::InvertBasis(DimensionOf(shape), tangents, dual);
    if (!isSound || round == 20)
    {
      // At a corner whose edges are in line, the steps shrink slowly or cannot be found, even if the guess is
      // already right.
      const Real size = RoughLength(atCenter[0]) + RoughLength(atCenter[1]) + RoughLength(atCenter[2]);
      if (round > 0 && RoughLength(miss) <= tolerance / 100 * size)
      {
        return ErrorCode::Success;
      }
      return isSound ? ErrorCode::SolutionDidNotConverge : ErrorCode::DegenerateCellDetected;
    }

    Point step{ Dot(dual[0], miss), Dot(dual[1], miss), Dot(dual[2], miss) };
    // How far the target lies from the pinch, which no coordinate can make up for.
    Real stray = 0;
    VTKMLIKE_UNROLL
    for (IdComponent k = 0; k < 3; ++k)
    {
      stray += isPinched[k] ? Abs(step[k]) : 0;
      step[k] = isPinched[k] ? center[k] - guess[k] : step[k];
    }
    const bool isLast = count <= DimensionOf(shape) + 1 || MagnitudeSquared(step) < tolerance * tolerance;
    if (shape == CELL_SHAPE_PYRAMID)
    {
      // ShapeFunctions gives a pyramid's rates in r and s as they are at its base, so the step is scaled. At
      // the apex r and s mean nothing.
      const Real width = 1 - guess[2] - step[2];
      step = Abs(width) > tolerance ? Point(step[0] / width, step[1] / width, step[2]) : Point(0, 0, step[2]);
    }
    guess += step;
    if (isLast)
    {
      return stray <= 4 * Functions::Pinch ? ErrorCode::Success : ErrorCode::SolutionDidNotConverge;
    }
  }
}

} // namespace vtkmlike::exec::internal
