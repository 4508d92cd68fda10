// What launches ask of CUDA, besides what memory does. A build without it gets both from Absent.cpp.
#pragma once

#include "../../memory/DeviceServices.h"

namespace vtkmlike::cont::internal::cuda
{

/// How many GPUs there are to choose from.
int CountInstances();

/// Chooses the GPU. Throws ErrorBadDevice if there is no such one, or another is already in use.
void SelectInstance(int instance);

/// Implements SetGpuTurn.
void SetTurn(int turn);

/// Implements cont::cuda::GetDeviceInstance.
int GetInstance();

/// Between these, the library's GPU is current on the calling thread. They nest.
void BeginLaunch();
void EndLaunch() noexcept;

/// The stream for the calling thread's work, as a cudaStream_t. The thread's next Wait covers what goes on
/// it.
void* GetStream();

/// As GetStream, for a stream that is handed to the user's code, which may also capture it.
void* ShareStream();

/// Throws ErrorExecution, starting with `what`, unless the cudaError_t `status` is success.
void Check(int status, const char* what);

/// Whether the current stream is being captured.
bool IsCaptured();

/// Implements Launch::GetCudaResult.
void* GetResultMemory();

/// Wait, but it throws ErrorBadValue, naming `who`, if the current stream is being captured.
void Synchronize(const char* who);

/// Waits for the current stream, unless it is being captured. Errors are left for the next Wait.
void WaitUnlessCaptured() noexcept;

/// Makes `stream`, or with `isOwn` a new one, the calling thread's until the matching PopStream.
void PushStream(void* stream, bool isOwn);
void PopStream() noexcept;

/// An NVTX range. Without a profiler attached it costs a few nanoseconds, and needs no driver.
void PushRange(const char* name);
void PopRange();

} // namespace vtkmlike::cont::internal::cuda
