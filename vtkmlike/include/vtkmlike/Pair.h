#pragma once

#include <vtkmlike/Types.h>

#include <utility>

namespace vtkmlike
{

/// Two values, ordered lexicographically. Unlike std::pair it is trivially copyable and works in kernels.
template <typename T1, typename T2>
struct Pair
{
  using FirstType = T1;
  using SecondType = T2;
  using first_type = T1;
  using second_type = T2;

  T1 first;
  T2 second;

  /// As with a scalar, `Pair p;` leaves numbers uninitialised and `Pair p{};` makes them zero.
  Pair() = default;

  VTKMLIKE_EXEC_CONT constexpr Pair(const T1& firstValue, const T2& secondValue)
    : first(firstValue)
    , second(secondValue)
  {
  }

  /// Casts each member. So does the constructor from a std::pair.
  template <typename U1, typename U2>
  VTKMLIKE_EXEC_CONT constexpr Pair(const Pair<U1, U2>& other)
    : Pair(static_cast<T1>(other.first), static_cast<T2>(other.second))
  {
  }

  template <typename U1, typename U2>
  VTKMLIKE_EXEC_CONT constexpr Pair(const std::pair<U1, U2>& other)
    : Pair(static_cast<T1>(other.first), static_cast<T2>(other.second))
  {
  }

  VTKMLIKE_EXEC_CONT friend constexpr bool operator==(const Pair& a, const Pair& b)
  {
    return a.first == b.first && a.second == b.second;
  }

  VTKMLIKE_EXEC_CONT friend constexpr bool operator<(const Pair& a, const Pair& b)
  {
    return a.first < b.first || (!(b.first < a.first) && a.second < b.second);
  }

  VTKMLIKE_EXEC_CONT friend constexpr bool operator>(const Pair& a, const Pair& b) { return b < a; }
  VTKMLIKE_EXEC_CONT friend constexpr bool operator<=(const Pair& a, const Pair& b) { return !(b < a); }
  VTKMLIKE_EXEC_CONT friend constexpr bool operator>=(const Pair& a, const Pair& b) { return !(a < b); }

  /// Adds member by member.
  VTKMLIKE_EXEC_CONT friend constexpr Pair operator+(const Pair& a, const Pair& b)
  {
    return { static_cast<T1>(a.first + b.first), static_cast<T2>(a.second + b.second) };
  }
};

/// A Pair of the arguments' types.
template <typename T1, typename T2>
VTKMLIKE_EXEC_CONT constexpr Pair<T1, T2> make_Pair(const T1& first, const T2& second)
{
  return { first, second };
}

/// Prints "[first,second]".
template <typename Char, typename Traits, typename T1, typename T2>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& stream,
                                             const Pair<T1, T2>& pair)
{
  return stream << '[' << internal::Promote<T1>(pair.first) << ',' << internal::Promote<T2>(pair.second)
                << ']';
}

} // namespace vtkmlike
