// Leaving out the cells that ghost marks hide.
#pragma once

#include "BuildCells.h"
#include <vtkmlike/cont/Ghosts.h>

#include <optional>

namespace vtkmlike::filter::internal
{

/// The cells whose class, as ClassifyCells gives it, has none of these bits; or nothing if that is all cells.
std::optional<ArrayHandle<Id>> FindCellsWithout(const DataSet& input, UInt8 classes);

/// What ClassifyCells gives, for as long as the launch lasts; or null if no cell is hidden.
const UInt8* ReadHidden(Launch& launch, const ArrayHandle<UInt8>& classes);

inline const UInt8* ReadHidden(Launch& launch, const DataSet& input)
{
  return ReadHidden(launch, cont::ClassifyCells(input));
}

VTKMLIKE_INLINE bool IsHidden(const UInt8* classes, Id cell)
{
  return classes != nullptr && classes[cell] == CellClassification::Hidden;
}

/// Writes 0 for each hidden cell. `classes` is from ReadHidden.
void ClearHidden(Launch& launch, const UInt8* classes, const AnyReals& values, Id cells);

/// The same points, and a selection of the cells with their values. It is `input` if no cell is hidden.
DataSet WithoutHidden(const DataSet& input);

/// Drops the new cells whose source is hidden. `classes` may be empty.
void DropHidden(NewCells& cells, const ArrayHandle<UInt8>& classes);

} // namespace vtkmlike::filter::internal
