#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::field_transform
{

/// How far each point lies along the way from a low point to a high one, as doubles in a range. Points beyond
/// either get that end of the range. It reads the active field, of three components, or without one the
/// active coordinates.
class VTKMLIKE_EXPORT PointElevation : public Filter
{
public:
  /// The new field is named "elevation".
  PointElevation() { SetDefaultOutputFieldName("elevation"); }

  /// The start of the line. By default, (0, 0, 0). Execute throws ErrorFilterExecution unless the low point
  /// and the high point are finite and differ.
  void SetLowPoint(const Vec3f_64& point) { LowPoint = point; }
  void SetLowPoint(Float64 x, Float64 y, Float64 z) { LowPoint = { x, y, z }; }
  /// The end of the line. By default, (0, 0, 1).
  void SetHighPoint(const Vec3f_64& point) { HighPoint = point; }
  void SetHighPoint(Float64 x, Float64 y, Float64 z) { HighPoint = { x, y, z }; }

  /// The values at the low point and at the high point. By default, 0 and 1.
  void SetRange(Float64 low, Float64 high) { Ends = { low, high }; }

  Splitting GetSplitting() const override { return { Splitting::Fields }; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  Vec3f_64 LowPoint{ 0, 0, 0 };
  Vec3f_64 HighPoint{ 0, 0, 1 };
  Vec2f_64 Ends{ 0, 1 };
};

} // namespace vtkmlike::filter::field_transform
