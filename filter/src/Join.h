// Putting arrays, cells and data sets end to end. Each is copied once, however many parts there are.
#pragma once

#include "Cells.h"

namespace vtkmlike::filter::internal
{

/// The parts, of which there is at least one, have as many components, and are cast to the
/// type of the first.
UnknownArrayHandle Concatenate(const std::vector<UnknownArrayHandle>& parts);

/// The parts are listed cells, not a grid or a selection. With `sharesPoints` their ids stay, and the last
/// part has all the points; otherwise each part's points follow those of the part before. They are of a
/// single type if that is allowed, and all that are not empty agree.
CellData JoinCells(const std::vector<cont::CellSet>& parts, bool sharesPoints, bool allowsSingleType = true);

/// What cont::MergePartitionedDataSet gives.
DataSet JoinDataSets(std::vector<DataSet> parts, Float64 invalid = 0);

} // namespace vtkmlike::filter::internal
