#pragma once

#include <vtkmlike/Types.h>

#include <string>
#include <vector>

namespace vtkmlike::io::internal
{

/// One file that the index of a series lists.
struct SeriesEntry
{
  Float64 Time = 0;
  /// As the index spells it.
  std::string File;
  /// Its other attributes in a .pvd file, such as the part.
  std::vector<std::pair<std::string, std::string>> Attributes{};
  bool HasTime = true;
};

} // namespace vtkmlike::io::internal
