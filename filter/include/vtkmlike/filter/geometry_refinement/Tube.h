#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::geometry_refinement
{

/// A tube of triangles round each line or polyline, which face outwards and do not twist. Each point gives a
/// ring of points with its fields, unless it is not finite or repeats the one before. A line of no length
/// gives nothing. Execute throws ErrorFilterExecution if the mesh has other cells.
class VTKMLIKE_EXPORT Tube : public Filter
{
public:
  /// The tube's radius, in the units of the coordinates. By default, 0. Execute throws ErrorFilterExecution
  /// if it is negative or not finite.
  void SetRadius(Float64 radius) { Radius = radius; }
  Float64 GetRadius() const { return Radius; }

  /// How many points each ring has. By default, 6. Execute throws ErrorFilterExecution unless it is from 3 to
  /// 65,536.
  void SetNumberOfSides(Id sides) { NumberOfSides = sides; }
  Id GetNumberOfSides() const { return NumberOfSides; }

  /// Whether each end is closed by a fan of triangles. By default it is open.
  void SetCapping(bool value) { Capping = value; }
  bool GetCapping() const { return Capping; }

  Splitting GetSplitting() const override { return { Splitting::Cells }; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  Float64 Radius = 0;
  Id NumberOfSides = 6;
  bool Capping = false;
};

} // namespace vtkmlike::filter::geometry_refinement
