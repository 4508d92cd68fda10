// The mathematics of single cells, and finding the cell around a point.
#include "Meshes.h"
#include "Worklets.h"

#include <vtkmlike/VecFromPortalPermute.h>
#include <vtkmlike/cont/CellLocatorGeneral.h>
#include <vtkmlike/exec/CellDerivative.h>
#include <vtkmlike/exec/CellEdge.h>
#include <vtkmlike/exec/CellFace.h>

#include <map>

namespace testing
{

namespace
{

using Point = Vec3f_64;
using Corners = VecFromPortalPermute<exec::internal::AnyIds, ArrayHandle<Point>::ReadPortalType>;

constexpr std::pair<UInt8, IdComponent> Shapes[] = { { CELL_SHAPE_VERTEX, 1 },     { CELL_SHAPE_LINE, 2 },
                                                     { CELL_SHAPE_POLY_LINE, 5 },  { CELL_SHAPE_TRIANGLE, 3 },
                                                     { CELL_SHAPE_QUAD, 4 },       { CELL_SHAPE_POLYGON, 4 },
                                                     { CELL_SHAPE_POLYGON, 7 },    { CELL_SHAPE_TETRA, 4 },
                                                     { CELL_SHAPE_HEXAHEDRON, 8 }, { CELL_SHAPE_WEDGE, 6 },
                                                     { CELL_SHAPE_PYRAMID, 5 } };

/// The shape's unit cell, with its points moved a little within its own dimensions.
List<Point> BentCell(UInt8 shape, IdComponent count)
{
  Random random(shape);
  const IdComponent dimension = vtkmlike::internal::DimensionOf(shape);
  return Tabulate(
    count,
    [&](Id i)
    {
      Point corner;
      exec::ParametricCoordinatesPoint(count, static_cast<IdComponent>(i), shape, corner);
      corner = count == 7 ? Point(Cos(TwoPi() * corner[0]), Sin(TwoPi() * corner[0]), 0) : corner;
      return 1000 + corner + random.Next<Point>() * Point(dimension > 0, dimension > 1, dimension > 2) / 12;
    });
}

struct Locate : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, ExecObject, WholeCellSetIn<>, WholeArrayIn, FieldOut);

  /// How far the place that was found is from the point, or -1.
  template <typename Cells, typename Points>
  VTKMLIKE_EXEC void operator()(const Vec3f_64& point,
                                const exec::CellLocatorGeneral& locator,
                                const Cells& cells,
                                const Points& points,
                                double& miss) const
  {
    Id cell = 0;
    Vec3f_64 within;
    Vec3f_64 found;
    miss = -1;
    if (locator.FindCell(point, cell, within) == ErrorCode::Success)
    {
      exec::CellInterpolate(VecFromPortalPermute(cells.GetIndices(cell), points), within,
                            cells.GetCellShape(cell), found);
      miss = Magnitude(found - point);
    }
  }
};

} // namespace

TEST_CASE("A solid's faces are wound outwards, and use each of its edges once in each direction")
{
  for (const auto& [shape, count] : Shapes)
  {
    const List<Point> points = BentCell(shape, count);
    IdComponent faces = 0;
    IdComponent edges = 0;
    exec::CellFaceNumberOfFaces(shape, faces);
    exec::CellEdgeNumberOfEdges(count, shape, edges);
    std::map<Id2, int> uses;
    double volume = 0;
    for (IdComponent face = 0; face < faces; ++face)
    {
      IdComponent size = 0;
      exec::CellFaceNumberOfPoints(face, shape, size);
      const auto corner = [&, kind = shape](IdComponent i)
      {
        IdComponent point = 0;
        exec::CellFaceLocalIndex(i % size, face, kind, point);
        return point;
      };
      for (IdComponent i = 0; i < size; ++i)
      {
        ++uses[Id2(corner(i), corner(i + 1))];
        volume +=
          Dot(points[corner(0)] - 1000, Cross(points[corner(i)] - 1000, points[corner(i + 1)] - 1000));
      }
    }
    for (IdComponent edge = 0; edge < edges && faces > 0; ++edge)
    {
      Id2 name;
      exec::CellEdgeCanonicalId(count, edge, shape, make_Vec(0, 1, 2, 3, 4, 5, 6, 7), name);
      CHECK(uses[name] * uses[Id2(name[1], name[0])] == 1);
    }
    CHECK((faces == 0 || (count - edges + faces == 2 && std::ssize(uses) == 2 * edges && volume > 0.5)));
  }
  IdComponent result = 0;
  Id3 name;
  CHECK(exec::CellEdgeNumberOfEdges(3, CellShapeTagQuad{}, result) == ErrorCode::InvalidNumberOfPoints);
  CHECK(exec::CellEdgeLocalIndex(4, 0, 6, CellShapeTagTetra{}, result) == ErrorCode::InvalidEdgeId);
  CHECK(exec::CellFaceCanonicalId(4, CellShapeTagPyramid{}, make_Vec(7, 9, 2, 5, 0), name) ==
        ErrorCode::Success);
  CHECK(name == Id3(2, 5, 7));
  UInt8 faceShape = 0;
  CHECK(exec::CellFaceShape(4, CellShapeTagPyramid{}, faceShape) == ErrorCode::Success);
  CHECK(faceShape == CELL_SHAPE_QUAD);
  CHECK(exec::CellFaceShape(5, CellShapeTagPyramid{}, faceShape) == ErrorCode::InvalidFaceId);
}

TEST_CASE("Every shape interpolates and differentiates a linear field exactly, and inverts its own map")
{
  for (const auto& [shape, count] : Shapes)
  {
    const List<Point> points = BentCell(shape, count);
    const IdComponent dimension = vtkmlike::internal::DimensionOf(shape);
    const Point slope = Point(2, -3, 5) * Point(dimension > 0, dimension > 1, dimension > 2);
    const auto pointArray = ToArray(points);
    const auto valueArray = ToArray(Tabulate(count, [&](Id i) { return Dot(slope, points[i]); }));
    const List<Id> order = Iota(count);
    const exec::internal::AnyIds ids{ {}, order.data(), count };
    const Corners corners(ids, pointArray.ReadPortal());
    const VecFromPortalPermute values(ids, valueArray.ReadPortal());

    for (IdComponent corner = 0; corner < count; ++corner)
    {
      for (const double towardCorner : { 0.3, 1.0 })
      {
        Point center;
        Point place;
        Point world;
        exec::ParametricCoordinatesCenter(count, shape, center);
        exec::ParametricCoordinatesPoint(count, corner, shape, place);
        place = Lerp(center, place, towardCorner);
        exec::ParametricCoordinatesToWorldCoordinates(corners, place, shape, world);
        CHECK((towardCorner < 1 || Magnitude(world - points[corner]) < 1e-9));

        double value = 0;
        Point gradient;
        Point inverted;
        exec::CellDerivative(values, corners, place, shape, gradient);
        CHECK(exec::WorldCoordinatesToParametricCoordinates(corners, world, shape, inverted) ==
              ErrorCode::Success);
        CHECK(exec::CellInside(inverted, shape, 1e-7, count));
        exec::CellInterpolate(values, inverted, shape, value);
        CHECK(Abs(value - Dot(slope, world)) + Magnitude(gradient - slope) < 1e-7);
      }
    }
  }
}

TEST_CASE("A locator finds every point in a mesh of any kind, its own points too, and none outside")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    for (const Id3 size : { Id3(14, 9, 12), Id3(8, 1, 70) })
    {
      const bool isFlat = size[1] == 1;
      if (isFlat && kind >= MeshKind::Mixed)
      {
        continue;
      }
      const cont::DataSet box = MakeBox(kind, size, 5000);
      Random random(1);
      List<Point> queries = Tabulate(2000,
                                     [&](Id i)
                                     {
                                       return 5000 +
                                         (0.5 + 0.6 * random.Next<Point>()) * Point(1, !isFlat, 1) +
                                         Point(0, i % 9 == 0 ? 2 : 0, 0);
                                     });
      const List<Point> own = PointsOf(box);
      queries.insert(queries.end(), own.begin(), own.end());
      queries.emplace_back(Nan64());

      cont::CellLocatorGeneral locator;
      locator.SetCellSet(box.GetCellSet());
      locator.SetCoordinates(box.GetCoordinateSystem());
      const ArrayHandle<double> misses;
      cont::Invoker{}(Locate{}, ToArray(queries), locator, box.GetCellSet(), ToArray(own), misses);
      const auto found = ToList(misses);
      const Bounds bounds = box.GetCoordinateSystem().GetBounds();
      Id wrong = 0;
      for (Id i = 0; i < queries.Size(); ++i)
      {
        wrong += (bounds.Contains(queries[i]) ? found[i] >= 0 && found[i] < 1e-8 : found[i] == -1) ? 0 : 1;
      }
      CAPTURE(static_cast<int>(kind), size);
      CHECK(wrong == 0);
    }
  }
}

} // namespace testing
