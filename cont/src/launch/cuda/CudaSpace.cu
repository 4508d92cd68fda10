// The GPU's memory: Thrust device vectors on a stream-ordered pool.
#include "../../memory/Lifetime.h"
#include "../Tiles.h"
#include "StreamUses.h"
#include "Transfer.h"

#include <vtkmlike/cont/internal/FaultInjection.h>

#include <thrust/device_malloc_allocator.h>
#include <thrust/device_vector.h>

#include <algorithm>
#include <new>
#include <numeric>

namespace vtkmlike::cont::internal::cuda
{
namespace
{

/// Thrown when the GPU's pool has run out, to tell that from the host's heap running out.
struct PoolExhausted : std::bad_alloc
{
};

struct PoolAllocator : thrust::device_malloc_allocator<UInt8>
{
  pointer allocate(size_type bytes)
  {
    // During a capture the side stream allocates. On the captured stream the memory would belong to the
    // graph, and exist only while that runs.
    const Visit queue;
    const Runtime& runtime = queue->GetRuntime();
    const bool isCaptured = queue->GetCapture().IsOn;
    void* data = nullptr;
    const cudaError_t status = ShouldFail(Fault::DeviceAllocation)
      ? cudaErrorMemoryAllocation
      : cudaMallocFromPoolAsync(&data, bytes, runtime.Pool,
                                isCaptured ? runtime.SideStream : queue->UseStream());
    if (status == cudaErrorMemoryAllocation)
    {
      cudaGetLastError();
      throw PoolExhausted();
    }
    Check(status == cudaSuccess && isCaptured ? cudaStreamSynchronize(runtime.SideStream) : status,
          "Allocating GPU memory");
    return pointer(static_cast<UInt8*>(data));
  }

  // The free takes its turn on the stream, after the kernels that use the memory. It fails only when CUDA has
  // shut down or is broken, and the memory is gone then anyway.
  void deallocate(pointer data, size_type) noexcept
  {
    Queue* const queue = PerThread<Queue>::Find();
    if (queue != nullptr && queue->TryEnter())
    {
      const RelaxedCaptures relaxed(queue->GetRuntime().Calls);
      Succeeds(cudaFreeAsync(data.get(), queue->GetLane()->GetStream()));
      queue->Leave();
    }
  }
};

template <typename Word>
struct Pattern
{
  static constexpr int Capacity = 64;

  Word Words[Capacity];
  UInt32 Count;
};

/// The launch has a multiple of the pattern's length in threads, so each thread writes one word throughout.
template <typename Word>
__global__ void FillKernel(Word* to, Id count, const __grid_constant__ Pattern<Word> pattern)
{
  const UInt32 thread = blockIdx.x * blockDim.x + threadIdx.x;
  const Word word = pattern.Words[thread % pattern.Count];
  for (Id index = thread; index < count; index += gridDim.x * blockDim.x)
  {
    to[index] = word;
  }
}

/// Fills the front of the range with whole words, if its address and the pattern allow. Returns how many
/// bytes.
template <typename Word>
Id FillWords(std::byte* to, Id bytes, std::span<const std::byte> value)
{
  constexpr Id blockSize = 256;
  const std::size_t period = std::lcm(value.size(), sizeof(Word));
  Pattern<Word> pattern{ {}, static_cast<UInt32>(period / sizeof(Word)) };
  const Id words = bytes / static_cast<Id>(period) * pattern.Count;
  if (reinterpret_cast<std::uintptr_t>(to) % sizeof(Word) != 0 || pattern.Count > pattern.Capacity ||
      words == 0)
  {
    return 0;
  }
  for (std::size_t i = 0; i < period; ++i)
  {
    reinterpret_cast<std::byte*>(pattern.Words)[i] = value[i % value.size()];
  }
  const Id blocks = std::min(DivideUp(words, blockSize * 4 * pattern.Count), Id{ 1 } << 16) * pattern.Count;
  const Visit queue;
  const void* arguments[] = { &to, &words, &pattern };
  Check(cudaLaunchKernel(FillKernel<Word>, static_cast<UInt32>(blocks), blockSize,
                         const_cast<void**>(arguments), 0, queue->UseStream()),
        "Filling an array");
  return words * Id{ sizeof(Word) };
}

template <typename Word>
__global__ void CopyRowsKernel(const __grid_constant__ RowCopy copy)
{
  const Id across = copy.Width / Id{ sizeof(Word) };
  for (Id index = blockIdx.x * blockDim.x + threadIdx.x; index < across * copy.Rows;
       index += gridDim.x * blockDim.x)
  {
    const Id row = index / across;
    const Id column = index - row * across;
    reinterpret_cast<Word*>(copy.To + row * copy.ToPitch)[column] =
      reinterpret_cast<const Word*>(copy.From + row * copy.FromPitch)[column];
  }
}

class CudaSpace final : public MemorySpace
{
public:
  void Order(Block& block, bool isWrite) override
  {
    OrderOnStream(*BriefVisit(), block, isWrite);
    (isWrite ? block.IsWrittenByCuda : block.IsReadByCuda) = block.MappedData != nullptr;
  }

  void Copy(const RowCopy& copy) override { QueueCopy(copy); }

  void Upload(const RowCopy& copy) override
  {
    cuda::Upload(copy);
    BytesUploaded += copy.Width * copy.Rows;
  }

  void Download(const RowCopy& copy) override
  {
    cuda::Download(copy);
    BytesDownloaded += copy.Width * copy.Rows;
  }

  void Fill(std::byte* to, Id bytes, std::span<const std::byte> pattern) override
  {
    Id done = FillWords<uint4>(to, bytes, pattern);
    done += FillWords<UInt32>(to + done, bytes - done, pattern);
    done += FillWords<UInt8>(to + done, bytes - done, pattern);
    if (done < bytes)
    {
      // Too long a value for a kernel's arguments: copy it once, then double what is filled.
      cuda::Upload(RowCopy::Flat(to + done, pattern.data(), std::ssize(pattern)));
      for (done += std::ssize(pattern); done < bytes; done *= 2)
      {
        QueueCopy(RowCopy::Flat(to + done, to, std::min(done, bytes - done)));
      }
    }
  }

  void RequireImmediate(const char* what) override { Visit()->RequireImmediate(what); }
  const std::shared_ptr<Epoch>& GetEpoch() override { return BriefVisit()->GetMailbox().GetEpoch(); }
  void Settle(Epoch& epoch) override { cuda::Settle(epoch); }

  void ReleasePool() override
  {
    DisposeOfDeferred();
    const Visit queue;
    // Memory reaches the pool only when the stream has passed its free.
    Lane::WaitForAll();
    Check(cudaMemPoolTrimTo(queue->GetRuntime().Pool, 0), "Releasing pooled GPU memory");
  }

  MemoryUsage GetUsage() override
  {
    DisposeOfDeferred();
    const Visit queue;
    UInt64 reserved = 0;
    Check(cudaMemPoolGetAttribute(queue->GetRuntime().Pool, cudaMemPoolAttrReservedMemCurrent, &reserved),
          "Measuring the GPU's pool");
    const Id held = BytesHeld;
    return { BytesUploaded, BytesDownloaded, held, std::max(static_cast<Id>(reserved) - held, Id{ 0 }) };
  }

  Id GetRoom() override
  {
    std::size_t free = 0;
    std::size_t total = 0;
    const Id pooled = GetUsage().BytesPooled;
    const Visit queue;
    Check(cudaMemGetInfo(&free, &total), "Measuring the GPU's memory");
    return static_cast<Id>(free) + pooled;
  }

  Id GetCapacity() override { return Capacity; }

private:
  class VectorBlock final : public Block
  {
  public:
    VectorBlock(CudaSpace& space, Id bytes)
      : Space(space)
    {
      StartOnStream(*Visit(), *this);
      // reserve, not resize: resize launches a fill and waits for it.
      Bytes.reserve(static_cast<std::size_t>(bytes));
      Data = reinterpret_cast<std::byte*>(Bytes.data().get());
      Capacity = bytes;
      Space.Hold(bytes);
    }

    ~VectorBlock() override { Space.BytesHeld -= Capacity; }

    void Dispose() noexcept override
    {
      if (OrderLastUse(*this, false))
      {
        delete this;
      }
    }

  private:
    CudaSpace& Space;
    thrust::device_vector<UInt8, PoolAllocator> Bytes;
  };

  static Id MeasureCapacity()
  {
    std::size_t free = 0;
    std::size_t total = 0;
    const Visit queue;
    Check(cudaMemGetInfo(&free, &total), "Measuring the GPU's memory");
    return static_cast<Id>(total);
  }

  BlockPointer TryAllocate(Id bytes, HostMemory) override
  {
    DisposeOfDeferred();
    try
    {
      return BlockPointer(bytes <= Capacity ? new VectorBlock(*this, bytes) : nullptr);
    }
    catch (const PoolExhausted&)
    {
      return nullptr;
    }
  }

  const char* GetName() const override { return "GPU"; }

  const Id Capacity = MeasureCapacity();
  std::atomic<Id> BytesUploaded{ 0 };
  std::atomic<Id> BytesDownloaded{ 0 };
};

} // namespace

void QueueCopyByKernel(const RowCopy& copy)
{
  constexpr Id blockSize = 256;
  const std::uintptr_t bits = reinterpret_cast<std::uintptr_t>(copy.To) |
    reinterpret_cast<std::uintptr_t>(copy.From) |
    static_cast<std::uintptr_t>(copy.ToPitch | copy.FromPitch | copy.Width);
  void (*const kernel)(RowCopy) = bits % sizeof(UInt32) == 0 ? CopyRowsKernel<UInt32> : CopyRowsKernel<UInt8>;
  const Id blocks = std::min(DivideUp(copy.Width * copy.Rows, blockSize * 16), Id{ 1 } << 16);
  const Visit queue;
  const void* arguments[] = { &copy };
  Check(cudaLaunchKernel(kernel, static_cast<UInt32>(blocks), blockSize, const_cast<void**>(arguments), 0,
                         queue->UseStream()),
        "Copying an array");
}

MemorySpace& GetMemorySpace()
{
  return Immortal<CudaSpace>();
}

} // namespace vtkmlike::cont::internal::cuda
