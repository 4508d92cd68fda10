#pragma once

#include <vtkmlike/cont/ArrayHandleDerived.h>

namespace vtkmlike::cont
{

namespace internal
{

struct PermutationMapping
{
  static constexpr std::size_t IndexSources = 1;

  static Id GetNumberOfValues(Id indices, Id) { return indices; }

  VTKMLIKE_EXEC_CONT static auto Get(Id index, const auto& indices, const auto& values)
  {
    return values.Get(static_cast<Id>(indices.Get(index)));
  }

  VTKMLIKE_EXEC_CONT static void Set(Id index, const auto& value, const auto& indices, const auto& values)
  {
    values.Set(static_cast<Id>(indices.Get(index)), value);
  }
};

} // namespace internal

/// Presents chosen values of another array: value i is `values[indices[i]]`. The indices must be valid, and
/// must all differ if the array is written.
template <typename Indices, typename Values>
class ArrayHandlePermutation : public ArrayHandleDerived<internal::PermutationMapping, Indices, Values>
{
public:
  using ArrayHandleDerived<internal::PermutationMapping, Indices, Values>::ArrayHandleDerived;

  /// Shares both arrays. It is as long as `indices`, which it never writes.
  ArrayHandlePermutation(const Indices& indices, const Values& values)
    : ArrayHandlePermutation(internal::PermutationMapping{}, indices, values)
  {
  }

  /// The indices, which it shares.
  const Indices& GetIndexArray() const { return this->template GetSource<0>(); }

  /// The array that the indices refer to, which it shares.
  const Values& GetValueArray() const { return this->template GetSource<1>(); }
};

/// Makes the array whose value i is `values[indices[i]]`. It shares both arrays, and is as long as `indices`.
template <typename Indices, typename Values>
ArrayHandlePermutation<Indices, Values> make_ArrayHandlePermutation(const Indices& indices,
                                                                    const Values& values)
{
  return { indices, values };
}

} // namespace vtkmlike::cont
