// Sets of ids that threads join at once, through an atomic array of parents that starts as CountUp.
#pragma once

#include "Worklets.h"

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

VTKMLIKE_INLINE void JoinSets(const auto& parents, Id a, Id b)
{
  while ((a = FindRoot(parents, a)) != (b = FindRoot(parents, b)))
  {
    Id higher = Max(a, b);
    if (parents.CompareExchange(higher, &higher, Min(a, b), Relaxed))
    {
      return;
    }
  }
}

} // namespace vtkmlike::filter::internal
