#pragma once

#include <vtkmlike/Types.h>

namespace vtkmlike::internal
{

/// A Pair or a std::pair.
template <typename T>
concept IsPair = requires {
  typename T::first_type;
  typename T::second_type;
};

/// Whether `a` comes before `b` in ascending order, or with `Descending` in the opposite order. NaN comes
/// last in both.
template <bool Descending, typename T, typename U>
VTKMLIKE_EXEC_CONT constexpr bool SortsBefore(const T& a, const U& b)
{
  if constexpr (IsVec<T> && IsVec<U>)
  {
    IdComponent i = 0;
    while (i + 1 < T::NUM_COMPONENTS && !SortsBefore<Descending>(a[i], b[i]) &&
           !SortsBefore<Descending>(b[i], a[i]))
    {
      ++i;
    }
    return SortsBefore<Descending>(a[i], b[i]);
  }
  else if constexpr (IsPair<T> && IsPair<U>)
  {
    return SortsBefore<Descending>(a.first, b.first) ||
      (!SortsBefore<Descending>(b.first, a.first) && SortsBefore<Descending>(a.second, b.second));
  }
  else if constexpr (std::is_floating_point_v<T> || std::is_floating_point_v<U>)
  {
    return a == a && !(Descending ? Promote<U>(a) <= Promote<T>(b) : Promote<U>(a) >= Promote<T>(b));
  }
  else
  {
    return Descending ? b < a : a < b;
  }
}

} // namespace vtkmlike::internal
