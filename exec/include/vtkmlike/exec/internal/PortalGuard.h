// The checks that a portal makes in a VTKMLIKE_CHECKED build.
#pragma once

#include <vtkmlike/exec/internal/ErrorReporter.h>

namespace vtkmlike::exec::internal
{

#if VTKMLIKE_CHECKED

struct PortalGuard : ErrorReporter
{
  /// Set for a control-side portal on stored values: the counter moves on when the portal's memory goes
  /// stale.
  const UInt64* Generation = nullptr;
  UInt64 ExpectedGeneration = 0;

  /// Whether the portal's memory may be used. If not, the reason has been reported.
  VTKMLIKE_EXEC bool IsCurrent() const
  {
    bool isStale = false;
    intrinsic::CallOnHost(
      [&]
      {
        isStale = Generation != nullptr &&
          intrinsic::AtomicLoad(Generation, MemoryOrder::Relaxed) != ExpectedGeneration;
      });
    if (isStale)
    {
      Report("This portal is stale: its array was resized, released or used by a launch after the portal was "
             "made.");
    }
    return !isStale;
  }

  /// Whether value `index` of `count` may be used. If not, the reason has been reported.
  VTKMLIKE_EXEC bool Allows(Id index, Id count) const
  {
    if (index < 0 || index >= count)
    {
      Report("Index ", index, " is outside an array of ", count, " values.");
      return false;
    }
    return IsCurrent();
  }
};

#else

/// The unchecked build's guard, which allows everything. Portals derive from it, so that it takes no space.
struct PortalGuard
{
  VTKMLIKE_INLINE static constexpr bool IsCurrent() { return true; }
  VTKMLIKE_INLINE static constexpr bool Allows(Id, Id) { return true; }
};

#endif

} // namespace vtkmlike::exec::internal
