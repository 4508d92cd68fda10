#pragma once

#include "Pieces.h"

namespace vtkmlike::mpi::internal
{

/// Shares out a grid whose pieces have the points `boxes`, of which the first starts at (0, 0, 0). The ranks
/// take the pieces in turn, one each at a time, and pass their values on to the blocks that need them.
/// `read` gives the piece with an index, and may be asked again if there are several. Collective.
Pieces ShareOutGrid(MPI_Comm communicator,
                    const std::string& path,
                    const std::vector<Block>& boxes,
                    const std::function<cont::DataSet(std::size_t)>& read);

} // namespace vtkmlike::mpi::internal
