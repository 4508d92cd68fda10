#pragma once

#include <vtkmlike/cont/DataSet.h>
#include <vtkmlike/io/ErrorIO.h>

#include <functional>

namespace vtkmlike::io
{

/// The name of the cell field that a mesh gets if cells were cut as they were read. For each cell, it has the
/// number of the file's cell that it came from.
inline constexpr const char* SourceCellsName = "vtkOriginalCellIds";

/// Tells ReadOptions::OnCut how many of a file's cells of one type were cut into linear ones. Duplicate cells
/// are not counted.
struct CutCells
{
  /// The name of the type, such as "quadratic tetrahedron".
  std::string Type;
  /// How many cells of that type the file has.
  Id Cells = 0;
  /// How many linear cells they became.
  Id Parts = 0;
};

/// How a read reports to its caller. The functions run on the calling thread, and may throw to cancel it.
struct ReadOptions
{
  /// Called with a message about whatever is skipped or renamed. Without it, warnings go to the standard
  /// error stream.
  std::function<void(const std::string& message)> OnWarning{};
  /// Called with the fraction that is done, at most about a hundred times. The fraction rises, and ends at 1.
  std::function<void(double fraction)> OnProgress{};
  /// Called for each type of cell that was cut into linear cells, once for each block that has it.
  std::function<void(const CutCells& cut)> OnCut{};
};

/// Reads a legacy or XML VTK file, an index of XML pieces, an NRRD, MetaImage, NIfTI or BOV volume, or an
/// STL, PLY or OBJ surface. Throws ErrorIO.
///
/// It also joins the blocks of a .vtm file, or of a series that has one step. BlockReader and SeriesReader
/// read them apart.
VTKMLIKE_EXPORT cont::DataSet ReadDataSet(const std::string& path, const ReadOptions& options = {});

} // namespace vtkmlike::io
