#pragma once

#include <vtkmlike/Macros.h>

namespace vtkmlike
{

/// std::swap, for kernels too.
template <typename T>
VTKMLIKE_EXEC_CONT constexpr void Swap(T& a, T& b)
{
  T saved = static_cast<T&&>(a);
  a = static_cast<T&&>(b);
  b = static_cast<T&&>(saved);
}

} // namespace vtkmlike
