// The shapes of cells, with VTK's numbers and order of points. internal/CellShapeTable.h describes each.
#pragma once

#include <vtkmlike/Types.h>

namespace vtkmlike
{

/// The number by which a cell set stores each shape. The numbers, and the order of each shape's points, are
/// VTK's.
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
  CELL_SHAPE_PYRAMID = 14,
  /// One more than the greatest.
  NUMBER_OF_CELL_SHAPES
};

/// A cell's shape that is known only at run time. The functions on cells take one, and both a shape's number
/// and a CellShapeTag convert to it.
struct CellShapeTagGeneric
{
  /// A CellShapeIdEnum.
  UInt8 Id;

  VTKMLIKE_EXEC_CONT constexpr CellShapeTagGeneric(UInt8 shape)
    : Id(shape)
  {
  }
};

/// A cell's shape that is known at compile time. Each has a name, such as CellShapeTagHexahedron.
template <UInt8 Shape>
struct CellShapeTag
{
  static constexpr UInt8 Id = Shape;

  VTKMLIKE_EXEC_CONT constexpr operator CellShapeTagGeneric() const { return Shape; }
};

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

/// Gives the CellShapeTag of a shape's number, as its member `Tag`.
template <IdComponent Shape>
struct CellShapeIdToTag
{
  using Tag = CellShapeTag<static_cast<UInt8>(Shape)>;
};

} // namespace vtkmlike

#define VTKMLIKE_SHAPE_CASE(Name, ...)                                                                       \
  case ::vtkmlike::CellShapeTag##Name::Id:                                                                   \
  {                                                                                                          \
    using CellShapeTag [[maybe_unused]] = ::vtkmlike::CellShapeTag##Name;                                    \
    __VA_ARGS__;                                                                                             \
  }                                                                                                          \
  break

/// The cases of a switch on a shape's number. Each runs the statement, in which `CellShapeTag` is that
/// shape's tag.
#define vtkmlikeGenericCellShapeMacro(...)                                                                   \
  VTKMLIKE_SHAPE_CASE(Empty, __VA_ARGS__);                                                                   \
  VTKMLIKE_SHAPE_CASE(Vertex, __VA_ARGS__);                                                                  \
  VTKMLIKE_SHAPE_CASE(Line, __VA_ARGS__);                                                                    \
  VTKMLIKE_SHAPE_CASE(PolyLine, __VA_ARGS__);                                                                \
  VTKMLIKE_SHAPE_CASE(Triangle, __VA_ARGS__);                                                                \
  VTKMLIKE_SHAPE_CASE(Polygon, __VA_ARGS__);                                                                 \
  VTKMLIKE_SHAPE_CASE(Quad, __VA_ARGS__);                                                                    \
  VTKMLIKE_SHAPE_CASE(Tetra, __VA_ARGS__);                                                                   \
  VTKMLIKE_SHAPE_CASE(Hexahedron, __VA_ARGS__);                                                              \
  VTKMLIKE_SHAPE_CASE(Wedge, __VA_ARGS__);                                                                   \
  VTKMLIKE_SHAPE_CASE(Pyramid, __VA_ARGS__)
