#include "../Tiles.h"

#include <omp.h>

namespace vtkmlike::cont::internal::openmp
{

void RunWorkers(int workers, FunctionRef<> worker)
{
#pragma omp parallel num_threads(workers)
  worker();
}

int GetDefaultThreads()
{
  return omp_get_max_threads();
}

} // namespace vtkmlike::cont::internal::openmp
