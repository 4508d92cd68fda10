#pragma once

#include "cut/Part.h"

#include <optional>

namespace vtkmlike::io::internal::cut
{

/// Fills a solid of any shape with tetrahedra, and a pyramid on each quad, that have its facets as they are.
/// It may add inner points, not all of which need be used. Nothing if it finds no way in a time that is
/// proportional to the number of facets, as when they cross each other.
std::optional<Parts> AdvanceFront(Positions& points, const Parts& facets);

} // namespace vtkmlike::io::internal::cut
