#include "Values.h"

#include <vtkmlike/operations/Text.h>
#include <vtkmlike/rendering/Color.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace vtkmlike::operations
{
namespace
{

/// Whether all of the text, but for spaces around it and a plus sign, is one number.
template <typename T, typename... Base>
bool ReadOne(std::string_view text, T& value, Base... base)
{
  text.remove_prefix(Min(text.find_first_not_of(' '), text.size()));
  text = text.substr(0, text.find_last_not_of(' ') + 1);
  text.remove_prefix(text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base...);
  return error == std::errc{} && end == text.data() + text.size();
}

Numbers ReadDirection(const std::string& text)
{
  const std::string axis = ToLower(text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0));
  if (axis != "x" && axis != "y" && axis != "z")
  {
    return ReadNumbers(text);
  }
  Numbers direction(3, 0);
  direction[static_cast<std::size_t>(axis[0] - 'x')] = text.starts_with('-') ? -1 : 1;
  return direction;
}

Numbers ReadColor(const std::string& text)
{
  const std::string word = ToLower(text.substr(text.starts_with('#') ? 1 : 0));
  UInt32 bits = word == "white" ? 0xFFFFFF : 0;
  const bool isHex =
    word.size() == 6 && word.find_first_of(" +") == std::string::npos && ReadOne(word, bits, 16);
  Numbers color;
  for (IdComponent i = 0; i < 3 && (isHex || word == "white" || word == "black"); ++i)
  {
    color.emplace_back(rendering::Color::FromHex(bits).Components[i]);
  }
  return color;
}

/// What an option needs whose numbers are too few, too many or past its limits.
std::string DescribeNumbers(const Option& option)
{
  const auto whole = [](Float64 number) { return std::to_string(static_cast<Id>(number)); };
  const bool isLimited = option.Limits != Option("", Kind::Real, "").Limits;
  const std::size_t count = CountNumbers(option.Is);
  switch (option.Is)
  {
    case Kind::Integer:
      return "a whole number from " + whole(option.Limits.Min) + " to " + whole(option.Limits.Max);
    case Kind::Size:
      return "WIDTHxHEIGHT, each from " + ToText(option.Limits);
    case Kind::Color:
      return "white, black, or six hexadecimal digits RRGGBB";
    case Kind::Direction:
      return "an axis such as x or -z, or a vector X,Y,Z that is not zero";
    default:
      if (count == 1)
      {
        return isLimited ? "a number from " + ToText(option.Limits) : "a finite number";
      }
      return (count > 0 ? std::to_string(count) + " " : "") + "finite numbers with commas between them" +
        (isLimited ? ", each from " + ToText(option.Limits) : "");
  }
}

} // namespace

Numbers ReadNumbers(const std::string& text)
{
  Numbers numbers;
  for (std::size_t start = 0; start <= text.size();)
  {
    const std::size_t end = Min(text.find(',', start), text.size());
    const std::string_view word = std::string_view(text).substr(start, end - start);
    Float64 nearest = 0;
    if (!ReadOne(word, nearest) || !std::isfinite(nearest))
    {
      numbers.clear();
      break;
    }
    // Only integers need more digits. Rounded twice, another number might miss the double that a file's text
    // gives.
    long double longer = nearest;
    if (Abs(nearest) >= 0x1p52 && Abs(nearest) <= 0x1p64)
    {
      ReadOne(word, longer);
    }
    numbers.emplace_back(longer);
    start = end + 1;
  }
  return numbers;
}

std::string WriteNumbers(const Numbers& numbers)
{
  std::string text;
  for (const filter::ExactNumber& number : numbers)
  {
    char digits[32];
    text.append(text.empty() ? "" : ",");
    text.append(digits, std::to_chars(digits, std::end(digits), number.GetNearest()).ptr);
  }
  return text;
}

Numbers ReadValue(Kind kind, const std::string& text)
{
  if (kind == Kind::Size)
  {
    std::string list = ToLower(text);
    std::ranges::replace(list, 'x', ',');
    return ReadNumbers(list);
  }
  return kind == Kind::Direction ? ReadDirection(text)
                                 : (kind == Kind::Color ? ReadColor : ReadNumbers)(text);
}

std::size_t CountNumbers(Kind kind)
{
  switch (kind)
  {
    case Kind::Integer:
    case Kind::Real:
    case Kind::Number:
      return 1;
    case Kind::Interval:
    case Kind::Size:
      return 2;
    case Kind::Point:
    case Kind::Direction:
    case Kind::Color:
      return 3;
    case Kind::Sphere:
      return 4;
    case Kind::Segment:
    case Kind::Box:
      return 6;
    default:
      return 0;
  }
}

std::string FindLack(const Option& option, const Numbers& numbers)
{
  const Kind kind = option.Is;
  const Range limits = kind == Kind::Color ? Range(0, 1) : option.Limits;
  const auto fits = [&](const filter::ExactNumber& number)
  {
    const Float64 value = number.GetNearest();
    return limits.Contains(value) && ((kind != Kind::Integer && kind != Kind::Size) || value == Floor(value));
  };
  const auto isZero = [](const filter::ExactNumber& number) { return number.GetNearest() == 0; };
  const std::size_t count = CountNumbers(kind);
  if (numbers.empty() || (count > 0 && numbers.size() != count) || !std::ranges::all_of(numbers, fits) ||
      (kind == Kind::Direction && std::ranges::all_of(numbers, isZero)))
  {
    return DescribeNumbers(option);
  }
  if (kind == Kind::Interval && !(numbers[0] < numbers[1]))
  {
    return "a minimum below its maximum";
  }
  if (kind == Kind::Box && (numbers[1] < numbers[0] || numbers[3] < numbers[2] || numbers[5] < numbers[4]))
  {
    return "each axis' minimum and then its maximum";
  }
  return kind == Kind::Sphere && numbers[3].GetNearest() <= 0 ? "a sphere, whose radius must be above 0" : "";
}

void Refuse(const std::string& option, const std::string& needed, const std::string& text)
{
  throw ErrorUsage(option + " needs " + needed + ", but got " + Quote(text) + ".");
}

} // namespace vtkmlike::operations
