// The library's own view of the devices.
#pragma once

#include "../memory/DeviceServices.h"

#include <vtkmlike/cont/internal/Devices.h>

namespace vtkmlike::cont::internal
{

inline constexpr DeviceAdapterId FastestFirst[] = { DeviceAdapterTagCuda{}, DeviceAdapterTagTBB{},
                                                    DeviceAdapterTagOpenMP{}, DeviceAdapterTagSerial{} };

/// As RequireDevice, but it also accepts Any.
inline void RequireDeviceOrAny(DeviceAdapterId device)
{
  if (device != DeviceAdapterTagAny{})
  {
    RequireDevice(device);
  }
}

/// They concern the calling thread's abort checker. The second throws ErrorUserAbort if that asks to stop.
bool HasAbortChecker();
void ThrowIfAborted();

/// The device of the calls that name none and are in no thread's scope. Any undoes it.
void SetProcessDevice(DeviceAdapterId device);

} // namespace vtkmlike::cont::internal
