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

/// Why no GPU can be used, or empty if one can.
const std::string& GetProblem();

/// Chooses the GPU. Throws ErrorBadDevice if there is no such one, or another is already in use.
void SelectInstance(int instance);

/// SetGpuTurn.
void SetTurn(int turn);

/// Whether the GPU has been used.
bool IsStarted();

/// The stream for the calling thread's work, as a cudaStream_t. The thread's next Wait covers what goes on
/// it.
void* GetStream();

/// Throws ErrorExecution, starting with `what`, unless the cudaError_t `status` is success.
void Check(int status, const char* what);

/// Where the calling thread's next kernel reports errors.
exec::internal::ErrorMessageBuffer GetErrorBuffer(const char* taskName);

/// Launch::GetCudaResult.
void* GetResultMemory();

/// Waits for the calling thread's work, if it has any, and throws the first error that it raised.
void Wait();

MemorySpace& GetMemorySpace();

/// Sets the block's Data, Capacity and MappedData, unless the memory is refused.
void AllocatePinned(Block& block, Id bytes, HostMemory kind);
void FreePinned(Block& block) noexcept;

/// Waits until the GPU has finished with mapped memory, and throws this thread's first error.
void WaitFor(Block& block);

/// Waits until the GPU has finished with memory that is about to be given back to its owner.
void Retire(Block& block) noexcept;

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
