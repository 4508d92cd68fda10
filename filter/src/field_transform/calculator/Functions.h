// What the language's operators and functions mean. Each throws a Mistake if its arguments do not suit it.
#pragma once

#include "Graph.h"

#include <string_view>

namespace vtkmlike::filter::internal::calculator
{

using Arguments = std::vector<Value>;

struct Function
{
  std::string_view Name;
  /// How many arguments it takes, or 0 for any number but none.
  std::size_t Arity;
  Value (*Build)(Graph& graph, const Arguments& arguments);

  Value Call(Graph& graph, const Arguments& arguments) const;
};

/// The function of this name in lower case, or the binary operator with this symbol.
const Function& GetFunction(std::string_view name);

} // namespace vtkmlike::filter::internal::calculator
