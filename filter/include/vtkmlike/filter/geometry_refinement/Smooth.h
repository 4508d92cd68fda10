#pragma once

#include <vtkmlike/filter/Filter.h>

#include <optional>

namespace vtkmlike::filter::internal
{
class PlaceSet;
}

namespace vtkmlike::filter::geometry_refinement
{

/// Moves the points of surfaces and lines so as to remove their roughness, but not their bulk: a windowed
/// sinc filter, as Taubin, Zhang and Golub describe it. Only features a few cells across shrink. The cells
/// and fields stay, but for normals, which are found afresh from the winding. Solids are refused. Boundary
/// points with equal coordinates move as one, so pieces that touch stay together.
///
/// A *seam* is a line, or an edge that has one flat cell, or more than two, or is sharp. A point with two
/// seams follows only those, and a point with any other number stays. So do points that have, or are beside,
/// a coordinate that is not finite. Hidden cells play no part, and duplicate ones are dropped. Each
/// partition is smoothed alone, so it does not run on several ranks.
class VTKMLIKE_EXPORT Smooth : public Filter
{
public:
  /// How many edges away a point feels another, from 0 to 1000. By default 20. A lower pass band needs more.
  void SetNumberOfIterations(Id value) { NumberOfIterations = value; }
  Id GetNumberOfIterations() const { return NumberOfIterations; }

  /// The frequency up to which shapes are kept to a thousandth, above 0 and at most 2. Lower is smoother. By
  /// default 0.1, which on a surface is a wave about ten edges long.
  void SetPassBand(Float64 value) { PassBand = value; }
  Float64 GetPassBand() const { return PassBand; }

  /// Whether the points of a surface's boundary move along it, or stay. By default they move, unless there
  /// are several partitions, which fit together afterwards only if they stay.
  void SetBoundarySmoothing(bool value) { BoundarySmoothing = value; }
  bool GetBoundarySmoothing() const { return BoundarySmoothing.value_or(true); }

  /// Whether the points on edges of three or more flat cells, as between the surfaces of a label map, move
  /// along those edges or stay. By default they move.
  void SetNonManifoldSmoothing(bool value) { NonManifoldSmoothing = value; }
  bool GetNonManifoldSmoothing() const { return NonManifoldSmoothing; }

  /// An edge is sharp if its two cells' normals differ by more than this many degrees. By default 180, so
  /// none is.
  void SetFeatureAngle(Float64 value) { FeatureAngle = value; }
  Float64 GetFeatureAngle() const { return FeatureAngle; }

  /// A point stays where a boundary or a sharp edge turns by more than this many degrees. By default 60.
  void SetEdgeAngle(Float64 value) { EdgeAngle = value; }
  Float64 GetEdgeAngle() const { return EdgeAngle; }

  /// Whether each connected piece is then moved along its normals, evenly, by as much as gives back the
  /// volume that its thin parts have lost. Seams do not move. On by default.
  void SetKeepVolume(bool value) { KeepVolume = value; }
  bool GetKeepVolume() const { return KeepVolume; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;
  cont::PartitionedDataSet DoExecutePartitions(const cont::PartitionedDataSet& input) override;
  cont::DataSet Move(const cont::DataSet& input, const filter::internal::PlaceSet* held) const;

  Id NumberOfIterations = 20;
  Float64 PassBand = 0.1;
  std::optional<bool> BoundarySmoothing;
  bool NonManifoldSmoothing = true;
  Float64 FeatureAngle = 180;
  Float64 EdgeAngle = 60;
  bool KeepVolume = true;
};

} // namespace vtkmlike::filter::geometry_refinement
