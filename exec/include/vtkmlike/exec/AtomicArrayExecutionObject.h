#pragma once

#include <vtkmlike/Atomic.h>
#include <vtkmlike/exec/internal/ArrayPortalBasic.h>

namespace vtkmlike::exec
{

/// An array that all items may change at once. Its methods are the functions of Atomic.h on one value; those
/// that change it return what it was before.
template <typename T>
class AtomicArrayExecutionObject : internal::PortalGuard
{
public:
  using ValueType = T;

  AtomicArrayExecutionObject() = default;
  /// For the library's use.
  AtomicArrayExecutionObject(T* values, Id count, const internal::PortalGuard& guard)
    : PortalGuard(guard)
    , Values(values)
    , Count(count)
  {
  }

  VTKMLIKE_INLINE Id GetNumberOfValues() const { return Count; }

  VTKMLIKE_INLINE T Get(Id index, MemoryOrder order = MemoryOrder::Acquire) const
  {
    return Allows(index, Count) ? AtomicLoad(Values + index, order) : T{};
  }

  VTKMLIKE_INLINE void Set(Id index, T value, MemoryOrder order = MemoryOrder::Release) const
  {
    if (Allows(index, Count))
    {
      AtomicStore(Values + index, value, order);
    }
  }

  VTKMLIKE_INLINE T Add(Id index, T value, MemoryOrder order = MemoryOrder::SequentiallyConsistent) const
  {
    return Allows(index, Count) ? AtomicAdd(Values + index, value, order) : T{};
  }

  VTKMLIKE_INLINE T Min(Id index, T value, MemoryOrder order = MemoryOrder::SequentiallyConsistent) const
  {
    return Allows(index, Count) ? AtomicMin(Values + index, value, order) : T{};
  }

  VTKMLIKE_INLINE T Max(Id index, T value, MemoryOrder order = MemoryOrder::SequentiallyConsistent) const
  {
    return Allows(index, Count) ? AtomicMax(Values + index, value, order) : T{};
  }

  VTKMLIKE_INLINE T Or(Id index, T value, MemoryOrder order = MemoryOrder::SequentiallyConsistent) const
  {
    return Allows(index, Count) ? AtomicOr(Values + index, value, order) : T{};
  }

  VTKMLIKE_INLINE T Xor(Id index, T value, MemoryOrder order = MemoryOrder::SequentiallyConsistent) const
  {
    return Allows(index, Count) ? AtomicXor(Values + index, value, order) : T{};
  }

  /// A bad index in a checked build counts as success, so that the caller's loop ends.
  VTKMLIKE_INLINE bool CompareExchange(Id index,
                                       T* expected,
                                       T desired,
                                       MemoryOrder order = MemoryOrder::SequentiallyConsistent) const
  {
    return !Allows(index, Count) || AtomicCompareExchange(Values + index, expected, desired, order);
  }

private:
  T* Values = nullptr;
  Id Count = 0;
};

} // namespace vtkmlike::exec
