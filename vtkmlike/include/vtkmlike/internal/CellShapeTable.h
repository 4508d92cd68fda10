// All that is known of each cell shape, in one table. A kernel cannot index a host array, so the functions
// here read the table's columns from integer constants, four bits an entry: a look-up is a shift and a mask,
// and for a shape that the compiler knows it is free.
#pragma once

#include <vtkmlike/CellShape.h>
#include <vtkmlike/internal/Attributes.h>

namespace vtkmlike::internal
{

/// One shape. In its strings of edges, faces and simplices, each hexadecimal digit is one of the cell's
/// points, and spaces separate the items.
struct CellShapeRow
{
  UInt8 Shape;
  const char* Name;
  /// -1 for the empty cell.
  int Dimension;
  /// The number of points, or with `HasAnySize` the fewest. Such a shape's edges form a path or a loop, and
  /// its simplices a path or a fan.
  int Points;
  bool HasAnySize = false;
  /// The points of the first *ring*, which goes anticlockwise seen from above. A solid has one apex or a
  /// second ring over it. The shape functions follow from that.
  int Ring = 0;
  const char* Edges = "";
  /// Anticlockwise, seen from outside.
  const char* Faces = "";
  /// They fill the cell, and have its orientation. Two cells may split the face between them differently.
  const char* Simplices = "";
};

// clang-format off
inline constexpr CellShapeRow CellShapeTable[] = {
  { .Shape = CELL_SHAPE_EMPTY, .Name = "empty", .Dimension = -1, .Points = 0 },
  { .Shape = CELL_SHAPE_VERTEX, .Name = "vertex", .Dimension = 0, .Points = 1, .Simplices = "0" },
  { .Shape = CELL_SHAPE_LINE, .Name = "line", .Dimension = 1, .Points = 2, .Edges = "01", .Simplices = "01" },
  { .Shape = CELL_SHAPE_POLY_LINE, .Name = "polyline", .Dimension = 1, .Points = 2, .HasAnySize = true },
  { .Shape = CELL_SHAPE_POLYGON, .Name = "polygon", .Dimension = 2, .Points = 3, .HasAnySize = true },
  { .Shape = CELL_SHAPE_TRIANGLE, .Name = "triangle", .Dimension = 2, .Points = 3, .Ring = 3,
    .Edges = "01 12 20",
    .Simplices = "012" },
  { .Shape = CELL_SHAPE_QUAD, .Name = "quad", .Dimension = 2, .Points = 4, .Ring = 4,
    .Edges = "01 12 23 30",
    .Simplices = "012 023" },
  { .Shape = CELL_SHAPE_TETRA, .Name = "tetrahedron", .Dimension = 3, .Points = 4, .Ring = 3,
    .Edges = "01 12 20 03 13 23",
    .Faces = "013 123 203 210",
    .Simplices = "0123" },
  { .Shape = CELL_SHAPE_HEXAHEDRON, .Name = "hexahedron", .Dimension = 3, .Points = 8, .Ring = 4,
    .Edges = "01 12 23 30 04 15 26 37 45 56 67 74",
    .Faces = "0154 1265 2376 3047 3210 4567",
    .Simplices = "0126 0236 0376 0746 0456 0516" },
  { .Shape = CELL_SHAPE_WEDGE, .Name = "wedge", .Dimension = 3, .Points = 6, .Ring = 3,
    .Edges = "01 12 20 03 14 25 34 45 53",
    .Faces = "0143 1254 2035 210 345",
    .Simplices = "0125 0154 0453" },
  { .Shape = CELL_SHAPE_PYRAMID, .Name = "pyramid", .Dimension = 3, .Points = 5, .Ring = 4,
    .Edges = "01 12 23 30 04 14 24 34",
    .Faces = "014 124 234 304 3210",
    .Simplices = "0124 0234" },
};
// clang-format on

namespace shapes
{

/// Up to 32 numbers below 16. A table that outgrows it does not compile.
struct Digits
{
  UInt64 Words[2] = {};

  constexpr void Set(int index, int digit)
  {
    Words[digit >> 4 == 0 ? index / 16 : -1] |= static_cast<UInt64>(digit) << index % 16 * 4;
  }
};

/// Digit number `index` of the two words of a Digits, or 0 beyond the last.
VTKMLIKE_INLINE constexpr IdComponent DigitOf(UInt64 low, UInt64 high, IdComponent index)
{
  return static_cast<IdComponent>((index < 16 ? low : (index < 32 ? high : 0)) >> (index & 15) * 4 & 15);
}

/// One of a row's lists. An item of fewer than `width` points is filled up with its last.
struct List
{
  int Count = 0;
  Digits Sizes;
  Digits Points;

  constexpr List(const char* text, int width)
  {
    for (; *text != 0; ++Count)
    {
      int size = 0;
      for (int corner = 0; corner < width; ++corner)
      {
        size += text[size] > ' ' ? 1 : 0;
        Points.Set(width * Count + corner, text[size - 1] - (text[size - 1] > '9' ? 'a' - 10 : '0'));
      }
      Sizes.Set(Count, size);
      text += size + (text[size] == ' ' ? 1 : 0);
    }
  }
};

/// The numbers that each shape has one of.
enum class Column
{
  IsShape,
  DimensionPlusOne,
  Points,
  HasAnySize,
  Ring,
  IsPrism,
  Edges,
  Faces,
  Simplices,
  SolidsBefore
};

constexpr Digits Pack(Column column)
{
  Digits digits;
  int solids = 0;
  for (const CellShapeRow& row : CellShapeTable)
  {
    const int entries[] = { 1,
                            row.Dimension + 1,
                            row.Points,
                            row.HasAnySize,
                            row.Ring,
                            row.Dimension == 3 && row.Points == 2 * row.Ring,
                            column == Column::Edges ? List(row.Edges, 2).Count : 0,
                            column == Column::Faces ? List(row.Faces, 4).Count : 0,
                            column == Column::Simplices ? List(row.Simplices, 4).Count : 0,
                            solids };
    digits.Set(row.Shape, entries[static_cast<int>(column)]);
    solids += row.Dimension == 3 ? 1 : 0;
  }
  return digits;
}

template <Column Which, int Word>
inline constexpr UInt64 ColumnWord = Pack(Which).Words[Word];

template <Column Which>
VTKMLIKE_INLINE constexpr IdComponent Read(UInt8 shape)
{
  return DigitOf(ColumnWord<Which, 0>, ColumnWord<Which, 1>, shape);
}

/// The lists that each shape has one of.
enum class Listing
{
  EdgePoints,
  FacePoints,
  FaceSizes,
  SimplexPoints
};

constexpr Digits Pack(Listing listing, const CellShapeRow& row)
{
  if (listing == Listing::FacePoints || listing == Listing::FaceSizes)
  {
    const List faces(row.Faces, 4);
    return listing == Listing::FaceSizes ? faces.Sizes : faces.Points;
  }
  return listing == Listing::EdgePoints ? List(row.Edges, 2).Points : List(row.Simplices, 4).Points;
}

inline constexpr int Rows = sizeof(CellShapeTable) / sizeof(CellShapeRow);

template <int Row>
inline constexpr UInt8 ShapeOfRow = CellShapeTable[Row].Shape;

template <Listing Which, int Row, int Word>
inline constexpr UInt64 ListWord = Pack(Which, CellShapeTable[Row]).Words[Word];

/// Digit number `index` of a shape's list. It compiles to a chain of selections among the rows that have such
/// a list.
template <Listing Which, int Row = 0>
VTKMLIKE_INLINE constexpr IdComponent Read(UInt8 shape, IdComponent index, UInt64 low = 0, UInt64 high = 0)
{
  if constexpr (Row == Rows)
  {
    return DigitOf(low, high, index & 31);
  }
  else
  {
    const bool isIt = ListWord<Which, Row, 0> != 0 && shape == ShapeOfRow<Row>;
    return Read<Which, Row + 1>(shape, index, isIt ? ListWord<Which, Row, 0> : low,
                                isIt ? ListWord<Which, Row, 1> : high);
  }
}

} // namespace shapes

VTKMLIKE_INLINE constexpr bool IsShape(UInt8 shape)
{
  return shapes::Read<shapes::Column::IsShape>(shape) != 0;
}

/// 0 to 3, or -1 if the number is no shape that has points.
VTKMLIKE_INLINE constexpr IdComponent DimensionOf(UInt8 shape)
{
  return shapes::Read<shapes::Column::DimensionPlusOne>(shape) - 1;
}

/// The number of points, or for a polyline or polygon the fewest.
VTKMLIKE_INLINE constexpr IdComponent PointsOf(UInt8 shape)
{
  return shapes::Read<shapes::Column::Points>(shape);
}

VTKMLIKE_INLINE constexpr bool HasAnySize(UInt8 shape)
{
  return shapes::Read<shapes::Column::HasAnySize>(shape) != 0;
}

VTKMLIKE_INLINE constexpr bool CanHave(UInt8 shape, Id points)
{
  return HasAnySize(shape) ? points >= PointsOf(shape) : points == PointsOf(shape);
}

/// The points in the ring of a solid, a triangle or a quadrilateral; otherwise 0.
VTKMLIKE_INLINE constexpr IdComponent RingOf(UInt8 shape)
{
  return shapes::Read<shapes::Column::Ring>(shape);
}

/// Whether a solid has a second ring, and not an apex.
VTKMLIKE_INLINE constexpr bool IsPrism(UInt8 shape)
{
  return shapes::Read<shapes::Column::IsPrism>(shape) != 0;
}

/// Numbers the solids from 0 without gaps, in the table's order.
VTKMLIKE_INLINE constexpr IdComponent SolidIndex(UInt8 solid)
{
  return shapes::Read<shapes::Column::SolidsBefore>(solid);
}

VTKMLIKE_INLINE constexpr IdComponent CountEdges(UInt8 shape, IdComponent points)
{
  return HasAnySize(shape) ? points + DimensionOf(shape) - 2 : shapes::Read<shapes::Column::Edges>(shape);
}

/// The cell's points at the ends of an edge.
VTKMLIKE_INLINE constexpr IdComponent2 EdgeOf(UInt8 shape, IdComponent points, IdComponent edge)
{
  if (HasAnySize(shape))
  {
    return { edge, edge + 1 < points ? edge + 1 : 0 };
  }
  return { shapes::Read<shapes::Listing::EdgePoints>(shape, 2 * edge),
           shapes::Read<shapes::Listing::EdgePoints>(shape, 2 * edge + 1) };
}

VTKMLIKE_INLINE constexpr IdComponent CountFaces(UInt8 shape)
{
  return shapes::Read<shapes::Column::Faces>(shape);
}

VTKMLIKE_INLINE constexpr IdComponent CountFacePoints(UInt8 shape, IdComponent face)
{
  return shapes::Read<shapes::Listing::FaceSizes>(shape, face);
}

/// The cell's point at a corner of a face. A triangle's corner 3 is its corner 2.
VTKMLIKE_INLINE constexpr IdComponent FacePoint(UInt8 shape, IdComponent face, IdComponent corner)
{
  return shapes::Read<shapes::Listing::FacePoints>(shape, 4 * face + corner);
}

VTKMLIKE_INLINE constexpr IdComponent CountSimplices(UInt8 shape, IdComponent points)
{
  return HasAnySize(shape) ? points - DimensionOf(shape) : shapes::Read<shapes::Column::Simplices>(shape);
}

/// The cell's point at a corner of a simplex. A polygon's fan fills it only if it is convex.
VTKMLIKE_INLINE constexpr IdComponent SimplexPoint(UInt8 shape, IdComponent simplex, IdComponent corner)
{
  if (HasAnySize(shape))
  {
    return corner == 0 && DimensionOf(shape) == 2 ? 0 : simplex + corner;
  }
  return shapes::Read<shapes::Listing::SimplexPoints>(shape, 4 * simplex + corner);
}

/// The shape of the simplices of a dimension.
VTKMLIKE_INLINE constexpr UInt8 SimplexShape(IdComponent dimension)
{
  return dimension > 1 ? (dimension == 3 ? CELL_SHAPE_TETRA : CELL_SHAPE_TRIANGLE)
                       : (dimension == 1 ? CELL_SHAPE_LINE : CELL_SHAPE_VERTEX);
}

/// The simplest shape of a flat cell with this many points.
VTKMLIKE_INLINE constexpr UInt8 PolygonShape(IdComponent points)
{
  return points == 3 ? CELL_SHAPE_TRIANGLE : (points == 4 ? CELL_SHAPE_QUAD : CELL_SHAPE_POLYGON);
}

} // namespace vtkmlike::internal
