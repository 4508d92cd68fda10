// A corner's *share* of its cell is the integral of its shape function there. A point field's integral is the
// sum of its values times those. Two Gauss points along each direction give them exactly.
#pragma once

#include "../Norm.h"
#include "../Worklets.h"
#include <vtkmlike/exec/internal/CellPoints.h>

namespace vtkmlike::filter::internal
{

/// The weight of one end of a unit interval at one of the two Gauss points.
VTKMLIKE_INLINE constexpr Float64 GaussWeight(IdComponent end, IdComponent point)
{
  return end == point ? 0.78867513459481288225 : 0.21132486540518711775;
}

/// Shares of a solid's volume, which are negative if it is inside out. A wedge or a pyramid has the shape
/// functions of a hexahedron that repeats points.
VTKMLIKE_INLINE void ShareOutSolid(UInt8 shape, const CellPoints& corners, Float64* shares)
{
  if (shape == CELL_SHAPE_TETRA)
  {
    const Float64 share =
      Dot(Cross(corners[1] - corners[0], corners[2] - corners[0]), corners[3] - corners[0]) / 24;
    shares[0] = shares[1] = shares[2] = shares[3] = share;
    return;
  }
  // The cell's corner at i + 2j + 4k of the unit cube, in hexadecimal digits from the right.
  const UInt32 digits =
    shape == CELL_SHAPE_HEXAHEDRON ? 0x67542310 : (shape == CELL_SHAPE_WEDGE ? 0x55432210 : 0x44442310);
  const auto cornerAt = [&](IdComponent place) { return static_cast<IdComponent>(digits >> 4 * place & 7); };
  const auto cube = GenerateVec<Vec3f_64, 8>([&](IdComponent place) { return corners[cornerAt(place)]; });
  // The tangent along one direction depends only on the Gauss points along the other two. The steps are those
  // of the cube's corners along the three.
  const auto findTangents = [&](IdComponent along, IdComponent first, IdComponent second)
  {
    const auto edges = GenerateVec<Vec3f_64, 4>(
      [&](IdComponent i)
      {
        const IdComponent start = i % 2 * first + i / 2 * second;
        return cube[start + along] - cube[start];
      });
    const auto halfWay = GenerateVec<Vec3f_64, 4>(
      [&](IdComponent i) { return edges[i] * GaussWeight(0, 0) + edges[i ^ 1] * GaussWeight(0, 1); });
    return GenerateVec<Vec3f_64, 4>(
      [&](IdComponent i) { return halfWay[i] * GaussWeight(0, 0) + halfWay[i ^ 2] * GaussWeight(0, 1); });
  };
  const Vec<Vec3f_64, 4> r = findTangents(1, 2, 4);
  const Vec<Vec3f_64, 4> s = findTangents(2, 1, 4);
  const Vec<Vec3f_64, 4> t = findTangents(4, 1, 2);
  auto volumes = GenerateVec<Float64, 8>(
    [&](IdComponent i) { return Dot(Cross(r[i / 2], s[i % 2 + i / 4 * 2]), t[i % 4]) / 8; });
  // One direction at a time, the Gauss points hand their volumes to the corners.
  VTKMLIKE_UNROLL
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    volumes = GenerateVec<Float64, 8>(
      [&](IdComponent i)
      { return volumes[i] * GaussWeight(0, 0) + volumes[i ^ 1 << axis] * GaussWeight(0, 1); });
  }
  for (IdComponent i = 0; i < 8; ++i)
  {
    shares[i] = 0;
  }
  VTKMLIKE_UNROLL
  for (IdComponent place = 0; place < 8; ++place)
  {
    shares[cornerAt(place)] += volumes[place];
  }
}

/// A corner's share of a flat cell: of its area times its normal, and last of its area.
VTKMLIKE_INLINE Vec4f_64 ShareOfArea(const Vec3f_64& vector, Float64 area)
{
  return { vector[0], vector[1], vector[2], area };
}

/// The shares of a cell of any shape. The last of a share's four numbers is of the cell's measure, and for a
/// flat cell the first three are of its area times its normal.
class CornerShares
{
public:
  VTKMLIKE_INLINE CornerShares(UInt8 shape, const CellPoints& corners)
    : Corners(corners)
    , Count(corners.GetNumberOfComponents())
    , Dimension(DimensionOf(shape))
  {
    if (Dimension == 3)
    {
      ShareOutSolid(shape, corners, OfSolid);
    }
    else if (Dimension == 2 && Count >= 3)
    {
      Area = DoubleArea(corners) / 2.0;
      for (IdComponent i = 1; Count > 4 && i < Count; ++i)
      {
        Center += (corners[i] - corners[0]) / static_cast<Float64>(Count);
      }
    }
  }

  VTKMLIKE_INLINE Vec4f_64 Get(IdComponent corner) const
  {
    if (Dimension == 2)
    {
      return Count == 4 ? GetOfQuad(corner)
                        : (Count > 4 ? GetOfPolygon(corner) : ShareOfArea(Area / 3.0, Norm(Area) / 3));
    }
    if (Dimension == 1)
    {
      const Vec3f_64 own = Corners[corner];
      return { 0, 0, 0,
               (Norm(own - Corners[Max(corner - 1, 0)]) + Norm(Corners[Min(corner + 1, Count - 1)] - own)) /
                 2 };
    }
    return { 0, 0, 0, Dimension == 3 ? OfSolid[corner] : 1 };
  }

private:
  /// The area is measured along the cell's mean normal, as CellMeasures does. So where a concave cell's map
  /// folds over, it counts as negative.
  VTKMLIKE_INLINE Vec4f_64 GetOfQuad(IdComponent corner) const
  {
    const auto at = [&](IdComponent step) { return Corners[(corner + step) % 4]; };
    const Vec3f_64 normal = UnitOrZero(Area);
    Vec4f_64 share(0);
    for (IdComponent point = 0; point < 4; ++point)
    {
      const IdComponent r = point % 2;
      const IdComponent s = point / 2;
      const Vec3f_64 area = Cross((at(1) - at(0)) * GaussWeight(0, s) + (at(2) - at(3)) * GaussWeight(1, s),
                                  (at(3) - at(0)) * GaussWeight(0, r) + (at(2) - at(1)) * GaussWeight(1, r));
      share += ShareOfArea(area, Dot(area, normal)) * (GaussWeight(0, r) * GaussWeight(0, s) / 4);
    }
    return share;
  }

  /// A polygon is a fan about its points' mean, whose third of each triangle all corners share.
  VTKMLIKE_INLINE Vec4f_64 GetOfPolygon(IdComponent corner) const
  {
    const Vec3f_64 span = Corners[(corner + 1) % Count] - Corners[(corner + Count - 1) % Count];
    const Vec3f_64 share = Cross(Corners[corner] - Corners[0] - Center, span) / 6.0 + Area / (3.0 * Count);
    return ShareOfArea(share, Dot(share, UnitOrZero(Area)));
  }

  const CellPoints& Corners;
  IdComponent Count;
  IdComponent Dimension;
  Float64 OfSolid[8] = {};
  /// Of a flat cell: its area times its normal, and its points' mean less the first of them.
  Vec3f_64 Area{ 0, 0, 0 };
  Vec3f_64 Center{ 0, 0, 0 };
};

} // namespace vtkmlike::filter::internal
