#pragma once

#include <vtkmlike/Types.h>

#include <charconv>
#include <iterator>
#include <string>

namespace vtkmlike::cont::internal
{

/// A real as a user would write it in any locale, such as 0.5 or 1e-09. By default it has the digits that a
/// float holds.
inline std::string ToText(Float64 value, int digits = 7)
{
  char text[32];
  return { text, std::to_chars(text, std::end(text), value, std::chars_format::general, digits).ptr };
}

} // namespace vtkmlike::cont::internal
