#pragma once

#include "Worklets.h"

namespace vtkmlike::filter::internal
{

/// For each key, the index of the first that equals it; or nothing if all differ. It needs no sort.
std::optional<ArrayHandle<Id>> FindFirstEquals(const ArrayHandle<Id3>& keys);

} // namespace vtkmlike::filter::internal
