// Words, numbers and messages. Nothing here depends on the locale.
#pragma once

#include <vtkmlike/Types.h>

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace vtkmlike::io::internal
{

/// Text, or a number in the fewest digits that give it back. It borrows the text, so it serves only as an
/// argument. It must need no destructor: when an exception passes, GCC 12 may destroy the members of a braced
/// list twice.
class Phrase
{
public:
  Phrase(const std::string& text);
  Phrase(std::string_view text);
  Phrase(const char* text);
  Phrase(int number);
  Phrase(Id number);
  Phrase(Float64 number);
  /// With spaces between the numbers.
  Phrase(const Vec3f_64& numbers);

  std::string_view GetText() const
  {
    return DigitCount > 0 ? std::string_view(Digits, DigitCount) : Borrowed;
  }

private:
  template <typename Number>
  void Append(Number number);

  std::string_view Borrowed;
  /// A double takes at most 24.
  char Digits[3 * 25];
  std::size_t DigitCount = 0;
};

using Phrases = std::initializer_list<Phrase>;

std::string Join(Phrases phrases);

/// Throws ErrorIO. `place` is a file's path, and what is known of the place in it.
[[noreturn]] void Fail(const std::string& place, Phrases cause);

/// The same, with the system's words for `errno` as the reason.
[[noreturn]] void FailWithErrno(const std::string& path, const char* cause);

/// With %1B and the like for each byte that is not UTF-8, or is part of a control character or of one that
/// sets the direction of writing.
std::string Printable(std::string_view text);

/// Part of a file, made fit for a message: in quotes, short and printable.
std::string Quote(std::string_view text);

inline bool IsSpace(char letter)
{
  return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

/// For offsets into text.
inline std::size_t ToSize(Id count)
{
  return static_cast<std::size_t>(count);
}

std::string Lower(std::string_view text);

/// These ignore the case of ASCII letters.
bool Matches(std::string_view a, std::string_view b);
bool MatchesStart(std::string_view text, std::string_view start);

/// Whether `word` is one of the names that | separates, in any case.
bool IsAmong(std::string_view word, std::string_view names);

/// The index of the first entry that has `word` among its names, or -1.
int Find(std::string_view word, std::initializer_list<std::string_view> entries);

std::string_view Trim(std::string_view text);
std::vector<std::string_view> SplitWords(std::string_view text);

/// The text up to the first white space, or to a sign that begins another number: those that fill their
/// Fortran fields touch, as in 0.5E+01-0.4E+01.
std::string_view FirstNumber(std::string_view text);
std::vector<std::string_view> SplitNumbers(std::string_view text);

/// All of `word` as one of the ten scalar types. It takes the spellings of C, Fortran and old Windows
/// programs, and for an integer also a real that is whole. Reals out of range become zero or infinite.
template <typename T>
std::optional<T> Parse(std::string_view word);

/// Whether the text is just `count` numbers.
template <typename T>
bool ParseAll(std::string_view text, std::size_t count, T* to)
{
  const std::vector<std::string_view> words = SplitNumbers(text);
  bool isValid = words.size() == count;
  for (std::size_t i = 0; isValid && i < count; ++i)
  {
    const std::optional<T> value = Parse<T>(words[i]);
    isValid = value.has_value();
    to[i] = value.value_or(0);
  }
  return isValid;
}

/// The byte that two hexadecimal digits spell.
std::optional<char> ParseHexByte(std::string_view digits);

/// A name as one word of printable ASCII, with %20 for a space and so on; and back.
std::string PercentEncode(std::string_view name, bool alsoFirstLetter = false);
std::string PercentDecode(std::string_view word);

} // namespace vtkmlike::io::internal
