#include "Values.h"

#include "Text.h"

#include <vtkmlike/VectorAnalysis.h>

#include <charconv>
#include <cmath>
#include <stdexcept>

namespace vtkmlike::cli
{
namespace
{

/// Whether all of the text, but for spaces around it and a plus sign, is one number.
template <typename T, typename... Base>
bool Read(std::string_view text, T& value, Base... base)
{
  text.remove_prefix(Min(text.find_first_not_of(' '), text.size()));
  text = text.substr(0, text.find_last_not_of(' ') + 1);
  text.remove_prefix(text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base...);
  return error == std::errc{} && end == text.data() + text.size();
}

/// Empty unless all are finite numbers.
template <typename T = Float64>
std::vector<T> ReadNumbers(const std::string& text)
{
  std::vector<T> numbers;
  for (std::size_t start = 0; start <= text.size();)
  {
    const std::size_t end = Min(text.find(',', start), text.size());
    if (!Read(text.substr(start, end - start), numbers.emplace_back()) || !std::isfinite(numbers.back()))
    {
      return {};
    }
    start = end + 1;
  }
  return numbers;
}

} // namespace

void Refuse(const std::string& text, const std::string& needed)
{
  throw std::invalid_argument("needs " + needed + ", but got " + Quote(text) + ".");
}

std::vector<Float64> ParseNumbers(const std::string& text, std::size_t count)
{
  std::vector<Float64> numbers = ReadNumbers(text);
  if (numbers.empty() || (count > 0 && numbers.size() != count))
  {
    const std::string amount = count > 0 ? std::to_string(count) + " " : "";
    Refuse(text, count == 1 ? "a finite number" : amount + "finite numbers with commas between them");
  }
  return numbers;
}

std::vector<filter::ExactNumber> ParseExactNumbers(const std::string& text, std::size_t count)
{
  const std::vector<Float64> nearest = ParseNumbers(text, count);
  const std::vector<long double> longer = ReadNumbers<long double>(text);
  std::vector<filter::ExactNumber> numbers(nearest.begin(), nearest.end());
  for (std::size_t index = 0; index < longer.size(); ++index)
  {
    // Only integers need more digits. Rounded twice, another number might miss the double that a file's text
    // gives.
    if (Abs(nearest[index]) >= 0x1p52 && Abs(nearest[index]) <= 0x1p64)
    {
      numbers[index] = longer[index];
    }
  }
  return numbers;
}

Float64 ParseNumber(const std::string& text, const Range& allowed)
{
  const Float64 value = ParseNumbers(text, 1)[0];
  if (!allowed.Contains(value))
  {
    Refuse(text, "a number from " + ToText(allowed));
  }
  return value;
}

Id ParseInteger(const std::string& text, Id lowest, Id highest)
{
  Id value = 0;
  if (!Read(text, value) || value < lowest || value > highest)
  {
    Refuse(text, "a whole number from " + std::to_string(lowest) + " to " + std::to_string(highest));
  }
  return value;
}

Range ParseRange(const std::string& text)
{
  const std::vector<Float64> ends = ParseNumbers(text, 2);
  if (ends[0] >= ends[1] || !IsFinite(ends[1] - ends[0]))
  {
    Refuse(text, "a minimum below its maximum, by a finite amount");
  }
  return { ends[0], ends[1] };
}

Vec3f_64 ParsePoint(const std::string& text)
{
  const std::vector<Float64> numbers = ParseNumbers(text, 3);
  return { numbers[0], numbers[1], numbers[2] };
}

Bounds ParseBox(const std::string& text)
{
  const Bounds box(ParseNumbers(text, 6).data());
  if (!box.IsNonEmpty())
  {
    Refuse(text, "each axis' minimum and then its maximum");
  }
  return box;
}

Vec3f_64 ParseDirection(const std::string& text)
{
  Vec3f_64 direction(0);
  const std::string axis = ToLower(text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0));
  if (axis == "x" || axis == "y" || axis == "z")
  {
    direction[axis[0] - 'x'] = text.starts_with('-') ? -1 : 1;
  }
  else if (ReadNumbers(text).size() == 3)
  {
    direction = ParsePoint(text);
  }
  // Dividing by the largest component first keeps the squares from overflowing.
  const Float64 largest = Max(Max(Abs(direction[0]), Abs(direction[1])), Abs(direction[2]));
  if (largest == 0)
  {
    Refuse(text, "an axis such as x or -z, or a vector X,Y,Z that is not zero");
  }
  return Normal(direction / largest);
}

Id2 ParseSize(const std::string& text)
{
  const Range allowed(1, 8192);
  const std::size_t cross = text.find_first_of("xX");
  Id2 size(0);
  if (cross == std::string::npos || !Read(text.substr(0, cross), size[0]) ||
      !Read(text.substr(cross + 1), size[1]) || !allowed.Contains(size[0]) || !allowed.Contains(size[1]))
  {
    Refuse(text, "WIDTHxHEIGHT, each from " + ToText(allowed));
  }
  return size;
}

rendering::Color ParseColor(const std::string& text)
{
  const std::string word = ToLower(text.substr(text.starts_with('#') ? 1 : 0));
  UInt32 bits = word == "white" ? 0xFFFFFF : 0;
  const bool isHex =
    word.size() == 6 && word.find_first_of(" +") == std::string::npos && Read(word, bits, 16);
  if (!isHex && word != "white" && word != "black")
  {
    Refuse(text, "white, black, or six hexadecimal digits RRGGBB");
  }
  return rendering::Color::FromHex(bits);
}

std::string ParseWord(const std::string& text, const std::vector<std::string>& words)
{
  for (const std::string& word : words)
  {
    if (ToLower(text) == word)
    {
      return word;
    }
  }
  Refuse(text, Join(words, " or "));
}

} // namespace vtkmlike::cli
