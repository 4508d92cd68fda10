#pragma once

#include "MemoryLimits.h"

#include <chrono>
#include <cstddef>
#include <list>

namespace vtkmlike::cont::internal
{

/// Host allocations. Large ones get huge pages and are kept for reuse, because page faults cost more than
/// writing the memory does. The pool keeps no more than twice what was ever in use at once, nor more than a
/// quarter of its share: what the limits of the machine, the job and the process leave for arrays.
class HostPool
{
public:
  struct Allocation
  {
    /// Null if the system refused.
    void* Start = nullptr;
    Id Bytes = 0;
    /// Where the caller's bytes begin. Aligned to 64.
    std::byte* Data = nullptr;
  };

  Allocation Take(Id bytes);
  void Give(const Allocation& allocation) noexcept;
  void Clear() noexcept;

  Id GetBytesPooled();

  /// No allocation can be larger.
  Id GetCapacity() const { return Limits.GetCapacity(); }

  /// What all large allocations together could come to, given what else is in use.
  Id GetShare();

private:
  void* AllocateAligned(std::size_t alignment, Id bytes) const;
  void TrimTo(Id bytes) noexcept;
  void UpdateShare() noexcept;

  const MemoryLimits Limits;
  Id Share = Limits.GetCapacity();
  /// The share is measured again at this time, or sooner if much has been taken from the system.
  std::chrono::steady_clock::time_point NextMeasuring{};
  Id BytesSinceMeasuring = 0;

  /// Oldest first.
  std::list<Allocation> Free;
  /// The nodes of the allocations in use, so that Give does not allocate.
  std::list<Allocation> Spare;
  Id BytesPooled = 0;
  Id BytesInUse = 0;
  Id PeakBytesInUse = 0;
  /// Counts new allocations, so that each starts at another offset from its huge page.
  Id Sequence = 0;
};

} // namespace vtkmlike::cont::internal
