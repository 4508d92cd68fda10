#pragma once

#include <vtkmlike/exec/internal/ShapeFunctions.h>

namespace vtkmlike::exec
{

/// A field's derivatives along x, y and z at parametric coordinates. In a flat cell or a line they are the
/// parts that lie within it.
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
  const ErrorCode status = count == points.GetNumberOfComponents() ? internal::CheckSolidCell(shape.Id, count)
                                                                   : ErrorCode::InvalidNumberOfPoints;
  result = Vec<Result, 3>{};
  if (status != ErrorCode::Success)
  {
    return status;
  }
  const internal::ShapeFunctions<Real> functions(shape.Id, count, parametric);
  Vec<Vec<Real, 3>, 3> dual;
  if (!functions.Invert(functions.template SumFromFirst<Vec<Real, 3>>(points), dual))
  {
    return ErrorCode::DegenerateCellDetected;
  }
  const auto rates = functions.template SumFromFirst<Value>(values);
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    result[axis] =
      static_cast<Result>(rates[1] * dual[0][axis] + rates[2] * dual[1][axis] + rates[3] * dual[2][axis]);
  }
  return status;
}

} // namespace vtkmlike::exec
