#pragma once

#include <vtkmlike/internal/Attributes.h>
#include <vtkmlike/mpi/Block.h>

#include <memory>

#include <mpi.h>

namespace vtkmlike::mpi
{

/// How a grid is cut into blocks.
struct DecompositionOptions
{
  /// The axes along which the grid repeats. By default, none.
  Vec<bool, 3> Periodic{ false, false, false };
  /// The number of blocks along each axis, or 0 to have it chosen, as all are by default. Their product is
  /// the number of ranks.
  IdComponent3 Blocks{ 0, 0, 0 };
};

/// Which rank owns each point of a structured grid. A rank owns one block, which may be empty. Copies share
/// their state, and may outlive MPI.
class VTKMLIKE_EXPORT Decomposition
{
public:
  /// Cuts a grid into blocks whose extents differ by at most 1. Collective. Throws ErrorBadValue if an extent
  /// is below 1, the blocks do not suit the number of ranks, or the ranks' arguments differ.
  Decomposition(MPI_Comm communicator, const Id3& extents, const DecompositionOptions& options = {});

  /// Takes the blocks that the ranks have already, in any arrangement. Collective. Throws ErrorBadValue
  /// unless they fill a box that starts at (0, 0, 0), with no point in two of them.
  static Decomposition Adopt(MPI_Comm communicator, const Block& own, const Vec<bool, 3>& periodic = false);

  /// A communicator of its own, with the caller's ranks. Unless the blocks were adopted it is Cartesian, with
  /// the dimensions x, y and z. Use it for queries and collectives, but send no messages on it.
  MPI_Comm GetCommunicator() const;

  /// The whole grid's number of points along each axis.
  Id3 GetExtents() const;
  /// The axes along which the grid repeats.
  Vec<bool, 3> GetPeriodic() const;

  /// This rank's block.
  Block GetBlock() const;
  /// Any rank's block. Throws ErrorBadValue if there is no such rank.
  Block GetBlock(int rank) const;

private:
  struct State;
  Decomposition() = default;

  std::shared_ptr<const State> Shared;
};

} // namespace vtkmlike::mpi
