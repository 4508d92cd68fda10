#include "Tokens.h"
#include "Program.h"
#include <vtkmlike/cont/ErrorBadValue.h>

#include <algorithm>
#include <charconv>

namespace vtkmlike::filter::internal::calculator
{

namespace
{

bool IsDigit(char c)
{
  return c >= '0' && c <= '9';
}

/// Every character outside ASCII counts as one.
bool IsLetter(char c)
{
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (c & 0x80) != 0;
}

/// Whether the byte is not the first of its character in UTF-8.
bool IsContinuation(char c)
{
  return (c & 0xC0) == 0x80;
}

/// The columns that a terminal gives to UTF-8. The characters from U+3000 to U+DFFF, which are nearly all
/// Chinese, Japanese and Korean, take two.
std::size_t CountColumns(std::string_view text)
{
  std::size_t columns = 0;
  for (const char c : text)
  {
    const auto byte = static_cast<unsigned char>(c);
    columns += byte >= 0xE3 && byte <= 0xED ? 2U : (IsContinuation(c) ? 0U : 1U);
  }
  return columns;
}

std::string OnOneLine(std::string_view text)
{
  std::string line(text);
  std::ranges::replace_if(
    line, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
  return line;
}

/// At most `bytes` of its start, in whole characters.
std::string_view Shorten(std::string_view text, std::size_t bytes)
{
  while (bytes > 0 && bytes < text.size() && IsContinuation(text[bytes]))
  {
    --bytes;
  }
  return text.substr(0, bytes);
}

Token ReadNumber(std::string_view expression, std::string_view rest)
{
  Token token;
  token.Is = Token::Number;
  const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), token.Amount);
  token.Written = { rest.data(), end };
  if (error != std::errc{})
  {
    PointAt(expression, token.Written, "This number is beyond the range of doubles.");
  }
  return token;
}

Token ReadWord(std::string_view rest)
{
  Token token;
  token.Written = { rest.begin(),
                    std::ranges::find_if(rest, [](char c) { return !IsLetter(c) && !IsDigit(c); }) };
  token.Text = token.Written;
  token.Is = Token::Name;
  if (const std::string word = ToLower(token.Text); word == "and" || word == "or" || word == "not")
  {
    token.Is = Token::Symbol;
    token.Text = word;
  }
  return token;
}

/// A quote that is written twice stands for itself.
Token ReadQuoted(std::string_view expression, std::string_view rest)
{
  Token token;
  token.Is = Token::QuotedName;
  for (std::size_t at = 1; at < rest.size(); ++at)
  {
    if (rest[at] == rest[0] && (++at == rest.size() || rest[at] != rest[0]))
    {
      token.Written = rest.substr(0, at);
      return token;
    }
    token.Text += rest[at];
  }
  PointAt(expression, rest.substr(0, 1), "This quote is never closed.");
}

Token ReadSymbol(std::string_view expression, std::string_view rest)
{
  Token token;
  token.Is = Token::Symbol;
  for (const std::string_view symbol : { "**", "<=", ">=", "==", "!=", "&&", "||", "+", "-", "*", "/", "%",
                                         "^",  "<",  ">",  "!",  "?",  ":",  "(",  ")", "[", "]", ",", "." })
  {
    if (rest.starts_with(symbol))
    {
      token.Written = rest.substr(0, symbol.size());
      token.Text = symbol == "**" ? "^" : symbol;
      return token;
    }
  }
  const bool isHalf = rest[0] == '=' || rest[0] == '&' || rest[0] == '|';
  PointAt(expression, rest.substr(0, 1),
          isHalf
            ? "Expected " + Quote(std::string(2, rest[0])) + ", but found " + Quote(rest.substr(0, 1)) + "."
            : "This character has no meaning. If it is part of a field's name, put the name in quotes.");
}

} // namespace

std::string ToLower(std::string text)
{
  for (char& c : text)
  {
    c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
  return text;
}

std::string Quote(std::string_view text)
{
  const std::string_view shown = Shorten(text, 80);
  return '"' + OnOneLine(shown) + (shown.size() < text.size() ? "...\"" : "\"");
}

void PointAt(std::string_view expression, std::string_view part, const std::string& reason)
{
  constexpr std::size_t around = 50;
  const auto at = static_cast<std::size_t>(part.data() - expression.data());
  const std::size_t start = Shorten(expression, at - std::min(at, around)).size();
  const std::string before = (start > 0 ? "  ..." : "  ") + OnOneLine(expression.substr(start, at - start));
  const std::string_view after = Shorten(expression.substr(at), around);
  throw cont::ErrorBadValue(reason + '\n' + before + OnOneLine(after) +
                            (at + after.size() < expression.size() ? "...\n" : "\n") +
                            std::string(CountColumns(before), ' ') +
                            std::string(std::max<std::size_t>(CountColumns(Shorten(part, around)), 1), '^'));
}

std::vector<Token> Tokenize(std::string_view expression)
{
  if (expression.size() > limits::TextBytes)
  {
    throw cont::ErrorBadValue("The expression has " + std::to_string(expression.size()) +
                              " bytes, but the limit is " + std::to_string(limits::TextBytes) + ".");
  }
  std::vector<Token> tokens;
  for (std::string_view rest = expression;; rest.remove_prefix(tokens.back().Written.size()))
  {
    rest.remove_prefix(std::min(rest.find_first_not_of(" \t\r\n\f\v"), rest.size()));
    if (rest.empty())
    {
      tokens.emplace_back().Written = rest;
      return tokens;
    }
    if (IsDigit(rest[0]) || (rest[0] == '.' && rest.size() > 1 && IsDigit(rest[1])))
    {
      tokens.push_back(ReadNumber(expression, rest));
    }
    else if (IsLetter(rest[0]))
    {
      tokens.push_back(ReadWord(rest));
    }
    else if (rest[0] == '"' || rest[0] == '\'')
    {
      tokens.push_back(ReadQuoted(expression, rest));
    }
    else
    {
      tokens.push_back(ReadSymbol(expression, rest));
    }
  }
}

} // namespace vtkmlike::filter::internal::calculator
