// Memory that is not from the pool: pinned, mapped, or a caller's.
#include "../Block.h"
#include "Streams.h"
#include <vtkmlike/cont/ErrorBadValue.h>
#include <vtkmlike/cont/internal/FaultInjection.h>

namespace vtkmlike::cont::internal::cuda
{

void AllocatePinned(Block& block, Id bytes, HostMemory kind)
{
  Runtime::Get();
  const bool isMapped = kind >= HostMemory::Mapped;
  const unsigned flags = (isMapped ? cudaHostAllocMapped : 0U) |
    (kind == HostMemory::MappedWriteCombined ? cudaHostAllocWriteCombined : 0U);
  void* data = nullptr;
  void* mapped = nullptr;
  if (ShouldFail(Fault::HostAllocation) ||
      cudaHostAlloc(&data, static_cast<std::size_t>(bytes), flags) != cudaSuccess ||
      (isMapped && cudaHostGetDevicePointer(&mapped, data, 0) != cudaSuccess))
  {
    cudaFreeHost(data);
    cudaGetLastError();
    return;
  }
  block.Data = static_cast<std::byte*>(data);
  block.MappedData = static_cast<std::byte*>(mapped);
  block.Capacity = bytes;
}

void FreePinned(Block& block) noexcept
{
  if (block.IsReadByCuda || block.IsWrittenByCuda)
  {
    Retire(block);
  }
  // It fails only when CUDA has shut down or is broken, and the memory is gone then anyway.
  if (block.Data != nullptr && cudaFreeHost(block.Data) != cudaSuccess)
  {
    cudaGetLastError();
  }
}

void WaitFor(Block& block)
{
  cudaStream_t stream = Stream();
  OrderOnStream(block, true);
  Check(cudaStreamSynchronize(stream), "Waiting for the GPU");
  block.IsReadByCuda = block.IsWrittenByCuda = false;
  Wait();
  if (block.Writer)
  {
    Settle(*block.Writer);
  }
}

void Retire(Block& block) noexcept
{
  if (cudaStreamSynchronize(OrderLastUse(block)) != cudaSuccess)
  {
    cudaGetLastError();
  }
}

void RequireDeviceMemory(const void* data, Id bytes)
{
  const int instance = Runtime::Get().Instance;
  cudaPointerAttributes attributes = {};
  if (bytes > 0)
  {
    Check(cudaPointerGetAttributes(&attributes, data), "Wrapping a device pointer");
    if (attributes.type == cudaMemoryTypeUnregistered ||
        (attributes.type == cudaMemoryTypeDevice && attributes.device != instance))
    {
      throw ErrorBadValue("The pointer is not to memory of GPU " + std::to_string(instance) +
                          "; for host memory, use make_ArrayHandle.");
    }
  }
}

} // namespace vtkmlike::cont::internal::cuda
