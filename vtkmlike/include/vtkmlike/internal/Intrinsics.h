// The operations that a GPU and a host processor spell differently. Code that runs on both calls these, and
// needs no test for CUDA of its own.
#pragma once

#include <vtkmlike/internal/Attributes.h>
#include <vtkmlike/internal/Scalars.h>

#include <type_traits>

namespace vtkmlike
{

/// How an atomic operation orders the accesses around it, as with std::memory_order. Relaxed is by far the
/// fastest on a GPU, and is enough for counters and sums that are read only after the launch.
enum class MemoryOrder
{
  Relaxed,
  Acquire,
  Release,
  AcquireAndRelease,
  SequentiallyConsistent
};

namespace internal::intrinsic
{

/// Whether this is nvcc's pass for the GPU. Nothing that the host hands to a kernel may depend on it.
inline constexpr bool IsOnGpu =
#ifdef __CUDA_ARCH__
  true;
#else
  false;
#endif

VTKMLIKE_INLINE Int32 CountSetBits(auto word)
{
#ifdef __CUDA_ARCH__
  return sizeof(word) <= 4 ? __popc(static_cast<UInt32>(word)) : __popcll(word);
#else
  return __builtin_popcountll(word);
#endif
}

VTKMLIKE_INLINE Int32 FindFirstSetBit(auto word)
{
#ifdef __CUDA_ARCH__
  return sizeof(word) <= 4 ? __ffs(static_cast<Int32>(word)) : __ffsll(static_cast<Int64>(word));
#else
  return __builtin_ffsll(static_cast<Int64>(word));
#endif
}

/// Sets `kept` to the smaller or larger of two floats, if the processor has one instruction for it that
/// ignores NaN and puts -0 below +0.
template <bool Larger, typename T>
VTKMLIKE_INLINE bool TryKeep([[maybe_unused]] T a, [[maybe_unused]] T b, [[maybe_unused]] T& kept)
{
#ifdef __CUDA_ARCH__
  kept = Larger ? fmax(a, b) : fmin(a, b);
  return true;
#else
  return false;
#endif
}

/// Returns `value`, but keeps nvcc's optimiser from knowing how it was computed.
VTKMLIKE_INLINE UInt32 HideOrigin(UInt32 value)
{
#ifdef __CUDA_ARCH__
  asm("" : "+r"(value));
#endif
  return value;
}

/// Calls `function` on the host, and does nothing on a GPU, for which it need not be compiled.
VTKMLIKE_INLINE void CallOnHost([[maybe_unused]] const auto& function, [[maybe_unused]] auto... arguments)
{
#ifndef __CUDA_ARCH__
  function(arguments...);
#endif
}

/// Reads memory that the running launch does not write.
template <typename T>
VTKMLIKE_INLINE T LoadReadOnly(const T* address)
{
#ifdef __CUDA_ARCH__
  if constexpr (std::is_arithmetic_v<T> && requires { __ldg(address); })
  {
    return __ldg(address);
  }
  else
#endif
  {
    return *address;
  }
}

#ifdef __CUDA_ARCH__
inline constexpr UInt32 StageBytes = 72;

/// A thread's bytes of shared memory for StoreBeside. They follow those of the thread before.
__device__ inline void* GetStage(UInt32 thread)
{
  __shared__ UInt64 stages[256][StageBytes / 8];
  return stages[thread];
}
#endif

/// `*address = value`, where neighbouring threads mostly store neighbouring values. On a GPU, a wide value
/// that is stored from registers has each instruction write a part of every thread's memory sectors. So a
/// warp passes them through shared memory, and writes whole sectors. A block may have up to 256 threads.
template <typename T>
VTKMLIKE_INLINE void StoreBeside(T* address, const T& value)
{
#ifdef __CUDA_ARCH__
  if constexpr (sizeof(T) > 8 && sizeof(T) <= StageBytes && (alignof(T) == 4 || alignof(T) == 8))
  {
    using Word = std::conditional_t<alignof(T) == 4, UInt32, UInt64>;
    constexpr UInt32 words = sizeof(T) / sizeof(Word);
    const UInt32 thread = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
    const UInt32 active = __activemask();
    const int leader = __ffs(static_cast<int>(active)) - 1;
    const UInt32 rank = thread % 32 - static_cast<UInt32>(leader);
    const auto count = static_cast<UInt32>(__popc(active));
    const auto first = reinterpret_cast<UInt64>(address - rank);
    const UInt64 leaders = __shfl_sync(active, first, leader);
    if (__all_sync(active, first == leaders && rank < count))
    {
      auto* const stage = static_cast<Word*>(GetStage(thread - rank));
      reinterpret_cast<T*>(stage)[rank] = value;
      __syncwarp(active);
#pragma unroll
      for (UInt32 round = 0; round < words; ++round)
      {
        reinterpret_cast<Word*>(address - rank)[round * count + rank] = stage[round * count + rank];
      }
      return __syncwarp(active);
    }
  }
#endif
  *address = value;
}

/// The thread's number in its block. On the host, one thread stands for the whole block.
VTKMLIKE_INLINE IdComponent GetThreadInBlock()
{
#ifdef __CUDA_ARCH__
  return static_cast<IdComponent>(threadIdx.x);
#else
  return 0;
#endif
}

VTKMLIKE_INLINE void SyncBlock()
{
#ifdef __CUDA_ARCH__
  __syncthreads();
#endif
}

/// Uninitialised memory that a block's threads share. On a GPU, all objects of one `T` and `Use` are the same
/// memory.
template <typename T, typename Use>
struct BlockMemory
{
  VTKMLIKE_INLINE BlockMemory() {} // NOLINT(modernize-use-equals-default): that would let `{}` zero it.

#ifdef __CUDA_ARCH__
  __device__ __forceinline__ T& Get() const
  {
    __shared__ alignas(T) unsigned char bytes[sizeof(T)];
    return *reinterpret_cast<T*>(bytes);
  }
#else
  VTKMLIKE_INLINE T& Get() const { return Value; }

  mutable T Value;
#endif
};

/// Asks a GPU to bring memory into its level 2 cache.
VTKMLIKE_INLINE void PrefetchOnGpu([[maybe_unused]] const void* address)
{
#ifdef __CUDA_ARCH__
  asm volatile("prefetch.global.L2 [%0];" : : "l"(address));
#endif
}

/// Tells a host processor that the memory will soon be read.
VTKMLIKE_INLINE void PrefetchOnHost([[maybe_unused]] const void* address)
{
#ifndef __CUDA_ARCH__
  __builtin_prefetch(address);
  // Otherwise GCC takes a function that only prefetches as having no effect, and drops its calls.
  asm volatile("");
#endif
}

/// Lets the host see a GPU thread's earlier writes before its later ones.
VTKMLIKE_INLINE void PublishToHost()
{
#ifdef __CUDA_ARCH__
  __threadfence_system();
#endif
}

enum class Update
{
  Add,
  Min,
  Max,
  And,
  Or,
  Xor
};

template <typename T>
using BitsOf = std::conditional_t<sizeof(T) == 4, UInt32, UInt64>;

#ifdef __CUDA_ARCH__
/// CUDA's atomic functions are relaxed, so the fences that an order needs go around them.
struct ScopedFence
{
  MemoryOrder Order;

  /// A release needs a fence before the operation, and an acquire needs one after it.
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
#else
/// Anything stronger than relaxed is given the strongest order, which every operation accepts.
constexpr int ToBuiltin(MemoryOrder order)
{
  return order == MemoryOrder::Relaxed ? __ATOMIC_RELAXED : __ATOMIC_SEQ_CST;
}
#endif

template <typename T>
VTKMLIKE_INLINE T AtomicLoad(const T* address, MemoryOrder order)
{
#ifdef __CUDA_ARCH__
  const ScopedFence fence(order);
  return *static_cast<const volatile T*>(address);
#else
  T value;
  __atomic_load(address, &value, ToBuiltin(order));
  return value;
#endif
}

template <typename T>
VTKMLIKE_INLINE void AtomicStore(T* address, T value, MemoryOrder order)
{
#ifdef __CUDA_ARCH__
  const ScopedFence fence(order);
  *static_cast<volatile T*>(address) = value;
#else
  __atomic_store(address, &value, ToBuiltin(order));
#endif
}

template <typename T>
VTKMLIKE_INLINE bool AtomicCompareExchange(T* address, T* expected, T desired, MemoryOrder order)
{
#ifdef __CUDA_ARCH__
  using Bits = BitsOf<T>;
  const ScopedFence fence(order);
  const auto wanted = __builtin_bit_cast(Bits, *expected);
  const Bits found = atomicCAS(reinterpret_cast<Bits*>(address), wanted, __builtin_bit_cast(Bits, desired));
  *expected = __builtin_bit_cast(T, found);
  return found == wanted;
#else
  return __atomic_compare_exchange(address, expected, &desired, false, ToBuiltin(order), ToBuiltin(order));
#endif
}

/// Whether AtomicUpdate can do this. The bitwise updates of integers are always there.
template <Update Kind, typename T>
inline constexpr bool HasAtomicUpdate =
#ifdef __CUDA_ARCH__
  std::is_integral_v<T> || Kind == Update::Add;
#else
  std::is_integral_v<T> && Kind != Update::Min && Kind != Update::Max;
#endif

/// Returns the value from before.
template <Update Kind, typename T>
VTKMLIKE_INLINE T AtomicUpdate(T* address, T operand, MemoryOrder order)
{
#ifdef __CUDA_ARCH__
  const ScopedFence fence(order);
  if constexpr (std::is_floating_point_v<T>)
  {
    return atomicAdd(address, operand);
  }
  else if constexpr (Kind == Update::Min || Kind == Update::Max)
  {
    using Native = std::conditional_t<std::is_signed_v<T>, std::make_signed_t<BitsOf<T>>, BitsOf<T>>;
    auto* const native = reinterpret_cast<Native*>(address);
    return static_cast<T>(Kind == Update::Max ? atomicMax(native, Native{ operand })
                                              : atomicMin(native, Native{ operand }));
  }
  else
  {
    auto* const word = reinterpret_cast<BitsOf<T>*>(address);
    const auto bits = static_cast<BitsOf<T>>(operand);
    return static_cast<T>(Kind == Update::Add     ? atomicAdd(word, bits)
                            : Kind == Update::And ? atomicAnd(word, bits)
                            : Kind == Update::Or  ? atomicOr(word, bits)
                                                  : atomicXor(word, bits));
  }
#else
  return Kind == Update::Add ? __atomic_fetch_add(address, operand, ToBuiltin(order))
    : Kind == Update::And    ? __atomic_fetch_and(address, operand, ToBuiltin(order))
    : Kind == Update::Or     ? __atomic_fetch_or(address, operand, ToBuiltin(order))
                             : __atomic_fetch_xor(address, operand, ToBuiltin(order));
#endif
}

} // namespace internal::intrinsic
} // namespace vtkmlike
