// Reads the values of options. Each function throws std::invalid_argument, saying what it needs.
#pragma once

#include <vtkmlike/Bounds.h>
#include <vtkmlike/filter/ExactNumber.h>
#include <vtkmlike/rendering/Color.h>

#include <string>
#include <vector>

namespace vtkmlike::cli
{

/// Finite numbers with commas between them: `count` of them, or with 0 any number.
std::vector<Float64> ParseNumbers(const std::string& text, std::size_t count);
/// The same, with all the digits of a 64-bit integer.
std::vector<filter::ExactNumber> ParseExactNumbers(const std::string& text, std::size_t count);
Float64 ParseNumber(const std::string& text, const Range& allowed);
Id ParseInteger(const std::string& text, Id lowest, Id highest);

/// MIN,MAX with the first below the second.
Range ParseRange(const std::string& text);
Vec3f_64 ParsePoint(const std::string& text);
/// XMIN,XMAX,YMIN,YMAX,ZMIN,ZMAX.
Bounds ParseBox(const std::string& text);
/// X,Y,Z or an axis such as "-y", as a unit vector.
Vec3f_64 ParseDirection(const std::string& text);
/// WIDTHxHEIGHT.
Id2 ParseSize(const std::string& text);
/// RRGGBB, with or without a '#', or "white" or "black".
rendering::Color ParseColor(const std::string& text);

/// One of `words`, in any letter case. Returns it in lower case.
std::string ParseWord(const std::string& text, const std::vector<std::string>& words);

/// Throws std::invalid_argument, saying that `text` is not what is `needed`.
[[noreturn]] void Refuse(const std::string& text, const std::string& needed);

} // namespace vtkmlike::cli
