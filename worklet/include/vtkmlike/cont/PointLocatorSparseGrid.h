#pragma once

#include <vtkmlike/cont/CoordinateSystem.h>
#include <vtkmlike/cont/ExecutionObjectBase.h>
#include <vtkmlike/cont/IdArray.h>
#include <vtkmlike/exec/PointLocatorSparseGrid.h>

namespace vtkmlike::cont
{

/// Finds the nearest of a set of points. Give it the coordinates, and pass it as an `ExecObject`; the worklet
/// receives an exec::PointLocatorSparseGrid.
///
/// It sorts the points into equal bins. The result is exact whatever the bins are, and a search is quick if
/// the points are spread evenly and the query is among them.
class VTKMLIKE_EXPORT PointLocatorSparseGrid : public ExecutionObjectBase
{
public:
  using RangeType = Vec<Range, 3>;

  /// The points, whose array is shared. Call it again after moving them, so that they are sorted again.
  void SetCoordinates(const CoordinateSystem& coordinates);
  const CoordinateSystem& GetCoordinates() const { return Coordinates; }

  /// The box that is cut into bins. If it is empty, as by default, the points' bounds are used.
  void SetRange(const RangeType& range);
  const RangeType& GetRange() const { return Box; }
  /// Goes back to using the points' bounds.
  void SetComputeRangeFromCoordinates() { SetRange({}); }

  /// The bins along each axis. Throws ErrorBadValue unless each is at least 1 and there are at most 2^30 in
  /// all. By default there is about one bin for every two points, and the getter gives 0.
  void SetNumberOfBins(const Id3& bins);
  const Id3& GetNumberOfBins() const { return BinCounts; }

  /// Sorts the points now, on the default device. Otherwise the first launch does. Throws ErrorBadValue if
  /// there are no coordinates.
  VTKMLIKE_PER_BUILD void Update() const { Build(internal::ResolveLibraryDevice(DeviceAdapterTagAny{})); }

  /// The locator for kernels on `device`. It is valid while `token` lasts.
  exec::PointLocatorSparseGrid PrepareForExecution(DeviceAdapterId device, Token& token) const;

private:
  struct Structure;
  static std::shared_ptr<Structure> NewStructure();
  void Build(DeviceAdapterId device) const;

  CoordinateSystem Coordinates;
  RangeType Box{};
  Id3 BinCounts{ 0, 0, 0 };
  std::shared_ptr<Structure> Built = NewStructure();
};

} // namespace vtkmlike::cont
