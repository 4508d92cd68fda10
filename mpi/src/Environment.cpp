#include <vtkmlike/mpi/Environment.h>

#include "Ranks.h"

#include <vtkmlike/cont/ErrorBadValue.h>
#include <vtkmlike/cont/internal/GpuTurn.h>

namespace vtkmlike::mpi
{

Environment::Environment()
  : Exceptions(std::uncaught_exceptions())
{
  int flag = 0;
  MPI_Finalized(&flag);
  if (flag != 0)
  {
    throw cont::ErrorBadValue("MPI has been finalised, and cannot be started again.");
  }
  MPI_Initialized(&flag);
  if (flag == 0)
  {
    // The devices have threads, but only the caller's calls MPI.
    int provided = 0;
    internal::Check(MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided));
    HasStarted = true;
  }
  MPI_Comm machine = MPI_COMM_NULL;
  internal::Check(MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine));
  cont::internal::SetGpuTurn(internal::RankIn(*internal::Own(machine)));
}

Environment::~Environment()
{
  int hasEnded = 0;
  MPI_Finalized(&hasEnded);
  if (HasStarted && hasEnded == 0 && std::uncaught_exceptions() == Exceptions)
  {
    MPI_Finalize();
  }
}

} // namespace vtkmlike::mpi
