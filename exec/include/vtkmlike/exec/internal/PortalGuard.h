// The checks that a portal makes in a VTKMLIKE_CHECKED build.
#pragma once

#include <vtkmlike/exec/internal/ErrorMessageBuffer.h>
#include <vtkmlike/internal/Attributes.h>

namespace vtkmlike::exec::internal
{

#if VTKMLIKE_CHECKED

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

  VTKMLIKE_EXEC const char* GetText() const { return Text; }

private:
  static constexpr int Capacity = 128;
  char Text[Capacity] = {};
  int Length = 0;
};

struct PortalGuard
{
  /// Set for a portal on the GPU.
  ErrorMessageBuffer Errors;
  /// Set for a portal on the host.
  void (*Throw)(const char* message) = nullptr;
  /// Set for a control-side portal on stored values: the counter moves on when the portal's memory goes
  /// stale.
  const UInt64* Generation = nullptr;
  UInt64 ExpectedGeneration = 0;

  /// Whether the portal's memory may be used. If not, the reason has been reported.
  VTKMLIKE_EXEC bool IsCurrent() const
  {
#ifndef __CUDA_ARCH__
    if (Generation != nullptr && __atomic_load_n(Generation, __ATOMIC_RELAXED) != ExpectedGeneration)
    {
      Report("This portal is stale: its array was resized, released or used by a launch after the portal was "
             "made.");
      return false;
    }
#endif
    return true;
  }

  /// Whether value `index` of `count` may be used. If not, the reason has been reported.
  VTKMLIKE_EXEC bool Allows(Id index, Id count) const
  {
    if (index < 0 || index >= count)
    {
      ReportIndex(index, count);
      return false;
    }
    return IsCurrent();
  }

private:
  VTKMLIKE_EXEC __attribute__((noinline)) void ReportIndex(Id index, Id count) const
  {
    MessageWriter message;
    message << "Index " << index << " is outside an array of " << count << " values.";
    Report(message.GetText());
  }

  VTKMLIKE_EXEC void Report(const char* message) const
  {
    if (Errors.IsSet())
    {
      Errors.RaiseError(message);
    }
#ifndef __CUDA_ARCH__
    else if (Throw != nullptr)
    {
      Throw(message);
    }
#endif
  }
};

#else

/// Portals derive from it, so that it takes no space.
struct PortalGuard
{
  VTKMLIKE_INLINE static constexpr bool IsCurrent() { return true; }
  VTKMLIKE_INLINE static constexpr bool Allows(Id, Id) { return true; }
};

#endif

} // namespace vtkmlike::exec::internal
