// Leaving out the cells that ghost marks hide.
#pragma once

#include "BuildCells.h"
#include <vtkmlike/cont/Ghosts.h>

#include <optional>

namespace vtkmlike::filter::internal
{

/// The cells whose class, as ClassifyCells gives it, has none of these bits; or nothing if that is all cells.
std::optional<ArrayHandle<Id>> FindCellsWithout(const DataSet& input, UInt8 classes);

/// The same points, and a selection of the cells with their values. It is `input` if no cell is hidden.
DataSet WithoutHidden(const DataSet& input);

/// Drops the new cells whose source is hidden. `classes` may be empty.
void DropHidden(NewCells& cells, const ArrayHandle<UInt8>& classes);

} // namespace vtkmlike::filter::internal
