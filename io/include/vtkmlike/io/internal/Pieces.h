// Data sets that are spread over files under a .pvt* index, for callers that each handle some of them.
#pragma once

#include <vtkmlike/io/ReadDataSet.h>
#include <vtkmlike/io/WriteDataSet.h>
#include <vtkmlike/io/internal/Geometry.h>

#include <optional>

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

/// A grid as its file would describe it.
struct GridShape
{
  Id3 Points;
  /// Only for an image.
  std::optional<Placement> Place;
  /// Only for a rectilinear grid: its three axes.
  std::vector<cont::UnknownArrayHandle> Axes;
};

/// Nothing if the data are not a structured grid.
VTKMLIKE_EXPORT std::optional<GridShape> FindGridShape(const cont::DataSet& data);

/// Writes an XML file. If the data are a grid, their first point has the index `first` in the whole.
VTKMLIKE_EXPORT void WritePiece(const cont::DataSet& data,
                                const std::string& path,
                                const Id3& first,
                                const WriteOptions& options = {});

/// Writes only the index. It takes the fields and the geometry from the data of the first entry.
VTKMLIKE_EXPORT void WriteIndex(const cont::DataSet& firstPiece,
                                const std::string& path,
                                const std::vector<IndexEntry>& entries);

/// The field in which VTK marks points and cells, and its bit for a copy of another piece's.
inline constexpr const char* GhostFieldName = "vtkGhostType";
inline constexpr UInt8 CopyMark = 1;

/// Clears that bit in place, if this is that field. Once a grid's pieces are joined it would only hide cells.
VTKMLIKE_EXPORT void ClearCopyMarks(const cont::Field& field);

} // namespace vtkmlike::io::internal
