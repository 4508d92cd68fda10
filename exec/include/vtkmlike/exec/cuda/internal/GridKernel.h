// The kernel for a TaskStrided3D. A thread computes a short column of points before it stores any, so that
// the compiler shares the loads that neighbouring points have in common.
#pragma once

#include <vtkmlike/exec/internal/TaskStrided.h>

namespace vtkmlike::exec::cuda::internal
{

using namespace exec::internal;

inline constexpr int GridBlockSize = 256;
inline constexpr int ColumnDepth = 8;

inline namespace VTKMLIKE_BUILD
{

template <IdComponent Axis, typename Call>
__device__ __forceinline__ ThreadIndicesGrid LocateInColumn(const TaskStrided3D<Call>& task,
                                                            Vec3ui_32 point,
                                                            int lane)
{
  GridHints hints;
  hints.Before[Axis] = lane;
  hints.After[Axis] = ColumnDepth - 1 - lane;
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
  for (int lane = 0; lane < ColumnDepth; ++lane)
  {
    task.Call.Compute(items[lane], LocateInColumn<Axis>(task, start, lane));
  }
  (task.Call.Store(items[Lanes], LocateInColumn<Axis>(task, start, Lanes)), ...);
}

/// Each thread runs the column along `Axis` at its place in the launch grid, which starts at `origin`. The
/// grid must be narrow (GridHints). Asking for three blocks on a multiprocessor lets the compiler spend up to
/// 80 registers on loads in flight.
template <IdComponent Axis, typename Call>
__global__ void __launch_bounds__(GridBlockSize, 3)
  ColumnKernel(const __grid_constant__ TaskStrided3D<Call> task, Vec3ui_32 origin)
{
  const Vec3ui_32 dimensions = task.Dimensions;
  Vec3ui_32 point{ blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                   blockIdx.z * blockDim.z + threadIdx.z };
  point += origin;
  point[Axis] *= ColumnDepth;
  if (point[0] >= dimensions[0] || point[1] >= dimensions[1] || point[2] >= dimensions[2])
  {
    return;
  }
  if (point[Axis] + ColumnDepth <= dimensions[Axis])
  {
    RunColumn<Axis>(task, point, std::make_integer_sequence<int, ColumnDepth>{});
    return;
  }
#pragma unroll 1
  for (; point[Axis] < dimensions[Axis]; ++point[Axis])
  {
    RunItem(task.Call, task.Locate({ point[0], point[1], point[2] }, { .Narrow = true }));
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
