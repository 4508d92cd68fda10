// Data sets that are spread over files under a .pvt* index, for callers that each handle some of them.
#pragma once

#include <vtkmlike/io/ReadDataSet.h>
#include <vtkmlike/io/WriteDataSet.h>
#include <vtkmlike/io/internal/CellOrigins.h>
#include <vtkmlike/io/internal/Geometry.h>

#include <optional>

namespace vtkmlike::io::internal
{

/// One piece that an index lists.
struct IndexEntry
{
  /// The piece's file, as the index spells it: relative to the index's folder.
  std::string Source;
  /// The piece's points in the whole, if that is a grid.
  Extent Box{};
};

VTKMLIKE_EXPORT std::vector<IndexEntry> ReadIndex(const std::string& path);

/// Joins the index's pieces from `begin` up to `end`, and opens no others. Those of a grid must fill a box.
/// With `origins`, it is left to the caller to add the source cells and to report the cuts.
VTKMLIKE_EXPORT cont::DataSet ReadPieces(
  const std::string& path, Id begin, Id end, const ReadOptions& options = {}, CellOrigins* origins = nullptr);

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

/// The points of the least box around the cells that a grid's piece owns, which are those not marked as
/// duplicates. The piece has the points `box` of a grid of `whole` points, and may have no marks.
VTKMLIKE_EXPORT Extent FindOwnedBox(const cont::Field* cellMarks, const Extent& box, const Id3& whole);

/// Mends the ghost marks of a grid that was joined from pieces. A point or cell that lies in several of the
/// `owned` boxes is now there only once, so its duplicate bit is cleared, in place. The field belongs to the
/// points `box`; one that is not the marks is left alone.
VTKMLIKE_EXPORT void ClearSharedMarks(const cont::Field& field,
                                      const Extent& box,
                                      const std::vector<Extent>& owned,
                                      const Id3& whole);

} // namespace vtkmlike::io::internal
