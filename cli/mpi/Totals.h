// Puts the ranks' parts of the report together. The functions are collective, and their results are rank 0's.
#pragma once

#include "../Report.h"

#include <vtkmlike/mpi/DistributedDataSet.h>

namespace vtkmlike::cli
{

/// A grid's shared points count once. A mesh's count for each piece, as they do in its files.
MeshFacts Describe(const mpi::DistributedDataSet& data);

/// Each rank's warnings in turn, without repeats.
std::vector<std::string> JoinWarnings(const std::vector<std::string>& own);

} // namespace vtkmlike::cli
