#pragma once

#include "Epoch.h"

#include <cstddef>
#include <utility>

namespace vtkmlike::cont::internal
{

namespace cuda
{
class StreamUses;
} // namespace cuda

struct ByteRuns;

/// One allocation in one memory space, owned by an array manager and by any tokens. A subclass frees it.
class Block
{
public:
  Block(const Block&) = delete;
  Block& operator=(const Block&) = delete;
  virtual ~Block() = default;

  // Counted by hand, so that a token can hold blocks without <memory> in its header.
  void Retain() noexcept { Owners.fetch_add(1, std::memory_order_relaxed); }
  void Release() noexcept
  {
    if (Disown())
    {
      Dispose();
    }
  }

  /// The first half of Release. Returns whether the caller was the last owner.
  bool Disown() noexcept { return Owners.fetch_sub(1, std::memory_order_acq_rel) == 1; }

  /// The second half of Release. Deletes the block, though perhaps later if the GPU has used it.
  virtual void Dispose() noexcept { delete this; }

  std::byte* Data = nullptr;
  Id Capacity = 0;
  bool IsBorrowed = false;
  bool IsReadOnly = false;
  /// For borrowed memory with gaps between its values, the only bytes that may be written. Otherwise null.
  const ByteRuns* Runs = nullptr;
  /// Host memory that CUDA allocated.
  bool IsPinned = false;

  /// How many graphs have its address, so that it must stay with its array.
  std::atomic<int> Graphs{ 0 };

  /// Mapped memory is in both spaces at once. This is its address on the GPU, and otherwise null.
  std::byte* MappedData = nullptr;
  /// Whether the GPU may still be using mapped memory. The buffer's lock guards these and Streams.
  bool IsReadByCuda = false;
  bool IsWrittenByCuda = false;

  /// The CUDA streams that last used the block. Null while only the library's own stream has.
  std::shared_ptr<cuda::StreamUses> Streams;
  /// Links the blocks that have no owner and cannot be deleted yet.
  Block* NextDeferred = nullptr;

  /// The epoch that last wrote the block (see Epoch.h), or null if its writes are known to have succeeded.
  /// The buffer's lock guards it.
  std::shared_ptr<Epoch> Writer;
  /// The LaunchClock time at which the writing ended, or Epoch::Never while it goes on.
  std::atomic<UInt64> WrittenUntil{ 0 };
  /// Whether the block was prepared as the output of a launch that never started.
  std::atomic<bool> IsAbandoned{ false };

protected:
  Block() = default;

private:
  std::atomic<int> Owners{ 1 };
};

struct ReleaseBlock
{
  void operator()(Block* block) const noexcept { block->Release(); }
};

using BlockPointer = std::unique_ptr<Block, ReleaseBlock>;

} // namespace vtkmlike::cont::internal
