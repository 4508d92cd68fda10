#pragma once

#include <vtkmlike/Matrix.h>

namespace vtkmlike
{

/// What NewtonsMethod found.
template <typename T, IdComponent Size>
struct NewtonsMethodResult
{
  /// False if a Jacobian was singular. The solution is then the last guess.
  bool Valid;
  /// Whether the last step was small enough.
  bool Converged;
  /// The last estimate.
  Vec<T, Size> Solution;
};

/// Solves `function(x) == wanted` by Newton's method, starting from `guess`. Row i of `jacobian(x)` is the
/// gradient of the function's component i. It stops when a step changes no component by as much as
/// `tolerance`, or after `mostSteps` steps.
VTKMLIKE_SUPPRESS_EXEC_WARNINGS
template <typename T, IdComponent Size, typename Jacobian, typename Function>
VTKMLIKE_EXEC_CONT NewtonsMethodResult<T, Size> NewtonsMethod(Jacobian jacobian,
                                                              Function function,
                                                              Vec<T, Size> wanted,
                                                              Vec<T, Size> guess = {},
                                                              std::type_identity_t<T> tolerance = T(1e-3),
                                                              IdComponent mostSteps = 10)
{
  NewtonsMethodResult<T, Size> result{ true, false, guess };
  for (IdComponent steps = 0; steps < mostSteps && result.Valid && !result.Converged; ++steps)
  {
    const Vec<T, Size> step =
      SolveLinearSystem<T, Size>(jacobian(result.Solution), function(result.Solution) - wanted, result.Valid);
    result.Converged = result.Valid;
    for (IdComponent i = 0; i < Size && result.Valid; ++i)
    {
      result.Solution[i] -= step[i];
      result.Converged = result.Converged && Abs(step[i]) < tolerance;
    }
  }
  return result;
}

} // namespace vtkmlike
