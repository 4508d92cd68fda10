// Comparisons for the algorithms.
#pragma once

#include <vtkmlike/Pair.h>
#include <vtkmlike/internal/SortsBefore.h>

namespace vtkmlike
{

/// The functor `a == b`, by which NaN differs from everything.
struct Equal
{
  template <typename T, typename U>
  VTKMLIKE_EXEC_CONT constexpr bool operator()(const T& a, const U& b) const
  {
    return a == b;
  }
};

/// The functor `!(a == b)`.
struct NotEqual
{
  template <typename T, typename U>
  VTKMLIKE_EXEC_CONT constexpr bool operator()(const T& a, const U& b) const
  {
    return !(a == b);
  }
};

/// The comparison for ascending order, with NaN last and -0 equal to +0. Vecs and Pairs are compared member
/// by member.
struct SortLess
{
  template <typename T, typename U>
  VTKMLIKE_EXEC_CONT constexpr bool operator()(const T& a, const U& b) const
  {
    return internal::SortsBefore<false>(a, b);
  }
};

/// The comparison for descending order, also with NaN last.
struct SortGreater
{
  template <typename T, typename U>
  VTKMLIKE_EXEC_CONT constexpr bool operator()(const T& a, const U& b) const
  {
    return internal::SortsBefore<true>(a, b);
  }
};

/// The functor `a && b`.
struct LogicalAnd
{
  template <typename T, typename U>
  VTKMLIKE_EXEC_CONT constexpr bool operator()(const T& a, const U& b) const
  {
    return a && b;
  }
};

/// The functor `a || b`.
struct LogicalOr
{
  template <typename T, typename U>
  VTKMLIKE_EXEC_CONT constexpr bool operator()(const T& a, const U& b) const
  {
    return a || b;
  }
};

} // namespace vtkmlike
