// Wording for error messages.
#pragma once

#include <vtkmlike/Types.h>

#include <array>
#include <cstdio>
#include <string>

namespace vtkmlike::filter::internal
{

/// A real as a user would write it, such as 0.5 or 1e-09. std::to_string gives 0.500000 and 0.000000.
inline std::string DescribeReal(Float64 value)
{
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.8g", value);
  return text.data();
}

} // namespace vtkmlike::filter::internal
