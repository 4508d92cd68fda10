// Messages to the standard error, for host code. A macro evaluates its message only if it will be written.
#pragma once

#include <vtkmlike/Types.h>
#include <vtkmlike/internal/Attributes.h>
#include <vtkmlike/internal/Build.h>

#include <chrono>
#include <sstream>
#include <string>
#include <typeinfo>

namespace vtkmlike::cont
{

/// How important a message is. Those up to the chosen level are written.
enum class LogLevel
{
  Off = -9,
  /// After such a message the process aborts, whatever level is chosen.
  Fatal = -3,
  Error = -2,
  Warn = -1,
  Info = 0,
  /// The first of the levels that are left for the program's own use.
  UserFirst = 1,
  /// The last of the program's own levels below Perf.
  UserLast = 255,
  DevicesEnabled,
  /// From here on the library logs each filter and launch, with its time and transfers. On CUDA it then waits
  /// for each.
  Perf,
  MemCont,
  MemExec,
  MemTransfer,
  KernelLaunches,
  Cast,
  /// The first of a second range of levels for the program's own use.
  UserVerboseFirst = 1024,
  UserVerboseLast = 2047
};

/// Sets the level up to which messages are written to the standard error, for the whole process. The default
/// is Warn.
VTKMLIKE_EXPORT void SetStderrLogLevel(LogLevel level);

/// Sets the level from its name, in any letter case, or its number. Other text throws ErrorBadValue.
VTKMLIKE_EXPORT void SetStderrLogLevel(const char* level);

/// The level up to which messages are written.
VTKMLIKE_EXPORT LogLevel GetStderrLogLevel();

/// Sets the name that a level has in messages.
VTKMLIKE_EXPORT void SetLogLevelName(LogLevel level, const std::string& name);

/// The name that a level has in messages, or its number if it has none.
VTKMLIKE_EXPORT std::string GetLogLevelName(LogLevel level);

/// Sets the name that the calling thread has in messages, of which 31 bytes are kept. By default it has none.
VTKMLIKE_EXPORT void SetLogThreadName(const std::string& name);

/// The name that the calling thread has in messages.
VTKMLIKE_EXPORT std::string GetLogThreadName();

/// Formats a number of bytes, such as "1.50 KiB".
VTKMLIKE_EXPORT std::string GetHumanReadableSize(UInt64 bytes, int decimals = 2);

/// Formats a number of bytes with the exact count, such as "1.50 KiB (1536 bytes)".
VTKMLIKE_EXPORT std::string GetSizeString(UInt64 bytes, int decimals = 2);

/// A type's name as it is written in C++.
VTKMLIKE_EXPORT std::string TypeToString(const std::type_info& type);

template <typename T>
std::string TypeToString()
{
  return TypeToString(typeid(T));
}

template <typename T>
std::string TypeToString(const T&)
{
  return TypeToString(typeid(T));
}

namespace internal
{

VTKMLIKE_EXPORT bool IsLogged(LogLevel level);
VTKMLIKE_EXPORT void WriteLog(LogLevel level, const char* file, int line, const std::string& text);
VTKMLIKE_EXPORT __attribute__((format(printf, 1, 2))) std::string Printed(const char* format, ...);

/// Logs its start and, with the time between them, its end. What the thread logs meanwhile is indented.
class VTKMLIKE_EXPORT LogScope
{
public:
  LogScope(LogLevel level, const char* file, int line, std::string name);
  LogScope(const LogScope&) = delete;
  LogScope& operator=(const LogScope&) = delete;
  ~LogScope();

private:
  LogLevel Level;
  const char* File;
  int Line;
  std::string Name;
  std::chrono::steady_clock::time_point Start = std::chrono::steady_clock::now();
};

} // namespace internal

} // namespace vtkmlike::cont

/// Logs a message if `condition` holds. The message is what would follow a stream's `<<`. As in all these
/// macros, it is evaluated only if it will be written.
#define VTKMLIKE_LOG_IF_S(level, condition, ...)                                                             \
  do                                                                                                         \
  {                                                                                                          \
    if (::vtkmlike::cont::internal::IsLogged(level) && (condition))                                          \
    {                                                                                                        \
      std::ostringstream vtkmlikeMessage;                                                                    \
      vtkmlikeMessage << __VA_ARGS__;                                                                        \
      ::vtkmlike::cont::internal::WriteLog(level, __FILE__, __LINE__, vtkmlikeMessage.str());                \
    }                                                                                                        \
  } while (false)

/// Logs a message from printf's arguments if `condition` holds.
#define VTKMLIKE_LOG_IF_F(level, condition, ...)                                                             \
  VTKMLIKE_LOG_IF_S(level, condition, ::vtkmlike::cont::internal::Printed(__VA_ARGS__))

/// Logs what would follow a stream's `<<`.
#define VTKMLIKE_LOG_S(level, ...) VTKMLIKE_LOG_IF_S(level, true, __VA_ARGS__)

/// Logs a message from printf's arguments.
#define VTKMLIKE_LOG_F(level, ...) VTKMLIKE_LOG_IF_F(level, true, __VA_ARGS__)

/// VTK-m's other name for VTKMLIKE_LOG_S.
#define VTKMLIKE_LOG_ALWAYS_S(level, ...) VTKMLIKE_LOG_S(level, __VA_ARGS__)

/// Logs how long the rest of the block takes, under a name from printf's arguments.
#define VTKMLIKE_LOG_SCOPE(level, ...)                                                                       \
  const ::vtkmlike::cont::internal::LogScope VTKMLIKE_JOIN(vtkmlikeScope, __LINE__)(                         \
    level, __FILE__, __LINE__,                                                                               \
    ::vtkmlike::cont::internal::IsLogged(level) ? ::vtkmlike::cont::internal::Printed(__VA_ARGS__) : "")

/// Logs how long the rest of the block takes, under the function's name.
#define VTKMLIKE_LOG_SCOPE_FUNCTION(level) VTKMLIKE_LOG_SCOPE(level, "%s", __func__)

/// Declares the constant `name` for one of the program's own levels, counting from 0.
#define VTKMLIKE_DEFINE_USER_LOG_LEVEL(name, offset)                                                         \
  static constexpr auto name = static_cast<::vtkmlike::cont::LogLevel>(1 + (offset) % 255)
