#pragma once

#include <vtkmlike/cont/Algorithm.h>

namespace vtkmlike::worklet
{

/// VTK-m's choice of sort for Keys::BuildArrays. It has no effect, since the sort is always stable.
enum class KeysSortType
{
  Unstable,
  Stable
};

/// Groups the indices of an array by the key at each, as the input domain of a WorkletReduceByKey. The groups
/// are in ascending order of their keys, and the indices within a group ascend too.
template <typename T>
class Keys
{
public:
  using KeyType = T;
  using KeyArrayHandleType = cont::ArrayHandle<T>;

  /// No keys.
  Keys() { Offsets.AllocateAndFill(1, 0); }

  /// Sorts a copy of `keys` on `device`. Each NaN is a group of its own.
  template <cont::internal::Array In, typename = cont::internal::ThisBuild>
  explicit Keys(const In& keys, cont::DeviceAdapterId device = cont::DeviceAdapterTagAny{})
  {
    using namespace cont::internal;
    Step launch(ResolveDevice(device), "Keys");
    const cont::ArrayHandle<T> sorted;
    Copy(launch, keys, sorted);
    Order = Generate(launch, keys.GetNumberOfValues(), Identity{});
    SortByKey(launch, sorted, Order, SortLess{});
    Offsets = FindRunOffsets(launch, sorted);
    Copy(launch, make_ArrayHandlePermutation(make_ArrayHandleView(Offsets, 0, GetInputRange()), sorted),
         Unique);
  }

  /// Replaces the groups by those of `keys`, which is not changed.
  template <cont::internal::Array In, typename = cont::internal::ThisBuild>
  void BuildArrays(const In& keys, KeysSortType, cont::DeviceAdapterId device = cont::DeviceAdapterTagAny{})
  {
    *this = Keys(keys, device);
  }
  /// The same as BuildArrays.
  template <cont::internal::Array In, typename = cont::internal::ThisBuild>
  void BuildArraysInPlace(const In& keys,
                          KeysSortType,
                          cont::DeviceAdapterId device = cont::DeviceAdapterTagAny{})
  {
    *this = Keys(keys, device);
  }

  /// Portals on GetUniqueKeys(), GetSortedValuesMap() and GetOffsets(), for use in a kernel.
  struct ExecLookup
  {
    typename KeyArrayHandleType::ReadPortalType UniqueKeys;
    cont::ArrayHandle<Id>::ReadPortalType SortedValuesMap;
    cont::ArrayHandle<Id>::ReadPortalType Offsets;
  };
  /// Moves the arrays to `device`. The portals are valid while `token` lasts.
  ExecLookup PrepareForInput(cont::DeviceAdapterId device, cont::Token& token) const
  {
    return { Unique.PrepareForInput(device, token), Order.PrepareForInput(device, token),
             Offsets.PrepareForInput(device, token) };
  }

  /// How many distinct keys there are.
  Id GetInputRange() const { return Offsets.GetNumberOfValues() - 1; }
  /// The length of the array of keys that was grouped.
  Id GetNumberOfValues() const { return Order.GetNumberOfValues(); }

  /// Each group's key.
  const cont::ArrayHandle<T>& GetUniqueKeys() const { return Unique; }

  /// The indices into the original array, group after group.
  const cont::ArrayHandle<Id>& GetSortedValuesMap() const { return Order; }
  /// Where each group starts in GetSortedValuesMap(), and then that array's length.
  const cont::ArrayHandle<Id>& GetOffsets() const { return Offsets; }

private:
  cont::ArrayHandle<T> Unique;
  cont::ArrayHandle<Id> Order;
  cont::ArrayHandle<Id> Offsets;
};

} // namespace vtkmlike::worklet
