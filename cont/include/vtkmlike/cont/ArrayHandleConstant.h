#pragma once

#include <vtkmlike/cont/ArrayHandleDerived.h>

namespace vtkmlike::cont
{
namespace internal
{

template <typename T>
struct ConstantMapping
{
  T Value{};
  Id Count = 0;

  Id GetNumberOfValues() const { return Count; }
  UInt64 GetIdentity() const { return Hash(Hash(0, Value), Count); }
  VTKMLIKE_EXEC_CONT T Get(Id) const { return Value; }
};

} // namespace internal

/// The read-only array that repeats one value.
template <typename T>
class ArrayHandleConstant : public ArrayHandleDerived<internal::ConstantMapping<T>>
{
public:
  using ArrayHandleDerived<internal::ConstantMapping<T>>::ArrayHandleDerived;

  /// Throws ErrorBadValue if `count` is negative.
  explicit ArrayHandleConstant(const T& value, Id count = 0)
    : ArrayHandleConstant(internal::ConstantMapping<T>{ value, count })
  {
  }

  /// The value that is repeated, even if the array is empty.
  T GetValue() const { return this->GetMapping().Value; }
};

/// `count` times `value`. Throws ErrorBadValue if `count` is negative.
template <typename T>
ArrayHandleConstant<T> make_ArrayHandleConstant(const T& value, Id count)
{
  return ArrayHandleConstant<T>(value, count);
}

} // namespace vtkmlike::cont
