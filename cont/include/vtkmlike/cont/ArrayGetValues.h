#pragma once

#include <vtkmlike/cont/ArrayHandlePermutation.h>
#include <vtkmlike/cont/internal/ValueLists.h>
#include <vtkmlike/cont/internal/algorithm/Map.h>

namespace vtkmlike::cont
{

inline namespace VTKMLIKE_BUILD
{

/// Returns the values at `indices`, in that order, without bringing the rest of the array from the GPU.
/// Throws ErrorBadValue if an index is outside the array.
template <internal::Array Data>
std::vector<typename Data::ValueType> ArrayGetValues(const std::vector<Id>& indices, const Data& data)
{
  using T = typename Data::ValueType;
  internal::RequireIndices("ArrayGetValues", indices, data.GetNumberOfValues());
  const auto chosen = make_ArrayHandlePermutation(make_ArrayHandle(indices, CopyFlag::Off), data);

  if constexpr (internal::BasicArray<Data>)
  {
    // Each of these copies takes microseconds, but needs no kernel.
    if (!data.IsOnHost() && indices.size() <= (vtkmlike::internal::HasCudaKernels ? 2 : 1000))
    {
      std::vector<T> values;
      for (const Id index : indices)
      {
        T value;
        data.GetStorage().Memory.Read(index * Id{ sizeof(T) }, sizeof(T), &value);
        values.push_back(value);
      }
      return values;
    }
  }
  if constexpr (vtkmlike::internal::HasCudaKernels)
  {
    if (internal::IsOnlyOnCuda(data))
    {
      const ArrayHandle<T> gathered;
      internal::Step launch(DeviceAdapterTagCuda{}, "ArrayGetValues");
      internal::Copy(launch, chosen, gathered);
      return internal::ToVector<T>(gathered);
    }
  }
  return internal::ToVector<T>(chosen);
}

/// Returns the values at the indices that another array holds.
template <internal::Array Data>
auto ArrayGetValues(const internal::Array auto& indices, const Data& data)
{
  return ArrayGetValues(internal::ToVector<Id>(indices), data);
}

/// Puts the values at `indices` into a vector or a stored array. The indices are a vector, a list in braces
/// or an array.
template <typename Indices = std::vector<Id>, internal::Array Data, typename Output>
void ArrayGetValues(const Indices& indices, const Data& data, Output& output)
{
  const auto values = ArrayGetValues(indices, data);
  if constexpr (internal::Array<Output>)
  {
    output.Allocate(static_cast<Id>(values.size()));
    const auto portal = output.WritePortal();
    Id next = 0;
    for (const auto& value : values)
    {
      portal.Set(next++, static_cast<typename Output::ValueType>(value));
    }
  }
  else
  {
    output.assign(values.begin(), values.end());
  }
}

/// Reads the values at the `count` indices at an address, and returns them or puts them into `output`.
template <internal::Array Data, typename... Output>
auto ArrayGetValues(const Id* indices, Id count, const Data& data, Output&... output)
{
  return ArrayGetValues(std::vector<Id>(indices, indices + count), data, output...);
}

/// Returns one value, without bringing the rest of the array from the GPU. Throws ErrorBadValue if `index` is
/// outside the array.
template <internal::Array Data>
typename Data::ValueType ArrayGetValue(Id index, const Data& data)
{
  return ArrayGetValues(std::vector<Id>(1, index), data).front();
}

/// Puts the value at `index` into `value`.
template <internal::Array Data>
void ArrayGetValue(Id index, const Data& data, typename Data::ValueType& value)
{
  value = ArrayGetValue(index, data);
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::cont
