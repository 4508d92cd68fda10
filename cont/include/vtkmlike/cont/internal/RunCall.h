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

template <typename Call>
void RunCall(Launch& launch, Call call, const LinearRange& range)
{
  if (range.Count == 0)
  {
    return;
  }
  exec::internal::TaskStrided1D<Call> task(std::move(call));
  task.SetErrorMessageBuffer(launch.GetErrorBuffer());
  if (launch.IsOnCuda())
  {
    return cont::cuda::internal::RunTask(launch, task, range.Count);
  }
  launch.RunRanges(range.Count, [&task](Id begin, Id end) { RunOnHost(task, begin, end); });
}

template <typename Call, IdComponent Rank>
void RunCall(Launch& launch, Call call, const GridRange<Rank>& range)
{
  if (range.GetCount() == 0)
  {
    return;
  }
  exec::internal::TaskStrided3D<Call> task(std::move(call), range.Dimensions);
  task.SetErrorMessageBuffer(launch.GetErrorBuffer());
  if (launch.IsOnCuda())
  {
    return cont::cuda::internal::RunTask<Rank>(launch, task);
  }
  launch.RunBoxes(range.Dimensions,
                  [&task](const Id3& begin, const Id3& end) { RunOnHost(task, begin, end); });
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
