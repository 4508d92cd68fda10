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
/// For a polyhedron that is not star-shaped: its triangles and quads, and the steps for each of those in the
/// search for a tiling. A step is a comparison of two bounding boxes.
inline constexpr Id FrontFacets = 10'000;
inline constexpr Id FrontSteps = 600'000;
/// The nodes and facets that straight solids take over from curved ones, for each point id in the piece's
/// cells.
inline constexpr Id SeamGrowth = 64;
/// Bytes in a word or a line, outside the data.
inline constexpr Id Line = 65'536;
/// Lines in the header of a volume or a PLY file, and so also a volume's data files.
inline constexpr Id HeaderLines = 100'000;
/// The fields of a point that is copied because its corners have different values.
inline constexpr Id CopiedPointBytes = 4'096;
inline constexpr Id XmlElements = 1'000'000;
inline constexpr Id XmlDepth = 64;
inline constexpr Id XmlTagBytes = Id{ 16 } << 20;
/// Files that a series or a file of blocks lists.
inline constexpr Id Entries = 500'000;
/// Bytes in a block's name, with those of its groups.
inline constexpr Id BlockName = 1'024;
inline constexpr Id JsonBytes = Id{ 256 } << 20;
inline constexpr Id JsonDepth = 64;
/// No deflated stream grows by more.
inline constexpr Id Inflation = 1'032;
/// The same for the other compressors.
inline constexpr Id Lz4Inflation = 255;
inline constexpr Id LzmaInflation = 8'192;
/// Memory for decoding one block. The highest level has a dictionary of 64 MiB.
inline constexpr Id LzmaBytes = Id{ 66 } << 20;

} // namespace vtkmlike::io::internal::limits
