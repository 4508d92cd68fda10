// Runs a call that also reduces. What one item gives to a reduction is called its share. The shares are
// combined by the tree of exec/internal/Pairwise.h, in the order of the items.
#pragma once

#include <vtkmlike/cont/cuda/internal/RunSharing.h>
#include <vtkmlike/cont/internal/Widely.h>
#include <vtkmlike/cont/internal/algorithm/Reduce.h>
#include <vtkmlike/exec/internal/FetchScalar.h>

namespace vtkmlike::cont::internal
{

inline namespace VTKMLIKE_BUILD
{

template <typename Task, IdComponent Rank>
struct Sharing
{
  using Call = decltype(Task::Call);
  using Shares = exec::internal::Shares<Call>;
  using Combine = typename Shares::Combine;

  /// How many items' shares are gathered on the stack before they are combined. That many stay in the level 1
  /// cache.
  static constexpr Id RunItems = sizeof(Shares) <= 16 ? 1024 : 64;
  using Columns = typename Shares::template Columns<RunItems>;

  static void Run(Launch& launch, Task task, Id count)
  {
    if (launch.IsOnCuda())
    {
      task.SetErrorMessageBuffer(launch.GetErrorBuffer());
      return cont::cuda::internal::RunSharing(launch, task, count);
    }
    // Any power of two gives the same bits. Small launches get small tiles, in case the worklet is slow.
    Id tileSize = 1;
    while (tileSize * 64 < count && tileSize < Id{ 1 } << 19)
    {
      tileSize *= 2;
    }
    const Id tiles = DivideUp(count, tileSize);
    auto* const sums = Scratch<Shares>(launch, tiles);
    launch.Perform(
      [=](Launch& now)
      {
        const Task ready = Ready(now, task);
        now.RunRanges(tiles, tileSize,
                      [&](Id begin, Id end)
                      {
                        for (Id tile = begin; tile < end; ++tile)
                        {
                          sums[tile] = Reduce(ready, tile * tileSize, Min(tileSize, count - tile * tileSize));
                        }
                      });
        const Shares total = count > 0 ? ReduceRange<Shares>(Addressed<Shares>{ sums }, 0, tiles, Combine{})
                                       : Shares::GetIdentity();
        total.Deliver(GetFetches(ready.Call));
      });
  }

private:
  static Shares Reduce(const Task& task, Id first, Id count)
  {
    if (count <= RunItems)
    {
      return ReduceRun(task, first, count);
    }
    const Id half = Id{ 1 } << (63 - __builtin_clzll(static_cast<UInt64>(count - 1)));
    const Shares left = Reduce(task, first, half);
    return Combine{}(left, Reduce(task, first + half, count - half));
  }

  static Shares ReduceRun(const Task& task, Id first, Id count)
  {
    Columns columns;
    // If the run divides into whole parts, each is reduced here, with the same vector instructions as the
    // items. The result of part n overwrites value n.
    constexpr Id part = Min(RunItems, Id{ 256 });
    const Id parts = count % part == 0 ? count / part : 0;
    RunWidely(
      [&]
      {
        Compute(task, first, first + count, columns);
        Shares::ForEach(
          [&]<typename Fetch>(auto* share, Fetch* fetch)
          {
            typename Fetch::ValueType* const values = columns.Of(share, fetch);
            for (Id index = 0; index < parts; ++index)
            {
              values[index] = ReduceInLoops<part>(Addressed<typename Fetch::ValueType>{ values },
                                                  index * part, typename Fetch::Combine{});
            }
          });
      });
    Shares sums{};
    Shares::ForEach(
      [&]<typename Share, typename Fetch>(Share* share, Fetch* fetch)
      {
        using T = typename Fetch::ValueType;
        Share::In(sums) = ReduceRange<T>(Addressed<T>{ columns.Of(share, fetch) }, 0,
                                         parts > 0 ? parts : count, typename Fetch::Combine{});
      });
    return sums;
  }

  static void Compute(const Task& shared, Id begin, Id end, Columns& columns)
  {
    const exec::internal::LocalTask<Task> task = shared;
    const auto run = [&task, &columns, begin](const auto& at)
    { columns.Set(at.Work - begin, RunSharing(task.Call, at)); };
    if constexpr (Rank == 0)
    {
      exec::internal::RunRange<Call>(begin, end, run);
    }
    else
    {
      // Part of a row, or as many whole rows as the plane has left.
      const Id3 extents = task.Dimensions;
      for (Id next = begin; next < end;)
      {
        const Id3 start = exec::internal::Unflatten(next, extents[0], extents[1]);
        const Id width = Min(extents[0] - start[0], end - next);
        const Id rows = width < extents[0] ? 1 : Min(extents[1] - start[1], (end - next) / width);
        exec::internal::RunBox<Rank>(task, start, start + Id3(width, rows, 1), run);
        next += width * rows;
      }
    }
  }
};

} // namespace VTKMLIKE_BUILD
} // namespace vtkmlike::cont::internal
