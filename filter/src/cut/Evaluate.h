// An implicit function's values at a mesh's points.
#pragma once

#include "../Worklets.h"
#include <vtkmlike/ImplicitFunction.h>

namespace vtkmlike::filter::internal
{

/// How far rounding may have moved a mesh's points. A point that is this near to a cutting surface is taken
/// to lie on it, so that a plane typed as 0.3 finds the face at the float 0.3, or at 3 x 0.1.
struct Rounding
{
  /// The bounds of a sample of the points.
  Bounds Box;
  /// A few units in the last place of the coordinates' type.
  Float64 Relative = 0;
  /// The error that all points have: that of doubles as large as the mesh's, and that of a grid's origin.
  Vec3f_64 Absolute{ 0, 0, 0 };
  /// Far from the origin, floats may be as coarse as the cells and yet exact. So no point moves further.
  Float64 Limit = 0;

  explicit Rounding(const UnknownArrayHandle& coordinates);

  /// How much rounding may have changed a function with this gradient.
  VTKMLIKE_INLINE Float64 GetError(const Vec3f_64& point, const Vec3f_64& gradient) const
  {
    return Min(Dot(Abs(gradient), Relative * Abs(point) + Absolute), Limit * Magnitude(gradient));
  }
};

/// Values within rounding of the level are made equal to it. `touches`, if given, says whether there are any.
ArrayHandle<Float64> Evaluate(const ImplicitFunctionGeneral& function,
                              const UnknownArrayHandle& coordinates,
                              const Rounding& rounding,
                              Float64 level,
                              bool* touches = nullptr);

} // namespace vtkmlike::filter::internal
