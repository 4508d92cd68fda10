// Under an MPI launcher, or to write an index of pieces, vtkmlike hands over to vtkmlike-mpi. That is the
// same program with another RunOnRanks, so vtkmlike itself neither loads nor needs MPI.
#pragma once

#include "../Request.h"

#include <vtkmlike/cont/internal/Launcher.h>
#include <vtkmlike/io/FileFormats.h>

namespace vtkmlike::cli
{

/// Whether the output is a .pvt* file, or a series that is named as one of those.
inline bool WritesIndex(const Request& request)
{
  return io::FindStepFormat(request.OutputPath, io::FileFormat::Index) != nullptr;
}

/// Whether the subcommand is one to run on ranks, and either a launcher may have started several or it writes
/// an index.
inline bool NeedsRanks(const Request& request)
{
  const cont::internal::LaunchedJob job = cont::internal::FindLaunchedJob();
  return request.Does != Action::Devices && (job.Processes > 1 || job.MayHaveMore || WritesIndex(request));
}

/// Whether vtkmlike-mpi is there to hand over to, or this is that program.
bool CanRunOnRanks();

/// As RunAlone, but returns the exit status. `argv` is the whole command line.
int RunOnRanks(const Request& request, char* argv[]);

} // namespace vtkmlike::cli
