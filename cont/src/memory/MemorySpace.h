#pragma once

#include "Block.h"

#include <vtkmlike/cont/HostMemory.h>
#include <vtkmlike/cont/MemoryUsage.h>

#include <span>

namespace vtkmlike::cont::internal
{

/// A copy of `Rows` rows of `Width` bytes. Either side may run backwards, and the rows that are read may
/// overlap.
struct RowCopy
{
  std::byte* To;
  Id ToPitch;
  const std::byte* From;
  Id FromPitch;
  Id Width;
  Id Rows;

  /// Whether the rows of both sides run forwards and keep apart.
  bool IsForward() const { return Rows == 1 || (ToPitch >= Width && FromPitch >= Width); }

  /// One row.
  static RowCopy Flat(std::byte* to, const std::byte* from, Id bytes)
  {
    return { to, bytes, from, bytes, bytes, 1 };
  }
};

/// All that differs between the host's memory and a GPU's.
class MemorySpace
{
public:
  MemorySpace() = default;
  MemorySpace(const MemorySpace&) = delete;
  MemorySpace& operator=(const MemorySpace&) = delete;
  virtual ~MemorySpace() = default;

  /// Uninitialised memory. If the system refuses, empties the pool and tries once more, then throws
  /// ErrorBadAllocation.
  BlockPointer Allocate(Id bytes, HostMemory kind);

  /// Makes this space's next reads of `block`, or its next writes, come after the earlier work that they
  /// depend on.
  virtual void Order(Block& block, bool isWrite) = 0;

  /// Copies within this space.
  virtual void Copy(const RowCopy& copy) = 0;

  /// Copies from the host. The host's memory may be changed as soon as it returns.
  virtual void Upload(const RowCopy& copy) { Copy(copy); }

  /// Copies to the host, and returns once the bytes have arrived.
  virtual void Download(const RowCopy& copy) { Copy(copy); }

  /// `bytes` is a multiple of the pattern's size.
  virtual void Fill(std::byte* to, Id bytes, std::span<const std::byte> pattern) = 0;

  /// Throws ErrorBadValue, starting with `what`, if work is being recorded for later and not run.
  virtual void RequireImmediate(const char* /*what*/) {}

  /// The calling thread's epoch.
  virtual const std::shared_ptr<Epoch>& GetEpoch() = 0;

  /// Waits until it is known whether the launches made so far in `epoch` failed.
  virtual void Settle(Epoch&) {}

  virtual void ReleasePool() = 0;
  virtual MemoryUsage GetUsage() = 0;

  /// What could be allocated now.
  virtual Id GetRoom() = 0;

  /// The most that could ever be allocated.
  virtual Id GetCapacity() = 0;

  /// The most that was held at one time since the last reset.
  Id GetPeak() const { return Peak; }
  void ResetPeak() { Peak = BytesHeld.load(); }

protected:
  /// Counts a new block in BytesHeld and the peak.
  void Hold(Id bytes)
  {
    const Id held = BytesHeld += bytes;
    for (Id peak = Peak; peak < held && !Peak.compare_exchange_weak(peak, held);)
    {
    }
  }

  std::atomic<Id> BytesHeld{ 0 };

private:
  std::atomic<Id> Peak{ 0 };

  /// Null if refused.
  virtual BlockPointer TryAllocate(Id bytes, HostMemory kind) = 0;
  virtual const char* GetName() const = 0;
};

MemorySpace& GetHostSpace();

/// Either this or the use of its result throws ErrorBadDevice if there is no GPU to use.
MemorySpace& GetCudaSpace();

/// Throws ErrorBadAllocation if no memory space of this machine could hold so much.
void RequirePossibleSize(Id bytes);

} // namespace vtkmlike::cont::internal
