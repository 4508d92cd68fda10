#include "PortalWatch.h"

#if VTKMLIKE_CHECKED

#include "Lifetime.h"

#include <atomic>

#include <mutex>
#include <utility>

namespace vtkmlike::cont::internal
{

/// A portal may look at its counter after the buffer is gone, so counters are reused but never freed or
/// reset.
struct PortalWatch::Counters
{
  UInt64 Readers = 0;
  UInt64 Writers = 0;
  Counters* NextFree = nullptr;

  struct FreeList
  {
    std::mutex Mutex;
    Counters* First = nullptr;
  };
};

PortalWatch::PortalWatch()
{
  auto& list = Immortal<Counters::FreeList>();
  const std::lock_guard lock(list.Mutex);
  Generations = list.First != nullptr ? std::exchange(list.First, list.First->NextFree) : new Counters;
}

PortalWatch::~PortalWatch()
{
  ExpireAll();
  auto& list = Immortal<Counters::FreeList>();
  const std::lock_guard lock(list.Mutex);
  Generations->NextFree = std::exchange(list.First, Generations);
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
