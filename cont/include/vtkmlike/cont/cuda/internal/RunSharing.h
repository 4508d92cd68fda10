#pragma once

#include <vtkmlike/Macros.h>

#if VTKMLIKE_COMPILES_CUDA

#include <vtkmlike/cont/internal/RunCall.h>
#include <vtkmlike/exec/cuda/internal/SharingKernel.h>

namespace vtkmlike::cont::cuda::internal
{

inline namespace VTKMLIKE_BUILD
{

/// Runs a task that also reduces, with or without items.
template <typename Task>
void RunSharing(Launch& launch, const Task& task, Id count)
{
  using Call = decltype(Task::Call);
  using T = Shares<Call>;
  static_assert(sizeof(T) <= 1024, "The reductions of one launch may hold at most 1,024 bytes together.");

  // With several items a thread, a launch of middling size needs only one group of blocks, and so one level
  // of partial results.
  bool isBatched = count > Id{ GroupSize } * SharingBlockSize / 2;
  if constexpr (requires { task.Dimensions; })
  {
    isBatched = isBatched && count < Id{ 1 } << 31 && AllowsNarrow(task.Call.Arguments, task.Dimensions);
  }
  const int lanes = isBatched ? SharingBatch<Call> : 1;
  const Id blocks =
    Max(TeamSizeOf<Call> > 0 ? count : DivideUp(count, Id{ lanes } * SharingBlockSize), Id{ 1 });
  if (blocks >= Id{ 1 } << 31)
  {
    cont::internal::ThrowBadValue("A launch that reduces has {} items, which is too many for CUDA.",
                                  { count });
  }

  Id results = 0;
  Id groups = 0;
  for (Id level = blocks; level > 1; groups += level)
  {
    results += level;
    level = DivideUp(level, GroupSize);
  }
  ResultTree<T> tree{};
  if (blocks > 1)
  {
    // One allocation holds each group's count of finished blocks and then the partial results. Only the
    // counts must be zero.
    const Id countBytes = DivideUp(groups * Id{ sizeof(UInt32) }, 64) * 64;
    auto* const memory = static_cast<std::byte*>(launch.Allocate(countBytes + results * Id{ sizeof(T) }));
    launch.ZeroOnCuda(memory, countBytes);
    tree = { reinterpret_cast<T*>(memory + countBytes), reinterpret_cast<UInt32*>(memory) };
  }
  launch.Perform(
    [=](Launch& now)
    {
      if constexpr (TeamSizeOf<Call> > 0)
      {
        StartKernel(now, VTKMLIKE_KERNEL(SharingTeamKernel, Call), static_cast<UInt32>(blocks),
                    Call::TeamSize, task, count, tree);
      }
      else
      {
        StartKernel(now, VTKMLIKE_KERNEL(SharingKernel, Task), static_cast<UInt32>(blocks), SharingBlockSize,
                    task, count, lanes, tree);
      }
    });
}

} // namespace VTKMLIKE_BUILD
} // namespace vtkmlike::cont::cuda::internal

#endif
