// What the filters on the points of a structured grid share.
#pragma once

#include "Ghosts.h"

namespace vtkmlike::filter::internal
{

/// The grid's points along each of its directions, and 1 past the last. Throws for any other mesh.
inline Id3 RequireGrid(const DataSet& input)
{
  const CellData& cells = input.GetCellSet().GetData();
  if (cells.Rank == 0 || cells.IsSelected)
  {
    throw cont::ErrorFilterExecution("This filter needs a structured grid, but the cell set is " +
                                     input.GetCellSet().GetCellSetName() + ".");
  }
  return cells.Points;
}

/// `classes` is from ClassifyPoints.
VTKMLIKE_INLINE bool IsHiddenPoint(const Classes& classes, Id point)
{
  return classes.GetNumberOfValues() > 0 && classes.Get(point) == PointClassification::Hidden;
}

} // namespace vtkmlike::filter::internal
