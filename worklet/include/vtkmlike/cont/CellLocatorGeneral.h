#pragma once

#include <vtkmlike/cont/CoordinateSystem.h>
#include <vtkmlike/cont/ExecutionObjectBase.h>
#include <vtkmlike/cont/UnknownCellSet.h>
#include <vtkmlike/exec/CellLocatorGeneral.h>

namespace vtkmlike::cont
{

/// Finds the cell that holds a point, in any mesh. Give it the cells and coordinates, and pass it as an
/// `ExecObject`; the worklet receives an exec::CellLocatorGeneral.
///
/// Images and rectilinear grids need no search structure. Other meshes get bins, or a tree of oriented boxes
/// if their cells are too thin or crowded for bins. Either takes memory in proportion to the cells.
class VTKMLIKE_EXPORT CellLocatorGeneral : public ExecutionObjectBase
{
public:
  /// What a worklet receives.
  using ExecObjType = exec::CellLocatorGeneral;
  /// The hint that a worklet may keep between queries.
  using LastCell = exec::CellLocatorGeneral::LastCell;

  /// The cells to search, whose arrays are shared. A later Fill of `cells` does not affect the locator.
  void SetCellSet(const UnknownCellSet& cells);
  /// The cells' points, whose array is shared. Call it again after changing them, so that the search
  /// structure is rebuilt.
  void SetCoordinates(const CoordinateSystem& coordinates);
  const UnknownCellSet& GetCellSet() const { return Cells; }
  const CoordinateSystem& GetCoordinates() const { return Coordinates; }

  /// Builds the search structure now, on the default device. Otherwise the first launch does. Throws
  /// ErrorBadValue if the cells and the coordinates differ in their number of points.
  VTKMLIKE_PER_BUILD void Update() const { Build(internal::ResolveLibraryDevice(DeviceAdapterTagAny{})); }

  /// The locator for kernels on `device`. It is valid while `token` lasts.
  exec::CellLocatorGeneral PrepareForExecution(DeviceAdapterId device, Token& token) const;

private:
  struct Structure;
  static std::shared_ptr<Structure> NewStructure();
  void Build(DeviceAdapterId device) const;

  UnknownCellSet Cells;
  CoordinateSystem Coordinates;
  std::shared_ptr<Structure> Built = NewStructure();
};

} // namespace vtkmlike::cont
