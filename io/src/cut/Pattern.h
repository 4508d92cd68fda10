// How a kind of curved cell is cut, as far as that does not depend on its points' positions. A face's facets
// depend on that face's nodes alone, so any two cells that share it agree.
#pragma once

#include "cut/Layout.h"

namespace vtkmlike::io::internal::cut
{

/// The nodes round a quadratic quad that has none at its centre: an edge's middle, a corner, and so on. Its
/// corners are cut off, and the diagonal of what is left is chosen for each cell.
using Rim = std::array<Node, 8>;

struct Pattern
{
  UInt8 Shape = CELL_SHAPE_EMPTY;
  /// The parts that all such cells have.
  Parts Fixed{};
  /// What they leave of a solid is its *core*, which these facets and the rims' middles bound.
  Parts Core{};
  std::vector<Rim> Rims{};
  /// For a hexahedron with rims only at its bottom and top: the nodes halfway between their middles.
  Nodes Waist{};
  /// For a solid: the nodes along each edge, in order, and those on each face, with its corners first.
  std::vector<Nodes> Edges{};
  std::vector<Nodes> Faces{};
};

Pattern MakePattern(const Layout& layout);

} // namespace vtkmlike::io::internal::cut
