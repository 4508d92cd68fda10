// Lengths whose squares are beyond the range of doubles.
#pragma once

#include <vtkmlike/Math.h>

namespace vtkmlike::exec::internal
{

/// Whether a sum of squares is *moderate*: far enough from 0 and from infinity to have all its digits.
VTKMLIKE_INLINE bool IsModerate(Float64 squared)
{
  return squared > 0x1p-900 && squared < 0x1p900;
}

/// For a sum that is not moderate: the power of two by which to multiply the numbers before squaring them
/// again.
VTKMLIKE_INLINE Float64 RescueOf(Float64 squared)
{
  return squared < 1 ? 0x1p600 : 0x1p-600;
}

/// The length of the vector whose components are the doubles `get(0)` to `get(count - 1)`.
VTKMLIKE_INLINE Float64 MeasureLength(IdComponent count, const auto& get)
{
  const auto sumSquares = [&](Float64 scale)
  {
    Float64 sum = 0;
    for (IdComponent i = 0; i < count; ++i)
    {
      const Float64 value = get(i) * scale;
      sum += value * value;
    }
    return sum;
  };
  const Float64 sum = sumSquares(1);
  return IsModerate(sum) ? Sqrt(sum) : Sqrt(sumSquares(RescueOf(sum))) / RescueOf(sum);
}

} // namespace vtkmlike::exec::internal
