// The algorithms that keep some of their input, in order.
#pragma once

#include <vtkmlike/cont/cuda/internal/Select.h>
#include <vtkmlike/cont/internal/algorithm/Map.h>

namespace vtkmlike::cont::internal
{

/// Whether an index starts a run of equal keys. The index past the last key does too.
template <typename Portal, typename Equals>
struct StartsRun
{
  Portal Keys;
  Equals AreEqual;

  VTKMLIKE_INLINE bool operator()(Id index) const
  {
    return index == 0 || index == Keys.GetNumberOfValues() || !AreEqual(Keys.Get(index - 1), Keys.Get(index));
  }
};

inline namespace VTKMLIKE_BUILD
{

/// Writes the values whose stencil passes, and returns how many.
template <typename Values, typename Stencil, typename Predicate>
Id SelectPortal(Launch& launch,
                const Values& values,
                const Stencil& stencil,
                const Predicate& predicate,
                ValueOf<Values>* output)
{
  if (launch.IsOnCuda())
  {
    return cont::cuda::internal::Select(launch, values, stencil, predicate, output);
  }
  constexpr Id tileSize = 16384;
  const Id count = values.GetNumberOfValues();
  Id total = 0;
  launch.RunTilesInOrder(DivideUp(count, tileSize),
                         [&](Id tile, InTurn inTurn)
                         {
                           const Id first = tile * tileSize;
                           const Id length = Min(tileSize, count - first);
                           const Stencil flags = stencil;
                           UInt16 chosen[tileSize];
                           Id kept = 0;
                           // Every place is written and only some are kept, which needs no branch.
                           for (Id i = 0; i < length; ++i)
                           {
                             chosen[kept] = static_cast<UInt16>(i);
                             kept += predicate(flags.Get(first + i)) ? 1 : 0;
                           }
                           Id start = 0;
                           inTurn([&, size = kept] { start = std::exchange(total, total + size); });
                           const Values source = values;
                           ValueOf<Values>* const to = output + start;
                           for (Id i = 0; i < kept; ++i)
                           {
                             to[i] = source.Get(first + chosen[i]);
                           }
                         });
  return total;
}

/// A new array of the values whose stencil passes.
template <typename Values, typename Stencil, typename Predicate>
ArrayHandle<ValueOf<Values>> Select(Launch& launch,
                                    const Values& values,
                                    const Stencil& stencil,
                                    const Predicate& predicate)
{
  RequireOneLength(launch, "the input", values, "the stencil", stencil);
  const ArrayHandle<ValueOf<Values>> kept;
  if (const Id count = values.GetNumberOfValues(); count > 0)
  {
    auto* const output = ToWrite(launch, kept, count).GetArray();
    kept.Allocate(SelectPortal(launch, ToRead(launch, values), ToRead(launch, stencil), predicate, output),
                  CopyFlag::On);
  }
  return kept;
}

/// An array that says whether each of the first `count` indices starts a run of equal `keys`. It holds a
/// portal, so it is valid only within the launch.
template <typename Keys, typename Equals>
auto FindRuns(Launch& launch, const Keys& keys, const Equals& equals, Id count)
{
  return make_ArrayHandleImplicit(
    StartsRun<typename Keys::ReadPortalType, Equals>{ ToRead(launch, keys), equals }, count);
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::cont::internal
