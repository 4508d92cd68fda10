// Puts the ranks' parts of the report together. The functions are collective.
#pragma once

#include "../Report.h"

#include <vtkmlike/mpi/DistributedDataSet.h>

namespace vtkmlike::cli
{

/// A grid's shared points count once. A mesh's count for each piece that does not mark them as duplicates.
MeshFacts Describe(const mpi::DistributedDataSet& data);

/// As Describe gives them.
Bounds FindBounds(const mpi::DistributedDataSet& data);

/// For rank 0: each rank's warnings in turn, without repeats.
std::vector<std::string> JoinWarnings(const std::vector<std::string>& own);

} // namespace vtkmlike::cli
