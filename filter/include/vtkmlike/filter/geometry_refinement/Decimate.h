#pragma once

#include <vtkmlike/filter/Filter.h>

#include <optional>

namespace vtkmlike::filter::internal
{
class PlaceSet;
}

namespace vtkmlike::filter::geometry_refinement
{

/// Makes a surface of fewer triangles, by collapsing the edges of least quadric error. No collapse changes
/// the topology or turns a triangle over, so a closed, manifold, outward surface stays so, and it keeps its
/// volume closely. Other flat cells are cut into triangles first, hidden and duplicate ones are dropped, and
/// cells that are not flat are refused. Pieces that touch are joined first, by merging the boundary points
/// that have equal coordinates. If texture coordinates are passed, such a surface keeps all its border points
/// instead.
///
/// A *border* is an edge that has one triangle, or more than two, or two that differ in a cell field with the
/// role Labels or Ghosts, or in the border field. A border only loses points, and those where borders meet
/// stay.
///
/// Point fields are sampled at the nearest place on the input, and normals are found afresh from the winding.
/// A triangle keeps its cell fields. Each partition is treated alone, so it does not run on several ranks.
class VTKMLIKE_EXPORT Decimate : public Filter
{
public:
  /// The most triangles that the result is to have. It ends short of that by less than one collapse, which
  /// takes two from a manifold. Partitions share the count by their sizes. It replaces a target fraction.
  void SetTargetCount(Id value) { TargetCount = value; }
  std::optional<Id> GetTargetCount() const { return TargetCount; }

  /// The share of the triangles that stays, from 0 to 1. By default, 0.1. It replaces a target count.
  void SetTargetFraction(Float64 value)
  {
    TargetFraction = value;
    TargetCount.reset();
  }
  Float64 GetTargetFraction() const { return TargetFraction; }

  /// Whether borders keep all their points. By default they do only if there are several partitions, which
  /// then still fit together.
  void SetKeepBorderPoints(bool value) { KeepBorderPoints = value; }
  bool GetKeepBorderPoints() const { return KeepBorderPoints.value_or(false); }

  /// The name of one more cell field whose changes are borders. By default it is empty, for none.
  void SetBorderField(const std::string& value) { BorderField = value; }
  const std::string& GetBorderField() const { return BorderField; }

  /// Whether the last Execute met its target. If no allowed collapse was left before that, it gave the
  /// coarsest surface that it had.
  bool GetReachedTarget() const { return ReachedTarget; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;
  cont::PartitionedDataSet DoExecutePartitions(const cont::PartitionedDataSet& input) override;
  cont::DataSet ToTriangles(const cont::DataSet& input) const;
  cont::DataSet Reduce(const cont::DataSet& triangles, Id total, const filter::internal::PlaceSet* held);

  std::optional<Id> TargetCount;
  Float64 TargetFraction = 0.1;
  std::optional<bool> KeepBorderPoints;
  std::string BorderField;
  bool ReachedTarget = true;
};

} // namespace vtkmlike::filter::geometry_refinement
