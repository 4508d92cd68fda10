// The table of cell shapes, against facts of geometry.
#include "Testing.h"

#include <vtkmlike/exec/ParametricCoordinates.h>

#include <map>

namespace testing::table
{

namespace
{

using namespace vtkmlike::internal;

/// A point of VTK's unit cell, or for a polygon of a regular one.
Vec3f_64 UnitCorner(UInt8 shape, IdComponent count, IdComponent point)
{
  Vec3f_64 corner;
  exec::ParametricCoordinatesPoint(count, point, shape, corner);
  return shape == CELL_SHAPE_POLYGON ? Vec3f_64(Cos(TwoPi() * corner[0]), Sin(TwoPi() * corner[0]), 0)
                                     : corner;
}

static_assert(CountFaces(CELL_SHAPE_WEDGE) == 5 && FacePoint(CELL_SHAPE_HEXAHEDRON, 5, 3) == 7);

} // namespace

TEST_CASE("The numbers in the table are shapes, and no others are")
{
  std::map<int, CellShapeRow> rows;
  IdComponent solids = 0;
  for (const CellShapeRow& row : CellShapeTable)
  {
    CHECK((rows.emplace(row.Shape, row).second && row.Shape < NUMBER_OF_CELL_SHAPES));
    CHECK((row.Dimension < 3 || SolidIndex(row.Shape) == solids++));
  }
  for (int number = 0; number < 256; ++number)
  {
    const auto shape = static_cast<UInt8>(number);
    CHECK(IsShape(shape) == rows.contains(number));
    CHECK(DimensionOf(shape) == (IsShape(shape) ? rows.at(number).Dimension : -1));
    CHECK((CountFaces(shape) > 0) == (DimensionOf(shape) == 3));
  }
}

TEST_CASE("A solid obeys Euler's formula, and its faces are flat, look outwards and meet along its edges")
{
  for (const CellShapeRow& row : CellShapeTable)
  {
    if (row.Dimension < 3)
    {
      continue;
    }
    CAPTURE(row.Name);
    const IdComponent edges = CountEdges(row.Shape, row.Points);
    CHECK(row.Points - edges + CountFaces(row.Shape) == 2);
    std::map<IdComponent2, int> uses;
    for (IdComponent face = 0; face < CountFaces(row.Shape); ++face)
    {
      const IdComponent size = CountFacePoints(row.Shape, face);
      const auto at = [&](IdComponent i)
      { return UnitCorner(row.Shape, row.Points, FacePoint(row.Shape, face, i)); };
      const Vec3f_64 normal = Cross(at(1) - at(0), at(2) - at(0));
      IdComponent behind = 0;
      for (IdComponent point = 0; point < row.Points; ++point)
      {
        behind += Dot(normal, UnitCorner(row.Shape, row.Points, point) - at(0)) < 0 ? 1 : 0;
      }
      CHECK(behind == row.Points - size);
      for (IdComponent i = 0; i < size; ++i)
      {
        ++uses[{ FacePoint(row.Shape, face, i), FacePoint(row.Shape, face, (i + 1) % size) }];
      }
    }
    for (IdComponent edge = 0; edge < edges; ++edge)
    {
      const IdComponent2 ends = EdgeOf(row.Shape, row.Points, edge);
      CHECK(uses[ends]-- * uses[{ ends[1], ends[0] }]-- == 1);
    }
    CHECK(std::ssize(uses) == 2 * edges);
  }
}

TEST_CASE("Each point of a cell is in one of its simplices, and each other point in none")
{
  Random random(1);
  for (const CellShapeRow& row : CellShapeTable)
  {
    CAPTURE(row.Name);
    const IdComponent count = row.HasAnySize ? 6 : row.Points;
    const Vec3f_64 spanned(row.Dimension > 0, row.Dimension > 1, row.Dimension > 2);
    for (int trial = 0; trial < 200 && row.Dimension > 0; ++trial)
    {
      const Vec3f_64 point = (0.4 + 0.8 * random.Next<Vec3f_64>()) * spanned;
      int holders = 0;
      for (IdComponent simplex = 0; simplex < CountSimplices(row.Shape, count); ++simplex)
      {
        const auto at = [&](IdComponent i)
        { return UnitCorner(row.Shape, count, SimplexPoint(row.Shape, simplex, i)); };
        const Vec3f_64 a = at(1) - at(0);
        const Vec3f_64 b = row.Dimension > 1 ? at(2) - at(0) : Vec3f_64(0, 1, 0);
        const Vec3f_64 c = row.Dimension > 2 ? at(3) - at(0) : Vec3f_64(0, 0, 1);
        const Vec3f_64 p = point - at(0);
        // Cramer's rule, without the division: a simplex that is inside out holds nothing.
        const Vec3f_64 shares(Dot(p, Cross(b, c)), Dot(p, Cross(c, a)), Dot(p, Cross(a, b)));
        holders +=
          Min(shares, Vec3f_64(0)) == Vec3f_64(0) && ReduceSum(shares) <= Dot(a, Cross(b, c)) ? 1 : 0;
      }
      bool isInside = row.Dimension > 1 || (point[0] >= 0 && point[0] <= 1);
      for (IdComponent edge = 0; row.Dimension == 2 && edge < CountEdges(row.Shape, count); ++edge)
      {
        const auto at = [&](IdComponent i)
        { return UnitCorner(row.Shape, count, EdgeOf(row.Shape, count, edge)[i]); };
        isInside = isInside && Cross(at(1) - at(0), point - at(0))[2] >= 0;
      }
      for (IdComponent face = 0; face < CountFaces(row.Shape); ++face)
      {
        const auto at = [&](IdComponent i)
        { return UnitCorner(row.Shape, count, FacePoint(row.Shape, face, i)); };
        isInside = isInside && Dot(Cross(at(1) - at(0), at(2) - at(0)), point - at(0)) <= 0;
      }
      CHECK(holders == (isInside ? 1 : 0));
    }
  }
}

} // namespace testing::table
