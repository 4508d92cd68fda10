// How the host devices run one tile of a task: in loops shaped so that the compiler can vectorise them.
#pragma once

#include <vtkmlike/exec/internal/TaskStrided.h>

namespace vtkmlike::exec::internal
{

template <typename Arguments>
inline constexpr bool AreRegular = false;
template <typename Indices, typename... Fetches>
inline constexpr bool AreRegular<vtkmlike::internal::TupleOf<Indices, Fetches...>> =
  (Fetches::IsRegular && ...);

inline namespace VTKMLIKE_BUILD
{

/// Runs are cut to a multiple of this, because at -O2 GCC vectorises only loops that leave no remainder.
inline constexpr Id VectorItems = 4;

/// Runs `locate(0)` to `locate(count - 1)`.
template <typename Call, typename Locate>
inline void RunItems(const Call& call, Id count, const Locate& locate)
{
  if constexpr (AreRegular<decltype(Call::Arguments)>)
  {
    // The launch has checked that no item writes what another reads.
    VTKMLIKE_INDEPENDENT
    for (Id slot = 0; slot < count; ++slot)
    {
      RunItem(call, locate(slot));
    }
  }
  else
  {
    for (Id slot = 0; slot < count; ++slot)
    {
      RunItem(call, locate(slot));
    }
  }
}

/// A private copy of a small task lives in registers. The caller's would be reloaded after every store.
template <typename Task>
using LocalTask =
  std::conditional_t<std::is_trivially_copyable_v<Task> && sizeof(Task) <= 512, const Task, const Task&>;

template <typename Call>
__attribute__((flatten, noinline)) void RunOnHost(const TaskStrided1D<Call>& shared, Id begin, Id end)
{
  const LocalTask<TaskStrided1D<Call>> task = shared;
  if constexpr (!Large<Call>)
  {
    const Id count = (end - begin) & -VectorItems;
    RunItems(task.Call, count, [begin](Id slot) { return ThreadIndices{ begin + slot }; });
    begin += count;
  }
  task(begin, end, 1);
}

template <typename Call>
inline void RunBox(const TaskStrided3D<Call>& task, const Id3& begin, const Id3& end)
{
  // Clamping i would stop vectorisation. Between these margins, offsets up to the margin need no clamp.
  static constexpr IdComponent margin = 4;
  const Id first = Min(Max(begin[0], Id{ margin }), end[0]);
  const Id count = Max(Min(end[0], task.Dimensions[0] - margin) - first, Id{ 0 }) & -VectorItems;
  const Id edges = end[0] - count;
  for (Id k = begin[2]; k < end[2]; ++k)
  {
    for (Id j = begin[1]; j < end[1]; ++j)
    {
      RunItems(task.Call, count,
               [&task, first, j, k](Id slot) {
                 return task.Locate({ first + slot, j, k }, { { +margin, 0, 0 }, { +margin, 0, 0 }, false });
               });
      // One loop for both ends of the row keeps down the number of inlined copies of the worklet.
      for (Id edge = begin[0]; edge < edges; ++edge)
      {
        RunItem(task.Call, task.Locate({ edge < first ? edge : edge + count, j, k }));
      }
    }
  }
}

template <typename Call>
__attribute__((flatten, noinline)) void RunOnHost(const TaskStrided3D<Call>& shared,
                                                  const Id3& begin,
                                                  const Id3& end)
{
  const LocalTask<TaskStrided3D<Call>> task = shared;
  if constexpr (Large<Call>)
  {
    task(begin, end, Id3(1));
  }
  else
  {
    RunBox(task, begin, end);
  }
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::exec::internal
