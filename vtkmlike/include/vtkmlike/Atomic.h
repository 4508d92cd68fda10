// Atomic operations on 32-bit and 64-bit integers and floats, in kernels and on the host. Those that change a
// value return what it was before.
#pragma once

#include <vtkmlike/internal/Intrinsics.h>
#include <vtkmlike/internal/MinMax.h>

namespace vtkmlike
{

namespace internal
{

template <typename T>
concept AtomicValue = Scalar<T> && (sizeof(T) == 4 || sizeof(T) == 8);

template <typename T>
concept AtomicInteger = AtomicValue<T> && std::is_integral_v<T>;

using intrinsic::Update;

} // namespace internal

/// Reads a value atomically. Like all the atomic functions, it takes 32-bit and 64-bit integers and floats,
/// and works in kernels and on the host.
template <internal::AtomicValue T>
VTKMLIKE_INLINE T AtomicLoad(const T* address, MemoryOrder order = MemoryOrder::Acquire)
{
  return internal::intrinsic::AtomicLoad(address, order);
}

/// Writes a value atomically.
template <internal::AtomicValue T>
VTKMLIKE_INLINE void AtomicStore(T* address,
                                 std::type_identity_t<T> value,
                                 MemoryOrder order = MemoryOrder::Release)
{
  internal::intrinsic::AtomicStore(address, value, order);
}

/// Stores `desired` and returns true if the value has the bits of `*expected`. Otherwise it puts the value in
/// `*expected` and returns false.
template <internal::AtomicValue T>
VTKMLIKE_INLINE bool AtomicCompareExchange(T* address,
                                           T* expected,
                                           std::type_identity_t<T> desired,
                                           MemoryOrder order = MemoryOrder::SequentiallyConsistent)
{
  return internal::intrinsic::AtomicCompareExchange(address, expected, desired, order);
}

namespace internal
{

template <bool Larger, typename T>
VTKMLIKE_INLINE T AtomicKeep(T* address, T operand, MemoryOrder order)
{
  constexpr Update kind = Larger ? Update::Max : Update::Min;
  if constexpr (intrinsic::HasAtomicUpdate<kind, T>)
  {
    return intrinsic::AtomicUpdate<kind>(address, operand, order);
  }
  else
  {
    T old = AtomicLoad(address, order);
    while (!KeepsFirst<Larger>(old, operand) && !AtomicCompareExchange(address, &old, operand, order))
    {
    }
    return old;
  }
}

} // namespace internal

/// Adds `operand` atomically, and returns the old value. Floating-point sums depend on the order in which the
/// items arrive, so they may differ between runs.
template <internal::AtomicValue T>
VTKMLIKE_INLINE T AtomicAdd(T* address,
                            std::type_identity_t<T> operand,
                            MemoryOrder order = MemoryOrder::SequentiallyConsistent)
{
  if constexpr (internal::intrinsic::HasAtomicUpdate<internal::Update::Add, T>)
  {
    return internal::intrinsic::AtomicUpdate<internal::Update::Add>(address, operand, order);
  }
  else
  {
    T old = AtomicLoad(address, MemoryOrder::Relaxed);
    while (!AtomicCompareExchange(address, &old, old + operand, order))
    {
    }
    return old;
  }
}

/// Atomically keeps the smaller of the value and `operand`, by the rules of Min, and returns the old value.
template <internal::AtomicValue T>
VTKMLIKE_INLINE T AtomicMin(T* address,
                            std::type_identity_t<T> operand,
                            MemoryOrder order = MemoryOrder::SequentiallyConsistent)
{
  return internal::AtomicKeep<false>(address, operand, order);
}

/// Atomically keeps the larger of the value and `operand`, by the rules of Max, and returns the old value.
template <internal::AtomicValue T>
VTKMLIKE_INLINE T AtomicMax(T* address,
                            std::type_identity_t<T> operand,
                            MemoryOrder order = MemoryOrder::SequentiallyConsistent)
{
  return internal::AtomicKeep<true>(address, operand, order);
}

/// Atomically clears the bits of an integer that `operand` lacks, and returns the old value.
template <internal::AtomicInteger T>
VTKMLIKE_INLINE T AtomicAnd(T* address,
                            std::type_identity_t<T> operand,
                            MemoryOrder order = MemoryOrder::SequentiallyConsistent)
{
  return internal::intrinsic::AtomicUpdate<internal::Update::And>(address, operand, order);
}

/// Atomically sets the bits of an integer that `operand` has, and returns the old value.
template <internal::AtomicInteger T>
VTKMLIKE_INLINE T AtomicOr(T* address,
                           std::type_identity_t<T> operand,
                           MemoryOrder order = MemoryOrder::SequentiallyConsistent)
{
  return internal::intrinsic::AtomicUpdate<internal::Update::Or>(address, operand, order);
}

/// Atomically flips the bits of an integer that `operand` has, and returns the old value.
template <internal::AtomicInteger T>
VTKMLIKE_INLINE T AtomicXor(T* address,
                            std::type_identity_t<T> operand,
                            MemoryOrder order = MemoryOrder::SequentiallyConsistent)
{
  return internal::intrinsic::AtomicUpdate<internal::Update::Xor>(address, operand, order);
}

/// Atomically flips all the bits of an integer, and returns the old value.
template <internal::AtomicInteger T>
VTKMLIKE_INLINE T AtomicNot(T* address, MemoryOrder order = MemoryOrder::SequentiallyConsistent)
{
  return AtomicXor(address, ~T{ 0 }, order);
}

} // namespace vtkmlike
