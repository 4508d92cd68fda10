#pragma once

#include <vtkmlike/BinaryPredicates.h>
#include <vtkmlike/internal/FirstWhere.h>

namespace vtkmlike
{

/// The first place in sorted values at which `value` could be put and leave them in order.
template <typename Iterator, typename T, typename Less = SortLess>
VTKMLIKE_EXEC_CONT Iterator LowerBound(Iterator begin, Iterator end, const T& value, Less less = {})
{
  return begin + internal::FirstWhere(end - begin, [&](Id i) { return !less(begin[i], value); });
}

/// The first index in a sorted portal at which `value` could be put and leave it in order.
template <typename Portal, typename T, typename Less = SortLess>
  requires requires(const Portal portal) { portal.GetNumberOfValues(); }
VTKMLIKE_EXEC_CONT Id LowerBound(const Portal& sorted, const T& value, Less less = {})
{
  return internal::FirstWhere(sorted.GetNumberOfValues(), [&](Id i) { return !less(sorted.Get(i), value); });
}

} // namespace vtkmlike
