// What this machine offers, and how much of it to use.
#pragma once

#include <vtkmlike/cont/DeviceAdapterTag.h>

#include <vector>

namespace vtkmlike::cont
{

namespace internal
{

enum class RuntimeDeviceConfigReturnCode
{
  SUCCESS,
  /// The device has no such setting.
  INVALID_FOR_DEVICE
};

/// One device's settings, for the whole process. Values that SetNumberOfThreads or Initialize would refuse
/// throw the same.
struct VTKMLIKE_EXPORT RuntimeDeviceConfigurationBase
{
  DeviceAdapterId Device;

  DeviceAdapterId GetDevice() const { return Device; }

  /// For TBB and OpenMP, which share the setting. The most is how many the machine has.
  RuntimeDeviceConfigReturnCode SetThreads(Id count) const;
  RuntimeDeviceConfigReturnCode GetThreads(Id& count) const;
  RuntimeDeviceConfigReturnCode GetMaxThreads(Id& count) const;

  /// For CUDA: which GPU is used, and how many there are.
  RuntimeDeviceConfigReturnCode SetDeviceInstance(Id instance) const;
  RuntimeDeviceConfigReturnCode GetDeviceInstance(Id& instance) const;
  RuntimeDeviceConfigReturnCode GetMaxDevices(Id& count) const;
};

} // namespace internal

/// Says which devices this build and this machine can run, and why not. It has no state.
class VTKMLIKE_EXPORT RuntimeDeviceInformation
{
public:
  /// Whether the device was built and this machine can run it. Asking about CUDA starts it, and loads a
  /// kernel on the GPU that would be used.
  bool Exists(DeviceAdapterId device) const;

  /// Why the device does not exist, or empty if it does. Where there is no GPU or no driver at all, and only
  /// there, CUDA's reason begins "this machine has no GPU".
  std::string GetProblem(DeviceAdapterId device) const;

  /// One device's settings for the whole process, as VTK-m spells them. Throws ErrorBadDevice if the device
  /// does not exist.
  ///
  /// For TBB and OpenMP the result has `SetThreads(count)`, `GetThreads(count)` and `GetMaxThreads(count)`.
  /// For CUDA it has `SetDeviceInstance(number)`, `GetDeviceInstance(number)` and `GetMaxDevices(count)`. The
  /// getters write to an `Id&`. Each returns `SUCCESS`, or `INVALID_FOR_DEVICE` if the device has no such
  /// setting.
  internal::RuntimeDeviceConfigurationBase& GetRuntimeConfiguration(DeviceAdapterId device) const;

  /// The same as DeviceAdapterId::GetName.
  std::string GetName(DeviceAdapterId device) const { return device.GetName(); }

  /// The same as make_DeviceAdapterId.
  DeviceAdapterId GetId(const std::string& name) const { return make_DeviceAdapterId(name); }
};

/// Returns the devices that this build and this machine can run, fastest first. Serial is always there, and
/// last.
VTKMLIKE_EXPORT std::vector<DeviceAdapterId> GetAvailableDevices();

/// Sets how many threads later TBB and OpenMP launches use, in the whole process. Zero restores each one's
/// own default. Throws ErrorBadValue unless `count` is from 0 to 4,096.
VTKMLIKE_EXPORT void SetNumberOfThreads(int count);

/// How many host threads a launch on `device` uses: 1 for Serial and CUDA.
VTKMLIKE_EXPORT int GetNumberOfThreads(DeviceAdapterId device);

} // namespace vtkmlike::cont
