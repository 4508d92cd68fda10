#pragma once

#include <vtkmlike/cont/Algorithm.h>
#include <vtkmlike/cont/ArrayHandleIndex.h>
#include <vtkmlike/cont/ArrayHandlePermutation.h>

namespace vtkmlike::worklet
{

/// Sorts indices by the keys that they point to, and leaves the keys as they are. Each function may be called
/// without its leading device, and then uses the default one.
struct StableSortIndices
{
  using IndexArrayType = cont::ArrayHandle<Id>;

  /// Sorts `indices` in place by their keys. Those with equal keys end up in ascending order.
  template <cont::internal::Array KeyArray>
  VTKMLIKE_PER_BUILD static void Sort(cont::DeviceAdapterId device,
                                      const KeyArray& keys,
                                      const IndexArrayType& indices)
  {
    cont::Algorithm::Sort(device, indices);
    SortAscending(device, keys, indices);
  }

  /// Returns the indices of all the keys, sorted by key and then by index.
  template <cont::internal::Array KeyArray>
  VTKMLIKE_PER_BUILD static IndexArrayType Sort(cont::DeviceAdapterId device, const KeyArray& keys)
  {
    const IndexArrayType indices;
    cont::Algorithm::Copy(device, cont::ArrayHandleIndex(keys.GetNumberOfValues()), indices);
    SortAscending(device, keys, indices);
    return indices;
  }

  /// Keeps the first of each run of indices whose keys are equal.
  template <cont::internal::Array KeyArray>
  VTKMLIKE_PER_BUILD static void Unique(cont::DeviceAdapterId device,
                                        const KeyArray& keys,
                                        const IndexArrayType& indices)
  {
    cont::Algorithm::Unique(device, indices, SameKey<KeyArray>{ keys });
  }

  template <cont::internal::Array KeyArray, typename... Indices>
  VTKMLIKE_PER_BUILD static auto Sort(const KeyArray& keys, const Indices&... indices)
  {
    return Sort(cont::DeviceAdapterTagAny{}, keys, indices...);
  }

  template <cont::internal::Array KeyArray>
  VTKMLIKE_PER_BUILD static void Unique(const KeyArray& keys, const IndexArrayType& indices)
  {
    Unique(cont::DeviceAdapterTagAny{}, keys, indices);
  }

  /// For the library's use.
  template <typename KeyArray>
  struct SameKey
  {
    /// The comparison on the device.
    struct Prepared
    {
      typename KeyArray::ReadPortalType Portal;

      VTKMLIKE_EXEC bool operator()(Id a, Id b) const { return Portal.Get(a) == Portal.Get(b); }
    };

    KeyArray Values;

    Prepared PrepareForExecution(cont::DeviceAdapterId device, cont::Token& token) const
    {
      return { Values.PrepareForInput(device, token) };
    }
  };

private:
  template <typename KeyArray>
  VTKMLIKE_PER_BUILD static void SortAscending(cont::DeviceAdapterId device,
                                               const KeyArray& keys,
                                               const IndexArrayType& indices)
  {
    const cont::ArrayHandle<typename KeyArray::ValueType> picked;
    cont::Algorithm::Copy(device, cont::make_ArrayHandlePermutation(indices, keys), picked);
    cont::Algorithm::SortByKey(device, picked, indices);
  }
};

} // namespace vtkmlike::worklet
