// One level of a reduction: each block reduces one tile by the tree of Pairwise.h.
#pragma once

#include <vtkmlike/exec/cuda/internal/MapKernel.h>
#include <vtkmlike/exec/internal/Pairwise.h>

namespace vtkmlike::exec::cuda::internal
{

/// The sizes of a block's work, when it accumulates a portal's values as `T`.
template <typename T, typename Portal>
struct ReduceShape
{
  using Value = typename Portal::ValueType;

  /// Values in one load. A thread reduces them before they go to shared memory.
  static constexpr int Width = ContiguousPortal<Portal> && 16 % sizeof(Value) == 0 ? 16 / sizeof(Value) : 1;
  /// Loads that a thread has in flight.
  static constexpr int Loads = sizeof(T) > 64 ? 2 : (sizeof(T) > 8 ? 4 : (Width > 1 ? 8 : 16));
  static constexpr int Threads =
    sizeof(T) <= 32 ? 256 : (sizeof(T) <= 128 ? 64 : 32 / (1 + 3 * (sizeof(T) > 512)));
  static constexpr int Tile = Threads * Loads * Width;
};

/// Shared memory with a gap after each thread's run, so that the threads of a warp read different banks.
template <typename T, int Run>
struct Staggered
{
  T* Values;

  __device__ __forceinline__ T& operator[](int index) const { return Values[index + index / Run]; }
  __device__ __forceinline__ T Get(int index) const { return (*this)[index]; }
};

inline namespace VTKMLIKE_BUILD
{

template <typename T, typename Portal, typename Op, typename Combine>
__global__ void __launch_bounds__(ReduceShape<T, Portal>::Threads)
  ReduceKernel(const __grid_constant__ Leaves<T, Portal, Op> leaves, Id count, Combine combine, T* results)
{
  using Shape = ReduceShape<T, Portal>;
  constexpr int width = Shape::Width;
  constexpr int loads = Shape::Loads;
  __shared__ alignas(T) unsigned char memory[Shape::Threads * (loads + 1) * sizeof(T)];
  const Staggered<T, loads> shared{ reinterpret_cast<T*>(memory) };
  const int thread = static_cast<int>(threadIdx.x);
  const Id tile = Id{ blockIdx.x } * Shape::Tile;
  int live = static_cast<int>(Min(count - tile + width - 1, Id{ Shape::Tile }) / width);

  // Load, with neighbouring threads at neighbouring addresses.
  bool isFast = count - tile >= Shape::Tile;
  if constexpr (width > 1)
  {
    isFast = isFast && reinterpret_cast<std::uintptr_t>(leaves.Values.GetArray()) % 16 == 0;
  }
  if (isFast)
  {
    T sums[loads];
    VTKMLIKE_UNROLL
    for (int i = 0; i < loads; ++i)
    {
      if constexpr (width > 1)
      {
        using Value = typename Shape::Value;
        const auto chunk = reinterpret_cast<const Chunk<Value, width>*>(leaves.Values.GetArray() +
                                                                        tile)[i * Shape::Threads + thread];
        sums[i] = Pairwise<width>(Leaves<T, Addressed<Value>, Op>{ { chunk.Values }, leaves.Combine }, 0,
                                  width, combine);
      }
      else
      {
        sums[i] = leaves.Get(tile + thread + i * Shape::Threads);
      }
    }
    VTKMLIKE_UNROLL
    for (int i = 0; i < loads; ++i)
    {
      shared[i * Shape::Threads + thread] = sums[i];
    }
  }
  else
  {
#pragma unroll 1
    for (int slot = thread; slot < live; slot += Shape::Threads)
    {
      shared[slot] = Pairwise<width>(leaves, tile + slot * width, count, combine);
    }
  }

  // Each round, a thread reduces a run of neighbours.
#pragma unroll 1
  while (true)
  {
    __syncthreads();
    const bool isBusy = thread * loads < live;
    const T sum = isBusy ? Pairwise<loads>(shared, thread * loads, live, combine) : T{};
    live = (live + loads - 1) / loads;
    if (live == 1)
    {
      if (isBusy)
      {
        results[blockIdx.x] = sum;
      }
      return;
    }
    __syncthreads();
    if (isBusy)
    {
      shared[thread] = sum;
    }
  }
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::exec::cuda::internal
