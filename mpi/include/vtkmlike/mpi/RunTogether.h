#pragma once

#include <vtkmlike/cont/Error.h>

#include <functional>

#include <mpi.h>

namespace vtkmlike::mpi
{

/// Runs each rank's own `work`, so that a failure on one rank is thrown on all. Collective.
///
/// `work` must not communicate. This waits for its launches. If it throws on any rank, every rank throws the
/// error of the lowest such rank, with its message. The class is kept if it is one of the errors of `cont` or
/// `io`; std::bad_alloc becomes ErrorBadAllocation, and anything else ErrorExecution.
///
/// Every function of this library that is called collective must be called by all ranks in the same order,
/// and fails in this way.
VTKMLIKE_EXPORT void RunTogether(MPI_Comm communicator, const std::function<void()>& work);

} // namespace vtkmlike::mpi
