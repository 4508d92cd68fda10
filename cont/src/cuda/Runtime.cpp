#include "Runtime.h"

#include "../Devices.h"
#include "../Lifetime.h"

#include <vtkmlike/cont/ErrorBadAllocation.h>
#include <vtkmlike/cont/ErrorExecution.h>

// Some toolkits come in parts, of which NVTX is one. Without it there are no ranges.
#if __has_include(<nvtx3/nvToolsExt.h>)
#include <nvtx3/nvToolsExt.h>
#else
#define nvtxRangePushA(name) static_cast<void>(name)
#define nvtxRangePop() static_cast<void>(0)
#endif

namespace vtkmlike::cont::internal::cuda
{
namespace
{

/// Negative until one is chosen. The first thread to use CUDA then chooses its own current GPU.
std::atomic<int> ChosenInstance{ -1 };
/// Negative unless SetTurn was called.
std::atomic<int> Turn{ -1 };
std::atomic<bool> HasStarted{ false };

struct Census
{
  int Count = 0;
  std::string Problem;

  Census()
  {
    const cudaError_t status = cudaGetDeviceCount(&Count);
    if (status != cudaSuccess || Count == 0)
    {
      Count = 0;
      Problem =
        std::string("this machine has no GPU with a driver for CUDA 13 (") + cudaGetErrorName(status) + ")";
    }
  }
};

} // namespace

Runtime::Runtime()
  : Instance(ChosenInstance)
{
  RequireDevice(DeviceAdapterTagCuda{});
  if (Instance < 0 && Turn >= 0)
  {
    Instance = Turn % Immortal<Census>().Count;
  }
  else if (Instance < 0)
  {
    Check(cudaGetDevice(&Instance), "Starting CUDA");
  }
  Check(cudaSetDevice(Instance), "Starting CUDA");
  // A blocking stream, so that a user's own kernels on the default stream are ordered with ours.
  Check(cudaStreamCreate(&Stream), "Creating a CUDA stream");

  cudaMemPoolProps properties = {};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location.type = cudaMemLocationTypeDevice;
  properties.location.id = Instance;
  Check(cudaMemPoolCreate(&Pool, &properties), "Creating a CUDA memory pool");
  // By default a pool gives all free memory back at each wait.
  UInt64 threshold = ~UInt64{ 0 };
  Check(cudaMemPoolSetAttribute(Pool, cudaMemPoolAttrReleaseThreshold, &threshold),
        "Creating a CUDA memory pool");
  ChosenInstance = Instance;
  HasStarted = true;
}

Runtime& Runtime::Get()
{
  auto& runtime = Immortal<Runtime>();
  thread_local bool isCurrent = false;
  if (!isCurrent)
  {
    Check(cudaSetDevice(runtime.Instance), "Choosing the GPU");
    isCurrent = true;
  }
  return runtime;
}

const std::string& GetProblem()
{
  return Immortal<Census>().Problem;
}

void SelectInstance(int instance)
{
  const int count = Immortal<Census>().Count;
  if (instance >= count)
  {
    throw ErrorBadDevice("GPU " + std::to_string(instance) +
                         " was asked for, counting from 0, but this machine has " + std::to_string(count) +
                         ".");
  }
  if (HasStarted && instance != ChosenInstance)
  {
    throw ErrorBadDevice("GPU " + std::to_string(instance) +
                         " was asked for, but this process already uses GPU " +
                         std::to_string(ChosenInstance) + ".");
  }
  ChosenInstance = instance;
}

void SetTurn(int turn)
{
  Turn = turn;
}

bool IsStarted()
{
  return HasStarted;
}

void Check(int status, const char* what)
{
  if (status == cudaSuccess)
  {
    return;
  }
  cudaGetLastError();
  const std::string message =
    std::string(what) + ": CUDA reports \"" + cudaGetErrorString(static_cast<cudaError_t>(status)) + "\".";
  if (status == cudaErrorMemoryAllocation)
  {
    throw ErrorBadAllocation(message);
  }
  throw ErrorExecution(message);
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
