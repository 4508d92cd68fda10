#pragma once

#include <vtkmlike/cont/Error.h>

#include <functional>

#include <mpi.h>

namespace vtkmlike::mpi
{

/// Runs each rank's own `work`, which must not communicate, and waits for its launches. If that throws on any
/// rank, every rank throws the error of the lowest, with its message. The class is kept if it is one of
/// vtkmlike's; std::bad_alloc becomes ErrorBadAllocation, and anything else ErrorExecution.
///
/// Whatever this library calls collective is called by all ranks in the same order, and fails in this way.
VTKMLIKE_EXPORT void RunTogether(MPI_Comm communicator, const std::function<void()>& work);

} // namespace vtkmlike::mpi
