// Comparisons for the algorithms.
#pragma once

#include <vtkmlike/Pair.h>
#include <vtkmlike/internal/SortsBefore.h>

namespace vtkmlike
{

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
