#pragma once

#include <vtkmlike/cont/Algorithm.h>

namespace vtkmlike::worklet
{

/// For BuildArrays, where it has no effect: the stable order costs no more.
enum class KeysSortType
{
  Unstable,
  Stable
};

/// Groups the places of an array by the value there, for WorkletReduceByKey. Groups are in ascending order of
/// their keys, and the places within one in ascending order too.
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

  /// They group other keys, which are left as they are.
  template <cont::internal::Array In, typename = cont::internal::ThisBuild>
  void BuildArrays(const In& keys, KeysSortType, cont::DeviceAdapterId device = cont::DeviceAdapterTagAny{})
  {
    *this = Keys(keys, device);
  }
  template <cont::internal::Array In, typename = cont::internal::ThisBuild>
  void BuildArraysInPlace(const In& keys,
                          KeysSortType,
                          cont::DeviceAdapterId device = cont::DeviceAdapterTagAny{})
  {
    *this = Keys(keys, device);
  }

  /// The three arrays below as portals for a kernel, good while `token` lasts.
  struct ExecLookup
  {
    typename KeyArrayHandleType::ReadPortalType UniqueKeys;
    cont::ArrayHandle<Id>::ReadPortalType SortedValuesMap;
    cont::ArrayHandle<Id>::ReadPortalType Offsets;
  };
  ExecLookup PrepareForInput(cont::DeviceAdapterId device, cont::Token& token) const
  {
    return { Unique.PrepareForInput(device, token), Order.PrepareForInput(device, token),
             Offsets.PrepareForInput(device, token) };
  }

  /// How many different keys there are, and how many places.
  Id GetInputRange() const { return Offsets.GetNumberOfValues() - 1; }
  Id GetNumberOfValues() const { return Order.GetNumberOfValues(); }

  /// Each group's key.
  const cont::ArrayHandle<T>& GetUniqueKeys() const { return Unique; }

  /// The places, group after group; and where each group starts in that list, and then its end.
  const cont::ArrayHandle<Id>& GetSortedValuesMap() const { return Order; }
  const cont::ArrayHandle<Id>& GetOffsets() const { return Offsets; }

private:
  cont::ArrayHandle<T> Unique;
  cont::ArrayHandle<Id> Order;
  cont::ArrayHandle<Id> Offsets;
};

} // namespace vtkmlike::worklet
