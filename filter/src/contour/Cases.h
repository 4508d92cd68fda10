#pragma once

#include "../Common.h"

namespace vtkmlike::filter::internal
{

/// The triangles of one pattern of corners that are at or above a level: their number, then three edges for
/// each. They wind anticlockwise seen from the higher values.
struct alignas(16) ContourCase
{
  UInt8 Count;
  UInt8 Edges[15];
};

/// For the solids, an edge is its two corners, four bits each, and bit i of a pattern is corner i.
VTKMLIKE_INLINE Id CasesOf(UInt8 solid)
{
  return 256 * (solid == CELL_SHAPE_TETRA ? 0 : solid - CELL_SHAPE_HEXAHEDRON + 1);
}

/// For a grid, corners are numbered i + 2j + 4k, and an edge is its lower corner plus 8 times its axis. The
/// next 256 cases wind the other way.
inline constexpr Id GridCases = 4 * 256;

const ArrayHandle<ContourCase>& GetContourCases();

} // namespace vtkmlike::filter::internal
