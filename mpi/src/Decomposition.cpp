#include <vtkmlike/mpi/Decomposition.h>

#include "Boxes.h"
#include "Ranks.h"

#include <vtkmlike/cont/ErrorBadValue.h>
#include <vtkmlike/cont/internal/GridPoints.h>
#include <vtkmlike/cont/internal/Throw.h>

namespace vtkmlike::mpi
{

using namespace internal;

struct Decomposition::State
{
  SharedCommunicator Communicator;
  int Rank;
  Id3 Extents;
  Vec<bool, 3> Periodic;
  std::vector<Block> Blocks;
};

namespace
{

/// The work of the largest block in one step of a stencil, counted in points. A point on a cut costs about
/// three, and far more on a cut across x, where each has a cache line to itself.
Float64 EstimateWork(const Id3& extents, const Id3& counts)
{
  const Vec3f_64 size = (extents - 1) / counts + 1;
  const Vec3f_64 faces = Min(Min(counts, extents) - 1, Id3(2));
  return ReduceProduct(size) * (1 + ReduceSum(Vec3f_64(24, 3, 3) * faces / size));
}

Id3 ChooseCounts(const Id3& extents, const Id3& wanted, Id ranks)
{
  Id3 best(0);
  for (Id x = 1; x <= ranks; ++x)
  {
    for (Id y = 1; ranks % x == 0 && y <= ranks / x; ++y)
    {
      const Id3 counts{ x, y, ranks / x / y };
      if (ReduceProduct(counts) == ranks && wanted * (counts - wanted) == Id3(0) &&
          (best == Id3(0) || EstimateWork(extents, counts) < EstimateWork(extents, best)))
      {
        best = counts;
      }
    }
  }
  if (best == Id3(0))
  {
    throw cont::ErrorBadValue(SpellExtents(wanted) +
                              " blocks, where 0 stands for any number, cannot be one for each of " +
                              std::to_string(ranks) + " ranks.");
  }
  return best;
}

} // namespace

Decomposition::Decomposition(MPI_Comm communicator, const Id3& extents, const DecompositionOptions& options)
{
  const auto& [periodic, wanted] = options;
  RequireSame(communicator, "the extents and options of a Decomposition",
              { extents[0], extents[1], extents[2], periodic[0], periodic[1], periodic[2], wanted[0],
                wanted[1], wanted[2] });
  if (cont::internal::CountGridPoints(extents) == 0)
  {
    throw cont::ErrorBadValue("A grid of " + SpellExtents(extents) +
                              " points cannot be decomposed; each extent must be at least 1.");
  }
  const int ranks = SizeOf(communicator);
  const Id3 counts = ChooseCounts(extents, wanted, ranks);
  const Vec<int, 3> dimensions = counts;
  const Vec<int, 3> periods = periodic;
  MPI_Comm cartesian = MPI_COMM_NULL;
  Check(MPI_Cart_create(communicator, 3, &dimensions[0], &periods[0], 0, &cartesian));
  State state{ Own(cartesian), RankIn(cartesian), extents, periodic, {} };

  const Id3 least = extents / counts;
  const auto startOf = [&](const Id3& place) { return least * place + Min(place, extents - least * counts); };
  for (int rank = 0; rank < ranks; ++rank)
  {
    Vec<int, 3> place(0);
    MPI_Cart_coords(cartesian, rank, 3, &place[0]);
    state.Blocks.push_back(Between(startOf(place), startOf(place + 1)));
  }
  Shared = std::make_shared<State>(std::move(state));
}

Decomposition Decomposition::Adopt(MPI_Comm communicator, const Block& own, const Vec<bool, 3>& periodic)
{
  RequireSame(communicator, "the periodic axes of a Decomposition",
              { periodic[0], periodic[1], periodic[2] });
  std::vector<Block> blocks = GatherAll(communicator, own);
  const Id3 extents = Enclose(blocks);
  for (Block& block : blocks)
  {
    block = Between(block.Start, EndOf(block));
  }
  RequireTiling(communicator, blocks, "point");
  Decomposition result;
  result.Shared = std::make_shared<State>(
    State{ Duplicate(communicator), RankIn(communicator), extents, periodic, std::move(blocks) });
  return result;
}

MPI_Comm Decomposition::GetCommunicator() const
{
  return *Shared->Communicator;
}

Id3 Decomposition::GetExtents() const
{
  return Shared->Extents;
}

Vec<bool, 3> Decomposition::GetPeriodic() const
{
  return Shared->Periodic;
}

Block Decomposition::GetBlock() const
{
  return GetBlock(Shared->Rank);
}

Block Decomposition::GetBlock(int rank) const
{
  if (rank < 0 || rank >= std::ssize(Shared->Blocks))
  {
    cont::internal::ThrowBadValue("There is no rank {} among {}.", { rank, std::ssize(Shared->Blocks) });
  }
  return Shared->Blocks[ToSize(rank)];
}

} // namespace vtkmlike::mpi
