#pragma once

#include "cut/Part.h"

namespace vtkmlike::io::internal::cut
{

/// The parts that fill a body.
struct Filling
{
  Parts Solids{};
  /// For each new point, the weights of the corners whose mean it is. New points are numbered after the
  /// corners.
  std::vector<std::vector<Float64>> NewPoints{};
  /// Whether some solids are flat or inside out. They still meet face to face, and their volumes add up.
  bool IsFolded = false;
  /// Whether they are folded only because the search for a tiling reached its limit. The body may be sound,
  /// so the solids must not be used.
  bool IsPastLimit = false;
};

/// What a closed surface of facets bounds.
enum class Body
{
  /// What is left of a curved cell. It is inside out if the cell is, and must be seen whole from some point.
  Core,
  /// A polyhedron, a prism or a linear solid. Its facets may all face outwards or all inwards.
  Polyhedron
};

/// Fills the body with tetrahedra and pyramids, and leaves its facets as they are. It prefers cones from one
/// of its corners, then cones from one new point, and then the search of AdvanceFront.
Filling FillBody(Body body, Positions corners, Parts facets);

} // namespace vtkmlike::io::internal::cut
