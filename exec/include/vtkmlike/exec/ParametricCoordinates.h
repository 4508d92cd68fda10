// Places within a cell. internal/ShapeFunctions.h says what the coordinates of each shape are.
#pragma once

#include <vtkmlike/exec/CellInterpolate.h>

namespace vtkmlike::exec
{

/// Where all of the cell's points have equal weight; on a polyline, half way along.
template <typename P>
VTKMLIKE_INLINE ErrorCode ParametricCoordinatesCenter(IdComponent points,
                                                      CellShapeTagGeneric shape,
                                                      Vec<P, 3>& parametric)
{
  const ErrorCode status = internal::CheckSolidCell(shape.Id, points);
  parametric =
    status == ErrorCode::Success ? internal::ShapeFunctions<P>::GetCenter(shape.Id, points) : P{ 0 };
  return status;
}

/// Where one of the cell's points is.
template <typename P>
VTKMLIKE_INLINE ErrorCode ParametricCoordinatesPoint(IdComponent points,
                                                     IdComponent point,
                                                     CellShapeTagGeneric shape,
                                                     Vec<P, 3>& parametric)
{
  const ErrorCode status =
    point >= 0 && point < points ? internal::CheckSolidCell(shape.Id, points) : ErrorCode::InvalidPointId;
  parametric =
    status == ErrorCode::Success ? internal::ShapeFunctions<P>::GetCorner(shape.Id, points, point) : P{ 0 };
  return status;
}

/// The place in space that has these parametric coordinates.
template <typename Points, typename P, typename World>
VTKMLIKE_INLINE ErrorCode ParametricCoordinatesToWorldCoordinates(const Points& points,
                                                                  const Vec<P, 3>& parametric,
                                                                  CellShapeTagGeneric shape,
                                                                  World& world)
{
  return CellInterpolate(points, parametric, shape, world);
}

namespace internal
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

} // namespace internal

/// The parametric coordinates of a point, or for a flat cell or a line, of its projection onto that.
template <typename Points, typename W, typename P>
VTKMLIKE_INLINE ErrorCode WorldCoordinatesToParametricCoordinates(const Points& points,
                                                                  const Vec<W, 3>& world,
                                                                  CellShapeTagGeneric shape,
                                                                  Vec<P, 3>& parametric)
{
  using Real = internal::WorkingReal<Points, W, P>;
  using Point = Vec<Real, 3>;
  const IdComponent count = points.GetNumberOfComponents();
  ErrorCode status = internal::CheckSolidCell(shape.Id, count);
  parametric = P{ 0 };
  if (status != ErrorCode::Success)
  {
    return status;
  }
  if (shape.Id == CELL_SHAPE_TETRA)
  {
    const internal::TetraFrame<Real> frame(points);
    parametric = frame.Locate(Point(world));
    return frame.IsSound ? ErrorCode::Success : ErrorCode::DegenerateCellDetected;
  }
  const Point target = Point(world) - Point(points[0]);
  Point guess = internal::ShapeFunctions<Real>::GetCenter(shape.Id, count);
  if (shape.Id == CELL_SHAPE_POLY_LINE || (shape.Id == CELL_SHAPE_POLYGON && count > 4))
  {
    status = internal::LocateInPieces(points, target, shape.Id, guess);
    parametric = guess;
    return status;
  }

  // Newton's method, which is exact after one step in a simplex.
  const Real tolerance = sizeof(Real) == 4 ? Real(1e-4) : Real(1e-8);
  status = ErrorCode::SolutionDidNotConverge;
  for (int round = 0; round < 20 && status == ErrorCode::SolutionDidNotConverge; ++round)
  {
    const internal::ShapeFunctions<Real> functions(shape.Id, count, guess);
    const auto sums = functions.template SumFromFirst<Point>(points);
    Vec<Point, 3> dual;
    if (!functions.Invert(sums, dual))
    {
      return ErrorCode::DegenerateCellDetected;
    }
    const Point miss = target - sums[0];
    Point step{ Dot(dual[0], miss), Dot(dual[1], miss), Dot(dual[2], miss) };
    if (count <= internal::DimensionOf(shape.Id) + 1 || MagnitudeSquared(step) < tolerance * tolerance)
    {
      status = ErrorCode::Success;
    }
    if (shape.Id == CELL_SHAPE_PYRAMID)
    {
      // Its rates across are those at the base. At the apex r and s mean nothing.
      const Real width = 1 - guess[2] - step[2];
      step = Abs(width) > tolerance ? Point(step[0] / width, step[1] / width, step[2]) : Point(0, 0, step[2]);
    }
    guess += step;
  }
  parametric = guess;
  return status;
}

} // namespace vtkmlike::exec
