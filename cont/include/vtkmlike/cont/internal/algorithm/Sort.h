// Chooses a sort, and gathers arrays whose values do not lie side by side for it.
#pragma once

#include <vtkmlike/BinaryPredicates.h>
#include <vtkmlike/cont/ArrayHandlePermutation.h>
#include <vtkmlike/cont/ArrayHandleZip.h>
#include <vtkmlike/cont/internal/algorithm/MergeSort.h>
#include <vtkmlike/cont/internal/algorithm/RadixSort.h>

namespace vtkmlike::cont::internal
{

template <typename Key, typename Less>
concept RadixSortable = std::is_arithmetic_v<Key> && sizeof(Key) <= 8 &&
  (std::is_same_v<Less, SortLess> || std::is_same_v<Less, SortGreater>);

template <typename Less>
struct ByFirst
{
  Less IsBefore;

  template <typename Keyed>
  VTKMLIKE_INLINE bool operator()(const Keyed& a, const Keyed& b) const
  {
    return IsBefore(a.first, b.first);
  }
};

/// Throws ErrorBadValue if the regions of the keys and the values overlap.
VTKMLIKE_EXPORT void RequireApart(
  const Launch& launch, const Region* keys, int keyCount, const Region* values, int valueCount);

inline namespace VTKMLIKE_BUILD
{

/// Calls `change(address)` with the array's values side by side, and keeps what it does to them.
template <typename A, typename Change>
void Rearrange(Launch& launch, const A& array, const Change& change)
{
  if constexpr (exec::internal::ContiguousPortal<typename A::WritePortalType>)
  {
    change(ToUpdate(launch, array).GetArray());
  }
  else
  {
    const ArrayHandle<ValueOf<A>> gathered;
    Copy(launch, array, gathered);
    change(ToUpdate(launch, gathered).GetArray());
    Copy(launch, gathered, array);
  }
}

template <typename A, typename Less>
void Sort(Launch& launch, const A& array, const Less& less)
{
  if (const Id count = array.GetNumberOfValues(); count > 1)
  {
    Rearrange(launch, array,
              [&](ValueOf<A>* values)
              {
                if constexpr (RadixSortable<ValueOf<A>, Less>)
                {
                  RadixSort(launch, count, values, std::is_same_v<Less, SortGreater>);
                }
                else
                {
                  launch.Perform([values, count, less](Launch& now) { MergeSort(now, values, count, less); });
                }
              });
  }
}

template <typename Keys, typename Values, typename Less>
void SortByKey(Launch& launch, const Keys& keys, const Values& values, const Less& less)
{
  using Value = ValueOf<Values>;
  RequireOneLength(launch, "the key array", keys, "the value array", values);
  Region regions[Keys::StorageType::RegionCount + Values::StorageType::RegionCount + 1];
  Region* const valueRegions = regions + Keys::StorageType::RegionCount;
  keys.GetStorage().GetRegions(regions);
  values.GetStorage().GetRegions(valueRegions);
  RequireApart(launch, regions, Keys::StorageType::RegionCount, valueRegions,
               Values::StorageType::RegionCount);

  const Id count = keys.GetNumberOfValues();
  if constexpr (!RadixSortable<ValueOf<Keys>, Less>)
  {
    Sort(launch, make_ArrayHandleZip(keys, values), ByFirst<Less>{ less });
  }
  else if constexpr ((sizeof(Value) == 4 || sizeof(Value) == 8) && alignof(Value) == sizeof(Value))
  {
    Rearrange(launch, keys,
              [&](ValueOf<Keys>* keyData)
              {
                Rearrange(launch, values,
                          [&](Value* valueData) {
                            RadixSort(launch, count, keyData, std::is_same_v<Less, SortGreater>, valueData,
                                      sizeof(Value));
                          });
              });
  }
  else
  {
    const ArrayHandle<Id> order = Generate(launch, count, Identity{});
    const ArrayHandle<Value> sorted;
    // Allocated first, so that a refusal does not leave the keys sorted without their values.
    ToWrite(launch, sorted, count);
    SortByKey(launch, keys, order, less);
    Copy(launch, make_ArrayHandlePermutation(order, values), sorted);
    Deliver(launch, sorted, values);
  }
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::cont::internal
