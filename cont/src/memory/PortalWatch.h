#pragma once

#include <vtkmlike/cont/internal/Buffer.h>

namespace vtkmlike::cont::internal
{

/// In a checked build, tells a buffer's control-side portals when they have gone stale.
class PortalWatch
{
public:
#if VTKMLIKE_CHECKED
  PortalWatch();
  PortalWatch(const PortalWatch&) = delete;
  PortalWatch& operator=(const PortalWatch&) = delete;
  ~PortalWatch();

  PortalGuard MakeGuard(Access access, const Destination& destination) const;
  void ExpireAll();
  void ExpireWriters();

private:
  struct Counters;
  Counters* Generations;
#else
  static PortalGuard MakeGuard(Access, const Destination&) { return {}; }
  static void ExpireAll() {}
  static void ExpireWriters() {}
#endif
};

} // namespace vtkmlike::cont::internal
