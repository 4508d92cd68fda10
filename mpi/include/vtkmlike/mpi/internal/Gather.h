#pragma once

#include <vtkmlike/internal/Attributes.h>

#include <span>
#include <vector>

#include <mpi.h>

namespace vtkmlike::mpi::internal
{

/// All ranks' bytes, in their order. Collective. Throws ErrorBadValue if they are 2^31 or more.
VTKMLIKE_EXPORT std::vector<std::byte> GatherBytes(MPI_Comm communicator, std::span<const std::byte> own);

} // namespace vtkmlike::mpi::internal
