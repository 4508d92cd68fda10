#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::resampling
{

/// Samples the input's fields at the points of another mesh, which it returns. Cell fields become point
/// fields, unless there is one of that name. The fields "HIDDEN" are 2 at points outside the input and in
/// their cells, and otherwise 0.
class VTKMLIKE_EXPORT Probe : public Filter
{
public:
  /// The mesh to sample at, by its first coordinate system. Its arrays are shared, and its other fields are
  /// not passed on. Execute throws ErrorFilterExecution if it has no coordinates.
  void SetGeometry(const cont::DataSet& value) { Geometry = value; }
  const cont::DataSet& GetGeometry() const { return Geometry; }

  /// What points outside get. By default NaN, which for integers is 0.
  void SetInvalidValue(Float64 value) { InvalidValue = value; }
  Float64 GetInvalidValue() const { return InvalidValue; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  cont::DataSet Geometry;
  Float64 InvalidValue = Nan64();
};

} // namespace vtkmlike::filter::resampling
