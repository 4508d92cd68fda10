// Cutting a mesh where a point field crosses a level. A value equal to the level is above it. The worklets
// take NaN as below, and Prune then drops what they made of the cells that have it.
#pragma once

#include "../Cells.h"
#include "../FieldMaps.h"
#include <vtkmlike/filter/ExactNumber.h>

namespace vtkmlike::filter::internal
{

/// Cells over new points.
struct Cut
{
  MadeCells Cells;
  ArrayHandle<EdgePoint> Points{};
  /// The points' coordinates, if they were asked for.
  UnknownArrayHandle Coordinates{};
  /// Whether the field has NaN anywhere. The cells then have their sources.
  bool HasNan = false;
  /// In a clip: the input's points that stay, which come before `Points`.
  ArrayHandle<Id> Kept{};

  Id CountPoints() const
  {
    return Coordinates.IsValid() ? Coordinates.GetNumberOfValues()
                                 : Kept.GetNumberOfValues() + Points.GetNumberOfValues();
  }
};

/// Which parts of a Cut are wanted. The others are empty.
struct Needs
{
  bool Sources = false;
  bool Edges = false;
  /// Only for a uniform or rectilinear grid.
  bool Coordinates = false;
};

struct CutInput
{
  const cont::UnknownCellSet& Cells;
  UnknownArrayHandle Coordinates;
  UnknownArrayHandle Values;
  Float64 Level;
  /// As ClassifyCells gives them.
  ArrayHandle<UInt8> Classes{};
  /// Whether triangles face the lower values.
  bool Flips = false;
  /// If it is known: a list of cells that includes all those that the level crosses.
  std::optional<ArrayHandle<Id>> Near{};
};

/// Describes the cut of a scalar field at a level. For 64-bit integers that doubles cannot tell apart, the
/// result has their differences from the level as its values, and 0 as its level.
CutInput AtLevel(const DataSet& mesh,
                 const UnknownArrayHandle& coordinates,
                 const UnknownArrayHandle& field,
                 const ExactNumber& level,
                 const ArrayHandle<UInt8>& classes);

/// The contour in a mesh of any cells. `dimensions` is what FindDimensions gives for them.
Cut ContourCells(const CutInput& input, int dimensions);

/// A contour's normals: for each new point, a unit vector towards the higher values. Neighbours whose values
/// are not finite play no part, and nor do hidden cells.
ArrayHandle<Vec3f_32> FindNormals(const CutInput& input, const ArrayHandle<EdgePoint>& edges);

/// Each edge's two ends.
ArrayHandle<Id2> ListEnds(const ArrayHandle<EdgePoint>& edges);

/// The cut's points with these numbers. A kept point is given as an edge of no length.
ArrayHandle<EdgePoint> PickPoints(const Cut& cut, const ArrayHandle<Id>& listed);

/// The cut without what came from hidden cells, or from cells with NaN at a corner.
Cut Prune(const CutInput& input, Cut cut);

/// The same data, but with each concave flat cell as triangles, since the rules that cut a polygon need a
/// convex one.
DataSet WithoutConcave(const DataSet& input, const UnknownArrayHandle& coordinates);

/// The input's points, and those of its cells that have this many dimensions, with their fields.
DataSet KeepDimension(const DataSet& input, IdComponent dimension);

/// The shape of the simplices that have `fewer` dimensions than those cells, or empty if they are not alike.
UInt8 SimplexOfAll(int dimensions, int fewer);

/// Names an edge by one number, whichever way round it is given. A centre has its own name as both ends.
struct EdgeNames
{
  Id Ends;

  /// Throws ErrorFilterExecution if the names would not fit 63 bits.
  static EdgeNames For(Id ends);

  VTKMLIKE_INLINE Id operator()(Id a, Id b) const { return Min(a, b) * Ends + Max(a, b); }
};

/// Replaces each name by the number of its point, and returns those points.
ArrayHandle<EdgePoint> MergeEdges(const CutInput& input, const EdgeNames& names, IdArray& named);

/// The same for the ids that are the complement of a name. The points are numbered from `first`.
ArrayHandle<EdgePoint> NumberNewPoints(const CutInput& input,
                                       const EdgeNames& names,
                                       const IdArray& ids,
                                       Id first);

/// Whether each point is above the level, or with `isBelow` the opposite.
ArrayHandle<UInt8> FlagPoints(const CutInput& input, bool isBelow, bool& hasNan);

/// The cells that have both flagged and unflagged points. `isWhole`, if given, gets a flag for each cell with
/// only flagged points.
ArrayHandle<Id> FindCrossed(const cont::CellSet& cells,
                            const ArrayHandle<UInt8>& flags,
                            const ArrayHandle<UInt8>& isWhole = {});

} // namespace vtkmlike::filter::internal
