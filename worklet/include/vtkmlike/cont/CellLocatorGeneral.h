#pragma once

#include <vtkmlike/cont/CoordinateSystem.h>
#include <vtkmlike/cont/ExecutionObjectBase.h>
#include <vtkmlike/cont/UnknownCellSet.h>
#include <vtkmlike/exec/CellLocatorGeneral.h>

namespace vtkmlike::cont
{

/// An ExecObject that finds the cell around a point, in any mesh. Images and rectilinear grids need no
/// search structure. Other meshes get bins, or a tree of turned boxes if their cells are too thin or crowded
/// for bins. Either takes memory in proportion to the cells.
class VTKMLIKE_EXPORT CellLocatorGeneral : public ExecutionObjectBase
{
public:
  /// What a worklet gets, and the hint that it may keep between queries.
  using ExecObjType = exec::CellLocatorGeneral;
  using LastCell = exec::CellLocatorGeneral::LastCell;

  /// The mesh to search, whose arrays are shared. A later Fill of `cells` does not reach the locator.
  void SetCellSet(const UnknownCellSet& cells);
  void SetCoordinates(const CoordinateSystem& coordinates);
  const UnknownCellSet& GetCellSet() const { return Cells; }
  const CoordinateSystem& GetCoordinates() const { return Coordinates; }

  /// Builds that on the default device. Otherwise the first launch does. Throws ErrorBadValue if the
  /// cells and the coordinates differ in their number of points.
  VTKMLIKE_PER_BUILD void Update() const { Build(internal::ResolveLibraryDevice(DeviceAdapterTagAny{})); }

  /// The locator on `device`, good while `token` lasts.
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
