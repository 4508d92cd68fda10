// The two structures that a cell locator may build. Each is given a search with its Cells, Points and Margin.
#pragma once

#include <vtkmlike/cont/internal/FieldAccess.h>
#include <vtkmlike/exec/internal/CellSearch.h>

#include <optional>

namespace vtkmlike::cont::internal
{

/// The arrays of an exec::internal::CellBins.
struct BuiltBins
{
  exec::internal::Bins Coarse;
  ArrayHandle<UInt8> Parts{};
  ArrayHandle<Id> FirstFine{};
  ArrayHandle<Id> Starts{};
  ArrayHandle<Id> Listed{};
};

/// Nothing if bins do not suit the mesh, because cells would be in too many or a bin would have too many
/// cells. Finding that out takes time and memory in proportion to the cells.
std::optional<BuiltBins> BuildBins(DeviceAdapterId device,
                                   const exec::internal::CellSearch& mesh,
                                   const std::vector<Range>& bounds);

/// The arrays of an exec::internal::CellTree.
struct BuiltTree
{
  int Height = 1;
  ArrayHandle<exec::internal::TurnedBox> Boxes{};
  ArrayHandle<Id> Order{};
};

/// There is at least one cell.
BuiltTree BuildTree(DeviceAdapterId device, const exec::internal::CellSearch& mesh);

} // namespace vtkmlike::cont::internal
