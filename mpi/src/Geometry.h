#pragma once

#include "Boxes.h"

#include <vtkmlike/io/internal/Pieces.h>

namespace vtkmlike::mpi::internal
{

/// Where the points of a whole grid are. For a curvilinear one it says nothing: they are a field like any
/// other.
struct Geometry
{
  /// For an image.
  std::optional<io::internal::Placement> Place{};
  /// For a rectilinear grid.
  std::vector<Float64> Axes[3]{};
  bool AreAxesFloats = false;

  bool IsCurvilinear() const { return !Place && Axes[0].empty(); }

  /// A block's coordinates, of the same kind and type as the whole's. An image's block counts from its own
  /// origin, which may round its positions differently.
  cont::UnknownArrayHandle MakePoints(const Id3& whole, const Block& block) const;

  /// The same with the whole's positions, bit for bit, so that what two blocks compute on their border
  /// agrees.
  cont::UnknownArrayHandle MakeExactPoints(const Id3& whole, const Block& block) const;
};

/// A piece's coordinates, and its points in the whole grid.
struct PlacedShape
{
  Block Box;
  io::internal::GridShape Shape;
};

/// The geometry of the grid that all ranks' pieces fill. Collective. Throws ErrorBadValue if they disagree.
Geometry JoinGeometry(MPI_Comm communicator, const Id3& whole, const std::vector<PlacedShape>& own);

} // namespace vtkmlike::mpi::internal
