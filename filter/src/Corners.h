// Measures of a cell, from something like a Vec of its corners' coordinates.
#pragma once

#include "Norm.h"
#include "Worklets.h"

namespace vtkmlike::filter::internal
{

/// A solid's volume, which is negative if it is inside out. It is exact for warped faces too.
template <typename Corners>
VTKMLIKE_INLINE Float64 SignedVolume(UInt8 shape, const Corners& corners)
{
  if (corners.GetNumberOfComponents() < 4)
  {
    return 0;
  }
  if (shape == CELL_SHAPE_TETRA)
  {
    return Dot(Cross(corners[1] - corners[0], corners[2] - corners[0]), corners[3] - corners[0]) * (1.0 / 6);
  }
  Float64 sum = 0;
  for (IdComponent face = 0; face < CountFaces(shape); ++face)
  {
    const auto corner = [&](IdComponent i) { return corners[FacePoint(shape, face, i)] - corners[0]; };
    const bool isQuad = CountFacePoints(shape, face) == 4;
    const Vec3f_64 last = corner(isQuad ? 3 : 0);
    sum += Dot(corner(0) + corner(1) + corner(2) + last, Cross(corner(2) - corner(0), last - corner(1)));
  }
  return sum / 24;
}

VTKMLIKE_INLINE Float64 SignedVolume(UInt8 shape, const AnyPoints& points, const AnyIds& ids)
{
  return Favoring<CELL_SHAPE_TETRA>(
    shape, ids, [&](UInt8 known, const AnyIds& own) { return SignedVolume(known, CellPoints(points, own)); });
}

/// About the distance from a cell's first corner to its farthest.
template <typename Corners>
VTKMLIKE_INLINE Float64 RoughSize(const Corners& corners)
{
  Float64 size = 0;
  for (IdComponent i = 1; i < corners.GetNumberOfComponents(); ++i)
  {
    const Float64 length = RoughLength(corners[i] - corners[0]);
    size = length > size ? length : size;
  }
  return size;
}

/// How thick a cell would be if it had its full size in all its other dimensions. A line has its length.
template <typename Corners>
VTKMLIKE_INLINE Float64 RoughThickness(UInt8 shape, const Corners& corners)
{
  const Float64 size = RoughSize(corners);
  if (DimensionOf(shape) < 2 || size == 0)
  {
    return size;
  }
  return DimensionOf(shape) == 3 ? Abs(SignedVolume(shape, corners)) / size / size
                                 : RoughLength(DoubleArea(corners)) / size;
}

} // namespace vtkmlike::filter::internal
