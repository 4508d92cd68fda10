#include "PortalWatch.h"

#if VTKMLIKE_CHECKED

#include "HostErrors.h"
#include "TokenAccess.h"
#include "cuda/Cuda.h"

#include <mutex>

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

PortalGuard MakeGuard(const Destination& destination)
{
  PortalGuard guard;
  if (destination.Device == DeviceAdapterTagCuda{})
  {
    guard.Errors = cuda::GetErrorBuffer(TokenAccess::TaskName(*destination.Holder));
  }
  else
  {
    guard.Throw = [](const char* message) { throw PortalError(message); };
  }
  return guard;
}

} // namespace vtkmlike::cont::internal

#endif
