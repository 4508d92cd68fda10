#pragma once

#include <vtkmlike/cont/CellLocatorGeneral.h>
#include <vtkmlike/cont/DataSet.h>

namespace vtkmlike::cont
{

/// The best locator for these kinds of cells and coordinates, which is always the general one.
template <typename Cells, typename Coordinates>
using CellLocatorChooser = CellLocatorGeneral;

/// Calls `function(locator, arguments...)` with a locator of the mesh.
void CastAndCallCellLocatorChooser(const UnknownCellSet& cells,
                                   const CoordinateSystem& coordinates,
                                   auto&& function,
                                   auto&&... arguments)
{
  CellLocatorGeneral locator;
  locator.SetCellSet(cells);
  locator.SetCoordinates(coordinates);
  function(locator, arguments...);
}

/// Calls `function(locator, arguments...)` with a locator of the data set's cells and first coordinates.
void CastAndCallCellLocatorChooser(const DataSet& data, auto&& function, auto&&... arguments)
{
  CastAndCallCellLocatorChooser(data.GetCellSet(), data.GetCoordinateSystem(), function, arguments...);
}

} // namespace vtkmlike::cont
