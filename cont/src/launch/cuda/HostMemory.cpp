// Memory that is not from the pool: pinned, mapped, or a caller's.
#include "StreamUses.h"

#include <vtkmlike/cont/ErrorBadDevice.h>
#include <vtkmlike/cont/ErrorBadValue.h>
#include <vtkmlike/cont/internal/FaultInjection.h>

namespace vtkmlike::cont::internal::cuda
{

void AllocatePinned(Block& block, Id bytes, HostMemory kind)
{
  const Visit queue;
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
  block.IsPinned = true;
}

void FreePinned(Block& block) noexcept
{
  if (block.Data == nullptr)
  {
    return;
  }
  // It fails only when CUDA has shut down or is broken, and the memory is gone then anyway.
  if (const ContextScope scope(*Runtime::Find()); scope.IsAlive())
  {
    const RelaxedCaptures relaxed(Runtime::Find()->Calls);
    Succeeds(cudaFreeHost(block.Data));
  }
}

void RequirePinnedMemory()
{
  const Runtime& runtime = *Runtime::Find();
  if (runtime.IsInherited())
  {
    throw ErrorBadDevice("This array is in pinned or mapped memory, which a forked child does not inherit.");
  }
  if (runtime.WasReset())
  {
    throw ErrorBadDevice(
      "This array is in pinned or mapped memory, which CUDA freed when the GPU was reset.");
  }
}

void WaitFor(Block& block)
{
  const Visit queue;
  queue->RequireImmediate("Using a mapped array on the host");
  OrderOnStream(*queue, block, true);
  Check(cudaStreamSynchronize(queue->UseStream()), "Waiting for the GPU");
  block.IsReadByCuda = block.IsWrittenByCuda = false;
  queue->Wait();
  if (block.Writer)
  {
    Settle(*block.Writer);
  }
}

bool Retire(Block& block) noexcept
{
  return OrderLastUse(block, true);
}

void RequireDeviceMemory(const void* data, Id bytes)
{
  const Visit queue;
  const int instance = queue->GetRuntime().Instance;
  // The caller's work on the stream is now the array's too.
  queue->UseStream();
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
