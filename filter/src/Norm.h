#pragma once

#include <vtkmlike/VectorAnalysis.h>
#include <vtkmlike/exec/internal/SumOfSquares.h>
#include <vtkmlike/internal/Attributes.h>

namespace vtkmlike::filter::internal
{

using exec::internal::IsModerate;
using exec::internal::RescueOf;

/// A vector's length, also where its square is beyond the range of doubles.
VTKMLIKE_INLINE Float64 Norm(const Vec3f_64& vector)
{
  const Float64 squared = MagnitudeSquared(vector);
  if (IsModerate(squared))
  {
    return Sqrt(squared);
  }
  return Sqrt(MagnitudeSquared(vector * RescueOf(squared))) * (squared < 1 ? 0x1p-600 : 0x1p600);
}

/// The vector scaled to length 1, unless it is zero.
VTKMLIKE_INLINE Vec3f_64 UnitOrZero(Vec3f_64 vector)
{
  Float64 squared = MagnitudeSquared(vector);
  if (!IsModerate(squared))
  {
    vector *= RescueOf(squared);
    squared = MagnitudeSquared(vector);
  }
  return squared > 0 ? vector * (1 / Sqrt(squared)) : Vec3f_64(0);
}

} // namespace vtkmlike::filter::internal
