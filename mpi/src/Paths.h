#pragma once

#include "Ranks.h"

#include <vtkmlike/cont/internal/Region.h>
#include <vtkmlike/io/FileFormats.h>
#include <vtkmlike/io/internal/Conventions.h>
#include <vtkmlike/io/internal/PieceNames.h>

namespace vtkmlike::mpi::internal
{

using io::internal::ExtensionOf;
using io::internal::IsIndex;

/// Collective.
inline void RequireSamePath(MPI_Comm communicator, const std::string& path)
{
  RequireSame(communicator, "the path of a file",
              { static_cast<Id>(cont::internal::HashBytes(0, path.data(), path.size())) });
}

} // namespace vtkmlike::mpi::internal
