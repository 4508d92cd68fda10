#pragma once

#include <vtkmlike/Types.h>

namespace vtkmlike
{

/// The indices from Min up to, but not including, Max.
struct RangeId
{
  Id Min = 0;
  Id Max = 0;
};

/// A box of indices.
struct RangeId3
{
  RangeId X;
  RangeId Y;
  RangeId Z;

  RangeId3() = default;
  /// The upper ends are not part of the box. Nothing is checked.
  VTKMLIKE_EXEC_CONT constexpr RangeId3(const Id3& min, const Id3& max)
    : X{ min[0], max[0] }
    , Y{ min[1], max[1] }
    , Z{ min[2], max[2] }
  {
  }
  VTKMLIKE_EXEC_CONT constexpr RangeId3(Id minX, Id maxX, Id minY, Id maxY, Id minZ, Id maxZ)
    : RangeId3({ minX, minY, minZ }, { maxX, maxY, maxZ })
  {
  }
};

} // namespace vtkmlike
