// Tests of one value, for Algorithm::CopyIf.
#pragma once

#include <vtkmlike/Types.h>

namespace vtkmlike
{

/// The functor `value == T{}`.
struct IsZeroInitialized
{
  template <typename T>
  VTKMLIKE_EXEC_CONT constexpr bool operator()(const T& value) const
  {
    return value == T{};
  }
};

/// The functor `!(value == T{})`.
struct NotZeroInitialized
{
  template <typename T>
  VTKMLIKE_EXEC_CONT constexpr bool operator()(const T& value) const
  {
    return !(value == T{});
  }
};

/// The functor `!value`.
struct LogicalNot
{
  template <typename T>
  VTKMLIKE_EXEC_CONT constexpr bool operator()(const T& value) const
  {
    return !value;
  }
};

} // namespace vtkmlike
