#pragma once

#include <vtkmlike/internal/IndexBox.h>

namespace vtkmlike
{

/// A box of indices, which is a RangeId along each axis. It has `IsNonEmpty`, `Contains`, `Center`,
/// `Include`, `Union`, `+` and `==`, which do along every axis what RangeId's do, and `Dimensions`, which
/// gives each axis's length.
struct RangeId3 : internal::IndexBox<RangeId3, 3>
{
  RangeId X;
  RangeId Y;
  RangeId Z;

  RangeId3() = default;

  /// From each axis' range or its two ends, or from two corners. Nothing is checked.
  VTKMLIKE_EXEC_CONT constexpr RangeId3(const RangeId& x, const RangeId& y, const RangeId& z)
    : X(x)
    , Y(y)
    , Z(z)
  {
  }
  VTKMLIKE_EXEC_CONT constexpr RangeId3(Id minX, Id maxX, Id minY, Id maxY, Id minZ, Id maxZ)
    : X(minX, maxX)
    , Y(minY, maxY)
    , Z(minZ, maxZ)
  {
  }
  VTKMLIKE_EXEC_CONT constexpr explicit RangeId3(const Id* ends)
    : RangeId3(ends[0], ends[1], ends[2], ends[3], ends[4], ends[5])
  {
  }
  VTKMLIKE_EXEC_CONT constexpr RangeId3(const Id3& min, const Id3& max)
    : RangeId3(min[0], max[0], min[1], max[1], min[2], max[2])
  {
  }

  /// X for 0, and so on.
  VTKMLIKE_EXEC_CONT constexpr const RangeId& operator[](IdComponent axis) const
  {
    return axis == 0 ? X : (axis == 1 ? Y : Z);
  }
  VTKMLIKE_EXEC_CONT constexpr RangeId& operator[](IdComponent axis)
  {
    return axis == 0 ? X : (axis == 1 ? Y : Z);
  }
};

} // namespace vtkmlike
