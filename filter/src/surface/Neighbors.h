// The points towards which smoothing draws each point.
#pragma once

#include "Reshaping.h"
#include <vtkmlike/filter/geometry_refinement/Smooth.h>

namespace vtkmlike::filter::internal
{

/// A point's neighbours, in ascending order. Most points have few, which are held here so that a loop over
/// them has no branch. The number of points stands in the unused places.
struct alignas(16) NeighborList
{
  static constexpr IdComponent Size = 8;
  Int32 Ids[Size];

  /// A list that is held in Neighborhoods::Spilled.
  VTKMLIKE_INLINE static NeighborList Spill(Id start, Id count)
  {
    return { { ~static_cast<Int32>(start), static_cast<Int32>(count) } };
  }

  /// Calls `visit` with each neighbour, and perhaps with some unused places.
  VTKMLIKE_INLINE void ForEach(const auto& spilled, const auto& visit) const
  {
    if (Ids[0] >= 0)
    {
      [&]<IdComponent... Is>(std::integer_sequence<IdComponent, Is...>)
      { (visit(Ids[Is]), ...); }(std::make_integer_sequence<IdComponent, Size>{});
      return;
    }
    for (Id i = 0; i < Ids[1]; ++i)
    {
      visit(static_cast<Int32>(spilled.Get(~Ids[0] + i)));
    }
  }
};

struct Neighborhoods
{
  ArrayHandle<NeighborList> Lists;
  ArrayHandle<Id> Spilled;
};

/// By the filter's rules for seams. A point that is to stay has none. `cells` are from ListToReshape.
Neighborhoods FindNeighborhoods(const geometry_refinement::Smooth& filter,
                                const cont::CellSet& cells,
                                const UnknownArrayHandle& coordinates);

/// Takes their neighbours from the flagged points, so that they stay.
void HoldPoints(const Neighborhoods& around, const ArrayHandle<UInt8>& flags);

} // namespace vtkmlike::filter::internal
