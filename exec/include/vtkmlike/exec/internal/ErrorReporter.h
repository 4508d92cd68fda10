// How a portal reports a bad access.
#pragma once

#include <vtkmlike/exec/internal/ErrorMessageBuffer.h>
#include <vtkmlike/internal/Attributes.h>

namespace vtkmlike::exec::internal
{

/// Builds a short message in a kernel, where there is no snprintf.
class MessageWriter
{
public:
  VTKMLIKE_EXEC MessageWriter& operator<<(const char* text)
  {
    while (*text != '\0' && Length + 1 < Capacity)
    {
      Text[Length++] = *text++;
    }
    return *this;
  }

  VTKMLIKE_EXEC MessageWriter& operator<<(Id number)
  {
    char digits[24] = {};
    char* first = digits + sizeof(digits) - 1;
    UInt64 rest = number < 0 ? 0 - static_cast<UInt64>(number) : static_cast<UInt64>(number);
    do
    {
      *--first = static_cast<char>('0' + rest % 10);
      rest /= 10;
    } while (rest != 0);
    return *this << (number < 0 ? "-" : "") << first;
  }

  VTKMLIKE_EXEC MessageWriter& operator<<(const Id3& point)
  {
    return *this << "(" << point[0] << ", " << point[1] << ", " << point[2] << ")";
  }

  VTKMLIKE_EXEC const char* GetText() const { return Text; }

private:
  static constexpr int Capacity = 256;
  char Text[Capacity] = {};
  int Length = 0;
};

/// Sends a portal's error to the launch's error buffer, or throws it.
struct ErrorReporter
{
  /// Set for a portal on the GPU.
  ErrorMessageBuffer Errors;
  /// Set for a portal on the host. A launch puts what this throws into its own error buffer.
  void (*Throw)(const char* message) = nullptr;

  /// The message is the parts one after another: text, numbers and Id3s.
  template <typename... Parts>
  VTKMLIKE_INLINE void Report(Parts... parts) const
  {
    Send(*this, parts...);
  }

private:
  // By value, so that the portal need not be in memory.
  template <typename... Parts>
  VTKMLIKE_EXEC __attribute__((noinline, cold)) static void Send(ErrorReporter reporter, Parts... parts)
  {
    MessageWriter message;
    (message << ... << parts);
    if (reporter.Errors.IsSet())
    {
      reporter.Errors.RaiseError(message.GetText());
    }
    else if (reporter.Throw != nullptr)
    {
      intrinsic::CallOnHost(reporter.Throw, message.GetText());
    }
  }
};

} // namespace vtkmlike::exec::internal
