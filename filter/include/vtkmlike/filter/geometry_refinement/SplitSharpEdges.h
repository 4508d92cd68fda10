#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::geometry_refinement
{

/// Gives the flat cells on the two sides of a sharp edge their own copies of its points, so that point
/// normals do not round it off. The active field is the cells' normals, of any length.
///
/// The cells round a point that are joined by smooth edges form a fan. The fan with the lowest cell keeps the
/// point, and the others' copies follow the input's points. Cells that are not flat keep theirs.
class VTKMLIKE_EXPORT SplitSharpEdges : public Filter
{
public:
  /// An edge is sharp if the normals differ by more degrees than this. By default, 30. Execute throws
  /// ErrorFilterExecution unless it is from 0 to 180.
  void SetFeatureAngle(Float64 degrees) { FeatureAngle = degrees; }
  Float64 GetFeatureAngle() const { return FeatureAngle; }

  Splitting GetSplitting() const override { return { Splitting::Cells, 1 }; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  Float64 FeatureAngle = 30;
};

} // namespace vtkmlike::filter::geometry_refinement
