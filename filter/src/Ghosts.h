// Leaving out the cells that ghost marks hide.
#pragma once

#include "Common.h"

#include <optional>
#include <vtkmlike/cont/Ghosts.h>

namespace vtkmlike::filter::internal
{

/// The cells whose class, as ClassifyCells gives it, has none of these bits; or nothing if that is all cells.
std::optional<ArrayHandle<Id>> FindCellsWithout(const DataSet& input, UInt8 classes);

/// The same points, and a selection of the cells with their values. It is `input` if no cell is hidden.
DataSet WithoutHidden(const DataSet& input);

/// The listed cells, sharing the arrays of `cells`.
cont::CellSet SelectCells(Launch& launch, const cont::CellSet& cells, const ArrayHandle<Id>& chosen);

} // namespace vtkmlike::filter::internal
