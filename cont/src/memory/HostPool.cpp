#include "HostPool.h"

#include "Fork.h"

#include <vtkmlike/cont/internal/FaultInjection.h>

#include <algorithm>
#include <cstdlib>

#include <sys/mman.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, bytes)
#define ASAN_UNPOISON_MEMORY_REGION(start, bytes)
#endif

namespace vtkmlike::cont::internal
{
namespace
{

constexpr Id LargeBytes = Id{ 1 } << 20;
constexpr std::size_t HugePageBytes = std::size_t{ 2 } << 20;

// Arrays that all began on a huge page's boundary would compete for the same cache sets, item for item.
constexpr Id StaggerBytes = 4096 + 320;
constexpr Id StaggerSteps = 12;

/// Guards the pool, of which a process has one.
std::mutex PoolMutex;
[[maybe_unused]] const int ForkRegistration = HoldAcrossForks<PoolMutex>();

} // namespace

void* HostPool::AllocateAligned(std::size_t alignment, Id bytes) const
{
  void* start = nullptr;
  const bool isGranted = !ShouldFail(Fault::HostAllocation) && bytes <= GetCapacity() &&
    posix_memalign(&start, alignment, static_cast<std::size_t>(bytes)) == 0;
  return isGranted ? start : nullptr;
}

HostPool::Allocation HostPool::Take(Id bytes)
{
  if (bytes < LargeBytes || bytes > GetCapacity())
  {
    void* const start = AllocateAligned(64, bytes);
    return { start, bytes, static_cast<std::byte*>(start) };
  }

  const Id needed = bytes + StaggerBytes * StaggerSteps;
  const std::lock_guard lock(PoolMutex);
  auto best = Free.end();
  for (auto candidate = Free.begin(); candidate != Free.end(); ++candidate)
  {
    const bool fits = candidate->Bytes >= needed && candidate->Bytes - needed <= needed / 4;
    best = fits && (best == Free.end() || candidate->Bytes <= best->Bytes) ? candidate : best;
  }

  if (best != Free.end())
  {
    BytesPooled -= best->Bytes;
    Spare.splice(Spare.end(), Free, best);
  }
  else
  {
    BytesSinceMeasuring += needed;
    UpdateShare();
    Spare.emplace_back();
    void* const start = AllocateAligned(HugePageBytes, needed);
    if (start == nullptr)
    {
      Spare.pop_back();
      return {};
    }
    // Only advice: without it the memory is slower, not wrong.
    madvise(start, static_cast<std::size_t>(needed), MADV_HUGEPAGE);
    Spare.back() = { start, needed,
                     static_cast<std::byte*>(start) + Sequence++ % StaggerSteps * StaggerBytes };
  }

  const Allocation taken = Spare.back();
  ASAN_POISON_MEMORY_REGION(taken.Start, static_cast<std::size_t>(taken.Bytes));
  ASAN_UNPOISON_MEMORY_REGION(taken.Data, static_cast<std::size_t>(bytes));
  BytesInUse += taken.Bytes;
  PeakBytesInUse = std::max(PeakBytesInUse, BytesInUse);
  // Pooled pages must not be what pushes the machine into swap, or a job over its limit.
  TrimTo(std::max(Share / 2 - BytesInUse, Id{ 0 }));
  return taken;
}

void HostPool::Give(const Allocation& allocation) noexcept
{
  if (allocation.Bytes < LargeBytes)
  {
    std::free(allocation.Start);
    return;
  }
  ASAN_POISON_MEMORY_REGION(allocation.Start, static_cast<std::size_t>(allocation.Bytes));
  const std::lock_guard lock(PoolMutex);
  Free.splice(Free.end(), Spare, Spare.begin());
  Free.back() = allocation;
  BytesInUse -= allocation.Bytes;
  BytesPooled += allocation.Bytes;
  UpdateShare();
  // A filter's temporaries do not all live at once, so together they exceed its peak.
  TrimTo(std::min(2 * PeakBytesInUse, Share / 4));
}

void HostPool::Clear() noexcept
{
  const std::lock_guard lock(PoolMutex);
  TrimTo(0);
  PeakBytesInUse = BytesInUse;
  NextMeasuring = {};
}

Id HostPool::GetBytesPooled()
{
  const std::lock_guard lock(PoolMutex);
  return BytesPooled;
}

Id HostPool::GetShare()
{
  const std::lock_guard lock(PoolMutex);
  UpdateShare();
  return Share;
}

void HostPool::UpdateShare() noexcept
{
  const auto now = std::chrono::steady_clock::now();
  if (now >= NextMeasuring || BytesSinceMeasuring > Share / 64)
  {
    Share = std::min(Limits.MeasureRoom() + BytesInUse + BytesPooled, GetCapacity());
    NextMeasuring = now + std::chrono::milliseconds(100);
    BytesSinceMeasuring = 0;
  }
}

void HostPool::TrimTo(Id bytes) noexcept
{
  for (; BytesPooled > bytes; Free.pop_front())
  {
    BytesPooled -= Free.front().Bytes;
    std::free(Free.front().Start);
  }
}

} // namespace vtkmlike::cont::internal
