#pragma once

#include <vtkmlike/exec/internal/ShapeFunctions.h>

namespace vtkmlike::exec
{

/// Computes the gradient of a field at parametric coordinates in a cell. `values` and `points` are the field
/// and the coordinates at the cell's points, each like a Vec. `result` gets the derivatives along x, y and z,
/// or zeros on failure.
///
/// In a flat cell or a line, it is the part of the gradient that lies within the cell. On a collapsed edge,
/// the rate along that edge is taken from the cell's centre. A cell with no extent in some direction gives
/// ErrorCode::DegenerateCellDetected.
template <typename Values, typename Points, typename P, typename Result>
VTKMLIKE_INLINE ErrorCode CellDerivative(const Values& values,
                                         const Points& points,
                                         const Vec<P, 3>& parametric,
                                         CellShapeTagGeneric shape,
                                         Vec<Result, 3>& result)
{
  using Real = internal::WorkingReal<Values, Points, P>;
  using Value = internal::RealValue<Real, Values>;
  const IdComponent count = values.GetNumberOfComponents();
  const ErrorCode status = count == points.GetNumberOfComponents()
    ? internal::CheckNonEmptyCell(shape.Id, count)
    : ErrorCode::InvalidNumberOfPoints;
  result = Vec<Result, 3>{};
  if (status != ErrorCode::Success)
  {
    return status;
  }
  using Functions = internal::ShapeFunctions<Real>;
  using Point = Vec<Real, 3>;
  const Functions functions(shape.Id, count, parametric);
  const IdComponent dimension = internal::DimensionOf(shape.Id);
  auto tangents = functions.template SumFromFirst<Point>(points);
  auto rates = functions.template SumFromFirst<Value>(values);
  const Point lengths = Abs(tangents[1]) + Abs(tangents[2]) + Abs(tangents[3]);
  Vec<Point, 3> dual;
  bool isSound = Functions::InvertBasis(dimension, { tangents[1], tangents[2], tangents[3] }, dual);
  for (IdComponent k = 1; k <= dimension; ++k)
  {
    isSound = isSound && !Functions::IsPinched(tangents[k], lengths);
  }
  if (!isSound)
  {
    // The cell may be thin, or have a collapsed edge here, or have edges in line. The derivatives at its
    // centre tell which, and replace those that are of no use.
    const Functions center(shape.Id, count, Functions::GetCenter(shape.Id, count));
    const auto centerTangents = center.template SumFromFirst<Point>(points);
    const auto centerRates = center.template SumFromFirst<Value>(values);
    for (IdComponent k = 1; k <= dimension; ++k)
    {
      if (Functions::IsPinched(tangents[k], centerTangents[k]))
      {
        tangents[k] = centerTangents[k];
        rates[k] = centerRates[k];
      }
    }
    if (!Functions::InvertBasis(dimension, { tangents[1], tangents[2], tangents[3] }, dual))
    {
      rates = centerRates;
      if (!Functions::InvertBasis(dimension, { centerTangents[1], centerTangents[2], centerTangents[3] },
                                  dual))
      {
        return ErrorCode::DegenerateCellDetected;
      }
    }
  }
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    result[axis] =
      static_cast<Result>(rates[1] * dual[0][axis] + rates[2] * dual[1][axis] + rates[3] * dual[2][axis]);
  }
  return status;
}

} // namespace vtkmlike::exec
