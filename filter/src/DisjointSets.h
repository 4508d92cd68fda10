// Sets of ids that threads join at once, through an atomic array of parents that starts as CountUp.
#pragma once

#include "Worklets.h"
#include <vtkmlike/Swap.h>

namespace vtkmlike::filter::internal
{

/// The sets are a union-find forest. A parent is lower than its child, so each root is the lowest of its set,
/// in whatever order the threads join them.
VTKMLIKE_INLINE Id FindRoot(const auto& parents, Id item)
{
  for (Id parent = parents.Get(item, Relaxed); parent != item; parent = parents.Get(item, Relaxed))
  {
    const Id above = parents.Get(parent, Relaxed);
    // Any ancestor will do as a parent, so it does not matter which thread's shortcut stays.
    if (above != parent)
    {
      parents.Set(item, above, Relaxed);
    }
    item = above;
  }
  return item;
}

/// Rem's method climbs from whichever side has the higher parent, and stops where the paths meet. It seldom
/// reads the root of a large set, for which all threads would queue.
VTKMLIKE_INLINE void JoinSets(const auto& parents, Id a, Id b)
{
  Id aboveA = parents.Get(a, Relaxed);
  Id aboveB = parents.Get(b, Relaxed);
  while (aboveA != aboveB)
  {
    if (aboveA < aboveB)
    {
      Swap(a, b);
      Swap(aboveA, aboveB);
    }
    if (aboveA != a)
    {
      const Id next = parents.Get(aboveA, Relaxed);
      if (next != aboveA)
      {
        parents.Set(a, next, Relaxed);
      }
      a = aboveA;
      aboveA = next;
    }
    else if (parents.CompareExchange(a, &aboveA, aboveB, Relaxed))
    {
      return;
    }
  }
}

} // namespace vtkmlike::filter::internal
