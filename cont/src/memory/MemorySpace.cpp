#include "MemorySpace.h"

#include "DeviceServices.h"

#include <vtkmlike/cont/ErrorBadAllocation.h>
#include <vtkmlike/cont/internal/Buffer.h>

namespace vtkmlike::cont
{
namespace internal
{

BlockPointer MemorySpace::Allocate(Id bytes, HostMemory kind)
{
  BlockPointer block = TryAllocate(bytes, kind);
  if (!block)
  {
    ReleasePool();
    block = TryAllocate(bytes, kind);
  }
  if (!block)
  {
    throw ErrorBadAllocation("Could not allocate " + std::to_string(bytes) + " bytes of " + GetName() +
                             " memory; arrays hold " + std::to_string(GetUsage().BytesHeld) + " of its " +
                             std::to_string(GetCapacity()) + " bytes.");
  }
  return block;
}

MemorySpace& GetCudaSpace()
{
  return cuda::GetMemorySpace();
}

void RequirePossibleSize(Id bytes)
{
  if (bytes > GetHostSpace().GetCapacity() &&
      (!cuda::GetProblem().empty() || bytes > GetCudaSpace().GetCapacity()))
  {
    throw ErrorBadAllocation("Could not allocate " + std::to_string(bytes) +
                             " bytes: no device of this machine has so much memory.");
  }
}

Id GetRoom(DeviceAdapterId device)
{
  return (device == DeviceAdapterTagCuda{} ? GetCudaSpace() : GetHostSpace()).GetRoom();
}

} // namespace internal

namespace
{

/// Null for a GPU that has not been used.
internal::MemorySpace* FindSpaceInUse(DeviceAdapterId device)
{
  if (device != DeviceAdapterTagCuda{})
  {
    internal::RequireOneDevice(device);
    return &internal::GetHostSpace();
  }
  return internal::cuda::IsStarted() ? &internal::GetCudaSpace() : nullptr;
}

} // namespace

MemoryUsage GetMemoryUsage(DeviceAdapterId device)
{
  MemoryUsage usage;
  if (internal::MemorySpace* const space = FindSpaceInUse(device))
  {
    usage = space->GetUsage();
    usage.PeakBytesHeld = space->GetPeak();
  }
  return usage;
}

void ResetPeakMemoryUsage(DeviceAdapterId device)
{
  if (internal::MemorySpace* const space = FindSpaceInUse(device))
  {
    space->ResetPeak();
  }
}

void ReleasePooledMemory()
{
  internal::GetHostSpace().ReleasePool();
  if (internal::cuda::IsStarted())
  {
    internal::GetCudaSpace().ReleasePool();
  }
}

} // namespace vtkmlike::cont
