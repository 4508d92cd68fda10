// Surfaces often come in pieces that touch but share no points: the pieces of a parallel file, the faces on
// the two sides of a sharp edge, or the loose triangles of an STL file. To *stitch* such a surface is to give
// one id to all boundary points that have the same coordinates. Other points are left apart even if they
// coincide, as where two closed surfaces touch.
#pragma once

#include "../Cells.h"

namespace vtkmlike::filter::internal
{

struct StitchedSurface
{
  /// The same cells in the same order. The points keep their ids, so some may now be unused.
  cont::CellSet Cells;
  /// For each point, the one that the cells use in its place. There is no array if nothing was stitched.
  std::optional<ArrayHandle<Id>> Replacements;
  /// Whether two flat cells that alone share an edge are wound against each other.
  bool HasMixedWinding = false;
};

/// A surface that is closed and wound alike costs one pass over its cells.
StitchedSurface Stitch(const cont::CellSet& cells, const UnknownArrayHandle& coordinates);

} // namespace vtkmlike::filter::internal
