#pragma once

#include <vtkmlike/Types.h>

#include <string>
#include <string_view>
#include <vector>

namespace vtkmlike::filter::internal::calculator
{

struct Token
{
  enum Kind
  {
    Number,
    Name,
    QuotedName,
    /// An operator or a bracket. `and`, `or` and `not` are in lower case, and `**` is `^`.
    Symbol,
    End
  };

  Kind Is = End;
  /// Where it stands in the expression.
  std::string_view Written;
  /// A name without its quotes, or a symbol.
  std::string Text;
  Float64 Amount = 0;

  bool IsSymbol(std::string_view symbol) const { return Is == Symbol && Text == symbol; }
  bool IsName() const { return Is == Name || Is == QuotedName; }
};

/// The last one is the End. Throws ErrorBadValue for what is no token, and past limits::TextBytes.
std::vector<Token> Tokenize(std::string_view expression);

/// Throws ErrorBadValue with the reason, then the text round `part` of the expression, then carets under it.
[[noreturn]] void PointAt(std::string_view expression, std::string_view part, const std::string& reason);

/// For a message: in double quotes, on one line, and cut short if it is long.
std::string Quote(std::string_view text);

std::string ToLower(std::string text);

} // namespace vtkmlike::filter::internal::calculator
