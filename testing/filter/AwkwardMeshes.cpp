// Meshes on which the plain methods go wrong: thin, crowded, collapsed, turned, mirrored, vast or mixed.
#include "Filters.h"
#include "Worklets.h"

#include <vtkmlike/cont/ArrayHandleImagePointCoordinates.h>
#include <vtkmlike/cont/CellLocatorGeneral.h>
#include <vtkmlike/cont/DataSetBuilderCurvilinear.h>
#include <vtkmlike/cont/DataSetBuilderExplicit.h>
#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/exec/CellDerivative.h>
#include <vtkmlike/filter/clean_grid/CleanGrid.h>
#include <vtkmlike/filter/contour/Contour.h>
#include <vtkmlike/filter/entity_extraction/ExternalFaces.h>
#include <vtkmlike/filter/field_conversion/CellAverage.h>
#include <vtkmlike/filter/mesh_info/CellMeasures.h>
#include <vtkmlike/filter/resampling/Probe.h>
#include <vtkmlike/filter/vector_analysis/Gradient.h>
#include <vtkmlike/filter/vector_analysis/SurfaceNormals.h>
#include <vtkmlike/filter/vector_analysis/VectorMagnitude.h>

#include <algorithm>

namespace testing
{

namespace
{

using Point = Vec3f_64;

DataSet Mesh(const std::vector<Point>& points, UInt8 shape, IdComponent size, const std::vector<Id>& ids)
{
  const std::size_t cells = ids.size() / static_cast<std::size_t>(size);
  if (shape == CELL_SHAPE_TETRA)
  {
    return cont::DataSetBuilderExplicit::Create(points, CellShapeTagTetra{}, 4, ids);
  }
  return cont::DataSetBuilderExplicit::Create(points, std::vector<UInt8>(cells, shape),
                                              std::vector<IdComponent>(cells, size), ids);
}

Point Turn(const Point& p)
{
  return Point(Dot(Point(2, -1, 2), p), Dot(Point(2, 2, -1), p), Dot(Point(-1, 2, 2), p)) / 3;
}

Point OnCircle(double turns)
{
  return { Cos(TwoPi() * turns), Sin(TwoPi() * turns), 0 };
}

double Share(Id part, Id whole)
{
  return static_cast<double>(part) / static_cast<double>(whole);
}

/// A turned unit cube of thin hexahedra.
DataSet MakeLayers(Id count)
{
  return cont::DataSetBuilderCurvilinear::Create(
    ToArray(Tabulate(4 * count + 4,
                     [&](Id i)
                     { return Turn(Point(Id3(i % 2, i / 2 % 2, 0)) + Point(0, 0, Share(i / 4, count))); })),
    Id3(2, 2, count + 1));
}

/// A turned cone of tetrahedra round its axis, or its base as triangles.
DataSet MakeHub(Id count, bool isFlat)
{
  std::vector<Point> points{ Point(0), Turn({ 0, 0, 1 }) };
  std::vector<Id> ids;
  for (Id i = 0; i < count; ++i)
  {
    points.push_back(Turn(OnCircle(Share(i, count))));
    ids.insert(ids.end(), { 0, 2 + i, 2 + (i + 1) % count });
    ids.insert(ids.end(), isFlat ? 0 : 1, 1);
  }
  return Mesh(points, isFlat ? CELL_SHAPE_TRIANGLE : CELL_SHAPE_TETRA, isFlat ? 3 : 4, ids);
}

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

DataSet ProbeAt(const DataSet& data, const List<Point>& points)
{
  filter::resampling::Probe probe;
  probe.SetGeometry(Mesh(points, CELL_SHAPE_VERTEX, 1, Iota(points.Size())));
  return Apply(probe, data);
}

/// How far a probe of a linear field is from it.
double ProbeError(const DataSet& mesh, const List<Point>& points)
{
  return Distance(NumbersOf(ProbeAt(WithField(mesh, Linear), points).GetField("f")),
                  Tabulate(points.Size(), [&](Id i) { return Linear(points[i]); }));
}

bool FindsNone(const DataSet& mesh, const List<Point>& points)
{
  return std::ranges::count(NumbersOf(ProbeAt(mesh, points).GetPointField("HIDDEN")), 0) == 0;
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

/// What a closed surface encloses, which is negative if it faces inwards.
double EnclosedBy(const DataSet& surface)
{
  const auto points = PointsOf(surface);
  double volume = 0;
  for (const List<Id>& face : CellsOf(surface.GetCellSet()))
  {
    for (Id i = 2; i < face.Size(); ++i)
    {
      volume += Dot(points[face[0]], Cross(points[face[i - 1]], points[face[i]])) / 6;
    }
  }
  return volume;
}

Id BytesOfLocator(const DataSet& data)
{
  cont::Token token;
  data.GetCellSet().PrepareForInput(Device(), TopologyElementTagCell{}, {}, token);
  const Id before = cont::GetMemoryUsage(Device()).BytesHeld;
  cont::CellLocatorGeneral locator;
  locator.SetCellSet(data.GetCellSet());
  locator.SetCoordinates(data.GetCoordinateSystem());
  locator.Update();
  return cont::GetMemoryUsage(Device()).BytesHeld - before;
}

} // namespace

TEST_CASE("Slanting layers and hubs are located rightly, with memory in proportion to their cells")
{
  for (const Id count : { 3, 1025, 20000 })
  {
    CAPTURE(count);
    Random random(2);
    const auto inBox = Tabulate(300, [&](Id) { return (1 + random.Next<Point>()) / 2; });
    const auto placed = [&](const Point& scale, const Point& shift)
    { return Tabulate(inBox.Size(), [&](Id i) { return Turn(inBox[i] * scale + shift); }); };

    const DataSet layers = WithCellIds(MakeLayers(count));
    CHECK(BytesOfLocator(layers) < 200 * count + 5000);
    CHECK(ProbeError(layers, placed(1, 0)) < 1e-9);
    CHECK(FindsNone(layers, placed(1, { 0, 0, 1.001 })));
    CHECK(Distance(NumbersOf(ProbeAt(layers, placed(1, 0)).GetField("cell")),
                   Tabulate(inBox.Size(),
                            [&](Id i) { return Floor(inBox[i][2] * static_cast<double>(count)); })) == 0);

    for (const bool isFlat : { false, true })
    {
      const DataSet hub = MakeHub(count, isFlat);
      CHECK(BytesOfLocator(hub) < 200 * count + 5000);
      CHECK(ProbeError(hub, placed({ 0.4, 0.4, isFlat ? 0 : 0.4 }, { -0.2, -0.2, 0 })) < 1e-9);
      CHECK(ProbeError(hub, { Point(0), PointsOf(hub).back() }) < 1e-9);
      CHECK(FindsNone(hub, placed({ 0.4, 0.4, -1 }, { 0, 0, -0.01 })));
    }
  }
}

TEST_CASE("Among overlapping tetrahedra of many sizes, a point belongs to the lowest that holds it")
{
  // Each cell is the corner of a cube. The last hundred are almost the same, and crowd one bin.
  constexpr Id count = 30000;
  Random random(5);
  List<Point> corners;
  for (Id cell = 0; cell < count; ++cell)
  {
    const bool crowds = cell >= count - 100;
    const Point origin = random.Next<Point>() * (crowds ? 0.002 : 1);
    const double side = crowds ? 0.04 : (cell % 500 == 499 ? 0.6 : 0.07 + 0.05 * random.Next<double>());
    corners.insert(
      corners.end(),
      { origin, origin + Point(side, 0, 0), origin + Point(0, side, 0), origin + Point(0, 0, side) });
  }
  const auto points = Tabulate(1500, [&](Id i) { return random.Next<Point>() * (i % 5 == 0 ? 0.02 : 1.1); });
  const auto lowest = [&](Id i)
  {
    for (Id cell = 0; cell < count; ++cell)
    {
      const Point offset = points[i] - corners[4 * cell];
      if (Abs(offset) == offset && ReduceSum(offset) <= corners[4 * cell + 1][0] - corners[4 * cell][0])
      {
        return static_cast<double>(cell);
      }
    }
    return Nan64();
  };
  const DataSet soup = WithCellIds(Mesh(corners, CELL_SHAPE_TETRA, 4, Iota(4 * count)));
  const DataSet probed = ProbeAt(WithField(soup, Linear), points);
  const auto expected = Tabulate(points.Size(), lowest);
  const auto cells = NumbersOf(probed.GetField("cell"));
  const auto values = NumbersOf(probed.GetField("f"));
  Id wrong = 0;
  for (Id i = 0; i < points.Size(); ++i)
  {
    const bool isFound = cells[i] == expected[i] && Abs(values[i] - Linear(points[i])) < 1e-9;
    wrong += (IsNan(expected[i]) ? IsNan(values[i]) : isFound) ? 0 : 1;
  }
  CHECK(wrong == 0);
}

TEST_CASE("A uniform grid probes slanting layers, whose boxes each hold most of its points")
{
  const DataSet grid = cont::DataSetBuilderUniform::Create(Id3(20), Point(-0.31), Point(0.083));
  filter::resampling::Probe probe;
  probe.SetGeometry(grid);
  const auto points = PointsOf(grid);
  const auto expected = [&](Id i)
  {
    const Point along(Dot(points[i], Turn({ 1, 0, 0 })), Dot(points[i], Turn({ 0, 1, 0 })),
                      Dot(points[i], Turn({ 0, 0, 1 })));
    return Clamp(along, Point(0), Point(1)) == along ? Linear(points[i]) : Nan64();
  };
  CHECK(Distance(NumbersOf(Apply(probe, WithField(MakeLayers(20000), Linear)).GetField("f")),
                 Tabulate(points.Size(), expected)) < 1e-9);
}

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
      CHECK(Abs(EnclosedBy(FacesOf(image)) - 60 * 0.984) < 1e-10);
    }
  }
}

TEST_CASE("A probe finds points that were rounded off a surface or a line, and no others")
{
  const auto bend = [](const Point& p) { return Turn({ p[0], p[1], p[0] * p[0] / 3 }); };
  const auto flat = PointsOf(MakeBox(MeshKind::Uniform, { 30, 20, 1 }));
  const auto bent = Tabulate(flat.Size(), [&](Id i) { return bend(flat[i]); });
  for (const DataSet& mesh :
       { cont::DataSetBuilderCurvilinear::Create(ToArray(bent), Id3(30, 20, 1)),
         Mesh(bent, CELL_SHAPE_POLY_LINE, 30, Iota(30)), MakeHub(5000, true),
         cont::DataSetBuilderUniform::Create(Id3(4, 1, 4), Point(1.0 / 3), Point(1.0 / 3)) })
  {
    const auto corners = PointsOf(mesh);
    List<Point> rounded;
    List<Point> away;
    for (const List<Id>& cell : CellsOf(mesh.GetCellSet()))
    {
      for (Id i = 1; i < cell.Size() && rounded.Size() < 600; ++i)
      {
        rounded.push_back(Round(Lerp(corners[cell[i - 1]], corners[cell[i]], 0.7) * 1e4) / 1e4);
        away.push_back(rounded.back() + Turn({ 0, 0, 0.01 }));
      }
    }
    CHECK(ProbeError(mesh, rounded) < 1e-3);
    CHECK(FindsNone(mesh, away));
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
    CHECK(Abs(EnclosedBy(faces) - Abs(MeasureOf(grid))) < 1e-12);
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
  CHECK(Abs(EnclosedBy(faces) - 1) < 1e-12);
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
    CHECK(Abs(EnclosedBy(FacesOf(grid)) - 16) < 1e-12);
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

} // namespace testing
