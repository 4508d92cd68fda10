// The memory that the control side and the host devices share.
#include "DeviceServices.h"
#include "HostErrors.h"
#include "HostPool.h"
#include "MemorySpace.h"

#include <vtkmlike/internal/DivideUp.h>

#include <algorithm>
#include <cstring>
#include <functional>

namespace vtkmlike::cont::internal
{
namespace
{

using vtkmlike::internal::DivideUp;

/// Enough work to be worth waking a thread for.
constexpr Id TileBytes = Id{ 512 } << 10;

class HostSpace final : public MemorySpace
{
public:
  void Order(Block& block, bool isWrite) override
  {
    if (block.IsPinned)
    {
      cuda::RequirePinnedMemory();
    }
    if (block.IsWrittenByCuda || (isWrite && block.IsReadByCuda))
    {
      cuda::WaitFor(block);
    }
  }

  void Copy(const RowCopy& copy) override
  {
    // Two arrays can borrow overlapping memory.
    const std::less<> before;
    if (copy.Rows == 1 && before(copy.From, copy.To + copy.Width) && before(copy.To, copy.From + copy.Width))
    {
      std::memmove(copy.To, copy.From, static_cast<std::size_t>(copy.Width));
      return;
    }
    ForEachPiece(copy.Width * copy.Rows, TileBytes,
                 [&](Id begin, Id end)
                 {
                   for (Id row = begin / copy.Width, column = begin % copy.Width; begin < end;
                        ++row, column = 0)
                   {
                     const Id bytes = std::min(end - begin, copy.Width - column);
                     std::memcpy(copy.To + row * copy.ToPitch + column,
                                 copy.From + row * copy.FromPitch + column, static_cast<std::size_t>(bytes));
                     begin += bytes;
                   }
                 });
  }

  void Fill(std::byte* to, Id bytes, std::span<const std::byte> pattern) override
  {
    const Id patternBytes = std::ssize(pattern);
    ForEachPiece(bytes, DivideUp(TileBytes, patternBytes) * patternBytes,
                 [&](Id begin, Id end)
                 {
                   // Doubles what is filled so far, until that would no longer be read from the nearest
                   // cache.
                   std::memcpy(to + begin, pattern.data(), pattern.size());
                   for (Id filled = patternBytes, run = patternBytes; begin + filled < end;)
                   {
                     std::memcpy(to + begin + filled, to + begin,
                                 static_cast<std::size_t>(std::min(run, end - begin - filled)));
                     filled += run;
                     run = run < 8192 ? filled : run;
                   }
                 });
  }

  const std::shared_ptr<Epoch>& GetEpoch() override { return HostErrorChannel::Get().Current; }

  void ReleasePool() override { Pool.Clear(); }
  MemoryUsage GetUsage() override { return { .BytesHeld = BytesHeld, .BytesPooled = Pool.GetBytesPooled() }; }
  Id GetRoom() override { return std::max(Pool.GetShare() - BytesHeld, Id{ 0 }); }
  Id GetCapacity() override { return Pool.GetCapacity(); }

private:
  class PooledBlock final : public Block
  {
  public:
    PooledBlock(HostSpace& space, Id bytes)
      : Space(space)
      , Memory(space.Pool.Take(bytes))
    {
      Data = Memory.Data;
      Capacity = Data != nullptr ? bytes : 0;
      Space.Hold(Capacity);
    }

    ~PooledBlock() override
    {
      if (Data != nullptr)
      {
        Space.BytesHeld -= Capacity;
        Space.Pool.Give(Memory);
      }
    }

  private:
    HostSpace& Space;
    HostPool::Allocation Memory;
  };

  class PinnedBlock final : public Block
  {
  public:
    PinnedBlock(HostSpace& space, Id bytes, HostMemory kind)
      : Space(space)
    {
      cuda::AllocatePinned(*this, bytes, kind);
      Space.Hold(Capacity);
    }

    ~PinnedBlock() override
    {
      Space.BytesHeld -= Capacity;
      cuda::FreePinned(*this);
    }

    void Dispose() noexcept override
    {
      if (Data == nullptr || cuda::Retire(*this))
      {
        delete this;
      }
    }

  private:
    HostSpace& Space;
  };

  static void ForEachPiece(Id bytes, Id pieceBytes, FunctionRef<Id, Id> body)
  {
    RunCopyTiles(DivideUp(bytes, pieceBytes),
                 [&](Id tile) { body(tile * pieceBytes, std::min((tile + 1) * pieceBytes, bytes)); });
  }

  BlockPointer TryAllocate(Id bytes, HostMemory kind) override
  {
    BlockPointer block(kind == HostMemory::Ordinary ? static_cast<Block*>(new PooledBlock(*this, bytes))
                                                    : new PinnedBlock(*this, bytes, kind));
    return block->Data != nullptr ? std::move(block) : nullptr;
  }

  const char* GetName() const override { return "host"; }

  HostPool Pool;
};

} // namespace

MemorySpace& GetHostSpace()
{
  return Immortal<HostSpace>();
}

} // namespace vtkmlike::cont::internal
