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
    : Few(links.GetIndices(a))
    , Many(links.GetIndices(b))
  {
    if (Many.Count < Few.Count)
    {
      const AnyIds shorter = Many;
      Many = Few;
      Few = shorter;
    }
  }

  /// The next one, or `end` if none is left below that.
  VTKMLIKE_INLINE Id GetNext(Id end)
  {
    while (InFew < Few.Count)
    {
      const Id cell = Few[InFew++];
      if (cell >= end)
      {
        break;
      }
      // Long strides keep the time short at the hub of a huge fan.
      for (IdComponent stride = Many.Count > 32 ? Many.Count / 2 : 1; stride > 0; stride /= 2)
      {
        while (stride < Many.Count - InMany && Many[InMany + stride] <= cell)
        {
          InMany += stride;
        }
      }
      if (Many[InMany] == cell)
      {
        return cell;
      }
    }
    return end;
  }

private:
  AnyIds Few;
  AnyIds Many;
  IdComponent InFew = 0;
  IdComponent InMany = 0;
};

} // namespace vtkmlike::filter::internal
