#pragma once

#include <vtkmlike/Macros.h>

namespace vtkmlike
{

/// Exchanges two values. Unlike std::swap, it works in kernels.
template <typename T>
VTKMLIKE_EXEC_CONT constexpr void Swap(T& a, T& b)
{
  T saved = static_cast<T&&>(a);
  a = static_cast<T&&>(b);
  b = static_cast<T&&>(saved);
}

} // namespace vtkmlike
