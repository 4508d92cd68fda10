#pragma once

#include <vtkmlike/cont/DataSet.h>
#include <vtkmlike/io/ErrorIO.h>

#include <functional>

namespace vtkmlike::io
{

/// If cells were cut as they were read, this cell field has the number of the file's cell that each came
/// from.
inline constexpr const char* SourceCellsName = "vtkOriginalCellIds";

/// A file's cells of one type that were cut into linear ones. Duplicate cells are not counted.
struct CutCells
{
  /// Such as "quadratic tetrahedron".
  std::string Type;
  /// How many there were, and how many they became.
  Id Cells = 0;
  Id Parts = 0;
};

/// How a read reports to its caller. The functions run on the calling thread, and may throw to cancel it.
struct ReadOptions
{
  /// Is told of whatever is skipped or renamed. Without it, warnings go to the standard error stream.
  std::function<void(const std::string& message)> OnWarning{};
  /// Is told the fraction that is done, at most about a hundred times. It rises, and ends at 1.
  std::function<void(double fraction)> OnProgress{};
  /// Is told of each type of cell that was cut, once for each block that has it.
  std::function<void(const CutCells& cut)> OnCut{};
};

/// Reads a legacy or XML VTK file, an index of XML pieces, an NRRD, MetaImage, NIfTI or BOV volume, or an
/// STL, PLY or OBJ surface. Throws ErrorIO.
///
/// It also joins the blocks of a .vtm file, or of a series that has one step. BlockReader and SeriesReader
/// read them apart.
VTKMLIKE_EXPORT cont::DataSet ReadDataSet(const std::string& path, const ReadOptions& options = {});

} // namespace vtkmlike::io
