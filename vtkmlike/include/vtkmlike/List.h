#pragma once

namespace vtkmlike
{

/// Some types, named together.
template <typename... Types>
struct List
{
};

} // namespace vtkmlike
