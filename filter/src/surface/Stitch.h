// Surfaces often come in pieces that touch but share no points: the pieces of a parallel file, the faces on
// the two sides of a sharp edge, or the loose triangles of an STL file. To *stitch* such a surface is to give
// one id to all points of flat cells that lie exactly where a boundary point does. Other points are left
// apart even if they coincide, as where two closed surfaces touch.
#pragma once

#include "../Cells.h"
#include "../vector_analysis/Winding.h"
#include "PlaceSet.h"

namespace vtkmlike::filter::internal
{

/// What the edges of a surface's flat cells are like.
struct EdgeSurvey
{
  /// Some of the edges, among which are all of the boundary: those that have only one flat cell.
  SortedEdges Edges;
  ArrayHandle<UInt8> IsBoundary;
  /// The ends of the boundary's edges, in ascending order.
  ArrayHandle<Id> BoundaryPoints;
  /// Whether two flat cells that alone share an edge are wound against each other.
  bool HasMixedWinding = false;
};

struct StitchedSurface : EdgeSurvey
{
  /// The same cells in the same order. The points keep their ids, so some may now be unused.
  cont::CellSet Cells;
  /// For each point, the one that the cells use in its place. There is no array if nothing was stitched.
  std::optional<ArrayHandle<Id>> Replacements;
  /// With those: the points that lay on the boundary before, or where one of them does.
  ArrayHandle<Id> SeamPoints;
};

/// A surface that is closed and wound alike costs one pass over its cells.
StitchedSurface Stitch(const cont::CellSet& cells, const UnknownArrayHandle& coordinates);

/// Where the surface ends, once it is stitched.
PlaceSet::Part FindBoundary(const cont::CellSet& cells, const UnknownArrayHandle& coordinates);

/// A hash of each boundary edge that has a length. It depends only on where the ends lie, so other partitions
/// give that edge the same one, but for the lowest bit, which is the direction in which its cell runs along
/// it.
std::vector<UInt64> HashBoundary(const StitchedSurface& surface, const UnknownArrayHandle& coordinates);

} // namespace vtkmlike::filter::internal
