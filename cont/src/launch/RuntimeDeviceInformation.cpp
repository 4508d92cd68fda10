// Which devices exist.
#include <vtkmlike/cont/RuntimeDeviceInformation.h>

#include "Devices.h"
#include "cuda/Cuda.h"

namespace vtkmlike::cont
{
bool RuntimeDeviceInformation::Exists(DeviceAdapterId device) const
{
  return internal::IsBuiltForHost(device) ||
    (device == DeviceAdapterTagCuda{} && internal::cuda::GetProblem().empty());
}

std::string RuntimeDeviceInformation::GetProblem(DeviceAdapterId device) const
{
  internal::RequireOneDevice(device);
  if (device == DeviceAdapterTagCuda{})
  {
    return internal::cuda::GetProblem();
  }
  return internal::IsBuiltForHost(device) ? "" : "vtkmlike was built without it";
}

std::vector<DeviceAdapterId> GetAvailableDevices()
{
  std::vector<DeviceAdapterId> devices(std::begin(internal::FastestFirst), std::end(internal::FastestFirst));
  std::erase_if(devices, [](DeviceAdapterId device) { return !RuntimeDeviceInformation{}.Exists(device); });
  return devices;
}

void internal::RequireOneDevice(DeviceAdapterId device)
{
  if (!device.IsValueValid())
  {
    throw ErrorBadDevice("The device is " + device.GetName() +
                         ", but one of Serial, TBB, OpenMP and CUDA is needed here.");
  }
}

void internal::RequireDevice(DeviceAdapterId device)
{
  if (!RuntimeDeviceInformation{}.Exists(device))
  {
    throw ErrorBadDevice("The " + device.GetName() +
                         " device is not available: " + RuntimeDeviceInformation{}.GetProblem(device) + ".");
  }
}

} // namespace vtkmlike::cont
