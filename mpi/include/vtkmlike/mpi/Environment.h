#pragma once

#include <vtkmlike/internal/Attributes.h>

namespace vtkmlike::mpi
{

/// Starts MPI unless the program has, and gives the ranks of each machine its GPUs in turn. A program that
/// does both itself needs no Environment. Collective over MPI_COMM_WORLD.
class VTKMLIKE_EXPORT Environment
{
public:
  /// A GPU that is named by --vtkmlike-device-instance, or already in use, is kept. Throws ErrorBadValue if
  /// MPI has been finalised, or if a launcher has started several processes that this MPI has not joined.
  Environment();
  Environment(const Environment&) = delete;
  Environment& operator=(const Environment&) = delete;

  /// Finalises MPI if this started it. While an exception passes it does not, since that would wait for ranks
  /// that may never come; the launcher then ends them when this process exits.
  ~Environment();

private:
  bool HasStarted = false;
  int Exceptions;
};

} // namespace vtkmlike::mpi
