#pragma once

#include <vtkmlike/VecFromPortalPermute.h>
#include <vtkmlike/exec/internal/ShapeFunctions.h>

namespace vtkmlike::exec
{

/// Interpolates a field at parametric coordinates in a cell. `values` has the field at the cell's points,
/// like a Vec, as `FieldInPoint` gives it. On failure `result` is zero.
/// ParametricCoordinatesToWorldCoordinates describes the coordinates.
template <typename Values, typename P, typename Result>
VTKMLIKE_INLINE ErrorCode
CellInterpolate(const Values& values, const Vec<P, 3>& parametric, CellShapeTagGeneric shape, Result& result)
{
  using Real = internal::WorkingReal<Values, P>;
  using Value = internal::RealValue<Real, Values>;
  const IdComponent points = values.GetNumberOfComponents();
  const ErrorCode status = internal::CheckNonEmptyCell(shape.Id, points);
  result = Result{};
  if (status == ErrorCode::Success)
  {
    const internal::ShapeFunctions<Real> functions(shape.Id, points, parametric);
    result =
      static_cast<Result>(static_cast<Value>(values[0]) + functions.template SumFromFirst<Value>(values)[0]);
  }
  return status;
}

/// Interpolates a field from the ids of the cell's points and a portal on the whole field.
template <typename Ids, typename Portal, typename P, typename Result>
VTKMLIKE_INLINE ErrorCode CellInterpolate(const Ids& points,
                                          const Portal& field,
                                          const Vec<P, 3>& parametric,
                                          CellShapeTagGeneric shape,
                                          Result& result)
{
  return CellInterpolate(make_VecFromPortalPermute(&points, field), parametric, shape, result);
}

} // namespace vtkmlike::exec
