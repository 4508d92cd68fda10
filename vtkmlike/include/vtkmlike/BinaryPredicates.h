// Comparisons for the algorithms.
#pragma once

#include <vtkmlike/Pair.h>

namespace vtkmlike
{

namespace internal
{

template <typename T>
inline constexpr bool IsPair = false;
template <typename T, typename U>
inline constexpr bool IsPair<Pair<T, U>> = true;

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

} // namespace internal

/// `==`, by which NaN differs from everything.
struct Equal
{
  template <typename T, typename U>
  VTKMLIKE_EXEC_CONT constexpr bool operator()(const T& a, const U& b) const
  {
    return a == b;
  }
};

/// The opposite of Equal.
struct NotEqual
{
  template <typename T, typename U>
  VTKMLIKE_EXEC_CONT constexpr bool operator()(const T& a, const U& b) const
  {
    return !(a == b);
  }
};

/// Ascending order, with NaN last and -0 equal to +0. Vecs and Pairs are compared member by member.
struct SortLess
{
  template <typename T, typename U>
  VTKMLIKE_EXEC_CONT constexpr bool operator()(const T& a, const U& b) const
  {
    return internal::SortsBefore<false>(a, b);
  }
};

/// Descending order, also with NaN last.
struct SortGreater
{
  template <typename T, typename U>
  VTKMLIKE_EXEC_CONT constexpr bool operator()(const T& a, const U& b) const
  {
    return internal::SortsBefore<true>(a, b);
  }
};

/// `a && b`.
struct LogicalAnd
{
  template <typename T, typename U>
  VTKMLIKE_EXEC_CONT constexpr bool operator()(const T& a, const U& b) const
  {
    return a && b;
  }
};

/// `a || b`.
struct LogicalOr
{
  template <typename T, typename U>
  VTKMLIKE_EXEC_CONT constexpr bool operator()(const T& a, const U& b) const
  {
    return a || b;
  }
};

} // namespace vtkmlike
