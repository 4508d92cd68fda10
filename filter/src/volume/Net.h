// The surface net of a label map: a quadrilateral for each face between voxels of different labels, over
// points at the voxels' corners.
#pragma once

#include "VoxelLabels.h"

namespace vtkmlike::filter::internal
{

/// How far each of a point's neighbours is from it in the order of the points: down and up x, then y and z.
/// It is 0 where smoothing uses none.
using NetLinks = Vec<Int32, 6>;

/// Sites in a plane, at most. Links of 32 bits then reach any neighbour.
inline constexpr Id MostSitesInPlane = Id{ 1 } << 28;

struct NetRequest
{
  /// One component, side by side.
  UnknownArrayHandle Values;
  /// All but the addresses of the values and of the wanted labels.
  VoxelLabels Labels;
  ArrayHandle<UInt64> Wanted;
  bool IsMirrored = false;
  bool NeedsLinks = false;
  bool NeedsVoxels = false;
};

struct Net
{
  /// For each point, the voxel whose lowest corner it is.
  ArrayHandle<Vec3ui_32> Sites;
  ArrayHandle<NetLinks> Links;
  IdArray Quads;
  /// For each quadrilateral: its two labels, and the voxel that has the first.
  UnknownArrayHandle Sides;
  ArrayHandle<Id> Voxels;
};

Net FindNet(const NetRequest& request);

} // namespace vtkmlike::filter::internal
