// Conversions between space and the parametric coordinates of a cell.
#pragma once

#include <vtkmlike/exec/CellInterpolate.h>
#include <vtkmlike/exec/internal/LocateInCell.h>

namespace vtkmlike::exec
{

/// Gives the parametric coordinates of a cell's centre, where all its points have equal weight. On a polyline
/// that is half way along. `points` is the cell's number of points.
template <typename P>
VTKMLIKE_INLINE ErrorCode ParametricCoordinatesCenter(IdComponent points,
                                                      CellShapeTagGeneric shape,
                                                      Vec<P, 3>& parametric)
{
  const ErrorCode status = internal::CheckNonEmptyCell(shape.Id, points);
  parametric =
    status == ErrorCode::Success ? internal::ShapeFunctions<P>::GetCenter(shape.Id, points) : P{ 0 };
  return status;
}

/// Gives the parametric coordinates of the cell's point number `point`, out of `points`.
template <typename P>
VTKMLIKE_INLINE ErrorCode ParametricCoordinatesPoint(IdComponent points,
                                                     IdComponent point,
                                                     CellShapeTagGeneric shape,
                                                     Vec<P, 3>& parametric)
{
  const ErrorCode status =
    point >= 0 && point < points ? internal::CheckNonEmptyCell(shape.Id, points) : ErrorCode::InvalidPointId;
  parametric =
    status == ErrorCode::Success ? internal::ShapeFunctions<P>::GetCorner(shape.Id, points, point) : P{ 0 };
  return status;
}

/// Gives the position in space that has these parametric coordinates. `points` has the coordinates of the
/// cell's points, like a Vec.
///
/// Parametric coordinates (r, s, t) run from 0 to 1 across a cell. Shapes with a fixed number of points use
/// VTK's unit cells. Along a polyline r goes from 0 to 1. A polygon of five or more points is a fan about the
/// mean of its points: r goes once round it, and s from the mean to the rim.
template <typename Points, typename P, typename World>
VTKMLIKE_INLINE ErrorCode ParametricCoordinatesToWorldCoordinates(const Points& points,
                                                                  const Vec<P, 3>& parametric,
                                                                  CellShapeTagGeneric shape,
                                                                  World& world)
{
  return CellInterpolate(points, parametric, shape, world);
}

/// Gives the parametric coordinates of a position in space, or for a flat cell or a line, of its projection
/// onto the cell. The position may be outside the cell, which CellInside tells. It can fail with
/// ErrorCode::DegenerateCellDetected or ErrorCode::SolutionDidNotConverge.
template <typename Points, typename W, typename P>
VTKMLIKE_INLINE ErrorCode WorldCoordinatesToParametricCoordinates(const Points& points,
                                                                  const Vec<W, 3>& world,
                                                                  CellShapeTagGeneric shape,
                                                                  Vec<P, 3>& parametric)
{
  using Real = internal::WorkingReal<Points, W, P>;
  using Point = Vec<Real, 3>;
  const IdComponent count = points.GetNumberOfComponents();
  ErrorCode status = internal::CheckNonEmptyCell(shape.Id, count);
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
  Point place = internal::ShapeFunctions<Real>::GetCenter(shape.Id, count);
  status = shape.Id == CELL_SHAPE_POLY_LINE || (shape.Id == CELL_SHAPE_POLYGON && count > 4)
    ? internal::LocateInPieces(points, target, shape.Id, place)
    : internal::LocateByNewton(points, target, shape.Id, place);
  parametric = place;
  return status;
}

} // namespace vtkmlike::exec
