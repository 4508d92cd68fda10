#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::resampling
{

/// Samples the input's fields at the points of another mesh, which it returns. Cell fields become point
/// fields, unless there is one of that name. The fields "HIDDEN" are 2 at points outside the input and in
/// their cells, and otherwise 0. Hidden cells count as outside, and ids are those of the nearest corner.
///
/// A point that is on no surface or line, but is as near to one as rounding for a text file may leave it,
/// gets the values of the nearest place there. That is 0.02% of the mesh's size, or up to 0.1% far from the
/// origin, and at most about a quarter of the cell's size.
class VTKMLIKE_EXPORT Probe : public Filter
{
public:
  /// The mesh to sample at, by its first coordinate system. Its arrays are shared, and of its other fields
  /// only the ghost marks are passed on. Execute throws ErrorFilterExecution if it has no coordinates.
  void SetGeometry(const cont::DataSet& value) { Geometry = value; }
  /// A vertex at each of these points, which become the coordinates "coords". Throws ErrorBadValue unless
  /// they have three components.
  VTKMLIKE_PER_BUILD void SetGeometry(const cont::UnknownArrayHandle& points)
  {
    SetVertices(cont::internal::ResolveLibraryDevice(cont::DeviceAdapterTagAny{}), points);
  }
  template <typename T>
  VTKMLIKE_PER_BUILD void SetGeometry(const std::vector<Vec<T, 3>>& points, CopyFlag copy = CopyFlag::On)
  {
    SetGeometry(cont::UnknownArrayHandle(cont::make_ArrayHandle(points, copy)));
  }
  const cont::DataSet& GetGeometry() const { return Geometry; }

  /// The value of every field at points outside the input. By default it is NaN, which for integers is 0.
  void SetInvalidValue(Float64 value) { InvalidValue = value; }
  Float64 GetInvalidValue() const { return InvalidValue; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;
  void SetVertices(cont::DeviceAdapterId device, const cont::UnknownArrayHandle& points);

  cont::DataSet Geometry;
  Float64 InvalidValue = Nan64();
};

} // namespace vtkmlike::filter::resampling
