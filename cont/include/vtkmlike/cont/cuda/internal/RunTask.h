// Chooses a kernel and a launch shape for a task.
#pragma once

#include <vtkmlike/cont/cuda/internal/StartKernel.h>
#include <vtkmlike/exec/cuda/internal/GridKernel.h>
#include <vtkmlike/exec/cuda/internal/MapKernel.h>
#include <vtkmlike/exec/cuda/internal/TeamKernel.h>
#include <vtkmlike/exec/internal/Unflatten.h>
#include <vtkmlike/internal/DivideUp.h>

namespace vtkmlike::cont::cuda::internal
{

using vtkmlike::internal::DivideUp;
using namespace exec::cuda::internal;

/// With fewer threads than this, batching would leave multiprocessors idle under a slow worklet.
inline constexpr Id MinBatchedThreads = 65536;

/// The shape of a block for `threads` along each axis: long enough in x to coalesce, and otherwise spread
/// over y and then z, so that a block shares the rows that it loads.
inline Id3 ChooseBlock(const Id3& threads)
{
  Id3 block{ 1, 1, 1 };
  const auto grow = [&](IdComponent axis, Id limit)
  {
    while (block[axis] < Min(threads[axis], limit) && ReduceProduct(block) < GridBlockSize)
    {
      block[axis] *= 2;
    }
  };
  grow(0, 64);
  grow(1, GridBlockSize);
  grow(0, GridBlockSize);
  grow(2, 64);
  return block;
}

/// Whether a fetch can address a grid of these dimensions with 32-bit offsets.
template <typename Fetch>
bool AllowsNarrow([[maybe_unused]] const Fetch& fetch, [[maybe_unused]] const Id3& dimensions)
{
  if constexpr (requires { &Fetch::AllowsNarrow; })
  {
    return fetch.AllowsNarrow(dimensions);
  }
  else
  {
    return true;
  }
}

template <std::size_t... Is, typename... Fetches>
bool AllowsNarrow(const vtkmlike::internal::TupleOf<std::index_sequence<Is...>, Fetches...>& fetches,
                  const Id3& dimensions)
{
  return (AllowsNarrow(At<Is>(fetches), dimensions) && ...);
}

inline dim3 ToDim3(const Vec3ui_32& extents)
{
  return { extents[0], extents[1], extents[2] };
}

/// Where a kernel leaves one value for the host.
template <typename T>
T* ResultOf(const Launch& launch)
{
  static_assert(sizeof(T) <= Launch::ResultBytes,
                "On CUDA, an algorithm returns values of at most 4,096 bytes.");
  return static_cast<T*>(launch.GetCudaResult());
}

inline namespace VTKMLIKE_BUILD
{

template <typename Call>
void RunTask(Launch& launch, const TaskStrided1D<Call>& task, Id count)
{
  using Batch = MapBatch<Call>;
  constexpr Id tileSize = MapBlockSize * Batch::Size;
  constexpr Id maxBlocks = (Id{ 1 } << 30) - 1;

  const bool isBatched = Batch::Size > 1 && count >= MinBatchedThreads * Batch::Size;
  const Id batchedBlocks = isBatched ? Min(count / tileSize, maxBlocks) : 0;
  const Id otherBlocks = Min(DivideUp(count - batchedBlocks * tileSize, MapBlockSize), maxBlocks);
  StartKernel(launch, VTKMLIKE_KERNEL(MapKernel, Call), static_cast<UInt32>(batchedBlocks + otherBlocks),
              MapBlockSize, task, count, static_cast<UInt32>(batchedBlocks), Batch::IsAligned(task.Call));
}

template <typename Call>
  requires(TeamSizeOf<Call> > 0)
void RunTask(Launch& launch, const TaskStrided1D<Call>& task, Id count)
{
  constexpr Id maxBlocks = Id{ 1 } << 30;
  for (Id first = 0; first < count; first += maxBlocks)
  {
    StartKernel(launch, VTKMLIKE_KERNEL(TeamKernel, Call), static_cast<UInt32>(Min(count - first, maxBlocks)),
                Call::TeamSize, task, first);
  }
}

/// Runs a task over a grid of `Rank` dimensions. In a large grid each thread computes a column: several
/// points along the last axis.
template <IdComponent Rank, typename Call>
void RunTask(Launch& launch, const TaskStrided3D<Call>& task)
{
  constexpr IdComponent axis = Rank == 3 ? 2 : 1;
  constexpr Id narrowLimit = (Id{ 1 } << 31) - 1;
  constexpr Id3 maxBlocks{ narrowLimit, 65535, 65535 };

  const Id3 dimensions = task.Dimensions;
  const bool isNarrow = dimensions[0] * dimensions[1] < narrowLimit && dimensions[2] < narrowLimit &&
    AllowsNarrow(task.Call.Arguments, dimensions);
  const bool usesColumns = isNarrow && ReduceProduct(dimensions) >= MinBatchedThreads * ColumnDepth<Call>;

  Id3 threads = dimensions;
  threads[axis] = DivideUp(threads[axis], usesColumns ? ColumnDepth<Call> : 1);
  const Id3 block = ChooseBlock(threads);
  const Id3 blocks{ DivideUp(threads[0], block[0]), DivideUp(threads[1], block[1]),
                    DivideUp(threads[2], block[2]) };
  if (!usesColumns)
  {
    StartKernel(launch, VTKMLIKE_KERNEL(GridKernel, Call), ToDim3(Min(blocks, maxBlocks)), ToDim3(block),
                task);
    return;
  }
  // A grid with more blocks than CUDA allows is launched in parts, so that the column kernel needs no loop.
  for (Id3 first{ 0, 0, 0 }; first[2] < blocks[2]; first[2] += maxBlocks[2])
  {
    for (first[1] = 0; first[1] < blocks[1]; first[1] += maxBlocks[1])
    {
      const Id3 part = Min(blocks - first, maxBlocks);
      StartKernel(launch, VTKMLIKE_KERNEL(ColumnKernel, axis, Call), ToDim3(part), ToDim3(block), task,
                  first * block, Unflatten(BlocksAhead, part[0], part[1]));
    }
  }
}

} // namespace VTKMLIKE_BUILD
} // namespace vtkmlike::cont::cuda::internal
