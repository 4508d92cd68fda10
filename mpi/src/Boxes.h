// Arithmetic on boxes of indices. An empty result is always Block{}.
#pragma once

#include <vtkmlike/mpi/Decomposition.h>

#include <string>
#include <vector>

namespace vtkmlike::mpi::internal
{

inline Id3 EndOf(const Block& box)
{
  return box.Start + box.Extents;
}

inline Id CountOf(const Block& box)
{
  return ReduceProduct(box.Extents);
}

Block Between(const Id3& start, const Id3& end);
Block Intersect(const Block& a, const Block& b);
Block Grow(const Block& box, const Id3& layers);

/// The part of `box` from `first` up to `end` along one axis.
Block Restrict(const Block& box, IdComponent axis, Id first, Id end);

/// Boxes that hold each point of `box` once, except those in any of the `holes`. They keep whole rows where
/// they can.
std::vector<Block> Subtract(const Block& box, const std::vector<Block>& holes);

/// A cell is named by its first point. Along an axis where the whole is flat, its one layer counts as cells.
Block CellsOf(const Block& points, const Id3& whole);
Block PointsOf(const Block& cells, const Id3& whole);

/// The extents of the box that starts at (0, 0, 0) and holds each rank's. Throws ErrorBadValue if there is
/// none.
Id3 Enclose(const std::vector<Block>& boxes);

/// Throws ErrorBadValue unless each `item`, such as "point", of that box is in the box of one rank.
/// Collective.
void RequireTiling(MPI_Comm communicator, const std::vector<Block>& boxes, const std::string& item);

/// Each rank's block.
std::vector<Block> ListBlocks(const Decomposition& blocks);

/// "(1, 2, 3)" and "1 x 2 x 3".
std::string SpellIndex(const Id3& index);
std::string SpellExtents(const Id3& extents);

} // namespace vtkmlike::mpi::internal
