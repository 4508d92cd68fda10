// How the host devices run one tile of a task: in loops shaped so that the compiler can vectorise them.
#pragma once

#include <vtkmlike/exec/internal/TaskStrided.h>
#include <vtkmlike/exec/internal/Widely.h>

namespace vtkmlike::exec::internal
{

template <typename Arguments>
inline constexpr bool AreRegular = false;
template <typename Indices, typename... Fetches>
inline constexpr bool AreRegular<vtkmlike::internal::TupleOf<Indices, Fetches...>> =
  (Fetches::IsRegular && ...);

/// Whether a worklet asks for its host loop to be compiled for AVX2 too.
template <typename T>
inline constexpr bool ComputeBound = false;

template <typename T>
  requires requires { T::IsComputeBound; }
inline constexpr bool ComputeBound<T> = T::IsComputeBound;

/// Whether a portal allows GridHints::Packed.
template <typename Portal>
bool IsPacked([[maybe_unused]] const Portal& portal)
{
  if constexpr (PitchedPortal<Portal>)
  {
    return portal.GetStrides3()[0] == 1;
  }
  else if constexpr (NearPortal<Portal>)
  {
    return IsPacked(portal.Values);
  }
  return true;
}

template <typename Fetch>
bool HasPackedValues([[maybe_unused]] const Fetch& fetch)
{
  if constexpr (requires { fetch.Values; })
  {
    return IsPacked(fetch.Values);
  }
  return true;
}

template <std::size_t... Is, typename... Fetches>
bool ArePacked(const vtkmlike::internal::TupleOf<std::index_sequence<Is...>, Fetches...>& fetches)
{
  return (HasPackedValues(At<Is>(fetches)) && ...);
}

inline namespace VTKMLIKE_BUILD
{

/// Runs are cut to a multiple of this, because at -O2 GCC vectorises only loops that leave no remainder.
inline constexpr Id VectorItems = 4;

/// Calls `run(0)` to `run(count - 1)`, each of which runs one item of a `Call`.
template <typename Call, typename Run>
inline void RunItems(Id count, const Run& run)
{
  if constexpr (AreRegular<decltype(Call::Arguments)>)
  {
    // The launch has checked that no item writes what another reads.
    VTKMLIKE_INDEPENDENT
    for (Id slot = 0; slot < count; ++slot)
    {
      run(slot);
    }
  }
  else
  {
    for (Id slot = 0; slot < count; ++slot)
    {
      run(slot);
    }
  }
}

/// A private copy of a small task lives in registers. The caller's would be reloaded after every store.
template <typename Task>
using LocalTask =
  std::conditional_t<std::is_trivially_copyable_v<Task> && sizeof(Task) <= 512, const Task, const Task&>;

/// Calls `run(indices)` for the items from `begin` to `end`.
template <typename Call, typename Run>
inline void RunRange(Id begin, Id end, const Run& run)
{
  if constexpr (!Large<Call>)
  {
    const Id count = (end - begin) & -VectorItems;
    RunItems<Call>(count, [&run, begin](Id slot) { run(ThreadIndices{ begin + slot }); });
    begin += count;
  }
  for (; begin < end; ++begin)
  {
    run(ThreadIndices{ begin });
  }
}

/// Runs a loop over the items of a `Call`, with wider vectors if its worklet asks for them.
template <typename Call, typename Loop>
inline void RunLoop(const Loop& loop)
{
  if constexpr (!Large<Call> && ComputeBound<decltype(Call::Functor)>)
  {
    RunWidely(loop);
  }
  else
  {
    loop();
  }
}

template <typename Call>
VTKMLIKE_FLATTEN __attribute__((noinline)) void RunOnHost(const TaskStrided1D<Call>& shared, Id begin, Id end)
{
  RunLoop<Call>(
    [&shared, begin, end]
    {
      const LocalTask<TaskStrided1D<Call>> task = shared;
      RunRange<Call>(begin, end, [&task](const ThreadIndices& at) { RunItem(task.Call, at); });
    });
}

/// Calls `run(indices)` for the points of a box, in a grid of `Rank` dimensions.
template <IdComponent Rank, typename Call, typename Run>
inline void RunBox(const TaskStrided3D<Call>& task, const Id3& begin, const Id3& end, const Run& run)
{
  // Clamping i would stop vectorisation. Away from both ends of a row by this margin, offsets up to the
  // margin need no clamp. Reductions get a smaller one, since a solver's stencils are short and so are its
  // rows.
  static constexpr IdComponent margin = Call::Reduces ? 2 : 4;
  const Id first = Min(Max(begin[0], Id{ margin }), end[0]);
  const Id count = Large<Call> || !ArePacked(task.Call.Arguments)
    ? 0
    : Max(Min(end[0], task.Dimensions[0] - margin) - first, Id{ 0 }) & -VectorItems;
  const Id edges = end[0] - count;
  const auto runRow = [&]<IdComponent Y, IdComponent Z>(Id j, Id k)
  {
    if constexpr (!Large<Call>)
    {
      RunItems<Call>(
        count,
        [&task, &run, first, j, k](Id slot) {
          run(task.Locate({ first + slot, j, k }, { { +margin, Y, Z }, { +margin, Y, Z }, false, true }));
        });
    }
    // One loop for both ends of the row keeps down the number of inlined copies of the worklet.
    for (Id edge = begin[0]; edge < edges; ++edge)
    {
      run(task.Locate({ edge < first ? edge : edge + count, j, k }, { { 0, Y, Z }, { 0, Y, Z }, false }));
    }
  };
  for (Id k = begin[2]; k < end[2]; ++k)
  {
    for (Id j = begin[1]; j < end[1]; ++j)
    {
      // Other halos only decide which row is read, which is settled outside the row's loop. A constant halo
      // needs a test for each value, so rows that touch no face get a loop without it.
      if constexpr (Call::HasConstants && !Large<Call> && Rank > 1)
      {
        if (j > 0 && j + 1 < task.Dimensions[1] && (Rank == 2 || (k > 0 && k + 1 < task.Dimensions[2])))
        {
          runRow.template operator()<1, Rank - 2>(j, k);
          continue;
        }
      }
      runRow.template operator()<0, 0>(j, k);
    }
  }
}

template <IdComponent Rank, typename Call>
VTKMLIKE_FLATTEN __attribute__((noinline)) void RunOnHost(const TaskStrided3D<Call>& shared,
                                                          const Id3& begin,
                                                          const Id3& end)
{
  RunLoop<Call>(
    [&]
    {
      const LocalTask<TaskStrided3D<Call>> task = shared;
      RunBox<Rank>(task, begin, end, [&task](const ThreadIndicesGrid& at) { RunItem(task.Call, at); });
    });
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::exec::internal
