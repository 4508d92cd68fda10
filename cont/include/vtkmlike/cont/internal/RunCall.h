// Wraps a call in a task and runs it on the launch's device.
#pragma once

#include <vtkmlike/cont/internal/Devices.h>
#include <vtkmlike/cont/internal/GridPoints.h>
#include <vtkmlike/cont/internal/Launch.h>
#include <vtkmlike/cont/internal/TaskName.h>
#include <vtkmlike/cont/internal/Throw.h>
#include <vtkmlike/exec/internal/HostLoops.h>
#include <vtkmlike/exec/internal/Unflatten.h>

#if VTKMLIKE_COMPILES_CUDA
#include <vtkmlike/cont/cuda/internal/RunTask.h>
#else
#include <vtkmlike/cont/cuda/internal/Absent.h>
#endif

namespace vtkmlike::cont::internal
{

// A range says what the items of a launch are. It has GetCount(); GetGrid(), the extents if they are a grid's
// points; GetLocator(launch), which gives an item's Indices from its flat index; and an overload of RunCall.

/// `Count` items in a row.
struct LinearRange
{
  using Indices = exec::internal::ThreadIndices;

  Id Count;

  Id GetCount() const { return Count; }
  static const Id3* GetGrid() { return nullptr; }

  struct Locator
  {
    VTKMLIKE_INLINE Indices operator()(const Indices& at) const { return at; }
  };
  static Locator GetLocator(Launch&) { return {}; }
};

/// The points of a grid, whose extents past `Rank` are 1.
template <IdComponent Rank>
struct GridRange
{
  using Indices = exec::internal::ThreadIndicesGrid;

  Id3 Dimensions;

  Id GetCount() const { return CountGridPoints(Dimensions); }
  const Id3* GetGrid() const { return &Dimensions; }

  struct Locator
  {
    Id3 Extents;

    VTKMLIKE_INLINE Indices operator()(const exec::internal::ThreadIndices& at) const
    {
      return Indices({ exec::internal::Unflatten(at.Input, Extents[0], Extents[1]), Extents });
    }
  };
  Locator GetLocator(Launch&) const { return Locator{ Dimensions }; }
};

inline namespace VTKMLIKE_BUILD
{

using exec::internal::RunOnHost;

/// Runs a task that also reduces, over a grid unless `Rank` is 0. It is defined in RunSharing.h, which
/// cont/Scalar.h includes, so that other files need not compile it.
template <typename Task, IdComponent Rank>
struct Sharing;

/// Returns the task with its error buffer set for this launch, and on the host with its fetches refreshed. In
/// a graph this happens at each run, long after the task was made.
template <typename Task>
Task Ready(const Launch& launch, Task task)
{
  task.SetErrorMessageBuffer(launch.GetErrorBuffer());
  if constexpr (requires { task.Call.Refresh(); })
  {
    if (!launch.IsOnCuda())
    {
      task.Call.Refresh();
    }
  }
  return task;
}

template <typename Call>
void RunCall(Launch& launch, Call call, const LinearRange& range)
{
  using Task = exec::internal::TaskStrided1D<Call>;
  if constexpr (Call::Reduces)
  {
    Sharing<Task, 0>::Run(launch, Task(std::move(call)), range.Count);
  }
  else if (range.Count > 0)
  {
    launch.Perform(
      [made = Task(std::move(call)), count = range.Count](Launch& now)
      {
        const Task task = Ready(now, made);
        if (now.IsOnCuda())
        {
          return cont::cuda::internal::RunTask(now, task, count);
        }
        now.RunRanges(count, [&task](Id begin, Id end) { RunOnHost(task, begin, end); });
      });
  }
}

template <typename Call, IdComponent Rank>
void RunCall(Launch& launch, Call call, const GridRange<Rank>& range)
{
  using Task = exec::internal::TaskStrided3D<Call>;
  if constexpr (Call::Reduces)
  {
    Sharing<Task, Rank>::Run(launch, Task(std::move(call), range.Dimensions), range.GetCount());
  }
  else if (range.GetCount() > 0)
  {
    launch.Perform(
      [made = Task(std::move(call), range.Dimensions)](Launch& now)
      {
        const Task task = Ready(now, made);
        if (now.IsOnCuda())
        {
          return cont::cuda::internal::RunTask<Rank>(now, task);
        }
        // The rank matters only to a halo that may be a constant, so all other calls share the loop of rank
        // 3.
        now.RunBoxes(task.Dimensions,
                     [&task](const Id3& begin, const Id3& end)
                     { RunOnHost<Max(Rank, Call::HasConstants ? 1 : 3)>(task, begin, end); });
      });
  }
}

template <typename Functor, typename Range>
void Schedule(DeviceAdapterId device, const Functor& functor, const Range& range)
{
  if (range.GetCount() < 0)
  {
    ThrowBadValue("Schedule: the number of items is {}; it cannot be negative.", { range.GetCount() });
  }
  Launch launch(ResolveDevice(device), NameOf<Functor>());
  RunCall(launch, exec::internal::FunctorCall<Functor>{ functor }, range);
  launch.Finish();
}

} // namespace VTKMLIKE_BUILD
} // namespace vtkmlike::cont::internal
