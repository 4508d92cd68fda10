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
    throw cont::ErrorFilterExecution(
      "This filter needs a structured grid, but the input is an unstructured mesh.");
  }
  return cells.Points;
}

} // namespace vtkmlike::filter::internal
