// All that memory asks of the devices. The folder launch/ provides it.
#pragma once

#include <vtkmlike/cont/DeviceAdapterTag.h>
#include <vtkmlike/cont/HostMemory.h>
#include <vtkmlike/cont/internal/FunctionRef.h>
#include <vtkmlike/exec/internal/ErrorMessageBuffer.h>

#include <string>

namespace vtkmlike::cont::internal
{

class Block;
class MemorySpace;

inline bool IsBuiltForHost(DeviceAdapterId device)
{
  return device == DeviceAdapterTagSerial{} ||
    (device == DeviceAdapterTagTBB{} && DeviceAdapterTagTBB::IsEnabled) ||
    (device == DeviceAdapterTagOpenMP{} && DeviceAdapterTagOpenMP::IsEnabled);
}

/// Throws ErrorBadDevice for Any and Undefined.
void RequireOneDevice(DeviceAdapterId device);

/// Throws ErrorBadDevice, with the reason, unless the device was built and this machine can run it.
void RequireDevice(DeviceAdapterId device);

/// Calls `body(tile)` for each tile of a copy or a fill, on the threads of a host device.
void RunCopyTiles(Id tiles, FunctionRef<Id> body);

namespace cuda
{

/// Why no GPU can be used, or empty if one can. It starts CUDA, but does not yet bind the process to a GPU.
const std::string& GetProblem();

/// Whether this process, and not only the one that it was forked from, has used the GPU.
bool IsStarted();

/// Where the calling thread's next kernel reports errors.
exec::internal::ErrorMessageBuffer GetErrorBuffer(const char* taskName);

/// Waits for the calling thread's work, if it has any, and throws the first error that it raised. Streams
/// that are being captured are left out.
void Wait();

MemorySpace& GetMemorySpace();

/// Sets the block's Data, Capacity and MappedData, unless the memory is refused.
void AllocatePinned(Block& block, Id bytes, HostMemory kind);
void FreePinned(Block& block) noexcept;

/// Throws ErrorBadDevice if pinned memory is gone, as it is in a forked child and after cudaDeviceReset.
void RequirePinnedMemory();

/// Waits until the GPU has finished with mapped memory, and throws this thread's first error.
void WaitFor(Block& block);

/// Waits until the GPU has finished with memory that is about to be given back to its owner. If a capture
/// prevents that, it returns false and has the block disposed of later.
bool Retire(Block& block) noexcept;

/// Throws ErrorBadValue unless kernels can use the memory.
void RequireDeviceMemory(const void* data, Id bytes);

} // namespace cuda
} // namespace vtkmlike::cont::internal
