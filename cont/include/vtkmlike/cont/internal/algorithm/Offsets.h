// Scans and searches of ids, compiled into the library so that their callers need not include CUB.
#pragma once

#include <vtkmlike/cont/IdArray.h>
#include <vtkmlike/cont/internal/algorithm/Map.h>

namespace vtkmlike::cont::internal
{

/// Makes `offsets` the running totals of `counts`, from 0 up to their sum, which it returns.
VTKMLIKE_EXPORT Id ToOffsets(Launch& launch,
                             const ArrayHandle<UInt8>& counts,
                             const ArrayHandle<Id>& offsets);
VTKMLIKE_EXPORT Id ToOffsets(Launch& launch, const ArrayHandle<Id>& counts, const ArrayHandle<Id>& offsets);
VTKMLIKE_EXPORT Id3 ToOffsets(Launch& launch,
                              const ArrayHandle<Id3>& counts,
                              const ArrayHandle<Id3>& offsets);

/// The indices whose flag is not 0.
VTKMLIKE_EXPORT ArrayHandle<Id> FindFlagged(Launch& launch, const ArrayHandle<UInt8>& flags);

/// Sorts `keys`, which are from 0 to `limit` - 1, and moves `values` with them. Returns the index at which
/// each possible key starts, and then the end.
VTKMLIKE_EXPORT ArrayHandle<Id> GroupByKey(Launch& launch,
                                           const IdArray& keys,
                                           const IdArray& values,
                                           Id limit);

/// The smallest and the largest value. There is at least one.
VTKMLIKE_EXPORT Id2 FindExtremes(Launch& launch, const ArrayHandle<Id>& values);

} // namespace vtkmlike::cont::internal
