// Which device a call runs on.
#include <vtkmlike/cont/RuntimeDeviceTracker.h>

#include "../memory/Recording.h"
#include "Devices.h"
#include "cuda/Cuda.h"

#include <vtkmlike/cont/RuntimeDeviceInformation.h>

#include <atomic>
#include <ostream>

namespace vtkmlike::cont
{
namespace
{

constexpr DeviceAdapterId Any = DeviceAdapterTagAny{};

constinit thread_local internal::ThreadChoices OwnChoices;
std::atomic<DeviceAdapterId> ProcessDevice{ Any };

DeviceAdapterId FirstChoice(DeviceAdapterId preferred, DeviceAdapterId otherwise)
{
  return preferred != Any ? preferred : otherwise;
}

DeviceAdapterId GetChosenDevice()
{
  return FirstChoice(OwnChoices.Forced, ProcessDevice.load(std::memory_order_relaxed));
}

/// For Any, all bits.
unsigned BitOf(DeviceAdapterId device)
{
  return device.IsValueValid() ? 1U << device.GetValue() : (device == Any ? ~0U : 0U);
}

DeviceAdapterId FindEnabled(bool hasCudaKernels)
{
  for (const DeviceAdapterId device : internal::FastestFirst)
  {
    if ((OwnChoices.Disabled & BitOf(device)) == 0 && (hasCudaKernels || device != DeviceAdapterTagCuda{}) &&
        RuntimeDeviceInformation{}.Exists(device))
    {
      return device;
    }
  }
  throw ErrorBadDevice("Every device that this call could use has been disabled.");
}

} // namespace

bool RuntimeDeviceTracker::CanRunOn(DeviceAdapterId device) const
{
  const DeviceAdapterId chosen = FirstChoice(Choices.Forced, ProcessDevice);
  const bool isOtherForced = chosen != Any && chosen != device && (Choices.Disabled & BitOf(chosen)) == 0;
  return device == Any ||
    (!isOtherForced && (Choices.Disabled & BitOf(device)) == 0 && RuntimeDeviceInformation{}.Exists(device));
}

void RuntimeDeviceTracker::ForceDevice(DeviceAdapterId device)
{
  internal::RequireDeviceOrAny(device);
  Choices.Forced = device;
  Choices.Disabled &= ~BitOf(device);
}

void RuntimeDeviceTracker::DisableDevice(DeviceAdapterId device)
{
  // Undefined enables nothing, so this only turns a forced device into "all others are disabled".
  ResetDevice(DeviceAdapterTagUndefined{});
  Choices.Disabled |= BitOf(device);
}

void RuntimeDeviceTracker::ResetDevice(DeviceAdapterId device)
{
  // A forced device stops being forced, and becomes the only one that is enabled.
  if (Choices.Forced != Any)
  {
    Choices.Disabled = ~BitOf(std::exchange(Choices.Forced, Any));
  }
  Choices.Disabled &= ~BitOf(device);
}

void RuntimeDeviceTracker::CopyStateFrom(const RuntimeDeviceTracker& other)
{
  PutChecker(other.GetChecker());
  Choices.Forced = other.Choices.Forced;
  Choices.Disabled = other.Choices.Disabled;
}

void RuntimeDeviceTracker::PutChecker(const internal::AbortChecker& checker)
{
  struct Holder
  {
    internal::AbortChecker Checker;
    ~Holder() { OwnChoices.Checker = nullptr; }
  };
  if (Choices.Checker == nullptr && checker != nullptr)
  {
    thread_local Holder holder;
    Choices.Checker = &holder.Checker;
  }
  if (Choices.Checker != nullptr)
  {
    *Choices.Checker = checker;
  }
}

void RuntimeDeviceTracker::SetAbortChecker(const std::function<bool()>& checker)
{
  PutChecker(checker ? std::make_shared<const std::function<bool()>>(checker) : nullptr);
}

bool RuntimeDeviceTracker::CheckForAbortRequest() const
{
  const internal::AbortChecker checker = GetChecker();
  if (checker == nullptr)
  {
    return false;
  }
  // The checker may itself launch.
  ScopedRuntimeDeviceTracker scope(*this);
  scope.PutChecker(nullptr);
  return (*checker)();
}

void RuntimeDeviceTracker::PrintSummary(std::ostream& out) const
{
  for (const DeviceAdapterId device : internal::FastestFirst)
  {
    out << device.GetName() << (CanRunOn(device) ? ": can be used\n" : ": cannot be used\n");
  }
}

RuntimeDeviceTracker& GetRuntimeDeviceTracker()
{
  thread_local RuntimeDeviceTracker tracker(OwnChoices);
  return tracker;
}

ScopedRuntimeDeviceTracker::ScopedRuntimeDeviceTracker(const RuntimeDeviceTracker& tracker)
  : RuntimeDeviceTracker(tracker.Choices)
  , Saved(tracker.Choices)
  , SavedChecker(GetChecker())
{
}

ScopedRuntimeDeviceTracker::ScopedRuntimeDeviceTracker(DeviceAdapterId device, RuntimeDeviceTrackerMode mode)
  : ScopedRuntimeDeviceTracker()
{
  switch (mode)
  {
    case RuntimeDeviceTrackerMode::Force:
      ForceDevice(device);
      break;
    case RuntimeDeviceTrackerMode::Enable:
      ResetDevice(device);
      break;
    case RuntimeDeviceTrackerMode::Disable:
      DisableDevice(device);
      break;
  }
}

ScopedRuntimeDeviceTracker::ScopedRuntimeDeviceTracker(const std::function<bool()>& checker)
  : ScopedRuntimeDeviceTracker()
{
  SetAbortChecker(checker);
}

ScopedRuntimeDeviceTracker::~ScopedRuntimeDeviceTracker()
{
  Choices.Forced = Saved.Forced;
  Choices.Disabled = Saved.Disabled;
  PutChecker(SavedChecker);
}

namespace internal
{

bool HasAbortChecker()
{
  return OwnChoices.Checker != nullptr && *OwnChoices.Checker != nullptr;
}

void ThrowIfAborted()
{
  if (HasAbortChecker() && GetRuntimeDeviceTracker().CheckForAbortRequest()) [[unlikely]]
  {
    throw ErrorUserAbort();
  }
}

void SetProcessDevice(DeviceAdapterId device)
{
  RequireDeviceOrAny(device);
  ProcessDevice = device;
}

DeviceAdapterId GetHostDevice()
{
  const DeviceAdapterId chosen = GetChosenDevice();
  const DeviceAdapterId fastest = VTKMLIKE_JOIN(DeviceAdapterTag, VTKMLIKE_DEFAULT_DEVICE){};
  return chosen != DeviceAdapterTagCuda{} ? FirstChoice(chosen, fastest) : fastest;
}

DeviceAdapterId ResolveDevice(DeviceAdapterId requested, DeviceAdapterId fallback, bool hasCudaKernels)
{
  DeviceAdapterId device = requested != Any ? requested : FirstChoice(GetChosenDevice(), fallback);
  if (requested == Any && (OwnChoices.Disabled & BitOf(device)) != 0)
  {
    device = FindEnabled(hasCudaKernels);
  }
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
