// The algorithms that work on each run of equal keys.
#pragma once

#include <vtkmlike/BinaryPredicates.h>
#include <vtkmlike/cont/ArrayHandlePermutation.h>
#include <vtkmlike/cont/internal/algorithm/Scan.h>
#include <vtkmlike/cont/internal/algorithm/Select.h>

namespace vtkmlike::cont::internal
{

/// Cuts runs that are too long for one item to reduce into short pieces. `runs` holds offsets: where each run
/// starts, and then where the last ends. If no run is too long, it returns an empty array. Otherwise it
/// returns the pieces' offsets, and replaces `runs` with offsets into the pieces. Where a run is cut depends
/// only on its length.
VTKMLIKE_EXPORT ArrayHandle<Id> CutLongRuns(Launch& launch, ArrayHandle<Id>& runs);

/// Reduces one run from left to right.
template <typename T, typename Portal, typename Op>
struct FoldRun
{
  ArrayHandle<Id>::ReadPortalType Offsets;
  Leaves<T, Portal, Op> Values;

  VTKMLIKE_INLINE T operator()(Id run) const
  {
    const Id end = Offsets.Get(run + 1);
    Id index = Offsets.Get(run);
    T sum = Values.Get(index);
    while (++index < end)
    {
      sum = static_cast<T>(Values.Combine(sum, Values.Get(index)));
    }
    return sum;
  }
};

/// A value of a scan by key, and whether a run starts at it or within what it sums.
template <typename T>
using Flagged = Pair<bool, T>;

/// The operator of a scan by key: `Op`, but it drops what came before the start of a run.
template <typename T, typename Op>
struct RestartingOp
{
  Op Combine;

  VTKMLIKE_INLINE Flagged<T> operator()(const Flagged<T>& a, const Flagged<T>& b) const
  {
    return b.first ? b : Flagged<T>(a.first, static_cast<T>(Combine(a.second, b.second)));
  }
};

/// An exclusive scan is the inclusive one of the values moved up by one, with the initial value at each run's
/// start.
template <bool IsInclusive, typename T, typename Starts, typename Portal>
struct FlaggedSource
{
  using ValueType = Flagged<T>;
  Starts IsStart;
  Portal Values;
  T Initial;

  VTKMLIKE_INLINE Flagged<T> Get(Id index) const
  {
    const bool isStart = IsStart.Get(index);
    return { isStart,
             isStart && !IsInclusive ? Initial
                                     : static_cast<T>(Values.Get(IsInclusive ? index : index - 1)) };
  }
};

template <typename Portal>
struct FlaggedSink
{
  Portal Values;

  VTKMLIKE_INLINE Id GetNumberOfValues() const { return Values.GetNumberOfValues(); }
  VTKMLIKE_INLINE void Set(Id index, const auto& flagged) const { Values.Set(index, flagged.second); }
};

inline namespace VTKMLIKE_BUILD
{

/// Reduces each run, none of which is empty, in an order that is the same on every device.
template <typename T, typename Values, typename Op>
ArrayHandle<T> ReduceRuns(Launch& launch, ArrayHandle<Id> runs, const Values& values, const Op& op)
{
  const ArrayHandle<Id> pieces = CutLongRuns(launch, runs);
  const bool isCut = pieces.GetNumberOfValues() > 0;
  const ArrayHandle<Id>& offsets = isCut ? pieces : runs;
  const FoldRun<T, typename Values::ReadPortalType, Op> fold{ ToRead(launch, offsets),
                                                              { ToRead(launch, values), op } };
  const ArrayHandle<T> sums = Generate(launch, offsets.GetNumberOfValues() - 1, fold);
  return isCut ? ReduceRuns<T>(launch, runs, sums, op) : sums;
}

/// The offsets of the runs of equal keys.
template <typename Keys>
ArrayHandle<Id> FindRunOffsets(Launch& launch, const Keys& keys)
{
  const Id count = keys.GetNumberOfValues() + 1;
  return Select(launch, ArrayHandleIndex(count), FindRuns(launch, keys, Equal{}, count), Identity{});
}

template <typename Keys, typename Values, typename KeysOut, typename ValuesOut, typename Op>
void ReduceByKey(Launch& launch,
                 const Keys& keys,
                 const Values& values,
                 const KeysOut& keysOut,
                 const ValuesOut& valuesOut,
                 const Op& op)
{
  RequireRealOutput<Values, ValuesOut>();
  RequireOneLength(launch, "the key array", keys, "the value array", values);
  const ArrayHandle<Id> runs = FindRunOffsets(launch, keys);
  const Id count = runs.GetNumberOfValues() - 1;
  RequireRoom(launch, keysOut, count);
  RequireRoom(launch, valuesOut, count);
  const ArrayHandle<ValueOf<Keys>> firstKeys;
  Copy(launch, make_ArrayHandlePermutation(make_ArrayHandleView(runs, 0, count), keys), firstKeys);
  Deliver(launch, ReduceRuns<ValueOf<ValuesOut>>(launch, runs, values, op), valuesOut);
  Deliver(launch, firstKeys, keysOut);
}

template <bool IsInclusive, typename Keys, typename Values, typename Out, typename Op>
void ScanByKey(Launch& launch,
               const Keys& keys,
               const Values& values,
               const Out& output,
               const Op& op,
               const ValueOf<Out>& initial)
{
  RequireRealOutput<Values, Out>();
  using T = ValueOf<Out>;
  const Id count = keys.GetNumberOfValues();
  RequireOneLength(launch, "the key array", keys, "the value array", values);
  RequireRoom(launch, output, count);
  const auto starts = ToRead(launch, FindRuns(launch, Apart(keys, output, Overlap::None), Equal{}, count));
  const auto from =
    ToRead(launch, Apart(values, output, IsInclusive ? Overlap::ElementForElement : Overlap::None));
  const FlaggedSink<typename Out::WritePortalType> sink{ ToWrite(launch, output, count) };
  if (count > 0)
  {
    const FlaggedSource<IsInclusive, T, std::remove_const_t<decltype(starts)>,
                        typename Values::ReadPortalType>
      source{ starts, from, initial };
    auto* const total = Scratch<Flagged<T>>(launch, 1);
    launch.Perform(
      [=](Launch& now)
      { ScanPortal<true>(now, source, count, sink, RestartingOp<T, Op>{ op }, Flagged<T>{}, total); });
  }
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::cont::internal
