#include <vtkmlike/cont/Logging.h>

#include "../memory/Fork.h"
#include "../memory/Lifetime.h"
#include "Profile.h"
#include "ReadableName.h"

#include <vtkmlike/cont/ErrorBadValue.h>

#include <charconv>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <memory>
#include <mutex>

#include <strings.h>

namespace vtkmlike::cont
{
namespace
{

constinit std::atomic<LogLevel> ChosenLevel = LogLevel::Warn;
const auto LogEpoch = std::chrono::steady_clock::now();

constinit thread_local char LogThreadName[32] = {};
constinit thread_local int OpenLogScopes = 0;

std::mutex LevelNamesLock;
[[maybe_unused]] const int LevelNamesRegistration = internal::HoldAcrossForks<LevelNamesLock>();

struct LevelNames
{
  using enum LogLevel;
  std::map<LogLevel, std::string> Of;

  LevelNames()
  {
    const std::pair<LogLevel, const char*> names[] = { { Off, "Off" },
                                                       { Fatal, "Fatal" },
                                                       { Error, "Error" },
                                                       { Warn, "Warn" },
                                                       { Info, "Info" },
                                                       { DevicesEnabled, "DevicesEnabled" },
                                                       { Perf, "Perf" },
                                                       { MemCont, "MemCont" },
                                                       { MemExec, "MemExec" },
                                                       { MemTransfer, "MemTransfer" },
                                                       { KernelLaunches, "KernelLaunches" },
                                                       { Cast, "Cast" } };
    Of.insert(std::begin(names), std::end(names));
  }
};

Float64 SecondsSince(std::chrono::steady_clock::time_point start)
{
  return std::chrono::duration<Float64>(std::chrono::steady_clock::now() - start).count();
}

LogLevel ParseLevel(const std::string& text)
{
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error == std::errc{} && end == text.data() + text.size())
  {
    return static_cast<LogLevel>(number);
  }
  const auto& names = internal::Immortal<LevelNames>().Of;
  const std::scoped_lock lock(LevelNamesLock);
  std::string known;
  for (const auto& [level, name] : names)
  {
    // VTK-m's scripts write WARNING.
    if (strcasecmp(text.c_str(), name.c_str()) == 0 ||
        (level == LogLevel::Warn && strcasecmp(text.c_str(), "warning") == 0))
    {
      return level;
    }
    known += name + ", ";
  }
  throw ErrorBadValue("There is no log level \"" + text + "\". The levels are " + known + "or a number.");
}

} // namespace

void SetStderrLogLevel(LogLevel level)
{
  ChosenLevel = level;
  internal::profile::SetLogging(level >= LogLevel::Perf);
}

void SetStderrLogLevel(const char* level)
{
  SetStderrLogLevel(ParseLevel(level));
}

LogLevel GetStderrLogLevel()
{
  return ChosenLevel;
}

void SetLogLevelName(LogLevel level, const std::string& name)
{
  auto& names = internal::Immortal<LevelNames>().Of;
  const std::scoped_lock lock(LevelNamesLock);
  names[level] = name;
}

std::string GetLogLevelName(LogLevel level)
{
  const auto& names = internal::Immortal<LevelNames>().Of;
  const std::scoped_lock lock(LevelNamesLock);
  return names.contains(level) ? names.at(level) : std::to_string(static_cast<int>(level));
}

void SetLogThreadName(const std::string& name)
{
  LogThreadName[name.copy(LogThreadName, sizeof(LogThreadName) - 1)] = 0;
}

std::string GetLogThreadName()
{
  return LogThreadName;
}

std::string GetHumanReadableSize(UInt64 bytes, int decimals)
{
  const char* const units[] = { "bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB" };
  int unit = 0;
  while (bytes >> 10 * unit >= 1024)
  {
    ++unit;
  }
  return internal::Printed(
    "%.*f %s", decimals, static_cast<Float64>(bytes) / static_cast<Float64>(1ULL << 10 * unit), units[unit]);
}

std::string GetSizeString(UInt64 bytes, int decimals)
{
  return GetHumanReadableSize(bytes, decimals) + " (" + std::to_string(bytes) + " bytes)";
}

std::string TypeToString(const std::type_info& type)
{
  return internal::Demangle(type.name());
}

namespace internal
{

bool IsLogged(LogLevel level)
{
  return level == LogLevel::Fatal || level <= ChosenLevel.load(std::memory_order_relaxed);
}

void WriteLog(LogLevel level, const char* file, int line, const std::string& text)
{
  const char* const folderEnd = std::strrchr(file, '/');
  // One call writes the whole line, so that those of several threads do not mingle.
  std::fprintf(stderr, "%9.3f s  %s%s%s:%d  %s| %*s%s\n", SecondsSince(LogEpoch), LogThreadName,
               LogThreadName[0] != 0 ? "  " : "", folderEnd != nullptr ? folderEnd + 1 : file, line,
               GetLogLevelName(level).c_str(), 2 * OpenLogScopes, "", text.c_str());
  if (level == LogLevel::Fatal)
  {
    std::abort();
  }
}

std::string Printed(const char* format, ...)
{
  std::va_list arguments;
  va_start(arguments, format);
  char* text = nullptr;
  const int length = vasprintf(&text, format, arguments);
  va_end(arguments);
  const std::unique_ptr<char, decltype(&std::free)> owner(length >= 0 ? text : nullptr, &std::free);
  return length >= 0 ? text : format;
}

LogScope::LogScope(LogLevel level, const char* file, int line, std::string name)
  : Level(level)
  , File(IsLogged(level) ? file : nullptr)
  , Line(line)
  , Name(std::move(name))
{
  if (File != nullptr)
  {
    WriteLog(Level, File, Line, "{ " + Name);
    ++OpenLogScopes;
  }
}

LogScope::~LogScope()
{
  if (File != nullptr)
  {
    --OpenLogScopes;
    WriteLog(Level, File, Line, Printed("} %.3f ms: %s", 1000 * SecondsSince(Start), Name.c_str()));
  }
}

} // namespace internal
} // namespace vtkmlike::cont
