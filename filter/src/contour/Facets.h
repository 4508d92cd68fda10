// The parts of a mesh that lie in a cutting surface. A facet is a solid's face, a flat cell's edge or a
// line's end, or a whole cell other than a solid.
#pragma once

#include "../cut/Cut.h"

namespace vtkmlike::filter::internal
{

/// A point's mark has one of its lowest six bits for each surface that it lies on, and may say that it is
/// below or above them.
/// A cell is below if one of its points is, unless another has no mark at all.
inline constexpr UInt8 OnMarks = 63;
inline constexpr UInt8 AboveMark = 64;
inline constexpr UInt8 BelowMark = 128;

/// The facets whose points all lie on one surface, facing away from the cells that are below it and into
/// those above.
struct Facets
{
  MadeCells Cells;
  /// A hash of each one's coordinates, so that pieces which number their points apart agree. The lowest two
  /// bits are its rank: 0 if its cell is below the surface, 1 if above, and 2 if it is the cell.
  ArrayHandle<Id> Keys;
};

/// Hidden cells have none. It sets the input's Near to the cells that touch or cross a surface.
Facets FindFacets(CutInput& input, const ArrayHandle<UInt8>& marks);

/// The facets at the input's level that may lack a cell on their other side.
Facets FindOpenFacets(CutInput& input);

/// The facets of `lowestRank` or more, as triangles, lines and vertices. Of those that lie in one place, also
/// among the `foreign` keys of other pieces, only the ones of the lowest rank count.
Cut ChooseFacets(const CutInput& input, const Facets& facets, const ArrayHandle<Id>& foreign, int lowestRank);

} // namespace vtkmlike::filter::internal
