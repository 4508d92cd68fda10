#pragma once

#include <vtkmlike/cont/ArrayHandlePermutation.h>
#include <vtkmlike/cont/internal/ValueLists.h>
#include <vtkmlike/cont/internal/algorithm/Map.h>

namespace vtkmlike::cont
{

inline namespace VTKMLIKE_BUILD
{

/// Sets the values at `indices`, which must all differ. A stored array that is on the GPU stays there.
/// `indices` and `values` are each a vector, a list in braces or an array. Throws ErrorBadValue, and sets
/// nothing, if their lengths differ or an index is outside `data`.
template <internal::Array Data,
          typename Indices = std::vector<Id>,
          typename Values = std::vector<typename Data::ValueType>>
void ArraySetValues(const Indices& indices, const Values& values, const Data& data)
{
  const auto places = internal::ToVector<Id>(indices);
  const auto given = internal::ToVector<typename Data::ValueType>(values);
  if (places.size() != given.size())
  {
    internal::ThrowBadValue("ArraySetValues: there are {} indices, but {} values.",
                            { std::ssize(places), std::ssize(given) });
  }
  internal::RequireIndices("ArraySetValues", places, data.GetNumberOfValues());
  if constexpr (vtkmlike::internal::HasCudaKernels)
  {
    if (places.size() > 2 && internal::IsOnlyOnCuda(data))
    {
      internal::Step launch(DeviceAdapterTagCuda{}, "ArraySetValues");
      return internal::Copy(launch, make_ArrayHandle(given, CopyFlag::On),
                            make_ArrayHandlePermutation(make_ArrayHandle(places, CopyFlag::On), data));
    }
  }
  for (std::size_t i = 0; i < places.size(); ++i)
  {
    data.Fill(given[i], places[i], places[i] + 1);
  }
}

/// Sets the values at the `count` indices at an address.
template <internal::Array Data, typename Values>
void ArraySetValues(const Id* indices, Id count, const Values& values, const Data& data)
{
  ArraySetValues(std::vector<Id>(indices, indices + count), values, data);
}

/// Sets values, with both the indices and the values at addresses.
template <internal::Array Data, typename T>
void ArraySetValues(const Id* indices, Id count, const T* values, Id valueCount, const Data& data)
{
  ArraySetValues(indices, count, std::vector<T>(values, values + valueCount), data);
}

/// Sets one value, by the rules of ArraySetValues.
template <internal::Array Data>
void ArraySetValue(Id index, const typename Data::ValueType& value, const Data& data)
{
  ArraySetValues(&index, 1, &value, 1, data);
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::cont
