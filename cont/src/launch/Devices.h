// The library's own view of the devices.
#pragma once

#include "../memory/DeviceServices.h"

#include <vtkmlike/cont/internal/Devices.h>

namespace vtkmlike::cont::internal
{

/// They concern the calling thread's abort checker. The second throws ErrorUserAbort if that asks to stop.
bool HasAbortChecker();
void ThrowIfAborted();

/// The device of the calls that name none and are in no thread's scope. Any undoes it.
void SetProcessDevice(DeviceAdapterId device);

/// The host device for the library's own copies and fills: the chosen one if it is a host device, else the
/// fastest.
DeviceAdapterId GetCopyDevice();

} // namespace vtkmlike::cont::internal
