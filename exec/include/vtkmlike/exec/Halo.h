// What a stencil sees past the faces of its grid.
#pragma once

#include <vtkmlike/exec/BoundaryState.h>

namespace vtkmlike::exec
{

/// The nearest point inside.
struct HaloClamp
{
};

/// The point at the same place from the opposite face.
struct HaloPeriodic
{
};

/// One value everywhere.
template <typename T>
struct HaloConstant
{
  T Value;
};

template <typename T>
HaloConstant(T) -> HaloConstant<T>;

namespace internal
{

/// A neighbour's index along one axis of a periodic grid, for an offset of at most one period.
VTKMLIKE_INLINE Id Wrap(const BoundaryState& center, IdComponent axis, IdComponent offset)
{
  const GridHints& hints = center.GetHints();
  const auto wrap = [&](auto index, decltype(index) extent) -> Id
  {
    const auto moved = index + static_cast<decltype(index)>(offset);
    if (offset >= -hints.Before[axis] && offset <= hints.After[axis])
    {
      return static_cast<Id>(moved);
    }
    // Unsigned, so whichever of the two is outside the grid is the larger.
    return static_cast<Id>(Min(Min(moved, offset < 0 ? moved + extent : moved - extent), extent - 1));
  };
  return hints.Narrow
    ? wrap(static_cast<UInt32>(center.IJK[axis]), static_cast<UInt32>(center.PointDimensions[axis]))
    : wrap(static_cast<UInt64>(center.IJK[axis]), static_cast<UInt64>(center.PointDimensions[axis]));
}

} // namespace internal

} // namespace vtkmlike::exec
