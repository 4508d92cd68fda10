// All that the rest of the library asks of CUDA. A build without it gets these from Absent.cpp.
#pragma once

#include <vtkmlike/cont/HostMemory.h>
#include <vtkmlike/exec/internal/ErrorMessageBuffer.h>

#include <string>

namespace vtkmlike::cont::internal
{

class Block;
class MemorySpace;

namespace cuda
{

/// Why no GPU can be used, or empty if one can. It starts CUDA, but does not yet bind the process to a GPU.
const std::string& GetProblem();

/// Chooses the GPU. Throws ErrorBadDevice if there is no such one, or another is already in use.
void SelectInstance(int instance);

/// SetGpuTurn.
void SetTurn(int turn);

/// Whether this process, and not only the one that it was forked from, has used the GPU.
bool IsStarted();

/// GetDeviceInstance.
int GetInstance();

/// Between these, the library's GPU is current on the calling thread. They nest.
void BeginLaunch();
void EndLaunch() noexcept;

/// The stream for the calling thread's work, as a cudaStream_t. The thread's next Wait covers what goes on
/// it.
void* GetStream();

/// The same, for a caller, who may also capture it.
void* ShareStream();

/// Throws ErrorExecution, starting with `what`, unless the cudaError_t `status` is success.
void Check(int status, const char* what);

/// Where the calling thread's next kernel reports errors.
exec::internal::ErrorMessageBuffer GetErrorBuffer(const char* taskName);

/// Launch::GetCudaResult.
void* GetResultMemory();

/// Waits for the calling thread's work, if it has any, and throws the first error that it raised. Streams
/// that are being captured are left out.
void Wait();

/// The same, but throws ErrorBadValue, naming `who`, if the current stream is being captured.
void Synchronize(const char* who);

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

/// Makes `stream`, or with `isOwn` a new one, the calling thread's until the matching PopStream.
void PushStream(void* stream, bool isOwn);
void PopStream() noexcept;

/// An NVTX range. Without a profiler attached it costs a few nanoseconds, and needs no driver.
void PushRange(const char* name);
void PopRange();

} // namespace cuda
} // namespace vtkmlike::cont::internal
