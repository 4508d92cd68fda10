// What a file may ask for. The manual lists these; products of them stay within 63 bits.
#pragma once

#include <vtkmlike/Types.h>

namespace vtkmlike::io::internal::limits
{

/// Points, cells, or values in one array.
inline constexpr Id Count = Id{ 1 } << 40;
inline constexpr Id Components = 65'536;
inline constexpr Id Fields = 10'000;
/// The corners of all faces of one polyhedron, and how many polyhedra may name one face of a shared list.
inline constexpr Id PolyhedronCorners = 1'000'000;
inline constexpr Id UsesOfFace = 16;
/// The nodes and facets that straight solids take over from curved ones, for each point id in the piece's
/// cells.
inline constexpr Id SeamGrowth = 64;
/// Bytes in a word or a line, outside the data.
inline constexpr Id Line = 65'536;
/// Lines in a volume's header, and so also its data files.
inline constexpr Id HeaderLines = 100'000;
inline constexpr Id XmlElements = 1'000'000;
inline constexpr Id XmlDepth = 64;
inline constexpr Id XmlTagBytes = Id{ 16 } << 20;
/// No deflated stream grows by more.
inline constexpr Id Inflation = 1'032;

} // namespace vtkmlike::io::internal::limits
