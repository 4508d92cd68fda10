// The cells that a filter makes, or takes from its input.
#pragma once

#include "Worklets.h"
#include <vtkmlike/worklet/CellsOut.h>

namespace vtkmlike::filter::internal
{

/// Cells that a filter has made. Their number of points may not be known yet, so Over supplies it.
struct MadeCells
{
  CellData Data;
  /// Each cell's *source*: the input's cell whose fields it gets.
  ArrayHandle<Id> Sources;

  cont::CellSet Over(Id points) const
  {
    CellData data = Data;
    data.PointCount = points;
    return cont::CellSet(data);
  }
};

/// The largest Id. Given as a number of points, it makes new cells store their ids in 64 bits, as they must
/// to hold EdgeNames.
inline constexpr Id AnyNumber = std::numeric_limits<Id>::max();

/// Runs a worklet whose last argument is CellsOut. `points` and `shape` are those of a NewCells.
template <typename Worklet, typename... Arguments>
MadeCells MakeCells(Id points, UInt8 shape, const Worklet& worklet, Arguments&&... arguments)
{
  NewCells cells(points, shape);
  Invoke(worklet, arguments..., cells);
  return { cells.GetData(), cells.GetSources() };
}

/// Copies any cells into stored connectivity, which is of a single shape if the input is. If `numbers` is
/// given, each point id is replaced by `numbers[id]`.
CellData CopyCells(const cont::CellSet& cells, const ArrayHandle<Id>& numbers = {});

/// The listed cells, sharing the arrays of `cells`.
cont::CellSet SelectCells(const cont::CellSet& cells, const ArrayHandle<Id>& chosen);

/// The listed cells, written out.
inline MadeCells TakeCells(const cont::CellSet& cells, const ArrayHandle<Id>& chosen)
{
  return { CopyCells(SelectCells(cells, chosen)), chosen };
}

/// Leaves only the flagged cells, and returns whether any were dropped.
bool KeepFlagged(MadeCells& cells, const ArrayHandle<UInt8>& flags);

/// Mirrors the solids that were made from `input` if that is a left-handed structured volume, whose cells
/// would be inside out once they are listed.
void TurnRightWayOut(const cont::CellSet& input,
                     const UnknownArrayHandle& coordinates,
                     const MadeCells& made);

/// The `chosen` cells, or all, written out and turned the right way out. `coordinates` may be no array.
CellData ListCells(const cont::CellSet& cells,
                   const UnknownArrayHandle& coordinates,
                   const std::optional<ArrayHandle<Id>>& chosen = {});

/// Which dimensions the cells have, as a set of bits: bit d is set if there is a cell of d dimensions.
int FindDimensions(const cont::CellSet& cells);
inline constexpr int FlatCellsBit = 1 << 2;
inline constexpr int SolidsBit = 1 << 3;

/// Throws ErrorFilterExecution, saying that the filter needs `kinds`, if a cell has another dimension.
void RequireDimension(const cont::CellSet& cells, IdComponent dimension, const char* kinds);

} // namespace vtkmlike::filter::internal
