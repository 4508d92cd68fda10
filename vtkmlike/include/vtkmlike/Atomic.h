// Atomic operations on 32-bit and 64-bit integers and floats, in kernels and on the host. Those that change a
// value return what it was before.
#pragma once

#include <vtkmlike/internal/Attributes.h>
#include <vtkmlike/internal/MinMax.h>

namespace vtkmlike
{

/// How an atomic operation orders the accesses around it, as with std::memory_order. Relaxed is much the
/// fastest on a GPU, and is enough for counters and sums that are read only after the launch.
enum class MemoryOrder
{
  Relaxed,
  Acquire,
  Release,
  AcquireAndRelease,
  SequentiallyConsistent
};

namespace internal
{

template <typename T>
concept AtomicValue = Scalar<T> && (sizeof(T) == 4 || sizeof(T) == 8);

template <typename T>
concept AtomicInteger = AtomicValue<T> && std::is_integral_v<T>;

template <typename T>
using BitsOf = std::conditional_t<sizeof(T) == 4, UInt32, UInt64>;

#ifdef __CUDA_ARCH__
/// CUDA's atomic functions are relaxed, so the fences that an order needs go around them.
struct ScopedFence
{
  MemoryOrder Order;

  __device__ explicit ScopedFence(MemoryOrder order)
    : Order(order)
  {
    FenceUnless(MemoryOrder::Acquire);
  }
  __device__ ~ScopedFence() { FenceUnless(MemoryOrder::Release); }

  __device__ void FenceUnless(MemoryOrder weaker) const
  {
    if (Order != MemoryOrder::Relaxed && Order != weaker)
    {
      __threadfence();
    }
  }
};

#define VTKMLIKE_ATOMIC_ON_BITS(onCuda, onHost)                                                              \
  const internal::ScopedFence fence(order);                                                                  \
  return static_cast<T>(                                                                                     \
    onCuda(reinterpret_cast<internal::BitsOf<T>*>(address), static_cast<internal::BitsOf<T>>(operand)))
#else
/// Anything stronger than relaxed is given the strongest order, which every operation accepts.
constexpr int ToBuiltin(MemoryOrder order)
{
  return order == MemoryOrder::Relaxed ? __ATOMIC_RELAXED : __ATOMIC_SEQ_CST;
}

#define VTKMLIKE_ATOMIC_ON_BITS(onCuda, onHost) return onHost(address, operand, internal::ToBuiltin(order))
#endif

} // namespace internal

/// Reads the value whole, while others may change it.
template <internal::AtomicValue T>
VTKMLIKE_INLINE T AtomicLoad(const T* address, MemoryOrder order = MemoryOrder::Acquire)
{
#ifdef __CUDA_ARCH__
  const internal::ScopedFence fence(order);
  return *static_cast<const volatile T*>(address);
#else
  T value;
  __atomic_load(address, &value, internal::ToBuiltin(order));
  return value;
#endif
}

/// Writes the value whole, while others may read or change it.
template <internal::AtomicValue T>
VTKMLIKE_INLINE void AtomicStore(T* address,
                                 std::type_identity_t<T> value,
                                 MemoryOrder order = MemoryOrder::Release)
{
#ifdef __CUDA_ARCH__
  const internal::ScopedFence fence(order);
  *static_cast<volatile T*>(address) = value;
#else
  __atomic_store(address, &value, internal::ToBuiltin(order));
#endif
}

/// If the value has the bits of `*expected`, makes it `desired` and returns true. Otherwise puts it in
/// `*expected`.
template <internal::AtomicValue T>
VTKMLIKE_INLINE bool AtomicCompareExchange(T* address,
                                           T* expected,
                                           std::type_identity_t<T> desired,
                                           MemoryOrder order = MemoryOrder::SequentiallyConsistent)
{
#ifdef __CUDA_ARCH__
  using Bits = internal::BitsOf<T>;
  const internal::ScopedFence fence(order);
  const auto wanted = __builtin_bit_cast(Bits, *expected);
  const Bits found = atomicCAS(reinterpret_cast<Bits*>(address), wanted, __builtin_bit_cast(Bits, desired));
  *expected = __builtin_bit_cast(T, found);
  return found == wanted;
#else
  return __atomic_compare_exchange(address, expected, &desired, false, internal::ToBuiltin(order),
                                   internal::ToBuiltin(order));
#endif
}

namespace internal
{

template <bool Larger, typename T>
VTKMLIKE_INLINE T AtomicKeep(T* address, T operand, MemoryOrder order)
{
#ifdef __CUDA_ARCH__
  if constexpr (std::is_integral_v<T>)
  {
    using Native = std::conditional_t<std::is_signed_v<T>, std::make_signed_t<BitsOf<T>>, BitsOf<T>>;
    const ScopedFence fence(order);
    auto* const native = reinterpret_cast<Native*>(address);
    return static_cast<T>(Larger ? atomicMax(native, Native{ operand })
                                 : atomicMin(native, Native{ operand }));
  }
  else
#endif
  {
    T old = AtomicLoad(address, order);
    while (!KeepsFirst<Larger>(old, operand) && !AtomicCompareExchange(address, &old, operand, order))
    {
    }
    return old;
  }
}

} // namespace internal

/// Floating-point sums depend on the order in which the items arrive, so they may differ between runs.
template <internal::AtomicValue T>
VTKMLIKE_INLINE T AtomicAdd(T* address,
                            std::type_identity_t<T> operand,
                            MemoryOrder order = MemoryOrder::SequentiallyConsistent)
{
  if constexpr (std::is_integral_v<T>)
  {
    VTKMLIKE_ATOMIC_ON_BITS(atomicAdd, __atomic_fetch_add);
  }
  else
  {
#ifdef __CUDA_ARCH__
    const internal::ScopedFence fence(order);
    return atomicAdd(address, operand);
#else
    T old = AtomicLoad(address, MemoryOrder::Relaxed);
    while (!AtomicCompareExchange(address, &old, old + operand, order))
    {
    }
    return old;
#endif
  }
}

/// By the rules of Min and Max.
template <internal::AtomicValue T>
VTKMLIKE_INLINE T AtomicMin(T* address,
                            std::type_identity_t<T> operand,
                            MemoryOrder order = MemoryOrder::SequentiallyConsistent)
{
  return internal::AtomicKeep<false>(address, operand, order);
}

template <internal::AtomicValue T>
VTKMLIKE_INLINE T AtomicMax(T* address,
                            std::type_identity_t<T> operand,
                            MemoryOrder order = MemoryOrder::SequentiallyConsistent)
{
  return internal::AtomicKeep<true>(address, operand, order);
}

/// Bitwise and, or, exclusive or and complement.
template <internal::AtomicInteger T>
VTKMLIKE_INLINE T AtomicAnd(T* address,
                            std::type_identity_t<T> operand,
                            MemoryOrder order = MemoryOrder::SequentiallyConsistent)
{
  VTKMLIKE_ATOMIC_ON_BITS(atomicAnd, __atomic_fetch_and);
}

template <internal::AtomicInteger T>
VTKMLIKE_INLINE T AtomicOr(T* address,
                           std::type_identity_t<T> operand,
                           MemoryOrder order = MemoryOrder::SequentiallyConsistent)
{
  VTKMLIKE_ATOMIC_ON_BITS(atomicOr, __atomic_fetch_or);
}

template <internal::AtomicInteger T>
VTKMLIKE_INLINE T AtomicXor(T* address,
                            std::type_identity_t<T> operand,
                            MemoryOrder order = MemoryOrder::SequentiallyConsistent)
{
  VTKMLIKE_ATOMIC_ON_BITS(atomicXor, __atomic_fetch_xor);
}

template <internal::AtomicInteger T>
VTKMLIKE_INLINE T AtomicNot(T* address, MemoryOrder order = MemoryOrder::SequentiallyConsistent)
{
  return AtomicXor(address, ~T{ 0 }, order);
}

#undef VTKMLIKE_ATOMIC_ON_BITS

} // namespace vtkmlike
