#pragma once

#include <vtkmlike/exec/internal/GridLayout.h>

namespace vtkmlike::cont::internal
{

/// The number of points in a grid. Throws ErrorBadValue if an extent is negative or the product overflows.
VTKMLIKE_EXPORT Id CountGridPoints(const Id3& dimensions);

/// Moves the extents of 1 to the end, keeping the others in order. A structured cell set holds its grid's
/// extents in this form.
VTKMLIKE_EXPORT Id3 Squeeze(const Id3& extents);

using exec::internal::GridIndex;
using exec::internal::ToId3;

} // namespace vtkmlike::cont::internal
