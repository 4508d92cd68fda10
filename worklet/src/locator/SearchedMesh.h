#pragma once

#include <vtkmlike/cont/CellLocatorGeneral.h>
#include <vtkmlike/cont/IdArray.h>
#include <vtkmlike/worklet/WorkletMapField.h>

#include <optional>

namespace vtkmlike::cont::internal
{

/// A mesh, and the arrays of whichever search structure has been built for it. The worklets that build one
/// take this as an ExecObject, and so see the parts that are finished.
struct SearchedMesh : ExecutionObjectBase
{
  UnknownCellSet Cells;
  UnknownArrayHandle Coordinates;
  /// The search without its pointers, which PrepareForExecution fills in.
  exec::internal::CellSearch Search;

  /// The arrays of an exec::internal::CellBins.
  ArrayHandle<UInt8> Parts;
  ArrayHandle<Id> FirstFine;
  ArrayHandle<Id> Starts;
  IdArray Listed;
  ArrayHandle<UInt32> ListedBoxes;

  /// The arrays of an exec::internal::CellTree.
  ArrayHandle<exec::internal::TurnedBox> Boxes;
  ArrayHandle<Id> Order;

  exec::internal::CellSearch PrepareForExecution(DeviceAdapterId device, Token& token) const;
};

/// The base of the worklets that build a search structure. They have loops of their own, so compiling them
/// for batches of items would gain nothing.
struct SearchWorklet : worklet::WorkletMapField
{
  static constexpr bool IsLarge = true;
};

/// The mesh with bins. Nothing if bins do not suit it, because cells would be in too many or a bin would have
/// too many cells. Finding that out takes time and memory in proportion to the cells.
std::optional<SearchedMesh> WithBins(DeviceAdapterId device,
                                     SearchedMesh mesh,
                                     const std::vector<Range>& bounds);

/// The mesh with a tree. It has at least one cell.
SearchedMesh WithTree(DeviceAdapterId device, SearchedMesh mesh);

} // namespace vtkmlike::cont::internal
