// The kernel for a TaskStrided3D. A thread computes a short column of points before it stores any, so that
// the compiler shares the loads that neighbouring points have in common.
#pragma once

#include <vtkmlike/exec/internal/TaskStrided.h>

namespace vtkmlike::exec::cuda::internal
{

using namespace exec::internal;

inline constexpr int GridBlockSize = 256;
/// The points in a thread's column.
template <typename Call>
inline constexpr int ColumnDepth = Large<Call> ? 1 : 8;
/// About as many blocks as a large GPU runs at once.
inline constexpr int BlocksAhead = 384;

inline namespace VTKMLIKE_BUILD
{

/// The indices of point number `lane` of a column, with hints that the column's other points exist.
template <IdComponent Axis, typename Call>
__device__ __forceinline__ ThreadIndicesGrid LocateInColumn(const TaskStrided3D<Call>& task,
                                                            Vec3ui_32 point,
                                                            int lane)
{
  GridHints hints;
  hints.Before[Axis] = lane;
  hints.After[Axis] = ColumnDepth<Call> - 1 - lane;
  hints.Narrow = true;
  point[Axis] += static_cast<UInt32>(lane);
  return task.Locate({ point[0], point[1], point[2] }, hints);
}

template <IdComponent Axis, typename Call, int... Lanes>
__device__ __forceinline__ void RunColumn(const TaskStrided3D<Call>& task,
                                          const Vec3ui_32& start,
                                          std::integer_sequence<int, Lanes...>)
{
  typename Call::Item items[] = { task.Call.Load(LocateInColumn<Axis>(task, start, Lanes))... };
  // A loop, not a fold: only inside one that must be unrolled does nvcc fully unroll a worklet's own loops.
  VTKMLIKE_UNROLL
  for (int lane = 0; lane < ColumnDepth<Call>; ++lane)
  {
    task.Call.Compute(items[lane], LocateInColumn<Axis>(task, start, lane));
  }
  (task.Call.Store(items[Lanes], LocateInColumn<Axis>(task, start, Lanes)), ...);
}

/// The block that is `ahead` of this one in the order that they start. It may be past the last.
__device__ __forceinline__ Vec3ui_32 GetLaterBlock(const Vec3ui_32& ahead)
{
  const UInt32 x = blockIdx.x + ahead[0];
  const UInt32 y = blockIdx.y + ahead[1] + (x < gridDim.x ? 0 : 1);
  return { x < gridDim.x ? x : x - gridDim.x, y < gridDim.y ? y : y - gridDim.y,
           blockIdx.z + ahead[2] + (y < gridDim.y ? 0 : 1) };
}

/// Each thread runs the column along `Axis` at its place in the launch grid, which starts at `origin`. The
/// grid must be narrow (GridHints). Asking for three blocks on a multiprocessor lets the compiler spend up to
/// 80 registers on loads in flight. That is still too few to hide the memory's delay, so a block also brings
/// into the level 2 cache what the block `ahead` of it will read.
template <IdComponent Axis, typename Call>
__global__ void __launch_bounds__(GridBlockSize, 3)
  ColumnKernel(const __grid_constant__ TaskStrided3D<Call> task, Vec3ui_32 origin, Vec3ui_32 ahead)
{
  const Vec3ui_32 dimensions = task.Dimensions;
  const auto getColumn = [&](const Vec3ui_32& block)
  {
    Vec3ui_32 first = origin + block * Vec3ui_32(blockDim.x, blockDim.y, blockDim.z) +
      Vec3ui_32(threadIdx.x, threadIdx.y, threadIdx.z);
    first[Axis] = LowHalf(first[Axis] * ColumnDepth<Call>);
    return first;
  };
  const auto exists = [&](const Vec3ui_32& at)
  { return at[0] < dimensions[0] && at[1] < dimensions[1] && at[2] < dimensions[2]; };

  // Neighbouring threads share a memory sector, so one point of each column covers them all.
  Vec3ui_32 later = getColumn(GetLaterBlock(ahead));
  later[Axis] += threadIdx.x % ColumnDepth<Call>;
  if (exists(later))
  {
    task.Call.Prefetch(task.Locate({ later[0], later[1], later[2] }, { .Narrow = true }));
  }

  Vec3ui_32 point = getColumn({ blockIdx.x, blockIdx.y, blockIdx.z });
  if (!exists(point))
  {
    return;
  }
  if (point[Axis] + ColumnDepth<Call> <= dimensions[Axis])
  {
    RunColumn<Axis>(task, point, std::make_integer_sequence<int, ColumnDepth<Call>>{});
    return;
  }
  if constexpr (ColumnDepth<Call> > 1)
  {
#pragma unroll 1
    for (; point[Axis] < dimensions[Axis]; ++point[Axis])
    {
      RunItem(task.Call, task.Locate({ point[0], point[1], point[2] }, { .Narrow = true }));
    }
  }
}

/// One point at a time, for a grid of any size and a launch of any shape.
template <typename Call>
__global__ void __launch_bounds__(GridBlockSize) GridKernel(const __grid_constant__ TaskStrided3D<Call> task)
{
  const Id3 block{ blockDim.x, blockDim.y, blockDim.z };
  const Id3 start =
    Id3{ blockIdx.x, blockIdx.y, blockIdx.z } * block + Id3{ threadIdx.x, threadIdx.y, threadIdx.z };
  task(start, task.Dimensions, Id3{ gridDim.x, gridDim.y, gridDim.z } * block);
}

} // namespace VTKMLIKE_BUILD
} // namespace vtkmlike::exec::cuda::internal
