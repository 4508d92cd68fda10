#pragma once

#include <vtkmlike/internal/IndexBox.h>

namespace vtkmlike
{

/// A rectangle of indices, which is a RangeId along each axis. It has `IsNonEmpty`, `Contains`, `Center`,
/// `Include`, `Union`, `+` and `==`, which do along every axis what RangeId's do, and `Dimensions`, which
/// gives each axis's length.
struct RangeId2 : internal::IndexBox<RangeId2, 2>
{
  RangeId X;
  RangeId Y;

  RangeId2() = default;

  /// From each axis' range or its two ends, or from two corners. Nothing is checked.
  VTKMLIKE_EXEC_CONT constexpr RangeId2(const RangeId& x, const RangeId& y)
    : X(x)
    , Y(y)
  {
  }
  VTKMLIKE_EXEC_CONT constexpr RangeId2(Id minX, Id maxX, Id minY, Id maxY)
    : X(minX, maxX)
    , Y(minY, maxY)
  {
  }
  VTKMLIKE_EXEC_CONT constexpr explicit RangeId2(const Id* ends)
    : RangeId2(ends[0], ends[1], ends[2], ends[3])
  {
  }
  VTKMLIKE_EXEC_CONT constexpr RangeId2(const Id2& min, const Id2& max)
    : RangeId2(min[0], max[0], min[1], max[1])
  {
  }

  /// X for 0, and so on.
  VTKMLIKE_EXEC_CONT constexpr const RangeId& operator[](IdComponent axis) const { return axis == 0 ? X : Y; }
  VTKMLIKE_EXEC_CONT constexpr RangeId& operator[](IdComponent axis) { return axis == 0 ? X : Y; }
};

} // namespace vtkmlike
