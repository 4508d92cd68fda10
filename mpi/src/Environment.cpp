#include <vtkmlike/mpi/Environment.h>

#include "Ranks.h"

#include <vtkmlike/cont/ErrorBadValue.h>
#include <vtkmlike/cont/internal/GpuTurn.h>
#include <vtkmlike/cont/internal/Launcher.h>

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
  // Starting MPI changes the variables that this reads.
  const auto job = cont::internal::FindLaunchedJob();
  MPI_Initialized(&flag);
  if (flag == 0)
  {
    // The devices have threads, but only the caller's calls MPI.
    int provided = 0;
    internal::Check(MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided));
    HasStarted = true;
  }
  // Under a launcher that it does not understand, MPI makes each process a job of its own. All would then do
  // the whole work, and write the same files.
  int size = 0;
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  if (size == 1 && job.Processes > 1)
  {
    if (HasStarted)
    {
      MPI_Finalize();
    }
    const std::string variable = job.Variable;
    throw cont::ErrorBadValue(variable +
                              " says that a launcher has started several processes, but MPI sees only this "
                              "one. Use the launcher of the MPI that vtkmlike was built with, or unset " +
                              variable + " if they are separate jobs.");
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
