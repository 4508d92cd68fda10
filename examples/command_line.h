// What the examples' command lines have in common.
#pragma once

#include <vtkmlike/cont/Initialize.h>
#include <vtkmlike/cont/RuntimeDeviceInformation.h>
#include <vtkmlike/cont/RuntimeDeviceTracker.h>

#include <charconv>
#include <stdexcept>
#include <string>

/// Calls Initialize, and makes this thread use the device that --vtkmlike-device names, or else the fastest.
/// The result has that device.
inline vtkmlike::cont::InitializeResult ChooseDevice(int& argc,
                                                     char* argv[],
                                                     vtkmlike::cont::InitializeOptions options = {})
{
  namespace cont = vtkmlike::cont;
  cont::InitializeResult result = cont::Initialize(argc, argv, options);
  if (!result.Device.IsValueValid())
  {
    result.Device = cont::GetAvailableDevices().front();
  }
  cont::GetRuntimeDeviceTracker().ForceDevice(result.Device);
  return result;
}

/// Throws unless `text` is a whole number within the limits. `what` is its name in the message, as "a size".
inline vtkmlike::Id ReadCount(const std::string& text,
                              const char* what,
                              vtkmlike::Id least,
                              vtkmlike::Id most)
{
  vtkmlike::Id count = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  if (error != std::errc{} || *end != '\0' || count < least || count > most)
  {
    throw std::invalid_argument('"' + text + "\" is not " + what + " from " + std::to_string(least) + " to " +
                                std::to_string(most) + ".");
  }
  return count;
}
