#pragma once

#include <vtkmlike/Types.h>
#include <vtkmlike/internal/Attributes.h>

namespace vtkmlike::exec::internal
{

/// What a task knows about a grid point from the loop that it is in. Every member is a constant once the
/// worklet is inlined, so the tests on them fold away and leave only the clamps that are needed.
struct GridHints
{
  /// Along each axis, this many points before and after the point are known to exist.
  IdComponent3 Before{ 0, 0, 0 };
  IdComponent3 After{ 0, 0, 0 };
  /// Each extent, and the size of a k-plane, is below 2^31.
  bool Narrow = false;
};

} // namespace vtkmlike::exec::internal
