#pragma once

#include <vtkmlike/cont/internal/FunctionRef.h>
#include <vtkmlike/internal/Attributes.h>

#include <cstddef>

#include <mpi.h>

namespace vtkmlike::mpi::internal
{

/// Calls `use` with each rank's `bytes` bytes in turn, leaving out the ranks whose `own` is null. Collective.
VTKMLIKE_EXPORT void VisitAll(MPI_Comm communicator,
                              const void* own,
                              std::size_t bytes,
                              cont::internal::FunctionRef<const void*> use);

} // namespace vtkmlike::mpi::internal
