#pragma once

#include <vtkmlike/VectorAnalysis.h>
#include <vtkmlike/exec/internal/GridHints.h>

namespace vtkmlike::exec::internal
{

/// The nearest whole number from 0 to `last` that is not above `value`. NaN gives 0.
VTKMLIKE_INLINE Id FloorWithin(Float64 value, Id last)
{
  const Float64 above = value > 0 ? value : 0;
  return static_cast<Id>(above < static_cast<Float64>(last) ? above : static_cast<Float64>(last));
}

/// A box cut into equal bins.
struct Bins
{
  Vec3f_64 Origin{ 0, 0, 0 };
  /// Bins for each unit of length.
  Vec3f_64 Scale{ 0, 0, 0 };
  Id3 Counts{ 1, 1, 1 };

  /// The nearest bin.
  VTKMLIKE_INLINE Id3 Find(const Vec3f_64& point) const
  {
    return vtkmlike::internal::GenerateVec<Id, 3>(
      [&](IdComponent axis)
      { return FloorWithin((point[axis] - Origin[axis]) * Scale[axis], Counts[axis] - 1); });
  }
  VTKMLIKE_INLINE Id Flatten(const Id3& bin) const { return Dot(bin, DenseStrides(Counts)); }
};

} // namespace vtkmlike::exec::internal
