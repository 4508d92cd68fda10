// What a file may ask for. The manual lists these; products of them stay within 63 bits.
#pragma once

#include <vtkmlike/Types.h>

namespace vtkmlike::io::internal::limits
{

/// Points, cells, or values in one array.
inline constexpr Id Count = Id{ 1 } << 40;
inline constexpr Id Components = 65'536;
inline constexpr Id Fields = 10'000;
/// Bytes in a word or a line, outside the data.
inline constexpr Id Line = 65'536;
/// Lines in a volume's header, and so also its data files.
inline constexpr Id HeaderLines = 100'000;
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

} // namespace vtkmlike::io::internal::limits
