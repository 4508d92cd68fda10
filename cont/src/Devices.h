// The library's own view of the devices.
#pragma once

#include <vtkmlike/cont/internal/Devices.h>

namespace vtkmlike::cont::internal
{

inline bool IsBuiltForHost(DeviceAdapterId device)
{
  return device == DeviceAdapterTagSerial{} ||
    (device == DeviceAdapterTagTBB{} && DeviceAdapterTagTBB::IsEnabled) ||
    (device == DeviceAdapterTagOpenMP{} && DeviceAdapterTagOpenMP::IsEnabled);
}

/// Throws ErrorBadDevice for Any and Undefined.
void RequireOneDevice(DeviceAdapterId device);

/// Throws ErrorBadDevice, with the reason, unless the device was built and this machine can run it.
void RequireDevice(DeviceAdapterId device);

/// The device of the calls that name none and are in no thread's scope. Any undoes it.
void SetProcessDevice(DeviceAdapterId device);

/// The host device for the library's own copies and fills: the chosen one if it is a host device, else the
/// fastest.
DeviceAdapterId GetCopyDevice();

} // namespace vtkmlike::cont::internal
