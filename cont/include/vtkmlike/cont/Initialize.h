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
  /// An argument that starts with a dash, and is not one of the library's options, is an error.
  ErrorOnBadOption = 8,
  /// An argument that does not start with a dash is an error.
  ErrorOnBadArgument = 16,
  /// All of the last three.
  Strict = AddHelp | ErrorOnBadOption | ErrorOnBadArgument
};

/// The flags that are in either.
constexpr InitializeOptions operator|(InitializeOptions a, InitializeOptions b)
{
  return static_cast<InitializeOptions>(static_cast<int>(a) | static_cast<int>(b));
}

/// The flags that are in both.
constexpr InitializeOptions operator&(InitializeOptions a, InitializeOptions b)
{
  return static_cast<InitializeOptions>(static_cast<int>(a) & static_cast<int>(b));
}

/// What Initialize found on the command line.
struct InitializeResult
{
  /// The device that the command line named.
  DeviceAdapterId Device = DeviceAdapterTagUndefined{};
  /// Help text for the options that Initialize reads.
  std::string Usage;
};

/// Applies the library's command-line options to the whole process, and removes them from `argc` and `argv`.
/// Calling it is optional.
///
/// - `--vtkmlike-device NAME` sets the default device: Serial, TBB, OpenMP or CUDA.
/// - `--vtkmlike-num-threads N` sets the number of threads for TBB and OpenMP.
/// - `--vtkmlike-device-instance N` chooses the GPU, counting from 0.
/// - `--vtkmlike-log-level LEVEL` sets the LogLevel.
/// - `--vtkmlike-profile` prints the calls, time and transfers of each worklet and filter when the process
///   exits.
/// - `--vtkmlike-help` prints these options and exits.
///
/// A value may also follow an equals sign. Arguments after `--` are not read as options. A bad option throws
/// ErrorBadValue, and a missing device ErrorBadDevice.
VTKMLIKE_EXPORT InitializeResult Initialize(int& argc,
                                            char* argv[],
                                            InitializeOptions options = InitializeOptions::None);

/// Does what Initialize does for an empty command line.
VTKMLIKE_EXPORT InitializeResult Initialize();

} // namespace vtkmlike::cont
