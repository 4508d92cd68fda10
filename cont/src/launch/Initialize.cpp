#include <vtkmlike/cont/Initialize.h>

#include "Devices.h"
#include "Profile.h"
#include "cuda/Cuda.h"

#include <vtkmlike/cont/ErrorBadValue.h>
#include <vtkmlike/cont/RuntimeDeviceInformation.h>
#include <vtkmlike/cont/internal/GpuTurn.h>

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string_view>

namespace vtkmlike::cont
{
namespace
{

constexpr const char* Usage =
  "  --vtkmlike-device NAME          run on Serial, TBB, OpenMP or CUDA (Any: the program's default)\n"
  "  --vtkmlike-num-threads N        threads for TBB and OpenMP (0: their default)\n"
  "  --vtkmlike-device-instance N    which GPU to use, counting from 0\n"
  "  --vtkmlike-log-level LEVEL      log up to Error, Warn (the default), Info or Perf\n"
  "  --vtkmlike-profile              at exit, print the calls, time and transfers of each worklet and "
  "filter\n"
  "  --vtkmlike-help                 print these options\n";

struct CommandLine
{
  std::optional<std::string> Device;
  std::optional<std::string> Threads;
  std::optional<std::string> Instance;
  std::optional<std::string> LogLevel;
  bool WantsHelp = false;
  bool WantsProfile = false;
  /// What is left for the program, its name included.
  std::vector<char*> Rest;

  std::optional<std::string>& Find(const std::string& option)
  {
    if (option == "--vtkmlike-device")
    {
      return Device;
    }
    if (option == "--vtkmlike-num-threads")
    {
      return Threads;
    }
    if (option == "--vtkmlike-device-instance")
    {
      return Instance;
    }
    if (option == "--vtkmlike-log-level")
    {
      return LogLevel;
    }
    throw ErrorBadValue("Unknown option " + option + ". The options are:\n" + Usage);
  }
};

bool Has(InitializeOptions options, InitializeOptions flag)
{
  return (options & flag) == flag;
}

CommandLine Parse(int argc, char* argv[], InitializeOptions options)
{
  CommandLine line;
  line.Rest.assign(argv, argv + std::min(argc, 1));
  bool isPastOptions = false;
  for (int i = 1; i < argc; ++i)
  {
    const std::string word = argv[i];
    const bool isOption = !isPastOptions && word.size() > 1 && word[0] == '-';
    if (isOption &&
        (word == "--vtkmlike-help" ||
         (Has(options, InitializeOptions::AddHelp) && (word == "-h" || word == "--help"))))
    {
      line.WantsHelp = true;
    }
    else if (isOption && word == "--vtkmlike-profile")
    {
      line.WantsProfile = true;
    }
    else if (isOption && word.starts_with("--vtkmlike-"))
    {
      const std::size_t equals = word.find('=');
      std::optional<std::string>& value = line.Find(word.substr(0, equals));
      if (equals == std::string::npos && i + 1 == argc)
      {
        throw ErrorBadValue(word + " needs a value.");
      }
      value = equals != std::string::npos ? word.substr(equals + 1) : argv[++i];
    }
    else if (word != "--" &&
             Has(options,
                 isOption ? InitializeOptions::ErrorOnBadOption : InitializeOptions::ErrorOnBadArgument))
    {
      throw ErrorBadValue((isOption ? "Unknown option " : "Unexpected argument ") + word + ".");
    }
    else
    {
      isPastOptions = isPastOptions || word == "--";
      line.Rest.push_back(argv[i]);
    }
  }
  return line;
}

int ParseCount(const std::string& option, const std::string& text)
{
  int count = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  if (error != std::errc{} || end != text.data() + text.size() || count < 0)
  {
    throw ErrorBadValue(option + " needs a whole number that is not negative, but got \"" + text + "\".");
  }
  return count;
}

} // namespace

InitializeResult Initialize(int& argc, char* argv[], InitializeOptions options)
{
  const CommandLine line = Parse(argc, argv, options);
  if (line.WantsHelp)
  {
    std::fputs(Usage, stdout);
    std::exit(0); // NOLINT(concurrency-mt-unsafe)
  }
  if (!line.Device && Has(options, InitializeOptions::RequireDevice))
  {
    throw ErrorBadValue("This program needs --vtkmlike-device NAME: Serial, TBB, OpenMP or CUDA.");
  }

  InitializeResult result{ .Usage = Usage };
  if (Has(options, InitializeOptions::DefaultAnyDevice))
  {
    result.Device = DeviceAdapterTagAny{};
  }
  if (line.LogLevel)
  {
    SetStderrLogLevel(line.LogLevel->c_str());
  }
  if (line.Threads)
  {
    SetNumberOfThreads(ParseCount("--vtkmlike-num-threads", *line.Threads));
  }
  if (line.Instance)
  {
    internal::cuda::SelectInstance(ParseCount("--vtkmlike-device-instance", *line.Instance));
  }
  if (line.Device)
  {
    result.Device = make_DeviceAdapterId(*line.Device);
    if (result.Device == DeviceAdapterTagUndefined{})
    {
      throw ErrorBadValue("--vtkmlike-device got \"" + *line.Device +
                          "\"; the devices are Serial, TBB, OpenMP and CUDA.");
    }
    internal::SetProcessDevice(result.Device);
  }
  if (line.WantsProfile)
  {
    internal::profile::Start();
  }

  if (std::ssize(line.Rest) < argc)
  {
    *std::copy(line.Rest.begin(), line.Rest.end(), argv) = nullptr;
    argc = static_cast<int>(line.Rest.size());
  }
  return result;
}

InitializeResult Initialize()
{
  int argc = 0;
  return Initialize(argc, nullptr);
}

void internal::SetGpuTurn(int turn)
{
  cuda::SetTurn(turn);
}

} // namespace vtkmlike::cont
