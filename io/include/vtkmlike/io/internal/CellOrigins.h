#pragma once

#include <vtkmlike/io/ReadDataSet.h>

#include <map>

namespace vtkmlike::io::internal
{

/// How many of a file's cells were cut, and into how many parts.
struct CutCount
{
  Id Cells = 0;
  Id Parts = 0;
};

/// How a mesh's cells came from those in its files.
struct CellOrigins
{
  /// How many cells the files have.
  Id FileCells = 0;
  /// For each cell, the number of the file's cell that it is a part of. Empty if they are the same.
  cont::ArrayHandle<Id> Sources{};
  /// By VTK's number of each type that was cut. Duplicate cells make an entry, but are not counted in it.
  std::map<UInt8, CutCount> Cuts{};
};

/// If any cells were cut, adds the field of their sources, which are counted from `first`.
VTKMLIKE_EXPORT void AddSourceCells(cont::DataSet& data, const CellOrigins& origins, Id first = 0);

/// Calls `options.OnCut` for each type of cell that was cut.
VTKMLIKE_EXPORT void ReportCuts(const CellOrigins& origins, const ReadOptions& options);

} // namespace vtkmlike::io::internal
