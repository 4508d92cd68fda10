// Which device a call runs on.
#include <vtkmlike/cont/RuntimeDeviceTracker.h>

#include "../memory/Recording.h"
#include "Devices.h"
#include "cuda/Cuda.h"

#include <vtkmlike/cont/RuntimeDeviceInformation.h>

#include <atomic>

namespace vtkmlike::cont
{
namespace
{

constexpr DeviceAdapterId Any = DeviceAdapterTagAny{};

thread_local DeviceAdapterId ThreadDevice = Any;
std::atomic<DeviceAdapterId> ProcessDevice{ Any };

DeviceAdapterId FirstChoice(DeviceAdapterId preferred, DeviceAdapterId otherwise)
{
  return preferred != Any ? preferred : otherwise;
}

DeviceAdapterId GetChosenDevice()
{
  return FirstChoice(ThreadDevice, ProcessDevice.load(std::memory_order_relaxed));
}

void RequireDeviceOrAny(DeviceAdapterId device)
{
  if (device != Any)
  {
    internal::RequireDevice(device);
  }
}

} // namespace

bool RuntimeDeviceTracker::CanRunOn(DeviceAdapterId device) const
{
  const DeviceAdapterId forced = FirstChoice(Choice, ProcessDevice);
  return device == Any ||
    (FirstChoice(forced, device) == device && RuntimeDeviceInformation{}.Exists(device));
}

void RuntimeDeviceTracker::ForceDevice(DeviceAdapterId device)
{
  RequireDeviceOrAny(device);
  Choice = device;
}

RuntimeDeviceTracker& GetRuntimeDeviceTracker()
{
  thread_local RuntimeDeviceTracker tracker(ThreadDevice);
  return tracker;
}

ScopedRuntimeDeviceTracker::ScopedRuntimeDeviceTracker(const RuntimeDeviceTracker& tracker)
  : RuntimeDeviceTracker(tracker.Choice)
  , Saved(tracker.Choice)
{
}

ScopedRuntimeDeviceTracker::ScopedRuntimeDeviceTracker(DeviceAdapterId device)
  : ScopedRuntimeDeviceTracker()
{
  ForceDevice(device);
}

namespace internal
{

void SetProcessDevice(DeviceAdapterId device)
{
  RequireDeviceOrAny(device);
  ProcessDevice = device;
}

DeviceAdapterId GetCopyDevice()
{
  const DeviceAdapterId chosen = GetChosenDevice();
  const DeviceAdapterId fastest = VTKMLIKE_JOIN(DeviceAdapterTag, VTKMLIKE_DEFAULT_DEVICE){};
  return chosen != DeviceAdapterTagCuda{} ? FirstChoice(chosen, fastest) : fastest;
}

DeviceAdapterId ResolveDevice(DeviceAdapterId requested, DeviceAdapterId fallback, bool hasCudaKernels)
{
  const DeviceAdapterId device = requested != Any ? requested : FirstChoice(GetChosenDevice(), fallback);
  if (device == DeviceAdapterTagCuda{} && DeviceAdapterTagCuda::IsEnabled && !hasCudaKernels)
  {
    throw ErrorBadDevice("CUDA was asked for from code that nvcc did not compile; add "
                         "vtkmlike_target_device(<target> CUDA) to its CMake target.");
  }
  RequireDevice(device);
  return device;
}

bool IsRecording(DeviceAdapterId device)
{
  return Recording::Find() != nullptr || (device == DeviceAdapterTagCuda{} && cuda::IsCaptured());
}

void Synchronize(DeviceAdapterId device)
{
  RequireDeviceOrAny(device);
  if (Recording::Find() != nullptr)
  {
    Recording::Refuse("Synchronize waits for the device");
  }
  if (device == Any || device == DeviceAdapterTagCuda{})
  {
    cuda::Synchronize("Synchronize");
  }
}

} // namespace internal
} // namespace vtkmlike::cont
