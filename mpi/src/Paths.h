#pragma once

#include "Ranks.h"

#include <vtkmlike/cont/internal/Region.h>
#include <vtkmlike/io/internal/Conventions.h>

namespace vtkmlike::mpi::internal
{

using io::internal::ExtensionOf;

inline bool IsIndex(const std::string& path)
{
  const std::string extension = ExtensionOf(path);
  return extension.size() == 5 && extension.starts_with(".pvt") &&
    std::string_view("irsup").find(extension[4]) != std::string::npos;
}

/// Collective.
inline void RequireSamePath(MPI_Comm communicator, const std::string& path)
{
  RequireSame(communicator, "the path of a file",
              { static_cast<Id>(cont::internal::HashBytes(0, path.data(), path.size())) });
}

} // namespace vtkmlike::mpi::internal
