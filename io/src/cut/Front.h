#pragma once

#include "cut/Part.h"

namespace vtkmlike::io::internal::cut
{

struct FrontResult
{
  /// Empty if no tiling was found.
  Parts Solids;
  /// Whether the search was stopped by its limit. If it failed within that, the facets cross or touch.
  bool IsPastLimit = false;
};

/// Fills a solid of any shape with tetrahedra, and a pyramid on each quad, that have its facets as they are.
/// It may add inner points, not all of which need be used. Its time is at most proportional to the number of
/// facets.
FrontResult AdvanceFront(Positions& points, const Parts& facets);

} // namespace vtkmlike::io::internal::cut
