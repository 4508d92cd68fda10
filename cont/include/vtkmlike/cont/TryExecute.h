#pragma once

#include <vtkmlike/List.h>
#include <vtkmlike/cont/ErrorBadAllocation.h>
#include <vtkmlike/cont/Logging.h>
#include <vtkmlike/cont/RuntimeDeviceTracker.h>
#include <vtkmlike/cont/internal/Devices.h>

namespace vtkmlike::cont
{

/// The devices, fastest first.
using DeviceAdapterListCommon =
  List<DeviceAdapterTagCuda, DeviceAdapterTagTBB, DeviceAdapterTagOpenMP, DeviceAdapterTagSerial>;

inline namespace VTKMLIKE_BUILD
{

/// Calls `function(tag, arguments...)` with the tag of `device`, if that is in the list and may be used, and
/// returns the function's result. For Any it tries the default device, and then the list's others, until a
/// call returns true. A call that throws ErrorBadAllocation or ErrorBadDevice counts as false, and is logged.
/// CUDA is tried only from a file that nvcc compiles.
template <typename... Tags>
bool TryExecuteOnDevice(DeviceAdapterId device, auto&& function, List<Tags...>, auto&&... arguments)
{
  [[maybe_unused]] const auto attempt = [&]<typename Tag>([[maybe_unused]] Tag tag) -> bool
  {
    if constexpr (Tag::IsEnabled &&
                  (vtkmlike::internal::HasCudaKernels || !std::is_same_v<Tag, DeviceAdapterTagCuda>))
    {
      try
      {
        return GetRuntimeDeviceTracker().CanRunOn(tag) && function(tag, arguments...);
      }
      catch (const ErrorBadAllocation& error)
      {
        VTKMLIKE_LOG_S(LogLevel::Error, "TryExecute failed on " << tag.GetName() << ": " << error.what());
      }
      catch (const ErrorBadDevice& error)
      {
        VTKMLIKE_LOG_S(LogLevel::Error, "TryExecute failed on " << tag.GetName() << ": " << error.what());
      }
    }
    return false;
  };
  const bool isAny = device == DeviceAdapterTagAny{};
  DeviceAdapterId first = device;
  try
  {
    first = isAny ? internal::ResolveDevice(device) : device;
  }
  catch (const ErrorBadDevice& error)
  {
    VTKMLIKE_LOG_S(LogLevel::Warn, "TryExecute cannot use the default device: " << error.what());
  }
  return ((first == Tags{} && attempt(Tags{})) || ...) ||
    (isAny && ((first != Tags{} && attempt(Tags{})) || ...));
}

/// Tries `device`, with all devices in the list.
bool TryExecuteOnDevice(DeviceAdapterId device, auto&& function, auto&&... arguments)
{
  return TryExecuteOnDevice(device, function, DeviceAdapterListCommon{}, arguments...);
}

/// Calls `function(tag, arguments...)` for one device after another, until it returns true. It is
/// TryExecuteOnDevice for Any, so the first of `arguments` may be a list of devices.
bool TryExecute(auto&& function, auto&&... arguments)
{
  return TryExecuteOnDevice(DeviceAdapterTagAny{}, function, arguments...);
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::cont
