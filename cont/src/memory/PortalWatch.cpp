#include "PortalWatch.h"

#if VTKMLIKE_CHECKED

#include "Fork.h"

#include <atomic>

#include <mutex>
#include <utility>

namespace vtkmlike::cont::internal
{
namespace
{

std::mutex FreeListMutex;
[[maybe_unused]] const int FreeListRegistration = HoldAcrossForks<FreeListMutex>();

} // namespace

/// A portal may look at its counter after the buffer is gone, so counters are reused but never freed or
/// reset.
struct PortalWatch::Counters
{
  UInt64 Readers = 0;
  UInt64 Writers = 0;
  Counters* NextFree = nullptr;

  static inline Counters* FirstFree = nullptr;
};

PortalWatch::PortalWatch()
{
  const std::lock_guard lock(FreeListMutex);
  Counters*& first = Counters::FirstFree;
  Generations = first != nullptr ? std::exchange(first, first->NextFree) : new Counters;
}

PortalWatch::~PortalWatch()
{
  ExpireAll();
  const std::lock_guard lock(FreeListMutex);
  Generations->NextFree = std::exchange(Counters::FirstFree, Generations);
}

PortalGuard PortalWatch::MakeGuard(Access access, const Destination& destination) const
{
  PortalGuard guard = internal::MakeGuard(destination);
  if (destination.Holder == nullptr)
  {
    guard.Generation = access == Access::Read ? &Generations->Readers : &Generations->Writers;
    guard.ExpectedGeneration = *guard.Generation;
  }
  return guard;
}

void PortalWatch::ExpireAll()
{
  ++std::atomic_ref(Generations->Readers);
  ExpireWriters();
}

void PortalWatch::ExpireWriters()
{
  ++std::atomic_ref(Generations->Writers);
}

} // namespace vtkmlike::cont::internal

#endif
