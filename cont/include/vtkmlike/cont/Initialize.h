#pragma once

#include <vtkmlike/cont/DeviceAdapterTag.h>
#include <vtkmlike/cont/internal/ProgramHeaders.h>

namespace vtkmlike::cont
{

/// Flags for Initialize; combine them with `|`.
enum class InitializeOptions
{
  None = 0,
  /// It is an error to leave out --vtkmlike-device.
  RequireDevice = 1,
  /// Without --vtkmlike-device, the result's Device is Any and not Undefined.
  DefaultAnyDevice = 2,
  /// -h and --help print the usage and exit with status 0, as --vtkmlike-help always does.
  AddHelp = 4,
  /// Any other argument that starts with a dash is an error.
  ErrorOnBadOption = 8,
  /// Any other argument that does not is an error.
  ErrorOnBadArgument = 16,
  Strict = AddHelp | ErrorOnBadOption | ErrorOnBadArgument
};

/// The flags that are in either, and those that are in both.
constexpr InitializeOptions operator|(InitializeOptions a, InitializeOptions b)
{
  return static_cast<InitializeOptions>(static_cast<int>(a) | static_cast<int>(b));
}

constexpr InitializeOptions operator&(InitializeOptions a, InitializeOptions b)
{
  return static_cast<InitializeOptions>(static_cast<int>(a) & static_cast<int>(b));
}

/// What Initialize found.
struct InitializeResult
{
  /// The device that the command line named.
  DeviceAdapterId Device = DeviceAdapterTagUndefined{};
  /// Help text for the options that Initialize reads.
  std::string Usage;
};

/// Applies, for the whole process, and removes from the command line: --vtkmlike-device NAME,
/// --vtkmlike-num-threads N, --vtkmlike-device-instance N, --vtkmlike-log-level LEVEL (also as
/// --option=value) and --vtkmlike-profile, up to a "--". Calling it is optional. A bad option throws
/// ErrorBadValue and a missing device ErrorBadDevice.
VTKMLIKE_EXPORT InitializeResult Initialize(int& argc,
                                            char* argv[],
                                            InitializeOptions options = InitializeOptions::None);

/// As with an empty command line.
VTKMLIKE_EXPORT InitializeResult Initialize();

} // namespace vtkmlike::cont
