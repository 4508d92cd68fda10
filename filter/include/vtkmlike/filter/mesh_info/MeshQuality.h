#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::mesh_info
{

/// The measures of the Verdict library. The manual's page on filters says which shapes each is for.
enum class CellMetric
{
  Area,
  AspectGamma,
  AspectRatio,
  Condition,
  DiagonalRatio,
  Dimension,
  Jacobian,
  MaxAngle,
  MaxDiagonal,
  MinAngle,
  MinDiagonal,
  Oddy,
  RelativeSizeSquared,
  ScaledJacobian,
  Shape,
  ShapeAndSize,
  Shear,
  Skew,
  Stretch,
  Taper,
  Volume,
  Warpage,
  None
};

/// One metric for each cell, or 0 if it is hidden. The results are doubles if the coordinates are. After
/// SetUseCoordinateSystemAsField(false), the active field places the points.
class VTKMLIKE_EXPORT MeshQuality : public Filter
{
public:
  explicit MeshQuality(CellMetric metric = CellMetric::None)
  {
    SetUseCoordinateSystemAsField(true);
    SetMetric(metric);
  }

  /// Chooses the metric, and names the output after it unless the caller has named it. With None, the
  /// default, no field is added.
  void SetMetric(CellMetric metric);
  CellMetric GetMetric() const { return Metric; }
  /// The metric's name with a small first letter, such as "aspectRatio".
  std::string GetMetricName() const;

  /// The two metrics that compare a cell with the mean of its partition do not run on several ranks.
  Splitting GetSplitting() const override
  {
    return { IsRelative() ? Splitting::Refused : Splitting::Fields };
  }

protected:
  /// The total and the mean size of the cells that are neither duplicates nor hidden. The mean divides by the
  /// number of all those cells, whatever their shapes, and is 1 if there are none.
  struct Sizes
  {
    Float64 Total;
    Float64 Mean;
  };
  Sizes AddUp(cont::DeviceAdapterId device, const cont::DataSet& input, CellMetric size) const;

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;
  bool IsRelative() const
  {
    return Metric == CellMetric::RelativeSizeSquared || Metric == CellMetric::ShapeAndSize;
  }

  CellMetric Metric = CellMetric::None;
};

} // namespace vtkmlike::filter::mesh_info
