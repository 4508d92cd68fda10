#pragma once

#include "../Worklets.h"

namespace vtkmlike::filter::internal
{

/// The triangles of one pattern of corners that are at or above a level: their number, then three edges for
/// each. They wind anticlockwise seen from the higher values.
struct alignas(16) ContourCase
{
  UInt8 Count;
  UInt8 Edges[15];
};

/// Where a solid's cases start. An edge is its two corners, four bits each, and bit i of a pattern is
/// corner i.
VTKMLIKE_INLINE Id CasesOf(UInt8 solid)
{
  return 256 * vtkmlike::internal::SolidIndex(solid);
}

const ArrayHandle<ContourCase>& GetContourCases();

/// The same for a cell of a grid, whose corners are numbered i + 2j + 4k. The edges of a row of cells form
/// eight lines: four along x, two along y and two along z. An edge is its line, plus 8 if it is at the cell's
/// far end in x.
struct GridCase
{
  /// Three edges of four bits for each triangle, and in the top four bits the number of triangles.
  UInt64 Packed;

  VTKMLIKE_INLINE static constexpr UInt32 AxisOf(UInt32 line) { return line < 4 ? 0 : line / 2 - 1; }

  /// The row of points, as j + 2k, that a line's edges start at.
  VTKMLIKE_INLINE static constexpr UInt32 RowOf(UInt32 line)
  {
    return line < 4 ? line : line % 2 * (3 - AxisOf(line));
  }

  VTKMLIKE_INLINE int GetCount() const { return static_cast<int>(Packed >> 60); }

  /// Calls `visit(edges)` with the 12 bits of each.
  template <typename Visit>
  VTKMLIKE_INLINE void ForEachTriangle(const Visit& visit) const
  {
    for (UInt64 left = Packed << 4 >> 4; left != 0; left >>= 12)
    {
      visit(static_cast<UInt32>(left) & 0xFFF);
    }
  }
};

/// One for each pattern, and then 256 more that wind the other way.
const ArrayHandle<GridCase>& GetGridCases();

} // namespace vtkmlike::filter::internal
