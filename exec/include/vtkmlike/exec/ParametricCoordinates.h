// Places within a cell. internal/ShapeFunctions.h says what the coordinates of each shape are.
#pragma once

#include <vtkmlike/exec/CellInterpolate.h>
#include <vtkmlike/exec/internal/LocateInCell.h>

namespace vtkmlike::exec
{

/// Where all of the cell's points have equal weight; on a polyline, half way along.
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

/// Where one of the cell's points is.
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

/// The place in space that has these parametric coordinates.
template <typename Points, typename P, typename World>
VTKMLIKE_INLINE ErrorCode ParametricCoordinatesToWorldCoordinates(const Points& points,
                                                                  const Vec<P, 3>& parametric,
                                                                  CellShapeTagGeneric shape,
                                                                  World& world)
{
  return CellInterpolate(points, parametric, shape, world);
}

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
