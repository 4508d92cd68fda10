// The kernels for a call that also reduces. A *share* is what one item gives to the reduction, and the shares
// are combined by the tree of Pairwise.h, in the items' order. A block reduces its own items' shares. Of each
// group of blocks, the last to finish then reduces the group's results, and so on upwards, so that one kernel
// does it all.
#pragma once

#include <vtkmlike/exec/cuda/internal/MapKernel.h>
#include <vtkmlike/exec/cuda/internal/TeamKernel.h>
#include <vtkmlike/exec/cuda/internal/Words.h>
#include <vtkmlike/exec/internal/FetchScalar.h>
#include <vtkmlike/exec/internal/Unflatten.h>

namespace vtkmlike::exec::cuda::internal
{

inline constexpr int SharingBlockSize = 256;

/// The results that one warp reduces.
inline constexpr UInt32 GroupSize = 256;

/// The results of all levels, one after another, and a count of arrivals for each group. The counts are zero
/// before and after a kernel.
template <typename T>
struct ResultTree
{
  T* Results;
  UInt32* Arrivals;
};

/// Gives lane 0 the values of the first `live` lanes combined.
template <int Lanes = 32, typename T>
__device__ __forceinline__ T ReduceInWarp(T value, int live)
{
  const auto lane = static_cast<int>(threadIdx.x % 32);
  VTKMLIKE_UNROLL
  for (int delta = 1; delta < Lanes; delta *= 2)
  {
    const T other = MapWords(
      value, [delta](UInt32 word) { return __shfl_down_sync(~0U, word, static_cast<UInt32>(delta)); });
    if (lane + delta < live)
    {
      value = typename T::Combine{}(value, other);
    }
  }
  return value;
}

/// As Pairwise, but all the loads come before any test, and so are in flight together.
template <int Size, typename T>
__device__ __forceinline__ T ReduceInThread(const T* values, int first, int live)
{
  T run[static_cast<std::size_t>(Size)];
  VTKMLIKE_UNROLL
  for (int i = 0; i < Size; ++i)
  {
    run[i] = values[Min(first + i, live - 1)];
  }
  VTKMLIKE_UNROLL
  for (int delta = 1; delta < Size; delta *= 2)
  {
    VTKMLIKE_UNROLL
    for (int i = 0; i < Size; i += 2 * delta)
    {
      if (first + i + delta < live)
      {
        run[i] = typename T::Combine{}(run[i], run[i + delta]);
      }
    }
  }
  return run[0];
}

inline namespace VTKMLIKE_BUILD
{

/// Passes a block's result up the tree, and if this block is the last of all, stores the final result. The
/// block's first warp calls it, with `result` in lane 0.
template <typename Call>
__device__ __forceinline__ void Publish(const Call& call, Shares<Call> result, ResultTree<Shares<Call>> tree)
{
  constexpr int run = GroupSize / 32;
  UInt32 index = blockIdx.x;
#pragma unroll 1
  for (UInt32 count = gridDim.x; count > 1;)
  {
    const UInt32 group = index / GroupSize;
    const auto live = static_cast<int>(Min(count - group * GroupSize, +GroupSize));
    bool isLast = false;
    if (threadIdx.x == 0)
    {
      tree.Results[index] = result;
      __threadfence();
      isLast =
        atomicInc(tree.Arrivals + group, static_cast<UInt32>(live - 1)) == static_cast<UInt32>(live - 1);
    }
    if (!__any_sync(~0U, isLast))
    {
      return;
    }
    __threadfence();
    result = ReduceInWarp(
      ReduceInThread<run>(tree.Results + group * GroupSize, static_cast<int>(threadIdx.x) * run, live),
      (live + run - 1) / run);
    tree.Results += count;
    count = (count + GroupSize - 1) / GroupSize;
    tree.Arrivals += count;
    index = group;
  }
  if (threadIdx.x == 0)
  {
    result.Deliver(GetFetches(call));
  }
}

template <typename Call>
__device__ __forceinline__ ThreadIndices LocateItem(const TaskStrided1D<Call>&, Id index, bool)
{
  return ThreadIndices{ index };
}

template <typename Call>
__device__ __forceinline__ ThreadIndicesGrid LocateItem(const TaskStrided3D<Call>& task,
                                                        Id index,
                                                        bool isNarrow)
{
  if (isNarrow)
  {
    const UInt32 flat = LowHalf(index);
    const UInt32 nx = LowHalf(task.Dimensions[0]);
    const UInt32 ny = LowHalf(task.Dimensions[1]);
    const UInt32 row = flat / nx;
    const UInt32 plane = row / ny;
    return task.Locate({ flat - row * nx, row - plane * ny, plane }, { .Narrow = true });
  }
  return task.Locate(Unflatten(index, task.Dimensions[0], task.Dimensions[1]));
}

/// The items that a thread loads before it stores any.
template <typename Call>
inline constexpr int SharingBatch = Large<Call> || sizeof(Shares<Call>) > 16 ? 1 : 4;

template <typename Task, typename T, int... Lanes>
__device__ __forceinline__ void RunBatch(const Task& task,
                                         Id first,
                                         T* shares,
                                         std::integer_sequence<int, Lanes...>)
{
  const auto locate = [&](int lane) { return LocateItem(task, first + lane * SharingBlockSize, true); };
  typename decltype(Task::Call)::Item items[] = { task.Call.Load(locate(Lanes))... };
  VTKMLIKE_UNROLL
  for (int lane = 0; lane < int{ sizeof...(Lanes) }; ++lane)
  {
    task.Call.Compute(items[lane], locate(lane));
  }
  (task.Call.Store(items[Lanes], locate(Lanes)), ...);
  ((shares[Lanes * SharingBlockSize] = T::From(items[Lanes])), ...);
}

/// A thread runs `lanes` items, which is 1 or a batch. Only a narrow grid (GridHints) of fewer than 2^31
/// points may have batches.
template <typename Task, typename Call = decltype(Task::Call)>
__global__ void __launch_bounds__(SharingBlockSize)
  SharingKernel(const __grid_constant__ Task task, Id count, int lanes, ResultTree<Shares<Call>> tree)
{
  using T = Shares<Call>;
  constexpr int batch = SharingBatch<Call>;
  constexpr int warps = SharingBlockSize / 32;
  T* const ofWarps = intrinsic::BlockMemory<T[warps], T>().Get();
  const auto thread = static_cast<int>(threadIdx.x);
  const Id tile = Id{ blockIdx.x } * lanes * SharingBlockSize;
  int live = static_cast<int>(Min(count - tile, Id{ lanes } * SharingBlockSize));

  // Neighbouring threads run neighbouring items, so a batch's shares change hands through shared memory.
  T* const ofItems = intrinsic::BlockMemory<T[(batch > 1 ? batch * SharingBlockSize : 1)], void>().Get();
  T sum = T::GetIdentity();
  if (batch > 1 && live == batch * SharingBlockSize)
  {
    if constexpr (batch > 1)
    {
      RunBatch(task, tile + thread, ofItems + thread, std::make_integer_sequence<int, batch>{});
    }
  }
  else
  {
#pragma unroll 1
    for (int slot = thread; slot < live; slot += SharingBlockSize)
    {
      sum = RunSharing(task.Call, LocateItem(task, tile + slot, false));
      if (batch > 1)
      {
        ofItems[slot] = sum;
      }
    }
  }
  if (batch > 1 && live > SharingBlockSize)
  {
    __syncthreads();
    sum = ReduceInThread<batch>(ofItems, thread * batch, live);
    live = (live + batch - 1) / batch;
  }

  sum = ReduceInWarp(sum, live - thread / 32 * 32);
  if (thread % 32 == 0)
  {
    ofWarps[thread / 32] = sum;
  }
  __syncthreads();
  if (thread < 32)
  {
    Publish(task.Call, ReduceInWarp<warps>(ofWarps[thread % warps], (live + 31) / 32), tree);
  }
}

/// SharingKernel for a WorkletTeam, in which a block runs one item.
template <typename Call>
__global__ void __launch_bounds__(Call::TeamSize)
  SharingTeamKernel(const __grid_constant__ TaskStrided1D<Call> task, Id count, ResultTree<Shares<Call>> tree)
{
  const auto shares =
    count > 0 ? Shares<Call>::From(RunTeam(task.Call, blockIdx.x)) : Shares<Call>::GetIdentity();
  if (threadIdx.x < 32)
  {
    Publish(task.Call, shares, tree);
  }
}

} // namespace VTKMLIKE_BUILD
} // namespace vtkmlike::exec::cuda::internal
