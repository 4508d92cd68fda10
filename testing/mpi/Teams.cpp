#include "Teams.h"

#include <vtkmlike/mpi/Environment.h>

#include <numeric>

namespace testing
{

std::vector<double> Team::Join(const std::vector<double>& own) const
{
  const int count = static_cast<int>(own.size());
  List<int> counts(static_cast<std::size_t>(Size));
  MPI_Allgather(&count, 1, MPI_INT, counts.data(), 1, MPI_INT, Ranks);
  List<int> starts(counts.size() + 1);
  std::partial_sum(counts.begin(), counts.end(), starts.begin() + 1);
  std::vector<double> all(static_cast<std::size_t>(starts.back()));
  MPI_Allgatherv(own.data(), count, MPI_DOUBLE, all.data(), counts.data(), starts.data(), MPI_DOUBLE, Ranks);
  return all;
}

Id Team::Sum(Id own) const
{
  MPI_Allreduce(MPI_IN_PLACE, &own, 1, MPI_INT64_T, MPI_SUM, Ranks);
  return own;
}

void ForEachTeam(const std::function<void(const Team&)>& test, int fewest)
{
  static const mpi::Environment environment;
  int worldRank = 0;
  int worldSize = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &worldRank);
  MPI_Comm_size(MPI_COMM_WORLD, &worldSize);
  for (const int size : { 1, 2, 3, 4, 8 })
  {
    Team team{ MPI_COMM_NULL, worldSize - 1 - worldRank, size };
    const bool isMember = team.Rank < size && size >= fewest && size <= worldSize;
    MPI_Comm_split(MPI_COMM_WORLD, isMember ? 0 : MPI_UNDEFINED, team.Rank, &team.Ranks);
    if (isMember)
    {
      INFO("rank " << team.Rank << " of " << size);
      test(team);
      MPI_Comm_free(&team.Ranks);
    }
  }
}

} // namespace testing
