// Leaving out the cells that ghost marks hide.
#pragma once

#include "Cells.h"
#include <vtkmlike/cont/Ghosts.h>

namespace vtkmlike::filter::internal
{

/// The cells whose class, as ClassifyCells gives it, has none of these bits; or nothing if that is all cells.
std::optional<ArrayHandle<Id>> FindCellsWithout(const DataSet& input, UInt8 classes);

/// What ClassifyCells gives, or an empty array if no cell is hidden.
ArrayHandle<UInt8> FindHidden(const ArrayHandle<UInt8>& classes);

inline ArrayHandle<UInt8> FindHidden(const DataSet& input)
{
  return FindHidden(cont::ClassifyCells(input));
}

/// The portal through which a worklet reads an array of ghost classes. An empty one marks nothing.
using Classes = ArrayHandle<UInt8>::ReadPortalType;

VTKMLIKE_INLINE bool IsHidden(const Classes& classes, Id cell)
{
  return classes.GetNumberOfValues() > 0 && classes.Get(cell) == CellClassification::Hidden;
}

/// `classes` is from ClassifyPoints.
VTKMLIKE_INLINE bool IsHiddenPoint(const Classes& classes, Id point)
{
  return classes.GetNumberOfValues() > 0 && classes.Get(point) == PointClassification::Hidden;
}

/// Writes 0 for each hidden cell in a stored array.
void ClearHidden(const ArrayHandle<UInt8>& classes, UnknownArrayHandle& values);

/// The input's points, and its cells that are not hidden, with their fields. It is `input` if no cell is
/// hidden.
DataSet WithoutHidden(const DataSet& input);

/// Drops the new cells whose source is hidden.
void DropHidden(MadeCells& cells, const ArrayHandle<UInt8>& classes);

} // namespace vtkmlike::filter::internal
