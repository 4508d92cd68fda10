// Contour and Slice.
#include "EveryFilter.h"
#include "Shells.h"

#include <vtkmlike/cont/DataSetBuilderExplicit.h>
#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/filter/contour/Contour.h>
#include <vtkmlike/filter/contour/Slice.h>

#include <algorithm>
#include <set>

namespace testing
{

namespace
{

DataSet ContourAt(const DataSet& data, const std::vector<double>& levels)
{
  filter::contour::Contour contour;
  contour.SetActiveField("f");
  contour.SetIsoValues(levels);
  return Apply(contour, data);
}

bool IsOnFace(const Vec3f_64& point)
{
  return ReduceProduct(point * (1 - point)) < 1e-12;
}

Id CountCrossedEdges(const DataSet& data, double level)
{
  const auto values = NumbersOf(data.GetField("f"));
  std::set<std::pair<Id, Id>> crossed;
  for (const List<Id>& cell : CellsOf(data.GetCellSet()))
  {
    const bool isPrism = cell.Size() >= 6;
    const Id ring = isPrism ? cell.Size() / 2 : cell.Size() - 1;
    const auto add = [&](Id a, Id b)
    {
      if ((values[cell[a]] >= level) != (values[cell[b]] >= level))
      {
        crossed.insert(std::minmax(cell[a], cell[b]));
      }
    };
    for (Id i = 0; i < ring; ++i)
    {
      add(i, (i + 1) % ring);
      add(i, isPrism ? i + ring : ring);
      if (isPrism)
      {
        add(i + ring, (i + 1) % ring + ring);
      }
    }
  }
  return std::ssize(crossed);
}

} // namespace

TEST_CASE("The contour of noise is closed, wound outwards, and has one point for each crossed edge")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    // With three levels, a third of the samples equal the iso value.
    for (const Id levels : { 3, 1000 })
    {
      for (const Id3& size : { Id3(9, 8, 7), Id3(32, 4, 5), Id3(33, 5, 4), Id3(66, 4, 4), Id3(545, 3, 3) })
      {
        CAPTURE(kind, levels, size);
        Random random(static_cast<UInt64>(levels));
        const DataSet data = WithField(
          MakeBox(kind, size),
          [&](const Vec3f_64& p) { return IsOnFace(p) ? 0 : static_cast<double>(random.Below(levels)); });
        const double level = Floor(static_cast<double>(levels) / 2);
        const DataSet surface = ContourAt(data, { level });
        CHECK(surface.GetNumberOfCells() > 0);
        CHECK(UnmatchedEdges(surface).empty());
        CHECK(surface.GetNumberOfPoints() == CountCrossedEdges(data, level));
        // The normals point at the higher values, which are inside.
        CHECK(VolumeWithin(surface, Vec3f_64(0)) < 0);
        CHECK(Distance(NumbersOf(surface.GetField("f")), List<double>(PointsOf(surface).size(), level)) <
              1e-9);
      }
    }
  }
}

TEST_CASE("A volume's contour is that of the same cells listed, whatever its extents")
{
  // Rows end before, at and just after the end of a word of 32 points.
  const Id3 size = GENERATE(Id3(67, 41, 39), Id3(2, 37, 35), Id3(64, 9, 5), Id3(33, 2, 2), Id3(97, 2, 13));
  CAPTURE(size);
  Random random(8);
  const DataSet grid = WithCellIds(WithField(MakeBox(MeshKind::Rectilinear, size),
                                             [&](const Vec3f_64& p)
                                             { return p[2] < 0.5 ? random.Next<double>() : p[1] - p[0]; }));
  DataSet listed = grid;
  List<Id> ids;
  for (const List<Id>& cell : CellsOf(grid.GetCellSet()))
  {
    ids.insert(ids.end(), cell.begin(), cell.end());
  }
  listed.SetCellSet(
    cont::DataSetBuilderExplicit::Create(ToArray(PointsOf(grid)), CellShapeTagHexahedron{}, 8, ids)
      .GetCellSet());
  const DataSet fast = ContourAt(grid, { 0.1 });
  const DataSet general = ContourAt(listed, { 0.1 });
  CHECK(fast.GetNumberOfPoints() == CountCrossedEdges(grid, 0.1));
  CHECK(Distance(NumbersOf(fast.GetField("cell")), NumbersOf(general.GetField("cell"))) == 0);
  CHECK(Distance(MeasuresOf(fast), MeasuresOf(general)) < 1e-12);
}

TEST_CASE("A sphere's area converges, and its normals point outwards, also far from the origin")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    for (const double origin : { 0.0, 1e7 })
    {
      CAPTURE(kind, origin);
      const Vec3f_64 center(origin + 0.5);
      List<double> errors;
      for (const Id size : { 12, 24 })
      {
        const DataSet sphere = ContourAt(WithField(MakeBox(kind, Id3(size), origin),
                                                   [&](const Vec3f_64& p) { return Magnitude(p - center); }),
                                         { 0.4 });
        errors.push_back(Abs(MeasureOf(sphere) / (4 * Pi() * 0.16) - 1));
        const auto points = PointsOf(sphere);
        const auto normals = VectorsOf(sphere.GetPointField("normals"));
        const auto cosines =
          Tabulate(points.Size(), [&](Id i) { return Dot(normals[i], Normal(points[i] - center)); });
        CHECK(Distance(cosines, List<double>(points.size(), 1)) < 0.02);
      }
      CHECK(errors[1] < errors[0] / 3);
      CHECK(errors[1] < 0.005);
    }
  }
}

TEST_CASE("Several iso values give their surfaces in turn, merged or not, with the fields that are asked for")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    CAPTURE(kind);
    const DataSet data = WithCellIds(WithField(MakeBox(kind, { 6, 5, 7 }), Linear));
    const DataSet both = ContourAt(data, { 2, 99, 4 });
    List<double> expected = MeasuresOf(ContourAt(data, { 2 }));
    const auto second = MeasuresOf(ContourAt(data, { 4 }));
    expected.insert(expected.end(), second.begin(), second.end());
    CHECK(Distance(MeasuresOf(both), expected) == 0);

    filter::contour::Contour contour;
    contour.SetActiveField("f");
    contour.SetIsoValues({ 2, 4 });
    contour.SetMergeDuplicatePoints(false);
    contour.SetGenerateNormals(false);
    contour.SetFieldsToPass("cell");
    const DataSet apart = Apply(contour, data);
    CHECK(apart.GetNumberOfPoints() == 3 * apart.GetNumberOfCells());
    CHECK(Distance(MeasuresOf(apart), expected) == 0);
    CHECK(Distance(NumbersOf(apart.GetField("cell")), NumbersOf(both.GetField("cell"))) == 0);
    CHECK(apart.GetNumberOfFields() == 2);

    contour.SetMergeDuplicatePoints(true);
    contour.SetFieldsToPass(filter::FieldSelection::Mode::None);
    const DataSet bare = Apply(contour, data);
    CHECK((PointsOf(bare) == PointsOf(both)));
    CHECK((CellsOf(bare.GetCellSet()) == CellsOf(both.GetCellSet())));
  }
}

TEST_CASE("Coordinate systems keep their order, whichever is active")
{
  DataSet data = WithField(MakeBox(MeshKind::Curvilinear, Id3(4)), Linear);
  data.AddCoordinateSystem(cont::CoordinateSystem("indices", Id3(4)));
  filter::contour::Contour contour;
  contour.SetActiveField("f");
  contour.SetActiveCoordinateSystem(1);
  for (const Id levels : { 0, 1 })
  {
    contour.SetIsoValue(levels, 2);
    const DataSet surface = Apply(contour, data);
    CHECK(surface.GetCoordinateSystemName(0) == data.GetCoordinateSystemName(0));
    CHECK(surface.GetCoordinateSystemName(1) == "indices");
  }
}

TEST_CASE("A uniform grid's triangles face the higher values, also if its axes are mirrored")
{
  for (const Vec3f& spacing : { Vec3f(1, 1, 1), Vec3f(1, -1, 1), Vec3f(-1, 1, -1), Vec3f(-1, -1, -1) })
  {
    CAPTURE(spacing);
    DataSet data = cont::DataSetBuilderUniform::Create(Id3(3));
    data.AddCoordinateSystem(
      cont::CoordinateSystem(data.GetCoordinateSystemName(), Id3(3), -spacing, spacing));
    const DataSet octahedron =
      ContourAt(WithField(data, [](const Vec3f_64& p) { return Magnitude(p); }), { 0.5 });
    CHECK(Abs(VolumeWithin(octahedron, Vec3f_64(0)) - 1.0 / 6) < 1e-12);
  }
}

TEMPLATE_TEST_CASE("A fractional iso value is placed exactly in data of any type",
                   "",
                   Int8,
                   UInt8,
                   Int16,
                   UInt16,
                   Int32,
                   UInt64,
                   Float32)
{
  for (const Id width : { 64, 71 })
  {
    DataSet data = cont::DataSetBuilderUniform::Create(Id3{ width, 3, 3 });
    data.AddPointField("f", Tabulate(width * 9, [&](Id i) { return static_cast<TestType>(i % width); }));
    const DataSet plane = ContourAt(data, { 40.25 });
    CHECK(plane.GetCoordinateSystem().GetBounds() == Bounds({ 40.25, 40.25 }, { 0, 2 }, { 0, 2 }));
    CHECK(plane.GetNumberOfCells() == 8);
    CHECK(plane.GetField("f").GetData().IsValueType<TestType>());
    CHECK(ContourAt(data, { -1e30, -0.5, 300, 1e30, Nan64() }).GetNumberOfCells() == 0);
  }
}

TEST_CASE("Infinite samples leave a closed surface of finite points")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    CAPTURE(kind);
    Random random(3);
    const double samples[] = { 0, 0, 1, 1, Infinity64(), NegativeInfinity64() };
    const DataSet data = WithField(MakeBox(kind, Id3(7)),
                                   [&](const Vec3f_64& p)
                                   { return IsOnFace(p) ? NegativeInfinity64() : samples[random.Below(6)]; });
    const DataSet surface = ContourAt(data, { 0.5 });
    CHECK(surface.GetNumberOfPoints() == CountCrossedEdges(data, 0.5));
    CHECK(UnmatchedEdges(surface).empty());
    CHECK(IsFinite(MeasureOf(surface)));
    const auto normals = VectorsOf(surface.GetField("normals"));
    CHECK(Distance(Tabulate(normals.Size(), [&](Id i) { return Magnitude(normals[i]); }),
                   List<double>(normals.size(), 1)) < 1e-6);
  }
}

TEST_CASE("A flat grid gives lines, and a line gives vertices, along each axis")
{
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    CAPTURE(axis);
    Id3 size(40);
    size[axis] = 1;
    Vec3f_64 center(0.5);
    center[axis] = 0;
    const DataSet circle = ContourAt(
      WithField(MakeBox(MeshKind::Uniform, size), [&](const Vec3f_64& p) { return Magnitude(p - center); }),
      { 0.4 });
    CHECK(circle.GetCellSet().GetCellShape(0) == CELL_SHAPE_LINE);
    CHECK(circle.GetNumberOfCells() == circle.GetNumberOfPoints());
    CHECK(Abs(MeasureOf(circle) - 0.8 * Pi()) < 0.003);

    const DataSet ends = ContourAt(
      WithField(MakeBox(MeshKind::Uniform, 41 - size), [&](const Vec3f_64& p) { return Abs(p[axis] - 0.5); }),
      { 0.25 });
    REQUIRE(ends.GetNumberOfCells() == 2);
    CHECK(ends.GetCellSet().GetCellShape(0) == CELL_SHAPE_VERTEX);
    CHECK(Distance({ PointsOf(ends)[0][axis], PointsOf(ends)[1][axis] }, { 0.25, 0.75 }) < 1e-12);
  }
}

TEST_CASE("A slice has the area of the section, and carries a linear field exactly")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    CAPTURE(kind);
    filter::contour::Slice slice;
    slice.SetImplicitFunction(Plane(Vec3f_64(0.5), Vec3f_64(1)));
    const DataSet hexagon = Apply(slice, WithField(MakeBox(kind, { 8, 6, 7 }), Linear));
    CHECK(Abs(MeasureOf(hexagon) - 3 * Sqrt(3.0) / 4) < 1e-9);
    CHECK(Distance(NumbersOf(hexagon.GetField("f")), NumbersOf(WithField(hexagon, Linear).GetField("f"))) <
          1e-12);
  }
}

TEST_CASE("A slice has normals and the function's values, unless they are turned off")
{
  const DataSet data = MakeBox(MeshKind::Mixed, Id3(4));
  filter::contour::Slice slice;
  slice.SetImplicitFunction(Plane(Vec3f_64(0.25), { 0, 0, 2 }));
  slice.SetIsoValue(2, 0.5);
  CHECK((slice.GetNumberOfIsoValues() == 3 && slice.GetIsoValue(1) == 0));
  CHECK_ERROR(ErrorBadValue, "no iso value -1", slice.SetIsoValue(-1, 0));
  const DataSet cut = Apply(slice, data);
  CHECK(Abs(MeasureOf(cut) - 3) < 1e-12);
  CHECK(cut.GetField("sliceScalars").GetData().IsValueType<Float32>());
  CHECK(Distance(NumbersOf(cut.GetField("sliceScalars")),
                 NumbersOf(WithField(cut, [](const Vec3f_64& p) { return 2 * p[2] - 0.5; }).GetField("f"))) <
        1e-12);
  CHECK(VectorsOf(cut.GetField("normals")) == List<Vec3f_64>(PointsOf(cut).size(), { 0, 0, 1 }));

  slice.SetFieldsToPass(filter::FieldSelection::Mode::None);
  CHECK(Apply(slice, data).GetNumberOfFields() == 2);
  slice.SetFieldsToPass(filter::FieldSelection::Mode::All);
  slice.SetGenerateNormals(false);
  slice.SetGenerateScalars(false);
  CHECK(Apply(slice, data).GetNumberOfFields() == 1);
}

TEST_CASE("A contour's points name their edges, and its fast normals are those of its triangles")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    CAPTURE(kind);
    const DataSet data = WithField(MakeBox(kind, { 5, 4, 3 }), MagnitudeSquared<Vec3f_64>);
    const auto corners = PointsOf(data);
    const auto values = NumbersOf(data.GetField("f"));
    const auto contour = Make<filter::contour::Contour>();
    contour->SetIsoValue(0.9);
    contour->SetFieldsToPass(filter::FieldSelection::Mode::None);
    contour->SetComputeFastNormals(true);
    contour->SetFlipNormals(kind == MeshKind::Rectilinear);
    const DataSet surface = Apply(*contour, data);
    const auto points = PointsOf(surface);
    List<Vec3f_64> sums(points.size(), Vec3f_64(0));
    for (const List<Id>& ids : CellsOf(surface.GetCellSet()))
    {
      for (const Id id : ids)
      {
        sums[id] += Normal(Cross(points[ids[1]] - points[ids[0]], points[ids[2]] - points[ids[0]]));
      }
    }
    contour->SetAddInterpolationEdgeIds(true);
    const auto ends = NumbersOf(Apply(*contour, data).GetField("edgeIds"));
    const auto normals = VectorsOf(surface.GetField("normals"));
    REQUIRE((!points.empty() && ends.Size() == 2 * points.Size()));
    for (Id i = 0; i < points.Size(); ++i)
    {
      const auto from = static_cast<Id>(ends[2 * i]);
      const auto to = static_cast<Id>(ends[2 * i + 1]);
      const double weight = (0.9 - values[from]) / (values[to] - values[from]);
      CHECK((from < to && Magnitude(Lerp(corners[from], corners[to], weight) - points[i]) < 1e-12));
      CHECK(Magnitude(normals[i] - Normal(sums[i])) < 1e-5);
    }

    filter::contour::Slice slice;
    slice.SetImplicitFunction(Box(Vec3f_64(-1), { 2, 2, 0.3 }));
    slice.SetAddInterpolationEdgeIds(true);
    slice.SetComputeFastNormals(true);
    const DataSet side = Apply(slice, data);
    CHECK(NumbersOf(side.GetField("edgeIds")) == List<double>(2 * PointsOf(side).size(), -1));
    CHECK(VectorsOf(side.GetField("normals"))[0][2] > 0.999);
  }
}

TEST_CASE("A contour cuts the cells of the dimension that is chosen")
{
  // The solid reaches to x = 1, the triangle to 2 and the line to 3.
  const DataSet data = WithCellIds(WithField(
    cont::DataSetBuilderExplicit::Create(
      std::vector<Vec3f_64>{ { 0, 0, 0 }, { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }, { 2, 0, 0 }, { 3, 0, 0 } },
      std::vector<UInt8>{ CELL_SHAPE_LINE, CELL_SHAPE_TRIANGLE, CELL_SHAPE_TETRA },
      std::vector<IdComponent>{ 2, 3, 4 }, std::vector<Id>{ 0, 5, 0, 4, 2, 0, 1, 2, 3 }),
    [](const Vec3f_64& p) { return p[0]; }));
  const auto contour = Make<filter::contour::Contour>();
  const auto sources = [&](double level)
  {
    contour->SetIsoValue(level);
    return NumbersOf(Apply(*contour, data).GetField("cell"));
  };
  CHECK(Distance(sources(0.5), { 0, 1, 2 }) == 0);
  contour->SetInputCellDimensionToAuto();
  CHECK(Distance(sources(0.5), { 2 }) + Distance(sources(1.5), { 1 }) + Distance(sources(2.5), { 0 }) == 0);
  CHECK(sources(4).empty());
  contour->SetInputCellDimensionToPolyhedra();
  CHECK((Distance(sources(0.5), { 2 }) == 0 && sources(1.5).empty()));
  contour->SetInputCellDimensionToLines();
  CHECK(Distance(sources(0.5), { 0 }) == 0);
  contour->SetInputCellDimensionToPolygons();
  CHECK(Distance(sources(0.5), { 1 }) == 0);
  const DataSet none = Apply(*contour, WithCellIds(WithField(MakeBox(MeshKind::Uniform, Id3(3)), Linear)));
  CHECK((none.GetNumberOfCells() == 0 && none.HasField("cell")));
}

} // namespace testing
