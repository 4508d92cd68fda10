#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::connected_components
{

/// What makes one component larger than another.
enum class ComponentSize
{
  /// The number of its cells.
  Cells,
  /// Its volume if the mesh has solids, else its area if the mesh has flat cells, else its length.
  Measure
};

/// Keeps the largest connected pieces of a mesh, or those above a size, with only the points that they use.
/// A piece must meet every condition that is set; with none, all stay. Cells and points keep their order.
///
/// Hidden cells are dropped, and join nothing. Duplicates join their neighbours, but add nothing to a size.
/// Each partition is treated alone, so it does not run on several ranks.
class VTKMLIKE_EXPORT KeepComponents : public Filter
{
public:
  KeepComponents() { SetDefaultOutputFieldName("component"); }

  /// How many pieces stay at most: the largest of those that meet the minimums. By default there is no limit.
  /// Of two pieces of one size, the one with the lowest cell is the larger. Execute throws
  /// ErrorFilterExecution if it is negative.
  void SetLargest(std::optional<Id> count) { Largest = count; }
  std::optional<Id> GetLargest() const { return Largest; }

  /// Which size SetLargest compares. By default, the number of cells.
  void SetRankBy(ComponentSize value) { RankBy = value; }
  ComponentSize GetRankBy() const { return RankBy; }

  /// Drops the pieces that have fewer cells than this. By default, 0.
  void SetMinimumCells(Id value) { MinimumCells = value; }
  Id GetMinimumCells() const { return MinimumCells; }

  /// Drops the pieces whose ComponentSize::Measure is less than this. By default, 0. Execute throws
  /// ErrorFilterExecution if it is NaN.
  void SetMinimumMeasure(Float64 value) { MinimumMeasure = value; }
  Float64 GetMinimumMeasure() const { return MinimumMeasure; }

  /// Whether one shared point is enough to join any two cells. By default flat cells and solids need an edge,
  /// so a speck that touches a surface at a point is a piece of its own. Lines and vertices always join
  /// whatever has one of their points.
  void SetJoinAtPoints(bool value) { JoinAtPoints = value; }
  bool GetJoinAtPoints() const { return JoinAtPoints; }

  /// Whether a cell field of labels, "component", numbers the pieces that stay from 0, the largest first. By
  /// default it does not.
  void SetAddComponentIds(bool value) { AddComponentIds = value; }
  bool GetAddComponentIds() const { return AddComponentIds; }

  /// How many pieces the last Execute found, in all partitions.
  Id GetNumberFound() const { return NumberFound; }
  /// How many pieces the last Execute kept, in all partitions.
  Id GetNumberKept() const { return NumberKept; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;
  cont::PartitionedDataSet DoExecutePartitions(const cont::PartitionedDataSet& input) override;
  cont::DataSet KeepInPartition(const cont::DataSet& input);

  std::optional<Id> Largest;
  ComponentSize RankBy = ComponentSize::Cells;
  Id MinimumCells = 0;
  Float64 MinimumMeasure = 0;
  bool JoinAtPoints = false;
  bool AddComponentIds = false;
  Id NumberFound = 0;
  Id NumberKept = 0;
};

} // namespace vtkmlike::filter::connected_components
