// Tests of one value, for Algorithm::CopyIf.
#pragma once

#include <vtkmlike/Types.h>

namespace vtkmlike
{

/// Whether a value equals `T{}`.
struct IsZeroInitialized
{
  template <typename T>
  VTKMLIKE_EXEC_CONT constexpr bool operator()(const T& value) const
  {
    return value == T{};
  }
};

/// The opposite of IsZeroInitialized.
struct NotZeroInitialized
{
  template <typename T>
  VTKMLIKE_EXEC_CONT constexpr bool operator()(const T& value) const
  {
    return !(value == T{});
  }
};

/// `!value`.
struct LogicalNot
{
  template <typename T>
  VTKMLIKE_EXEC_CONT constexpr bool operator()(const T& value) const
  {
    return !value;
  }
};

} // namespace vtkmlike
