#pragma once

#include <vtkmlike/Atomic.h>
#include <vtkmlike/exec/internal/ArrayPortalBasic.h>

namespace vtkmlike::exec
{

/// An array that all of a launch's items may change at once. A worklet receives one for the tag
/// `AtomicArrayInOut`. Pass MemoryOrder::Relaxed where the values are read only after the launch, which is
/// much faster on a GPU.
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

  /// Reads a value atomically.
  VTKMLIKE_INLINE T Get(Id index, MemoryOrder order = MemoryOrder::Acquire) const
  {
    return Allows(index, Count) ? AtomicLoad(Values + index, order) : T{};
  }

  /// Writes a value atomically.
  VTKMLIKE_INLINE void Set(Id index, T value, MemoryOrder order = MemoryOrder::Release) const
  {
    if (Allows(index, Count))
    {
      AtomicStore(Values + index, value, order);
    }
  }

  /// Adds `value`, and returns the old value. Floating-point sums may differ between runs, as with AtomicAdd.
  VTKMLIKE_INLINE T Add(Id index, T value, MemoryOrder order = MemoryOrder::SequentiallyConsistent) const
  {
    return Allows(index, Count) ? AtomicAdd(Values + index, value, order) : T{};
  }

  /// Keeps the smaller of the old value and `value`, and returns the old value.
  VTKMLIKE_INLINE T Min(Id index, T value, MemoryOrder order = MemoryOrder::SequentiallyConsistent) const
  {
    return Allows(index, Count) ? AtomicMin(Values + index, value, order) : T{};
  }

  /// Keeps the larger of the old value and `value`, and returns the old value.
  VTKMLIKE_INLINE T Max(Id index, T value, MemoryOrder order = MemoryOrder::SequentiallyConsistent) const
  {
    return Allows(index, Count) ? AtomicMax(Values + index, value, order) : T{};
  }

  /// Sets the bits that `value` has, and returns the old value.
  VTKMLIKE_INLINE T Or(Id index, T value, MemoryOrder order = MemoryOrder::SequentiallyConsistent) const
  {
    return Allows(index, Count) ? AtomicOr(Values + index, value, order) : T{};
  }

  /// Flips the bits that `value` has, and returns the old value.
  VTKMLIKE_INLINE T Xor(Id index, T value, MemoryOrder order = MemoryOrder::SequentiallyConsistent) const
  {
    return Allows(index, Count) ? AtomicXor(Values + index, value, order) : T{};
  }

  /// Stores `desired` and returns true if the value has the bits of `*expected`. Otherwise it puts the value
  /// in `*expected`. A bad index in a checked build fails the launch but returns true, so that the caller's
  /// loop ends.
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
