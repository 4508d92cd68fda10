// The coordinates of a uniform or rectilinear volume, whose cells need no general geometry.
#pragma once

#include "Common.h"

namespace vtkmlike::filter::internal
{

struct GridAxes
{
  struct Tick
  {
    /// Of the cell that starts here.
    Float64 Width;
    Float64 InverseWidth;
    /// One over the distance between the neighbours, or at a face between the point and its one neighbour.
    Float64 InverseSpan;
  };

  /// Null for any other mesh.
  const Tick* Ticks = nullptr;
  Id3 Points{ 0, 0, 0 };

  VTKMLIKE_INLINE const Tick& At(IdComponent axis, const Id3& place) const
  {
    return Ticks[(axis > 0 ? Points[0] : 0) + (axis > 1 ? Points[1] : 0) + place[axis]];
  }
};

/// They last as long as the launch.
GridAxes FindAxes(Launch& launch, const cont::UnknownCellSet& cells, const UnknownArrayHandle& coordinates);

/// The same for a turned image, with widths of 1. `toIndices` becomes the gradient of each index.
GridAxes FindTurnedAxes(Launch& launch,
                        const cont::UnknownCellSet& cells,
                        const UnknownArrayHandle& coordinates,
                        Vec<Vec3f_64, 3>& toIndices);

/// The address of a flag that says whether a structured volume, or the one that `cells` are selected from, is
/// left-handed.
const UInt8* FindHandedness(Launch& launch,
                            const cont::CellSet& cells,
                            const UnknownArrayHandle& coordinates);

/// The same answer on the host, which may wait for it. It is false for any other cells.
bool IsMirroredVolume(Launch& launch, const cont::CellSet& cells, const UnknownArrayHandle& coordinates);

} // namespace vtkmlike::filter::internal
