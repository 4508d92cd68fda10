#include "Runtime.h"

#include <vtkmlike/cont/ErrorBadAllocation.h>
#include <vtkmlike/cont/ErrorBadDevice.h>
#include <vtkmlike/cont/ErrorExecution.h>

// Some toolkits come in parts, of which NVTX is one. Without it there are no ranges.
#if __has_include(<nvtx3/nvToolsExt.h>)
#include <nvtx3/nvToolsExt.h>
#else
#define nvtxRangePushA(name) static_cast<void>(name)
#define nvtxRangePop() static_cast<void>(0)
#endif

#include <dlfcn.h>

namespace vtkmlike::cont::internal::cuda
{
namespace
{

template <typename Function>
void FindInDriver(Function*& function, const char* name)
{
  void* const driver = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
  function = reinterpret_cast<Function*>(driver != nullptr ? dlsym(driver, name) : nullptr);
  if (function == nullptr)
  {
    throw ErrorBadDevice(std::string("the NVIDIA driver has no ") + name + "; install a newer one");
  }
}

void Require(cudaError_t status, const char* step)
{
  if (!Succeeds(status))
  {
    throw ErrorBadDevice(std::string(step) + " failed with \"" + cudaGetErrorString(status) + "\"");
  }
}

int GetAttribute(cudaDeviceAttr attribute, int instance)
{
  int value = 0;
  Require(cudaDeviceGetAttribute(&value, attribute, instance), "asking for its features");
  return value;
}

void RequireFeatures(int instance)
{
  if (GetAttribute(cudaDevAttrMemoryPoolsSupported, instance) == 0)
  {
    throw ErrorBadDevice("it has no memory pools, as a virtual GPU without unified memory does not");
  }
  if (GetAttribute(cudaDevAttrCanMapHostMemory, instance) == 0 ||
      GetAttribute(cudaDevAttrUnifiedAddressing, instance) == 0)
  {
    throw ErrorBadDevice("it cannot address the host's memory");
  }
}

void RequireKernels(int instance)
{
  const cudaError_t status = LoadTrialKernel();
  if (Succeeds(status))
  {
    return;
  }
  const std::string architecture =
    std::to_string(10 * GetAttribute(cudaDevAttrComputeCapabilityMajor, instance) +
                   GetAttribute(cudaDevAttrComputeCapabilityMinor, instance));
  const bool lacksCode = status == cudaErrorNoKernelImageForDevice ||
    status == cudaErrorInvalidDeviceFunction || status == cudaErrorUnsupportedPtxVersion ||
    status == cudaErrorJitCompilationDisabled || status == cudaErrorJitCompilerNotFound;
  throw ErrorBadDevice(std::string("loading a kernel failed with \"") + cudaGetErrorString(status) + "\"" +
                       (lacksCode ? "; build vtkmlike with -DCMAKE_CUDA_ARCHITECTURES=" + architecture : ""));
}

std::atomic<bool> IsCrashReported{ false };

bool MeansNoContext(CUresult status)
{
  return status == CUDA_ERROR_CONTEXT_IS_DESTROYED || status == CUDA_ERROR_INVALID_CONTEXT ||
    status == CUDA_ERROR_INVALID_VALUE || status == CUDA_ERROR_NOT_INITIALIZED ||
    status == CUDA_ERROR_DEINITIALIZED;
}

/// Restores the caller's context, as ContextScope does, while the Runtime is still being made.
struct StartScope
{
  const Driver& Calls;
  CUcontext CallersContext = Calls.FindContext();

  ~StartScope() { Calls.SetContext(CallersContext); }
};

} // namespace

Driver::Driver()
{
  FindInDriver(GetContext, "cuCtxGetCurrent");
  FindInDriver(SetContext, "cuCtxSetCurrent");
  FindInDriver(GetContextId, "cuCtxGetId");
  FindInDriver(ExchangeCaptureMode, "cuThreadExchangeStreamCaptureMode");
}

Runtime::Runtime(int instance)
  : Instance(instance)
{
  RequireFeatures(instance);
  const StartScope scope{ Calls };
  const RelaxedCaptures relaxed(Calls);
  Require(cudaSetDevice(instance), "starting it");
  Context = Calls.FindContext();
  Calls.GetContextId(Context, &ContextId);
  RequireKernels(instance);

  // A blocking stream, so that a user's own kernels on the default stream are ordered with ours.
  Require(cudaStreamCreate(&Stream), "creating a stream");
  Require(cudaStreamCreateWithFlags(&SideStream, cudaStreamNonBlocking), "creating a stream");

  cudaMemPoolProps properties = {};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location.type = cudaMemLocationTypeDevice;
  properties.location.id = instance;
  Require(cudaMemPoolCreate(&Pool, &properties), "creating a memory pool");
  // By default a pool gives all free memory back at each wait.
  UInt64 threshold = ~UInt64{ 0 };
  Require(cudaMemPoolSetAttribute(Pool, cudaMemPoolAttrReleaseThreshold, &threshold),
          "creating a memory pool");
}

bool Runtime::WasReset() const
{
  unsigned long long id = 0;
  const CUresult status = Calls.GetContextId(Context, &id);
  return status == CUDA_SUCCESS ? id != ContextId
                                : MeansNoContext(status) && status != CUDA_ERROR_DEINITIALIZED;
}

ContextScope::ContextScope(const Runtime& runtime) noexcept
  : Calls(runtime.Calls)
{
  if (runtime.IsInherited())
  {
    return;
  }
  unsigned long long id = 0;
  // Asking a thread without a context for its id is an error, which compute-sanitizer would report.
  CallersContext = Calls.FindContext();
  HasContext =
    CallersContext != nullptr && Calls.GetContextId(nullptr, &id) == CUDA_SUCCESS && id == runtime.ContextId;
  if (!HasContext)
  {
    const CUresult setting = Calls.SetContext(runtime.Context);
    const CUresult status = setting == CUDA_SUCCESS ? Calls.GetContextId(nullptr, &id) : setting;
    // A context in which a kernel has crashed gives no id. It still exists, and each call reports the crash.
    HasContext = status == CUDA_SUCCESS ? id == runtime.ContextId : !MeansNoContext(status);
    // To CUDA's runtime, a thread with no context is on GPU 0 already.
    MustRestore = !HasContext || CallersContext != nullptr || runtime.Instance != 0;
  }
}

ContextScope::~ContextScope()
{
  if (MustRestore)
  {
    Calls.SetContext(CallersContext);
  }
}

void Check(int status, const char* what)
{
  if (Succeeds(static_cast<cudaError_t>(status)))
  {
    return;
  }
  unsigned long long id = 0;
  if (IsStarted() && Runtime::Find()->Calls.GetContextId(nullptr, &id) != CUDA_SUCCESS)
  {
    IsCrashReported = true;
  }
  const std::string message =
    std::string(what) + ": CUDA reports \"" + cudaGetErrorString(static_cast<cudaError_t>(status)) + "\".";
  if (status == cudaErrorMemoryAllocation)
  {
    throw ErrorBadAllocation(message);
  }
  throw ErrorExecution(message);
}

bool HasReportedCrash()
{
  return IsCrashReported.load(std::memory_order_relaxed);
}

void PushRange(const char* name)
{
  nvtxRangePushA(name);
}

void PopRange()
{
  nvtxRangePop();
}

} // namespace vtkmlike::cont::internal::cuda
