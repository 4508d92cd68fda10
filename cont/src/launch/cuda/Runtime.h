// The GPU that this process uses, and how a thread makes it current without disturbing the caller's choice.
#pragma once

#include "../../memory/Fork.h"
#include "Cuda.h"

#include <cuda.h>
#include <cuda_runtime_api.h>

namespace vtkmlike::cont::internal::cuda
{

/// The functions of CUDA's driver API that its runtime lacks. They are needed to restore a caller's context,
/// which may be one that cudaSetDevice cannot bring back.
struct Driver
{
  Driver();

  decltype(&cuCtxGetCurrent) GetContext;
  decltype(&cuCtxSetCurrent) SetContext;
  decltype(&cuCtxGetId) GetContextId;
  decltype(&cuThreadExchangeStreamCaptureMode) ExchangeCaptureMode;

  /// Null if the calling thread has none.
  CUcontext FindContext() const
  {
    CUcontext context = nullptr;
    GetContext(&context);
    return context;
  }
};

/// What all threads share of one GPU. It is never destroyed.
struct Runtime
{
  /// Throws an Error, whose message is the bare cause, if the library cannot work on that GPU.
  explicit Runtime(int instance);

  /// The process's, which the first call chooses. Throws ErrorBadDevice if there is none.
  static const Runtime& Get();

  /// Null until Get has chosen one.
  static const Runtime* Find() noexcept;

  bool IsInherited() const { return Generation != ProcessGeneration::Get(); }
  bool WasReset() const;

  int Instance;
  int Generation = ProcessGeneration::Get();
  Driver Calls;
  CUcontext Context = nullptr;
  /// Unlike the handle, it changes when the GPU is reset.
  unsigned long long ContextId = 0;
  /// All threads share it outside a ScopedStream, so arrays that pass between them need no further ordering.
  cudaStream_t Stream = nullptr;
  /// For short work that is waited for at once, and must neither be captured nor queue behind kernels.
  cudaStream_t SideStream = nullptr;
  cudaMemPool_t Pool = nullptr;
};

/// Lets the calling thread allocate and wait, for a scope, without spoiling a capture of some other stream.
class RelaxedCaptures
{
public:
  explicit RelaxedCaptures(const Driver& calls) noexcept
    : Calls(calls)
  {
    Calls.ExchangeCaptureMode(&Mode);
  }
  RelaxedCaptures(const RelaxedCaptures&) = delete;
  RelaxedCaptures& operator=(const RelaxedCaptures&) = delete;
  ~RelaxedCaptures() { Calls.ExchangeCaptureMode(&Mode); }

private:
  const Driver& Calls;
  CUstreamCaptureMode Mode = CU_STREAM_CAPTURE_MODE_RELAXED;
};

/// Every CUDA call is made inside one. It makes the runtime's context current, and its end puts the caller's
/// back.
class ContextScope
{
public:
  explicit ContextScope(const Runtime& runtime) noexcept;
  ContextScope(const ContextScope&) = delete;
  ContextScope& operator=(const ContextScope&) = delete;
  ~ContextScope();

  /// False in a forked child, after cudaDeviceReset, and late in the process's exit. All of the runtime's
  /// streams, events and memory are then gone, and none may be passed to CUDA.
  bool IsAlive() const { return HasContext; }

private:
  const Driver& Calls;
  CUcontext CallersContext = nullptr;
  bool MustRestore = false;
  bool HasContext = false;
};

/// For a call whose failure nothing can be done about. Returns whether it succeeded.
inline bool Succeeds(cudaError_t status) noexcept
{
  if (status != cudaSuccess)
  {
    cudaGetLastError();
  }
  return status == cudaSuccess;
}

/// Whether Check has reported a crashed kernel, after which every call of CUDA fails.
bool HasReportedCrash();

/// Loads a kernel that was compiled as all of the library's are, on the current GPU.
cudaError_t LoadTrialKernel();

} // namespace vtkmlike::cont::internal::cuda
