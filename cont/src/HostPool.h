#pragma once

#include <vtkmlike/Types.h>

#include <cstddef>
#include <list>
#include <mutex>

namespace vtkmlike::cont::internal
{

/// Host allocations. Large ones get huge pages and are kept for reuse, because page faults cost more than
/// writing the memory does. The pool keeps no more than twice what was ever in use at once, nor more than a
/// quarter of the machine.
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

  /// Main memory and swap.
  static Id GetMachineBytes();

private:
  void TrimTo(Id bytes) noexcept;

  std::mutex Mutex;
  /// Oldest first.
  std::list<Allocation> Free;
  /// The nodes of the allocations in use, so that Give does not allocate.
  std::list<Allocation> Spare;
  Id BytesPooled = 0;
  Id BytesInUse = 0;
  Id PeakBytesInUse = 0;
  Id Sequence = 0;
};

} // namespace vtkmlike::cont::internal
