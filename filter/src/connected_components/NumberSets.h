// Numbering disjoint sets, once they are joined.
#pragma once

#include "../DisjointSets.h"
#include "../Ghosts.h"

namespace vtkmlike::filter::internal
{

/// An item whose class is `Hidden` is in none.
struct OverShownItems : OneForm<WorkletMapField>
{
  UInt8 Hidden;

  VTKMLIKE_INLINE bool IsShown(const Classes& classes, Id item) const
  {
    return classes.GetNumberOfValues() == 0 || classes.Get(item) != Hidden;
  }
};

struct IsShownRoot : OverShownItems
{
  using ControlSignature = void(FieldIn parent, WholeArrayIn classes, FieldOut);
  using ExecutionSignature = _3(WorkIndex, _1, _2);

  VTKMLIKE_EXEC bool operator()(Id item, Id parent, const Classes& classes) const
  {
    return parent == item && IsShown(classes, item);
  }
};

struct TakeNumberOfRoot : OverShownItems
{
  using ControlSignature =
    void(FieldIn, AtomicArrayInOut parents, WholeArrayIn numbers, WholeArrayIn classes, FieldOut);

  VTKMLIKE_EXEC void operator()(
    Id item, const auto& parents, const auto& numbers, const Classes& classes, Id& number) const
  {
    number = IsShown(classes, item) ? numbers.Get(FindRoot(parents, item)) : -1;
  }
};

/// For each item, the number of its set, in the order of their lowest items, or -1 if its class is `hidden`.
/// `classes` may be empty.
inline ArrayHandle<Id> NumberSets(const ArrayHandle<Id>& parents,
                                  const ArrayHandle<UInt8>& classes,
                                  UInt8 hidden)
{
  const ArrayHandle<Id> numbers;
  ToOffsets(Compute<UInt8>(IsShownRoot{ { {}, hidden } }, parents, classes), numbers);
  return Compute<Id>(TakeNumberOfRoot{ { {}, hidden } }, ArrayHandleIndex(parents.GetNumberOfValues()),
                     parents, numbers, classes);
}

} // namespace vtkmlike::filter::internal
