// The number of threads and the choice of GPU, as VTK-m spells them.
#include <vtkmlike/cont/RuntimeDeviceInformation.h>

#include "Devices.h"
#include "cuda/Cuda.h"

#include <algorithm>
#include <thread>

namespace vtkmlike::cont
{
namespace internal
{
namespace
{

using Code = RuntimeDeviceConfigReturnCode;

Code ApplyIf(bool applies, const auto& apply)
{
  if (applies)
  {
    apply();
  }
  return applies ? Code::SUCCESS : Code::INVALID_FOR_DEVICE;
}

bool HasThreads(DeviceAdapterId device)
{
  return device == DeviceAdapterTagTBB{} || device == DeviceAdapterTagOpenMP{};
}

/// Narrows a value to an int in such a way that one which is out of range stays so, and is refused.
int ToSetting(Id value)
{
  return static_cast<int>(std::clamp<Id>(value, -1, 1 << 30));
}

} // namespace

Code RuntimeDeviceConfigurationBase::SetThreads(Id count) const
{
  return ApplyIf(HasThreads(Device), [&] { SetNumberOfThreads(ToSetting(count)); });
}

Code RuntimeDeviceConfigurationBase::GetThreads(Id& count) const
{
  return ApplyIf(HasThreads(Device), [&] { count = GetNumberOfThreads(Device); });
}

Code RuntimeDeviceConfigurationBase::GetMaxThreads(Id& count) const
{
  return ApplyIf(HasThreads(Device), [&] { count = std::thread::hardware_concurrency(); });
}

Code RuntimeDeviceConfigurationBase::SetDeviceInstance(Id instance) const
{
  return ApplyIf(Device == DeviceAdapterTagCuda{}, [&] { cuda::SelectInstance(ToSetting(instance)); });
}

Code RuntimeDeviceConfigurationBase::GetDeviceInstance(Id& instance) const
{
  return ApplyIf(Device == DeviceAdapterTagCuda{}, [&] { instance = cuda::GetInstance(); });
}

Code RuntimeDeviceConfigurationBase::GetMaxDevices(Id& count) const
{
  return ApplyIf(Device == DeviceAdapterTagCuda{}, [&] { count = cuda::CountInstances(); });
}

} // namespace internal

internal::RuntimeDeviceConfigurationBase& RuntimeDeviceInformation::GetRuntimeConfiguration(
  DeviceAdapterId device) const
{
  internal::RequireDevice(device);
  static internal::RuntimeDeviceConfigurationBase byValue[] = { { DeviceAdapterTagSerial{} },
                                                                { DeviceAdapterTagCuda{} },
                                                                { DeviceAdapterTagTBB{} },
                                                                { DeviceAdapterTagOpenMP{} } };
  return byValue[device.GetValue() - 1];
}

} // namespace vtkmlike::cont
