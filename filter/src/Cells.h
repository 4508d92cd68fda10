// The cells that a filter makes, or takes from its input.
#pragma once

#include "Worklets.h"
#include <vtkmlike/worklet/CellsOut.h>

namespace vtkmlike::filter::internal
{

/// Cells whose points are not settled yet.
struct MadeCells
{
  CellData Data;
  /// For each, the input's cell whose fields it gets.
  ArrayHandle<Id> Sources;

  cont::CellSet Over(Id points) const
  {
    CellData data = Data;
    data.PointCount = points;
    return cont::CellSet(data);
  }
};

/// As the number of points, it makes room for ids of 64 bits, such as the names of edges.
inline constexpr Id AnyNumber = std::numeric_limits<Id>::max();

/// Runs a worklet whose last argument is CellsOut. `points` and `shape` are those of a NewCells.
template <typename Worklet, typename... Arguments>
MadeCells MakeCells(Id points, UInt8 shape, const Worklet& worklet, Arguments&&... arguments)
{
  NewCells cells(points, shape);
  Invoke(worklet, arguments..., cells);
  return { cells.GetData(), cells.GetSources() };
}

/// All the cells, written out. They are of a single type if the input's are. With `numbers`, each point gets
/// the number at its id.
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

/// Throws ErrorFilterExecution, saying that the filter needs `kinds`, if a cell has another dimension.
void RequireDimension(const cont::CellSet& cells, IdComponent dimension, const char* kinds);

} // namespace vtkmlike::filter::internal
