#include "../ThreadAllowance.h"
#include "../Tiles.h"

#include <omp.h>

namespace vtkmlike::cont::internal::openmp
{

void RunWorkers(int threads, FunctionRef<> worker)
{
  // Each calling thread has a team of its own. Its size does not follow the work, since GCC's runtime ends
  // the threads that one region leaves out and starts them again for the next.
  thread_local ThreadAllowance allowance;
  const bool mayNest = omp_get_active_level() < omp_get_max_active_levels();
#pragma omp parallel num_threads(mayNest ? 1 + allowance.Request(threads - 1) : 1)
  worker();
}

int GetDefaultThreads()
{
  return omp_get_max_threads();
}

} // namespace vtkmlike::cont::internal::openmp
