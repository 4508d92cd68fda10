// Data sets that are spread over files under a .pvt* index, for callers that each handle some of them.
#pragma once

#include <vtkmlike/io/ReadDataSet.h>
#include <vtkmlike/io/WriteDataSet.h>
#include <vtkmlike/io/internal/Geometry.h>

namespace vtkmlike::io::internal
{

struct IndexEntry
{
  /// The piece's file, as the index spells it: relative to the index's folder.
  std::string Source;
  /// Only for a grid.
  Extent Box{};
};

VTKMLIKE_EXPORT std::vector<IndexEntry> ReadIndex(const std::string& path);

/// Joins the index's pieces from `begin` up to `end`, and opens no others. Those of a grid must fill a box.
VTKMLIKE_EXPORT cont::DataSet ReadPieces(const std::string& path,
                                         Id begin,
                                         Id end,
                                         const ReadOptions& options = {});

/// Writes an XML file. If the data are a grid, their first point has the index `first` in the whole.
VTKMLIKE_EXPORT void WritePiece(const cont::DataSet& data,
                                const std::string& path,
                                const Id3& first,
                                const WriteOptions& options = {});

/// Writes only the index. It takes the fields and the geometry from the data of the first entry.
VTKMLIKE_EXPORT void WriteIndex(const cont::DataSet& firstPiece,
                                const std::string& path,
                                const std::vector<IndexEntry>& entries);

} // namespace vtkmlike::io::internal
