// The groups of equal keys in a sorted list. The key 0 is for items that belong to no group.
#pragma once

#include "Worklets.h"

namespace vtkmlike::filter::internal
{

struct IsFirstOfKey : WorkletMapField
{
  using ControlSignature = void(FieldIn, WholeArrayIn sorted, FieldOut);

  VTKMLIKE_EXEC void operator()(Id index, const auto& sorted, UInt8& isFirst) const
  {
    isFirst = sorted.Get(index) != (index > 0 ? sorted.Get(index - 1) : 0);
  }
};

/// Whether a group starts at each place.
inline ArrayHandle<UInt8> FlagFirstOfKeys(const ArrayHandle<Id>& sorted)
{
  return Compute<UInt8>(IsFirstOfKey{}, ArrayHandleIndex(sorted.GetNumberOfValues()), sorted);
}

/// How many keys group number `group` has. `starts` has each group's first place among the `count` keys.
VTKMLIKE_INLINE Id CountMembers(const auto& starts, Id group, Id count)
{
  return (group + 1 < starts.GetNumberOfValues() ? starts.Get(group + 1) : count) - starts.Get(group);
}

} // namespace vtkmlike::filter::internal
