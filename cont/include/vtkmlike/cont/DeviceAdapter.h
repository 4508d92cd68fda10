// The devices, how one is chosen, and the algorithms on each.
#pragma once

#include <vtkmlike/cont/DeviceAdapterAlgorithm.h>
#include <vtkmlike/cont/RuntimeDeviceInformation.h>
#include <vtkmlike/cont/RuntimeDeviceTracker.h>
#include <vtkmlike/cont/TryExecute.h>
