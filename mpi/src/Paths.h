#pragma once

#include "Ranks.h"

#include <vtkmlike/cont/internal/Region.h>

#include <filesystem>

namespace vtkmlike::mpi::internal
{

/// Such as ".pvtp", in lower case.
inline std::string ExtensionOf(const std::string& path)
{
  std::string extension = std::filesystem::path(path).extension().string();
  for (char& letter : extension)
  {
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return extension;
}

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
