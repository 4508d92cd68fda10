// Under an MPI launcher, or to write an index of pieces, vtkmlike hands over to vtkmlike-mpi. That is the
// same program with another RunOnRanks, so vtkmlike itself neither loads nor needs MPI.
#pragma once

#include "../Options.h"

namespace vtkmlike::cli
{

/// Whether the output is a .pvt* file.
bool WritesIndex(const Options& options);

/// Whether the subcommand is one to run on ranks, and either a launcher may have started several or it writes
/// an index.
bool NeedsRanks(const Options& options);

/// As Run, but returns the exit status. `argv` is the whole command line.
int RunOnRanks(const Options& options, char* argv[]);

} // namespace vtkmlike::cli
