#pragma once

#include <vtkmlike/cont/RuntimeDeviceTracker.h>
#include <vtkmlike/cont/internal/algorithm/Map.h>

namespace vtkmlike::rendering::internal
{

/// For the length of one public call: makes `device` the default, holds the standard floating-point mode, and
/// gives the profile a row.
class Scope
{
public:
  Scope(cont::DeviceAdapterId device, const char* name)
    : Device(device)
    , Whole(cont::DeviceAdapterTagSerial{}, name)
  {
    Whole.RequireImmediate("draws a picture");
  }

private:
  cont::ScopedRuntimeDeviceTracker Device;
  cont::internal::Step Whole;
};

} // namespace vtkmlike::rendering::internal
