// Joining cells into connected pieces by the points that they share.
#pragma once

#include "../Worklets.h"

namespace vtkmlike::filter::internal
{

struct JoinedPieces
{
  /// Each cell's piece. Pieces are numbered from 0, in the order of their lowest cells.
  ArrayHandle<Id> OfCells;
  /// Each point's piece, or 0 if no cell joins others at that point.
  ArrayHandle<Id> OfPoints;
};

/// Merges the pieces that touch. `pieces` gives each cell a number below `count`. A cell of up to
/// `mostDimension` dimensions joins its piece to those of all cells that have one of its points.
JoinedPieces JoinAtSharedPoints(const cont::CellSet& cells,
                                const ArrayHandle<Id>& pieces,
                                Id count,
                                IdComponent mostDimension);

} // namespace vtkmlike::filter::internal
