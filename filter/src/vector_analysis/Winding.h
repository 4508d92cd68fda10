#pragma once

#include "../Worklets.h"

namespace vtkmlike::filter::internal
{

/// One entry for each use of an edge by a flat cell, sorted so that the uses of one edge are together.
struct SortedEdges
{
  /// The edge's lower point id times the number of points, plus its higher id.
  ArrayHandle<UInt64> Names;
  /// Twice the cell's index, plus 1 if the cell runs along the edge from the higher id to the lower.
  ArrayHandle<Id> Sides;
};

/// Hidden cells are left out. `classes` is from FindHidden.
SortedEdges SortEdges(const cont::CellSet& cells, const ArrayHandle<UInt8>& classes);

/// For the first of an edge's entries in SortedEdges::Names: how many it has, up to 3. For the others, 0.
VTKMLIKE_INLINE int CountUsesFrom(const auto& names, Id entry)
{
  const auto isSame = [&](Id other)
  { return other >= 0 && other < names.GetNumberOfValues() && names.Get(other) == names.Get(entry); };
  if (isSame(entry - 1))
  {
    return 0;
  }
  return !isSame(entry + 1) ? 1 : (isSame(entry + 2) ? 3 : 2);
}

/// The way that each sheet is to face. A *sheet* is the flat cells that reach each other over edges which
/// just two cells share.
enum class Facing
{
  /// As most of its cells do, or its first in a tie.
  Majority,
  /// So that the volume which it encloses is positive, or negative. If that is none, Inwards is against the
  /// majority and Outwards with it.
  Outwards,
  Inwards
};

/// For each cell, whether it has to be reversed for that. Hidden cells, those that are not flat, and sheets
/// with one side only, such as a Moebius strip, never are. `classes` is from FindHidden.
ArrayHandle<UInt8> FindReversed(const cont::CellSet& cells,
                                const UnknownArrayHandle& coordinates,
                                const ArrayHandle<UInt8>& classes,
                                Facing facing);

/// The cells, written out. Each flagged one keeps its first point, and has the others backwards.
cont::CellSet Reverse(const cont::CellSet& cells, const ArrayHandle<UInt8>& flags);

} // namespace vtkmlike::filter::internal
