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

/// Whether the calling thread has an abort checker.
bool HasAbortChecker();

/// Throws ErrorUserAbort if the calling thread's abort checker asks to stop.
void ThrowIfAborted();

/// Sets the default device of all threads that have not forced one, as the command line does. Any undoes it.
void SetProcessDevice(DeviceAdapterId device);

} // namespace vtkmlike::cont::internal
