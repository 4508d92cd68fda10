// What the tests of several ranks share. One run tests many numbers of ranks, on parts of MPI_COMM_WORLD.
// They use CHECK and never REQUIRE, since a rank that left a test would leave the others waiting.
#pragma once

#include "Testing.h"

#include <vtkmlike/cont/ErrorBadAllocation.h>
#include <vtkmlike/cont/ErrorBadValue.h>
#include <vtkmlike/exec/internal/Unflatten.h>
#include <vtkmlike/mpi/DistributedGrid.h>

#include <functional>

namespace testing
{

struct Team
{
  MPI_Comm Ranks;
  int Rank;
  int Size;

  bool IsLast() const { return Rank == Size - 1; }

  /// All ranks' values, in order.
  std::vector<double> Join(const std::vector<double>& own) const;
  Id Sum(Id own) const;
};

/// Runs `test` on the last 1, 2, 3, 4 and 8 ranks of the world, in reverse, if that is at least `fewest`.
void ForEachTeam(const std::function<void(const Team&)>& test, int fewest = 1);

inline Id3 PointIn(const mpi::Block& block, Id index)
{
  return block.Start + exec::internal::Unflatten(index, block.Extents[0], block.Extents[1]);
}

inline Id IndexIn(const Id3& whole, const Id3& point)
{
  return point[0] + whole[0] * (point[1] + whole[1] * point[2]);
}

/// The point of a periodic grid that is at this place.
inline Id3 Wrap(Id3 point, const Id3& whole)
{
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    point[axis] = (point[axis] % whole[axis] + whole[axis]) % whole[axis];
  }
  return point;
}

/// The values of a whole grid that lie in a block, which may go round its ends.
template <typename T>
List<T> Crop(const List<T>& values, const Id3& whole, const mpi::Block& block)
{
  return Tabulate(ReduceProduct(block.Extents),
                  [&](Id index) { return values[IndexIn(whole, Wrap(PointIn(block, index), whole))]; });
}

/// A grid whose owned points have their values in the whole.
template <IdComponent Rank, typename T>
mpi::DistributedGrid<T, Rank> Distribute(const List<T>& values, const mpi::Decomposition& blocks, Id ghosts)
{
  const mpi::DistributedGrid<T, Rank> grid(blocks, ghosts);
  const List<T> own = Crop(values, blocks.GetExtents(), blocks.GetBlock());
  const auto portal = grid.GetOwned().WritePortal();
  for (Id index = 0; index < own.Size(); ++index)
  {
    portal.Set(index, own[index]);
  }
  return grid;
}

} // namespace testing
