// Cutting a mesh where a point field crosses a level. A value equal to the level is above it. The kernels
// take NaN as below, and Prune then drops what they made of the cells that have it.
#pragma once

#include "../BuildCells.h"
#include "../FieldMaps.h"
#include "../LaunchFlag.h"
#include <vtkmlike/ImplicitFunction.h>

namespace vtkmlike::filter::internal
{

/// Cells over new points.
struct Cut
{
  NewCells Cells;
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
  AnyScalars Values;
  Float64 Level;
  /// As ClassifyCells gives them.
  ArrayHandle<UInt8> Classes{};
  /// Whether triangles face the lower values.
  bool Flips = false;
  /// If they are known: cells among which are all that are crossed.
  std::optional<ArrayHandle<Id>> Near{};
};

/// The surface in a structured volume.
Cut ContourVolume(const CutInput& input, const Needs& needs);

/// The surface, lines and points in any cells, which have these FindDimensions.
Cut ContourCells(const CutInput& input, int dimensions);

/// The part of a structured volume that is above the level, or with `keepsBelow` the rest.
Cut ClipVolume(const CutInput& input, bool keepsBelow);

/// The cut without what came from hidden cells, or from cells with NaN at a corner.
Cut Prune(const CutInput& input, Cut cut);

/// The same data, but with each concave flat cell as triangles, since the rules that cut a polygon need a
/// convex one.
DataSet WithoutConcave(const DataSet& input, const UnknownArrayHandle& coordinates);

/// Bit d says that there is a cell of d dimensions.
int FindDimensions(Launch& launch, const cont::CellSet& cells);
inline constexpr int SolidsBit = 1 << 3;

VTKMLIKE_INLINE UInt8 SimplexShape(IdComponent dimension)
{
  return dimension == 2 ? CELL_SHAPE_TRIANGLE : (dimension == 1 ? CELL_SHAPE_LINE : CELL_SHAPE_VERTEX);
}

/// The shape of the simplices that have `fewer` dimensions than those cells, or empty if they are not alike.
UInt8 SimplexOfAll(int dimensions, int fewer);

struct Rounding;

/// Values within rounding of the level are made equal to it, and the flag is then raised.
struct Snapping
{
  const Rounding& Errors;
  Float64 Level;
  LaunchFlag::Pole Touches{};
};

/// The function at each point. The values last as long as the launch.
AnyScalars Evaluate(Launch& launch,
                    const ImplicitFunctionGeneral& function,
                    const UnknownArrayHandle& coordinates,
                    const Snapping& snapping);

/// Names an edge by one number, whichever way round it is given. A centre has its own name as both ends.
struct EdgeNames
{
  Id Ends;

  /// Throws ErrorFilterExecution if the names would not fit 63 bits.
  static EdgeNames For(Id ends);

  VTKMLIKE_INLINE Id operator()(Id a, Id b) const { return Min(a, b) * Ends + Max(a, b); }
};

/// Replaces each name by the number of its point, and returns those points.
ArrayHandle<EdgePoint> MergeEdges(const CutInput& input,
                                  const EdgeNames& names,
                                  const ArrayHandle<Id>& named);

/// The same for the ids from `start` on that are the complement of a name. The points are numbered from
/// `first`.
ArrayHandle<EdgePoint> NumberNewPoints(
  const CutInput& input, const EdgeNames& names, const ArrayHandle<Id>& ids, Id start, Id first);

/// Whether each point is above the level, or with `isBelow` the opposite.
ArrayHandle<UInt8> FlagPoints(Launch& launch, const CutInput& input, bool isBelow, const LaunchFlag& hasNan);

/// The cells that have a flagged point and another. `isWhole`, if given, gets a flag for each cell with only
/// flagged points.
ArrayHandle<Id> FindCrossed(Launch& launch,
                            const AnyCells& cells,
                            const UInt8* flags,
                            UInt8* isWhole = nullptr);

} // namespace vtkmlike::filter::internal
