// The shapes of cells, with VTK's numbers and order of points. A solid is a ring of 3 or 4 points, then
// either a second ring above it or one apex.
#pragma once

#include <vtkmlike/Types.h>

namespace vtkmlike
{

/// The number by which a cell set stores each shape.
enum CellShapeIdEnum : UInt8
{
  CELL_SHAPE_EMPTY = 0,
  CELL_SHAPE_VERTEX = 1,
  CELL_SHAPE_LINE = 3,
  CELL_SHAPE_POLY_LINE = 4,
  CELL_SHAPE_TRIANGLE = 5,
  CELL_SHAPE_POLYGON = 7,
  CELL_SHAPE_QUAD = 9,
  CELL_SHAPE_TETRA = 10,
  CELL_SHAPE_HEXAHEDRON = 12,
  CELL_SHAPE_WEDGE = 13,
  CELL_SHAPE_PYRAMID = 14
};

/// A shape that is known only at run time.
struct CellShapeTagGeneric
{
  UInt8 Id;

  VTKMLIKE_EXEC_CONT constexpr CellShapeTagGeneric(UInt8 shape)
    : Id(shape)
  {
  }
};

/// A shape that is known at compile time.
template <UInt8 Shape>
struct CellShapeTag
{
  static constexpr UInt8 Id = Shape;

  VTKMLIKE_EXEC_CONT constexpr operator CellShapeTagGeneric() const { return Shape; }
};

/// One tag for each CellShapeIdEnum.
using CellShapeTagEmpty = CellShapeTag<CELL_SHAPE_EMPTY>;
using CellShapeTagVertex = CellShapeTag<CELL_SHAPE_VERTEX>;
using CellShapeTagLine = CellShapeTag<CELL_SHAPE_LINE>;
using CellShapeTagPolyLine = CellShapeTag<CELL_SHAPE_POLY_LINE>;
using CellShapeTagTriangle = CellShapeTag<CELL_SHAPE_TRIANGLE>;
using CellShapeTagPolygon = CellShapeTag<CELL_SHAPE_POLYGON>;
using CellShapeTagQuad = CellShapeTag<CELL_SHAPE_QUAD>;
using CellShapeTagTetra = CellShapeTag<CELL_SHAPE_TETRA>;
using CellShapeTagHexahedron = CellShapeTag<CELL_SHAPE_HEXAHEDRON>;
using CellShapeTagWedge = CellShapeTag<CELL_SHAPE_WEDGE>;
using CellShapeTagPyramid = CellShapeTag<CELL_SHAPE_PYRAMID>;

namespace internal
{

/// 0 to 3, or -1 if the number is no shape that has points.
VTKMLIKE_EXEC_CONT constexpr IdComponent DimensionOf(UInt8 shape)
{
  if (shape == CELL_SHAPE_TETRA || (shape >= CELL_SHAPE_HEXAHEDRON && shape <= CELL_SHAPE_PYRAMID))
  {
    return 3;
  }
  if (shape == CELL_SHAPE_TRIANGLE || shape == CELL_SHAPE_POLYGON || shape == CELL_SHAPE_QUAD)
  {
    return 2;
  }
  return shape == CELL_SHAPE_LINE || shape == CELL_SHAPE_POLY_LINE ? 1
                                                                   : (shape == CELL_SHAPE_VERTEX ? 0 : -1);
}

/// Whether a solid has a second ring, and not an apex.
VTKMLIKE_EXEC_CONT constexpr bool IsPrism(UInt8 shape)
{
  return shape == CELL_SHAPE_HEXAHEDRON || shape == CELL_SHAPE_WEDGE;
}

/// The points in the ring of a solid, a triangle or a quadrilateral.
VTKMLIKE_EXEC_CONT constexpr IdComponent RingOf(UInt8 shape)
{
  return shape == CELL_SHAPE_TRIANGLE || shape == CELL_SHAPE_TETRA || shape == CELL_SHAPE_WEDGE ? 3 : 4;
}

VTKMLIKE_EXEC_CONT constexpr bool HasAnySize(UInt8 shape)
{
  return shape == CELL_SHAPE_POLY_LINE || shape == CELL_SHAPE_POLYGON;
}

/// The number of points, or for a polyline or polygon the fewest.
VTKMLIKE_EXEC_CONT constexpr IdComponent PointsOf(UInt8 shape)
{
  if (DimensionOf(shape) == 3)
  {
    return IsPrism(shape) ? 2 * RingOf(shape) : RingOf(shape) + 1;
  }
  return shape == CELL_SHAPE_QUAD ? 4 : DimensionOf(shape) + 1;
}

VTKMLIKE_EXEC_CONT constexpr bool IsShape(UInt8 shape)
{
  return shape == CELL_SHAPE_EMPTY || DimensionOf(shape) >= 0;
}

VTKMLIKE_EXEC_CONT constexpr bool CanHave(UInt8 shape, Id points)
{
  return HasAnySize(shape) ? points >= PointsOf(shape) : points == PointsOf(shape);
}

/// The simplest shape of a flat cell with this many points.
VTKMLIKE_EXEC_CONT constexpr UInt8 PolygonShape(IdComponent points)
{
  return points == 3 ? CELL_SHAPE_TRIANGLE : (points == 4 ? CELL_SHAPE_QUAD : CELL_SHAPE_POLYGON);
}

} // namespace internal

} // namespace vtkmlike
