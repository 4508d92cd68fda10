#pragma once

#include <vtkmlike/VectorAnalysis.h>

namespace vtkmlike::filter::internal
{

/// A vector's length, also where its square is beyond the range of doubles.
VTKMLIKE_INLINE Float64 Norm(const Vec3f_64& vector)
{
  const Float64 squared = Dot(vector, vector);
  if (squared > 0x1p-900 && squared < 0x1p900)
  {
    return Sqrt(squared);
  }
  const Vec3f_64 scaled = vector * (squared < 1 ? 0x1p600 : 0x1p-600);
  return Sqrt(Dot(scaled, scaled)) * (squared < 1 ? 0x1p-600 : 0x1p600);
}

} // namespace vtkmlike::filter::internal
