// How the host devices run one tile of a task: in loops shaped so that the compiler can vectorise them.
#pragma once

#include <vtkmlike/exec/internal/TaskStrided.h>

namespace vtkmlike::exec::internal
{

/// Holds one output's values for a run of items. The compiler cannot prove that an output is apart from the
/// inputs, and an output may even be an input, but it knows that this local array is neither.
template <typename Fetch, Id Capacity>
struct Stage
{
  VTKMLIKE_INLINE void Put(Id, const auto&) {}
  VTKMLIKE_INLINE void Flush(const Fetch&, Id, Id) const {}
};

template <typename Fetch, Id Capacity>
  requires StoringFetch<Fetch>
struct Stage<Fetch, Capacity>
{
  typename Fetch::ValueType Values[static_cast<std::size_t>(Capacity)];

  VTKMLIKE_INLINE void Put(Id slot, const auto& loaded) { Values[slot] = loaded.Held; }

  VTKMLIKE_INLINE void Flush(const Fetch& fetch, Id first, Id count) const
  {
    for (Id slot = 0; slot < count; ++slot)
    {
      fetch.Store(ThreadIndices{ first + slot }, Values[slot]);
    }
  }
};

template <typename Fetch>
inline constexpr Id StoredBytes = 0;

template <StoringFetch Fetch>
inline constexpr Id StoredBytes<Fetch> = sizeof(typename Fetch::ValueType);

inline namespace VTKMLIKE_BUILD
{

/// Runs are cut to a multiple of this, because at -O2 GCC vectorises only loops that leave no remainder.
inline constexpr Id VectorItems = 4;

template <typename Arguments>
struct HostRun;

template <std::size_t... Is, typename... Fetches>
struct HostRun<vtkmlike::internal::TupleOf<std::index_sequence<Is...>, Fetches...>>
{
  static constexpr Id OutputBytes = (StoredBytes<Fetches> + ... + 0);
  static constexpr bool IsStaged = (Fetches::IsRegular && ...) && OutputBytes > 0 && OutputBytes <= 32;
  static constexpr Id Capacity = 256;

  /// Runs `locate(0)` to `locate(count - 1)`, whose output indices are consecutive. `count` is a multiple of
  /// VectorItems.
  template <typename Call, typename Locate>
  __attribute__((flatten)) static void Run(const Call& call, Id count, const Locate& locate)
  {
    if constexpr (IsStaged)
    {
      Tuple<Stage<Fetches, Capacity>...> stages;
      for (Id first = 0; first < count; first += Capacity)
      {
        const Id length = (count - first < Capacity ? count - first : Capacity) & -VectorItems;
        for (Id slot = 0; slot < length; ++slot)
        {
          const auto at = locate(first + slot);
          auto item = call.Load(at);
          call.Compute(item, at);
          (At<Is>(stages).Put(slot, At<Is>(item)), ...);
        }
        (At<Is>(stages).Flush(At<Is>(call.Arguments), locate(first).GetOutputIndex(), length), ...);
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
};

/// A private copy of a small task lives in registers. The caller's would be reloaded after every store.
template <typename Task>
using LocalTask =
  std::conditional_t<std::is_trivially_copyable_v<Task> && sizeof(Task) <= 512, const Task, const Task&>;

template <typename Call>
void RunOnHost(const TaskStrided1D<Call>& shared, Id begin, Id end)
{
  const LocalTask<TaskStrided1D<Call>> task = shared;
  const Id count = (end - begin) & -VectorItems;
  HostRun<decltype(Call::Arguments)>::Run(task.Call, count,
                                          [begin](Id slot) { return ThreadIndices{ begin + slot }; });
  task(begin + count, end, 1);
}

template <typename Call>
void RunOnHost(const TaskStrided3D<Call>& shared, const Id3& begin, const Id3& end)
{
  // Clamping i would stop vectorisation. Between these margins, offsets up to the margin need no clamp.
  static constexpr IdComponent margin = 4;

  const LocalTask<TaskStrided3D<Call>> task = shared;
  const Id first = Min(Max(begin[0], Id{ margin }), end[0]);
  const Id count = Max(Min(end[0], task.Dimensions[0] - margin) - first, Id{ 0 }) & -VectorItems;
  for (Id k = begin[2]; k < end[2]; ++k)
  {
    for (Id j = begin[1]; j < end[1]; ++j)
    {
      HostRun<decltype(Call::Arguments)>::Run(
        task.Call, count,
        [&task, first, j, k](Id slot) {
          return task.Locate({ first + slot, j, k }, { { +margin, 0, 0 }, { +margin, 0, 0 }, false });
        });
      // One loop for both ends of the row keeps down the number of inlined copies of the worklet.
      for (Id edge = begin[0]; edge < end[0] - count; ++edge)
      {
        RunItem(task.Call, task.Locate({ edge < first ? edge : edge + count, j, k }));
      }
    }
  }
}

} // namespace VTKMLIKE_BUILD
} // namespace vtkmlike::exec::internal
