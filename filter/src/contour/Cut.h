// Cutting a mesh where a point field crosses a level. A value equal to the level is above it, and NaN is
// below.
#pragma once

#include "../BuildCells.h"
#include "../FieldMaps.h"
#include <vtkmlike/ImplicitFunction.h>

namespace vtkmlike::filter::internal
{

/// Cells over new points.
struct Cut
{
  NewCells Cells;
  ArrayHandle<EdgePoint> Points;
  /// The points' coordinates, if they were asked for.
  UnknownArrayHandle Coordinates{};
};

/// Which parts of a Cut are wanted. The others are unspecified.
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
};

/// The surface in a structured volume.
Cut ContourVolume(Launch& launch, const CutInput& input, const Needs& needs);

/// The surface, lines or points in those of any cells that have this dimension.
Cut ContourCells(Launch& launch, const CutInput& input, IdComponent dimension);

/// The part of a structured volume that is above the level, or with `keepsBelow` the rest.
Cut ClipVolume(Launch& launch, const CutInput& input, bool keepsBelow);

/// The function at each point. The values last as long as the launch.
AnyScalars Evaluate(Launch& launch,
                    const ImplicitFunctionGeneral& function,
                    const UnknownArrayHandle& coordinates);

/// Names an edge by one number, whichever way round it is given. A centre has its own name as both ends.
struct EdgeNames
{
  Id Ends;

  /// Throws ErrorFilterExecution if the names would not fit 63 bits.
  static EdgeNames For(Id ends);

  VTKMLIKE_INLINE Id operator()(Id a, Id b) const { return Min(a, b) * Ends + Max(a, b); }
};

/// Replaces each name by the number of its point, and returns those points.
ArrayHandle<EdgePoint> MergeEdges(Launch& launch,
                                  const CutInput& input,
                                  const EdgeNames& names,
                                  const ArrayHandle<Id>& named);

/// Whether each point is above the level, or with `isBelow` the opposite.
ArrayHandle<UInt8> FlagPoints(Launch& launch, const CutInput& input, bool isBelow);

/// The cells that have a flagged point and another. `isWhole`, if given, gets a flag for each cell with only
/// flagged points.
ArrayHandle<Id> FindCrossed(Launch& launch,
                            const AnyCells& cells,
                            const UInt8* flags,
                            UInt8* isWhole = nullptr);

} // namespace vtkmlike::filter::internal
