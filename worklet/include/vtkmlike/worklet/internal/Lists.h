// Steps on lists of ids for the library's own worklets, on the default device. They are compiled once, so
// that their callers need not include the scans and sorts.
#pragma once

#include <vtkmlike/cont/IdArray.h>
#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/worklet/WorkletMapField.h>

namespace vtkmlike::worklet::internal::lists
{

using cont::ArrayHandle;
using cont::IdArray;

/// Runs a worklet whose last argument is a new array of `T`, and returns that array.
template <typename T, typename Worklet, typename... Arguments>
ArrayHandle<T> Compute(const Worklet& worklet, Arguments&&... arguments)
{
  ArrayHandle<T> results;
  cont::Invoker{}(worklet, arguments..., results);
  return results;
}

/// The indices whose flag is not 0.
VTKMLIKE_EXPORT ArrayHandle<Id> FindFlagged(const ArrayHandle<UInt8>& flags);

/// For each value, whether it has any of these bits; or with `isInverted`, whether it has none.
VTKMLIKE_EXPORT ArrayHandle<UInt8> FlagBits(const ArrayHandle<UInt8>& values, UInt8 bits, bool isInverted);

/// The indices of the ids that are below `limit`.
VTKMLIKE_EXPORT ArrayHandle<Id> FindBelow(const IdArray& ids, Id limit);

/// The items of a worklet that sets its last argument, a UInt8, to anything but 0.
template <typename Worklet, typename... Arguments>
ArrayHandle<Id> FindWhere(const Worklet& worklet, Arguments&&... arguments)
{
  return FindFlagged(Compute<UInt8>(worklet, arguments...));
}

/// The running totals of `counts`, from 0 up to their sum, which is also returned.
VTKMLIKE_EXPORT Id ToOffsets(const ArrayHandle<UInt8>& counts, const ArrayHandle<Id>& offsets);
VTKMLIKE_EXPORT Id ToOffsets(const ArrayHandle<Id>& counts, const ArrayHandle<Id>& offsets);

/// `count` evenly spaced numbers.
VTKMLIKE_EXPORT ArrayHandle<Id> CountUp(Id count, Id first = 0, Id step = 1);

/// The values at these indices.
VTKMLIKE_EXPORT ArrayHandle<Id> Pick(const ArrayHandle<Id>& values, const ArrayHandle<Id>& indices);

/// Replaces each id by the number at that index, in a new array for ids up to `largest`.
VTKMLIKE_EXPORT void Renumber(IdArray& ids, const ArrayHandle<Id>& numbers, Id largest);

/// A stable sort. The keys are Id, UInt32 or UInt64.
template <typename Key>
VTKMLIKE_EXPORT void SortByKey(const ArrayHandle<Key>& keys, const ArrayHandle<Id>& values);

/// Sorts `keys`, which are below `limit`, with `values`. Returns where each possible key starts, and then the
/// end.
VTKMLIKE_EXPORT ArrayHandle<Id> GroupByKey(const ArrayHandle<Id>& keys,
                                           const ArrayHandle<Id>& values,
                                           Id limit);

/// Replaces each key by its place among the different ones, which it returns in ascending order. The places
/// are a new array.
VTKMLIKE_EXPORT ArrayHandle<Id> NumberKeys(IdArray& keys);

/// Renumbers the ids so that the points which they do not use are left out, and returns the old ids of the
/// points that remain. `ids` gets a new array, and its old one is not changed.
VTKMLIKE_EXPORT ArrayHandle<Id> DropUnusedPoints(IdArray& ids, Id points);

/// Copies numbers, plus `Shift`, into a longer array from index `First` on.
struct Append : WorkletMapField
{
  using ControlSignature = void(FieldIn, WholeArrayOut);
  using ExecutionSignature = void(WorkIndex, _1, _2);
  Id First;
  Id Shift = 0;

  template <typename T, typename All>
  VTKMLIKE_EXEC void operator()(Id index, T value, const All& all) const
  {
    all.Set(First + index, static_cast<T>(value + Shift));
  }
};

/// Calls `use` with an array that shares the memory of `ids`, whose values are Vecs of `Size` of them.
template <IdComponent Size, typename Use>
void WithGroups(const IdArray& ids, const Use& use)
{
  ids.Visit([&]<typename T>(const ArrayHandle<T>& flat)
            { use(ArrayHandle<Vec<T, Size>>({ flat.GetStorage().Memory })); });
}

} // namespace vtkmlike::worklet::internal::lists
