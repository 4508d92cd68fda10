// Meshes on which the plain methods go wrong: thin, crowded, collapsed, turned, mirrored, vast or mixed.
#include "Awkward.h"
#include "Shells.h"
#include "Worklets.h"

#include <vtkmlike/cont/ArrayHandleImagePointCoordinates.h>
#include <vtkmlike/cont/DataSetBuilderCurvilinear.h>
#include <vtkmlike/cont/DataSetBuilderExplicit.h>
#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/exec/CellDerivative.h>
#include <vtkmlike/filter/clean_grid/CleanGrid.h>
#include <vtkmlike/filter/contour/Contour.h>
#include <vtkmlike/filter/entity_extraction/ExternalFaces.h>
#include <vtkmlike/filter/field_conversion/CellAverage.h>
#include <vtkmlike/filter/mesh_info/CellMeasures.h>
#include <vtkmlike/filter/vector_analysis/Gradient.h>
#include <vtkmlike/filter/vector_analysis/SurfaceNormals.h>
#include <vtkmlike/filter/vector_analysis/VectorMagnitude.h>

#include <algorithm>

namespace testing::awkward
{

namespace
{

/// A quarter of a turned unit ball as a grid of 4 x 5 x 7 points. It pinches at its centre and along its
/// axis, where the points at one pole differ by rounding.
DataSet MakeQuarterBall()
{
  const auto point = [](Id i)
  {
    const Point up = OnCircle(Share(i / 20, 12));
    return Turn((OnCircle(Share(i / 4 % 5, 16)) * up[1] + Point(0, 0, up[0])) * Share(i % 4, 3));
  };
  return cont::DataSetBuilderCurvilinear::Create(ToArray(Tabulate(140, point)), Id3(4, 5, 7));
}

double GradientError(const DataSet& mesh, bool isAtPoints)
{
  filter::vector_analysis::Gradient gradient;
  gradient.SetActiveField("f");
  gradient.SetComputePointGradient(isAtPoints);
  const auto found = NumbersOf(Apply(gradient, WithField(mesh, Linear)).GetField("Gradients"));
  return Distance(found, Tabulate(found.Size(), [](Id i) { return Slope[static_cast<IdComponent>(i % 3)]; }));
}

DataSet Cleaned(const DataSet& data)
{
  filter::clean_grid::CleanGrid clean;
  return Apply(clean, data);
}

DataSet FacesOf(const DataSet& data)
{
  filter::entity_extraction::ExternalFaces faces;
  return Apply(faces, data);
}

List<double> Measured(const DataSet& data)
{
  filter::mesh_info::CellMeasures measures;
  return NumbersOf(Apply(measures, data).GetField("measure"));
}

List<Point> NormalsOf(const DataSet& data)
{
  filter::vector_analysis::SurfaceNormals normals;
  return VectorsOf(Apply(normals, data).GetPointField("Normals"));
}

} // namespace

TEST_CASE("A turned, sheared and mirrored image is searched and differentiated through its matrix")
{
  ImagePlacement place{ { 3, -2, 1 }, { 0.5, 2, 1 } };
  place.SetMatrix({ { 0.6, 0.8, 0.1 }, { 0.8, -0.6, 0 }, { 0, 0.2, 1 } });
  for (const Id3& size : { Id3(6, 5, 4), Id3(6, 1, 4), Id3(1, 5, 1) })
  {
    CAPTURE(size);
    DataSet image;
    image.SetCellSet(cont::DataSetBuilderUniform::Create(size).GetCellSet());
    image.AddCoordinateSystem({ "coords", cont::ArrayHandleImagePointCoordinates(size, place) });
    List<Point> points = PointsOf(image);
    Random random(3);
    for (Id i = 1; i < ReduceProduct(size); ++i)
    {
      points.push_back(Lerp(points[i], points[random.Below(i)], 0.37));
    }
    CHECK(BytesOfLocator(image) == 0);
    CHECK(ProbeError(image, points) < 1e-12);
    CHECK(FindsNone(image, { place.Locate({ 0, -1, 0 }), place.Locate({ 6, 0, 0 }), Point(Nan64()) }));
    if (size[0] * size[1] == 30)
    {
      CHECK(GradientError(image, false) < 1e-12);
      CHECK(GradientError(image, true) < 1e-12);
      CHECK(Distance(Measured(image), List<double>(60, 0.984)) < 1e-12);
      CHECK(Abs(VolumeWithin(FacesOf(image), Vec3f_64(0)) - 60 * 0.984) < 1e-10);
    }
  }
}

TEST_CASE("A concave polygon has its own area, and holds no point of its hollow")
{
  List<Point> ring{ { 0, 0, 0 }, { 3, 0, 0 }, { 3, 3, 0 }, { 2, 3, 0 },
                    { 2, 1, 0 }, { 1, 1, 0 }, { 1, 3, 0 }, { 0, 3, 0 } };
  std::ranges::transform(ring, ring.begin(), Turn);
  const DataSet polygon = Mesh(ring, CELL_SHAPE_POLYGON, 8, Iota(8));
  CHECK(Distance(Measured(polygon), { 7 }) < 1e-12);
  CHECK(ProbeError(polygon, { Turn({ 0.5, 2.5, 0 }), Turn({ 1.5, 0.5, 0 }), Turn({ 2, 2, 0 }), ring[6] }) <
        1e-9);
  CHECK(FindsNone(polygon, { Turn({ 1.5, 1.5, 0 }), Turn({ 1.2, 2.2, 0 }) }));
}

TEST_CASE("A grid with an axis and a centre has right gradients, faces and locations, merged or not")
{
  const DataSet grid = MakeQuarterBall();
  const DataSet merged = Cleaned(grid);
  CHECK(merged.GetNumberOfPoints() == 1 + 3 * (2 + 5 * 5));
  CHECK(merged.GetNumberOfCells() == grid.GetNumberOfCells());
  CHECK(UnmatchedEdges(FacesOf(merged)).empty());
  List<Point> points = PointsOf(grid);
  for (const double radius : { 0.0, 1e-12, 1e-8, 1e-6, 1e-4, 0.01 })
  {
    for (const double height : { -0.9, -0.5, -1e-7, 0.1 })
    {
      points.push_back(Turn(OnCircle(0.07) * radius + Point(0, 0, height)));
    }
  }
  filter::clean_grid::CleanGrid list;
  list.SetMergePoints(false);
  for (const DataSet& mesh : { grid, Apply(list, grid), merged })
  {
    CHECK(GradientError(mesh, false) < 1e-11);
    CHECK(GradientError(mesh, true) < 1e-11);
    CHECK(ProbeError(mesh, points) < 1e-5);
    CHECK(FindsNone(mesh, { Turn({ -1e-3, 0, 0.5 }), Turn({ 1e-3, -1e-3, 0 }) }));
    const DataSet faces = FacesOf(mesh);
    CHECK(faces.GetNumberOfCells() == 4 * 6 + 2 * 3 * 6);
    CHECK(Abs(VolumeWithin(faces, Vec3f_64(0)) - Abs(MeasureOf(grid))) < 1e-12);
  }
}

TEST_CASE("A derivative on a collapsed edge is that of the cell")
{
  const Vec<Point, 4> corners(Turn({ 0, 0, 0 }), Turn({ 1, 0, 0 }), Turn({ 0, 1, 0 }), Turn({ 1e-17, 0, 0 }));
  const Vec4f_64 values(Linear(corners[0]), Linear(corners[1]), Linear(corners[2]), Linear(corners[3]));
  Point atEdge;
  Point atCenter;
  CHECK(exec::CellDerivative(values, corners, Point(0, 0.3, 0), CellShapeTagQuad{}, atEdge) ==
        ErrorCode::Success);
  exec::CellDerivative(values, corners, Point(0.5, 0.5, 0), CellShapeTagQuad{}, atCenter);
  CHECK(Magnitude(atEdge - atCenter) < 1e-12);
}

TEST_CASE("Collapsed cells share a face whichever corner they repeat, and flat ones cover nothing")
{
  const auto points = Tabulate(9, [](Id i) { return Point(Id3(i % 3 == 1, i % 3 == 2, i / 3)); });
  const DataSet faces =
    FacesOf(Mesh(points, CELL_SHAPE_HEXAHEDRON, 8,
                 { 0, 1, 2, 2, 3, 4, 5, 5, 4, 5, 3, 3, 7, 8, 6, 6, 6, 7, 8, 8, 6, 7, 8, 8 }));
  CHECK(faces.GetNumberOfCells() == 8);
  CHECK(UnmatchedEdges(faces).empty());
  CHECK(Abs(VolumeWithin(faces, Vec3f_64(0)) - 1) < 1e-12);
}

TEST_CASE("Faces and contour normals are right where 20,000 cells share a point")
{
  const DataSet hub = WithField(MakeHub(20000, false), Linear);
  CHECK(FacesOf(hub).GetNumberOfCells() == 40000);
  filter::contour::Contour contour;
  contour.SetActiveField("f");
  contour.SetIsoValue(1.1);
  const auto normals = VectorsOf(Apply(contour, hub).GetField("normals"));
  CHECK(normals.Size() > 5000);
  CHECK(std::ranges::all_of(normals, [](const Point& n) { return Magnitude(n - Normal(Slope)) < 1e-6; }));
}

TEST_CASE("CleanGrid keeps thin cells by default, and still joins them to their neighbours")
{
  // Quadrilaterals along a wall, each with its own points.
  const double heights[] = { 0, 1e-7, 2e-7, 1e-5, 500 };
  List<Point> points;
  for (Id cell = 0; cell < 8; ++cell)
  {
    for (const Id2& corner : { Id2(0, 0), Id2(1, 0), Id2(1, 1), Id2(0, 1) })
    {
      points.push_back(
        Turn({ 500.0 * static_cast<double>(cell % 2 + corner[0]), heights[cell / 2 + corner[1]], 0 }));
    }
  }
  const DataSet wall = Mesh(points, CELL_SHAPE_QUAD, 4, Iota(32));
  filter::clean_grid::CleanGrid clean;
  for (const bool isFast : { true, false })
  {
    clean.SetFastMerge(isFast);
    const DataSet joined = Apply(clean, wall);
    CHECK(joined.GetNumberOfPoints() == 15);
    CHECK(Distance(MeasuresOf(joined), MeasuresOf(wall)) < 1e-9);
  }
  clean.SetTolerance(1e-6);
  CHECK(Apply(clean, wall).GetNumberOfCells() == 2);
  CHECK(Apply(clean, MakeLayers(1)).GetNumberOfCells() == 1);
  CHECK(Apply(clean, cont::DataSetBuilderUniform::Create(Id3(2), Point(0), Point(1, 1, 1e-9)))
          .GetNumberOfCells() == 0);
}

TEST_CASE("Point normals follow most of a surface's cells, however the rest are wound")
{
  for (const MeshKind kind : { MeshKind::Uniform, MeshKind::Mixed, MeshKind::Tetrahedra })
  {
    const DataSet skin = FacesOf(MakeBox(kind, { 7, 6, 5 }));
    Random random(5);
    std::vector<IdComponent> sizes;
    std::vector<Id> ids;
    for (List<Id> cell : CellsOf(skin.GetCellSet()))
    {
      if (sizes.empty() || random.Below(3) == 0)
      {
        std::ranges::reverse(cell);
      }
      sizes.push_back(static_cast<IdComponent>(cell.size()));
      ids.insert(ids.end(), cell.begin(), cell.end());
    }
    const auto found = NormalsOf(cont::DataSetBuilderExplicit::Create(
      PointsOf(skin), std::vector<UInt8>(sizes.size(), CELL_SHAPE_POLYGON), sizes, ids));
    const auto expected = NormalsOf(skin);
    CHECK(std::ranges::equal(found, expected,
                             [](const Point& a, const Point& b) { return Magnitude(a - b) < 1e-6; }));
  }
  const std::vector<Point> square{ { 0, 0, 0 }, { 1, 0, 0 }, { 0, 1, 0 }, { 1, 1, 0 } };
  CHECK(NormalsOf(Mesh(square, CELL_SHAPE_TRIANGLE, 3, { 0, 1, 3, 0, 2, 3 })) ==
        List<Point>(4, Point(0, 0, 1)));
  CHECK(NormalsOf(Mesh(square, CELL_SHAPE_QUAD, 4, { 0, 1, 3, 2, 2, 3, 1, 0 })) ==
        List<Point>(4, Point(0, 0, 1)));
}

TEST_CASE("An inverted solid has a negative volume, but a mirrored grid's cells do not")
{
  const std::vector<Point> corners{ { 0, 0, 0 }, { 1, 0, 0 }, { 0, 2, 0 }, { 0, 0, 3 } };
  CHECK(Distance(Measured(Mesh(corners, CELL_SHAPE_TETRA, 4, { 0, 1, 2, 3, 1, 0, 2, 3 })), { 1, -1 }) <
        1e-15);
  const DataSet mirrored = cont::DataSetBuilderUniform::Create(Id3(3), Point(0), Point(1, -2, 1));
  for (const DataSet& grid :
       { mirrored, cont::DataSetBuilderCurvilinear::Create(ToArray(PointsOf(mirrored)), Id3(3)) })
  {
    CHECK(Measured(grid) == List<double>(8, 2));
    CHECK(Abs(VolumeWithin(FacesOf(grid), Vec3f_64(0)) - 16) < 1e-12);
  }
}

TEST_CASE("Lengths, areas, normals and means neither overflow nor underflow where the result fits")
{
  for (const double size : { 0x1p-1000, 0x1p-400, 0x1p400, 0x1p1000 })
  {
    CAPTURE(size);
    DataSet triangle =
      Mesh({ Point(0), Point(3, 4, 0) * size, Point(0, 0, 2) * size }, CELL_SHAPE_TRIANGLE, 3, Iota(3));
    CHECK(Magnitude(NormalsOf(triangle)[0] - Point(0.8, -0.6, 0)) < 1e-6);
    CHECK((Measured(triangle)[0] == 5 * size * size || !IsFinite(size * size)));
    CHECK(Measured(Mesh(PointsOf(triangle), CELL_SHAPE_LINE, 2, Iota(2)))[0] == 5 * size);
    triangle.AddCellField("two", std::vector<Vec2f_64>{ Vec2f_64(3, 4) * size });
    filter::vector_analysis::VectorMagnitude magnitude;
    magnitude.SetActiveField("two");
    CHECK(NumbersOf(Apply(magnitude, triangle).GetField("magnitude"))[0] == 5 * size);
    magnitude.SetUseCoordinateSystemAsField(true);
    CHECK(NumbersOf(Apply(magnitude, triangle).GetField("magnitude"))[1] == 5 * size);
  }
  for (const MeshKind kind : { MeshKind::Uniform, MeshKind::Tetrahedra })
  {
    DataSet box = MakeBox(kind, Id3(2));
    box.AddPointField("floats", std::vector<float>(8, 0x1p127F));
    box.AddPointField("doubles", std::vector<double>(8, 0x1p1023));
    filter::field_conversion::CellAverage average;
    for (const char* name : { "floats", "doubles" })
    {
      average.SetActiveField(name);
      CHECK(NumbersOf(Apply(average, box).GetCellField(name))[0] == NumbersOf(box.GetField(name))[0]);
    }
  }
}

TEST_CASE("A vector of two components has a gradient, a divergence, a vorticity and a Q-criterion")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    DataSet data = MakeBox(kind, Id3(3));
    const auto p = PointsOf(data);
    data.AddPointField("v",
                       Tabulate(p.Size(),
                                [&](Id i)
                                { return Vec2f_64(Dot(p[i], Point(1, 2, 3)), Dot(p[i], Point(4, 5, 6))); }));
    filter::vector_analysis::Gradient gradient;
    gradient.SetActiveField("v");
    gradient.SetComputeDivergence(true);
    gradient.SetComputeVorticity(true);
    gradient.SetComputeQCriterion(true);
    const auto isAlways = [&](const char* name, const List<double>& value)
    {
      return Distance(NumbersOf(Apply(gradient, data).GetField(name)),
                      Tabulate(data.GetNumberOfCells() * value.Size(),
                               [&](Id i) { return value[i % value.Size()]; })) < 1e-11;
    };
    CHECK(isAlways("Gradients", { 1, 4, 2, 5, 3, 6 }));
    CHECK(isAlways("Divergence", { 6 }));
    CHECK(isAlways("Vorticity", { -6, 3, 2 }));
    CHECK(isAlways("QCriterion", { -21 }));
    gradient.SetColumnMajorOrdering();
    CHECK(isAlways("Gradients", { 1, 2, 3, 4, 5, 6 }));
  }
}

} // namespace testing::awkward
