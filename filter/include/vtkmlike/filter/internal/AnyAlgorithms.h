// The algorithms for arrays of numbers whose type is known only at run time, compiled once for all types.
// They run on the calling thread's chosen device, and leave their inputs alone. All but Take need one
// component.
#pragma once

#include <vtkmlike/cont/UnknownArrayHandle.h>

#include <variant>

namespace vtkmlike::filter::internal::any
{

/// Reals are added in their own type. Integers are added in 64 bits, and wrap round.
VTKMLIKE_EXPORT std::variant<Int64, UInt64, Float64> Sum(const cont::UnknownArrayHandle& values);

/// The lowest index of the smallest or the largest number. That is NaN only if all are. With none, -1.
VTKMLIKE_EXPORT Id FindExtreme(const cont::UnknownArrayHandle& values, bool wantsLargest);

/// The running sums, in the type that Sum adds in. Exclusive ones leave out each index's own value.
VTKMLIKE_EXPORT cont::UnknownArrayHandle Scan(const cont::UnknownArrayHandle& values, bool isExclusive);

/// The values in order, and the indices that put them so. The sort is stable, and NaN comes last.
VTKMLIKE_EXPORT cont::UnknownArrayHandle Sort(const cont::UnknownArrayHandle& values, bool isDescending);
VTKMLIKE_EXPORT cont::UnknownArrayHandle FindOrder(const cont::UnknownArrayHandle& values, bool isDescending);

/// The different values, ascending. All NaNs count as one.
VTKMLIKE_EXPORT cont::UnknownArrayHandle Unique(const cont::UnknownArrayHandle& values);

/// The indices of the values that are not zero, ascending.
VTKMLIKE_EXPORT cont::UnknownArrayHandle FindNonzero(const cont::UnknownArrayHandle& values);

/// The values at the indices, which are a stored array of Id.
VTKMLIKE_EXPORT cont::UnknownArrayHandle Take(const cont::UnknownArrayHandle& values,
                                              const cont::UnknownArrayHandle& indices);

} // namespace vtkmlike::filter::internal::any
