#include "stream/Text.h"

#include <vtkmlike/io/ErrorIO.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <limits>
#include <system_error>

namespace vtkmlike::io::internal
{

namespace
{

char LowerLetter(char letter)
{
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

std::string PercentOf(char letter)
{
  const char* const digits = "0123456789ABCDEF";
  const auto byte = static_cast<UInt8>(letter);
  return { '%', digits[byte >> 4], digits[byte & 15] };
}

bool IsDigit(char letter)
{
  return letter >= '0' && letter <= '9';
}

bool IsSign(char letter)
{
  return letter == '-' || letter == '+';
}

/// The bytes of the text's first character, or 0 if it is not UTF-8 or could steer a terminal.
std::size_t LengthOfPrintable(std::string_view text)
{
  const auto lead = static_cast<UInt8>(text[0]);
  const auto length = ToSize(std::countl_one(lead));
  if (length == 0)
  {
    return lead >= ' ' && lead != 0x7F ? 1 : 0;
  }
  if (length == 1 || length > 4 || length > text.size())
  {
    return 0;
  }
  UInt32 code = lead & (0x7FU >> length);
  for (const char byte : text.substr(1, length - 1))
  {
    if (std::countl_one(static_cast<UInt8>(byte)) != 1)
    {
      return 0;
    }
    code = code << 6 | (static_cast<UInt8>(byte) & 0x3FU);
  }
  // A longer spelling of a small code could hide a control character. Those below A0 are the C1 controls.
  const UInt32 least[] = { 0xA0, 0x800, 0x10000 };
  const bool setsDirection = code == 0x61C || code == 0x200E || code == 0x200F ||
    (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return code >= least[length - 2] && !setsDirection ? length : 0;
}

template <typename T>
std::optional<T> ParsePlain(std::string_view word)
{
  T value{};
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  return error == std::errc() && end == word.data() + word.size() ? std::optional(value) : std::nullopt;
}

/// Rewrites a real as from_chars wants it.
std::string Respell(std::string_view word)
{
  std::string text = Lower(word);
  if (text.size() > 1 && text[0] == '+' && text[1] != '-')
  {
    text.erase(0, 1);
  }
  const std::size_t start = text.starts_with('-') ? 1 : 0;
  if (text.compare(start, 3, "1.#") == 0 && IsAmong(text.substr(start + 3, 3), "inf|ind|qna|sna"))
  {
    return text.substr(0, start) + (text.compare(start + 3, 3, "inf") == 0 ? "inf" : "nan");
  }
  std::replace(text.begin(), text.end(), 'd', 'e');
  // Fortran drops the letter before an exponent of three digits.
  const std::size_t sign = text.size() - 4;
  if (text.size() > 5 && (text[sign] == '-' || text[sign] == '+') && text.find('.') < sign &&
      text.find('e') == std::string::npos)
  {
    text.insert(sign, 1, 'e');
  }
  return text;
}

} // namespace

Phrase::Phrase(const std::string& text)
  : Borrowed(text)
{
}

Phrase::Phrase(std::string_view text)
  : Borrowed(text)
{
}

Phrase::Phrase(const char* text)
  : Borrowed(text)
{
}

template <typename Number>
void Phrase::Append(Number number)
{
  if (DigitCount > 0)
  {
    Digits[DigitCount++] = ' ';
  }
  DigitCount =
    static_cast<std::size_t>(std::to_chars(Digits + DigitCount, std::end(Digits), number).ptr - Digits);
}

Phrase::Phrase(int number)
{
  Append(number);
}

Phrase::Phrase(Id number)
{
  Append(number);
}

Phrase::Phrase(Float64 number)
{
  Append(number);
}

Phrase::Phrase(const Vec3f_64& numbers)
{
  Append(numbers[0]);
  Append(numbers[1]);
  Append(numbers[2]);
}

std::string Join(Phrases phrases)
{
  std::string text;
  for (const Phrase& phrase : phrases)
  {
    text += phrase.GetText();
  }
  return text;
}

void Fail(const std::string& place, Phrases cause)
{
  throw ErrorIO(Join({ place, ": ", Join(cause) }));
}

void FailWithErrno(const std::string& path, const char* cause)
{
  const std::string reason = std::generic_category().message(errno);
  Fail(path, { cause, " (", reason, ")." });
}

std::string Printable(std::string_view text)
{
  std::string printable;
  while (!text.empty())
  {
    const std::size_t length = LengthOfPrintable(text);
    printable += length > 0 ? std::string(text.substr(0, length)) : PercentOf(text[0]);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return printable;
}

std::string Quote(std::string_view text)
{
  constexpr std::size_t most = 80;
  return Join({ "\"", Printable(text.substr(0, most)), text.size() > most ? "...\"" : "\"" });
}

std::string Lower(std::string_view text)
{
  std::string lower(text);
  std::transform(lower.begin(), lower.end(), lower.begin(), LowerLetter);
  return lower;
}

bool Matches(std::string_view a, std::string_view b)
{
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](char x, char y) { return LowerLetter(x) == LowerLetter(y); });
}

bool MatchesStart(std::string_view text, std::string_view start)
{
  return Matches(text.substr(0, start.size()), start);
}

bool IsAmong(std::string_view word, std::string_view names)
{
  const std::size_t bar = names.find('|');
  return Matches(word, names.substr(0, bar)) ||
    (bar != std::string_view::npos && IsAmong(word, names.substr(bar + 1)));
}

int Find(std::string_view word, std::initializer_list<std::string_view> entries)
{
  const auto* const found = std::find_if(entries.begin(), entries.end(),
                                         [&](std::string_view names) { return IsAmong(word, names); });
  return found != entries.end() ? static_cast<int>(found - entries.begin()) : -1;
}

std::string_view Trim(std::string_view text)
{
  while (!text.empty() && IsSpace(text.front()))
  {
    text.remove_prefix(1);
  }
  while (!text.empty() && IsSpace(text.back()))
  {
    text.remove_suffix(1);
  }
  return text;
}

std::vector<std::string_view> SplitWords(std::string_view text)
{
  std::vector<std::string_view> words;
  for (text = Trim(text); !text.empty(); text = Trim(text.substr(words.back().size())))
  {
    words.emplace_back(text.begin(), std::find_if(text.begin(), text.end(), IsSpace));
  }
  return words;
}

std::string_view FirstNumber(std::string_view text)
{
  bool mayTakeExponent = false;
  std::size_t end = 0;
  for (; end < text.size() && !IsSpace(text[end]); ++end)
  {
    const char letter = text[end];
    if (IsSign(letter) && end > 0 && (IsDigit(text[end - 1]) || text[end - 1] == '.'))
    {
      // Fortran drops the letter before an exponent of three digits.
      const std::string_view after = text.substr(end + 1, 4);
      const bool isExponent = mayTakeExponent && after.size() >= 3 &&
        std::all_of(after.begin(), after.begin() + 3, IsDigit) &&
        (after.size() == 3 || IsSpace(after[3]) || IsSign(after[3]));
      if (!isExponent)
      {
        break;
      }
    }
    mayTakeExponent = letter == '.' || (mayTakeExponent && IsDigit(letter));
  }
  return text.substr(0, end);
}

std::vector<std::string_view> SplitNumbers(std::string_view text)
{
  std::vector<std::string_view> numbers;
  for (text = Trim(text); !text.empty(); text = Trim(text.substr(numbers.back().size())))
  {
    numbers.push_back(FirstNumber(text));
  }
  return numbers;
}

template <typename T>
std::optional<T> Parse(std::string_view word)
{
  if (const auto plain = ParsePlain<T>(word))
  {
    return plain;
  }
  using Limits = std::numeric_limits<T>;
  const std::string text = Respell(word);
  const auto exact = ParsePlain<T>(text);
  const auto wide = ParsePlain<long double>(text);
  if (exact || !wide)
  {
    return exact;
  }
  if constexpr (std::is_floating_point_v<T>)
  {
    const T size = std::abs(*wide) > 1 ? Limits::infinity() : static_cast<T>(std::abs(*wide));
    return std::signbit(*wide) ? -size : size;
  }
  else
  {
    const bool fits = *wide >= Limits::min() && *wide <= Limits::max() && *wide == std::floor(*wide);
    return fits ? std::optional(static_cast<T>(*wide)) : std::nullopt;
  }
}

template std::optional<Int8> Parse(std::string_view);
template std::optional<UInt8> Parse(std::string_view);
template std::optional<Int16> Parse(std::string_view);
template std::optional<UInt16> Parse(std::string_view);
template std::optional<Int32> Parse(std::string_view);
template std::optional<UInt32> Parse(std::string_view);
template std::optional<Int64> Parse(std::string_view);
template std::optional<UInt64> Parse(std::string_view);
template std::optional<Float32> Parse(std::string_view);
template std::optional<Float64> Parse(std::string_view);

std::optional<char> ParseHexByte(std::string_view digits)
{
  UInt8 byte = 0;
  const char* const end = digits.data() + digits.size();
  const bool isByte = digits.size() == 2 && std::from_chars(digits.data(), end, byte, 16).ptr == end;
  return isByte ? std::optional(static_cast<char>(byte)) : std::nullopt;
}

std::string PercentEncode(std::string_view name, bool alsoFirstLetter)
{
  std::string word;
  for (const char letter : name)
  {
    const bool isPlain =
      letter > ' ' && letter <= '~' && letter != '%' && letter != '"' && !(alsoFirstLetter && word.empty());
    word += isPlain ? std::string{ letter } : PercentOf(letter);
  }
  return word;
}

std::string PercentDecode(std::string_view word)
{
  std::string name;
  for (std::size_t at = 0; at < word.size();)
  {
    const auto byte = word[at] == '%' ? ParseHexByte(word.substr(at + 1, 2)) : std::nullopt;
    name += byte.value_or(word[at]);
    at += byte ? 3U : 1U;
  }
  return name;
}

} // namespace vtkmlike::io::internal

vtkmlike::io::ErrorIO::ErrorIO(const std::string& message)
  : Error(internal::Printable(message))
{
}
