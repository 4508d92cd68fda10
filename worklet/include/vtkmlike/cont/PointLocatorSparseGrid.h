#pragma once

#include <vtkmlike/cont/CoordinateSystem.h>
#include <vtkmlike/cont/ExecutionObjectBase.h>
#include <vtkmlike/cont/IdArray.h>
#include <vtkmlike/exec/PointLocatorSparseGrid.h>

namespace vtkmlike::cont
{

/// An ExecObject that finds the nearest of some points, by sorting them into equal bins. The result is exact
/// whatever the bins; a search is quick if the points are spread evenly and the query is among them.
class VTKMLIKE_EXPORT PointLocatorSparseGrid : public ExecutionObjectBase
{
public:
  using RangeType = Vec<Range, 3>;

  /// The points, whose array is shared.
  void SetCoordinates(const CoordinateSystem& coordinates);
  const CoordinateSystem& GetCoordinates() const { return Coordinates; }

  /// The box that is cut into bins. While it is empty, as by default, it is the points' own.
  void SetRange(const RangeType& range);
  const RangeType& GetRange() const { return Box; }
  void SetComputeRangeFromCoordinates() { SetRange({}); }

  /// Throws ErrorBadValue unless each is at least 1 and there are at most 2^30 in all. By default there is
  /// about one bin for each two points, and the getter gives 0.
  void SetNumberOfBins(const Id3& bins);
  const Id3& GetNumberOfBins() const { return BinCounts; }

  /// Sorts the points now, on the default device. Otherwise the first launch does, so call it before threads
  /// share the locator. Throws ErrorBadValue if there are no coordinates.
  VTKMLIKE_PER_BUILD void Update() const { Build(internal::ResolveLibraryDevice(DeviceAdapterTagAny{})); }

  /// The locator on `device`, good while `token` lasts.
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
