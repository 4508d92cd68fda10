#pragma once

#include <vtkmlike/VecTraits.h>
#include <vtkmlike/worklet/Keys.h>
#include <vtkmlike/worklet/WorkletReduceByKey.h>

namespace vtkmlike::worklet
{

namespace internal
{

template <typename Sum>
struct DivideByCount
{
  VTKMLIKE_EXEC Sum operator()(const Sum& sum, Id first, Id end) const
  {
    return sum / static_cast<Float64>(end - first);
  }
};

} // namespace internal

/// Computes the mean of the values that have each key. Sums are taken in doubles, in the same order on every
/// device.
struct AverageByKey
{
  /// Resizes `averages` to one value for each of the unique keys, in their order, on the default device.
  /// Throws ErrorBadValue unless there are as many values as keys.
  template <typename Key, cont::internal::Array In, cont::internal::Array Out>
  VTKMLIKE_PER_BUILD static void Run(const Keys<Key>& keys, const In& values, const Out& averages)
  {
    using namespace cont::internal;
    using Wide = typename VecTraits<ValueOf<In>>::template ReplaceBaseComponentType<Float64>;
    Step launch(ResolveDevice(cont::DeviceAdapterTagAny{}), "AverageByKey");
    RequireOneLength(launch, "the key array", keys, "the value array", values);
    const cont::ArrayHandle<Id>& offsets = keys.GetOffsets();
    const auto sums = ReduceRuns<Wide>(launch, offsets,
                                       make_ArrayHandlePermutation(keys.GetSortedValuesMap(), values), Sum{});
    Map(launch, internal::DivideByCount<Wide>{}, averages, sums,
        make_ArrayHandleView(offsets, 0, keys.GetInputRange()),
        make_ArrayHandleView(offsets, 1, keys.GetInputRange()));
  }

  /// Groups `keys` first, and also gives `uniqueKeys` the distinct keys in ascending order.
  template <cont::internal::Array KeysIn,
            cont::internal::Array In,
            cont::internal::Array KeysOut,
            cont::internal::Array Out>
  VTKMLIKE_PER_BUILD static void Run(const KeysIn& keys,
                                     const In& values,
                                     const KeysOut& uniqueKeys,
                                     const Out& averages)
  {
    const Keys<typename KeysIn::ValueType> groups(keys);
    Run(groups, values, averages);
    cont::Algorithm::Copy(groups.GetUniqueKeys(), uniqueKeys);
  }
};

} // namespace vtkmlike::worklet
