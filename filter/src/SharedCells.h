#pragma once

#include "Worklets.h"

namespace vtkmlike::filter::internal
{

/// The cells that have both of two points, in ascending order. It intersects the points' lists and reads no
/// cell. As the caller's loop asks for each in turn, a warp's threads then work on theirs together.
class SharedCells
{
public:
  VTKMLIKE_INLINE SharedCells(const AnyLinks& links, Id a, Id b)
    : OfA(links.GetIndices(a))
    , OfB(links.GetIndices(b))
  {
  }

  /// The next one, or `end` if none is left below that.
  VTKMLIKE_INLINE Id GetNext(Id end)
  {
    // Searching keeps the time short at the hub of a huge fan.
    return Max(OfA.Count, OfB.Count) > 32 ? Min(Intersect<true>(), end) : Min(Intersect<false>(), end);
  }

private:
  /// The first place from `low` on whose cell is not below `cell`.
  VTKMLIKE_INLINE static IdComponent Search(const AnyIds& cells, IdComponent low, Id cell)
  {
    for (IdComponent high = cells.Count; low < high;)
    {
      const IdComponent middle = low + (high - low) / 2;
      const bool isBelow = cells[middle] < cell;
      low = isBelow ? middle + 1 : low;
      high = isBelow ? high : middle;
    }
    return low;
  }

  /// Short lists are walked with no branch on their values, which a processor could not predict.
  template <bool Searches>
  VTKMLIKE_INLINE Id Intersect()
  {
    while (InA < OfA.Count && InB < OfB.Count)
    {
      const Id a = OfA[InA];
      const Id b = OfB[InB];
      if (a == b)
      {
        ++InA;
        return a;
      }
      InA = Searches ? Search(OfA, InA, b) : InA + (a < b);
      InB = Searches ? Search(OfB, InB, a) : InB + (b < a);
    }
    return std::numeric_limits<Id>::max();
  }

  AnyIds OfA;
  AnyIds OfB;
  IdComponent InA = 0;
  IdComponent InB = 0;
};

} // namespace vtkmlike::filter::internal
