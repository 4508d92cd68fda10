#pragma once

#include <vtkmlike/Types.h>
#include <vtkmlike/internal/Attributes.h>

namespace vtkmlike::exec::internal
{

/// The (i, j, k) of a flat index, in a grid whose first two extents are `nx` and `ny`.
VTKMLIKE_INLINE Id3 Unflatten(Id index, Id nx, Id ny)
{
  // 32-bit division is several times faster.
  if (((index | nx | ny) >> 32) == 0)
  {
    const UInt32 row = static_cast<UInt32>(index) / static_cast<UInt32>(nx);
    const UInt32 plane = row / static_cast<UInt32>(ny);
    return { static_cast<UInt32>(index) - row * static_cast<UInt32>(nx),
             row - plane * static_cast<UInt32>(ny), plane };
  }
  return { index % nx, index / nx % ny, index / nx / ny };
}

} // namespace vtkmlike::exec::internal
