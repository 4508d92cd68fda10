#pragma once

#include <vtkmlike/exec/internal/GridLayout.h>

namespace vtkmlike::cont::internal
{

/// The number of points in a grid. Throws ErrorBadValue if an extent is negative or the product overflows.
VTKMLIKE_EXPORT Id CountGridPoints(const Id3& dimensions);

using exec::internal::GridIndex;
using exec::internal::ToId3;

} // namespace vtkmlike::cont::internal
