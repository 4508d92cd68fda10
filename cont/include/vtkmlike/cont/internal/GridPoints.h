#pragma once

#include <vtkmlike/exec/internal/GridLayout.h>

namespace vtkmlike::cont::internal
{

/// The number of points in a grid. Throws ErrorBadValue if an extent is negative or the product overflows.
VTKMLIKE_EXPORT Id CountGridPoints(const Id3& dimensions);

/// The extents that are not 1, in order, and then ones. A structured cell set has its grid's so.
VTKMLIKE_EXPORT Id3 Squeeze(const Id3& extents);

using exec::internal::GridIndex;
using exec::internal::ToId3;

} // namespace vtkmlike::cont::internal
