#pragma once

#include <vtkmlike/cont/ArrayHandle.h>
#include <vtkmlike/cont/ExecutionObjectBase.h>
#include <vtkmlike/exec/AtomicArrayExecutionObject.h>

namespace vtkmlike::cont
{

namespace internal
{

template <typename A>
concept AtomicCapableArray = WritableArray<A> && vtkmlike::internal::AtomicValue<typename A::ValueType> &&
  exec::internal::ContiguousPortal<typename A::WritePortalType>;

template <typename A>
exec::AtomicArrayExecutionObject<typename A::ValueType> PrepareAtomics(const A& array,
                                                                       DeviceAdapterId device,
                                                                       Token& token)
{
  const auto portal = array.PrepareForInPlace(device, token);
  return { portal.GetArray(), portal.GetNumberOfValues(), MakeGuard({ device, &token }) };
}

} // namespace internal

/// Gives an execution object atomic access to an array. A worklet can use the AtomicArrayInOut tag instead.
template <typename T>
class AtomicArray : public ExecutionObjectBase
{
  static_assert(vtkmlike::internal::AtomicValue<T>,
                "An atomic array holds 32-bit or 64-bit integers or floats.");

public:
  using ValueType = T;

  /// Shares `array`, and never resizes it.
  AtomicArray(const ArrayHandle<T>& array = {})
    : Values(array)
  {
  }

  /// The array on `device`, to be changed in place while `token` lasts.
  exec::AtomicArrayExecutionObject<T> PrepareForExecution(DeviceAdapterId device, Token& token) const
  {
    return internal::PrepareAtomics(Values, device, token);
  }

private:
  ArrayHandle<T> Values;
};

} // namespace vtkmlike::cont
