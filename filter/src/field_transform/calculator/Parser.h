#pragma once

#include "Names.h"

namespace vtkmlike::filter::internal::calculator
{

/// The program for an expression, whose tokens these are. Throws ErrorBadValue, pointing at the mistake.
Program Parse(std::string_view expression, const std::vector<Token>& tokens, Names& names, Graph& graph);

} // namespace vtkmlike::filter::internal::calculator
