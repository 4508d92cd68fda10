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

/// A read-only array that repeats one value, and takes no memory.
template <typename T>
class ArrayHandleConstant : public ArrayHandleDerived<internal::ConstantMapping<T>>
{
public:
  using ArrayHandleDerived<internal::ConstantMapping<T>>::ArrayHandleDerived;

  /// Repeats `value` `count` times. Throws ErrorBadValue if `count` is negative.
  explicit ArrayHandleConstant(const T& value, Id count = 0)
    : ArrayHandleConstant(internal::ConstantMapping<T>{ value, count })
  {
  }

  /// The value that is repeated, even if the array is empty.
  T GetValue() const { return this->GetMapping().Value; }
};

/// Makes an array that repeats `value` `count` times. Throws ErrorBadValue if `count` is negative.
template <typename T>
ArrayHandleConstant<T> make_ArrayHandleConstant(const T& value, Id count)
{
  return ArrayHandleConstant<T>(value, count);
}

} // namespace vtkmlike::cont
