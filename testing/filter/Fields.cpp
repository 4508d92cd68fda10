// The filters that make one field from another.
#include "EveryFilter.h"
#include "Filters.h"

#include <vtkmlike/cont/ArrayHandleStride.h>
#include <vtkmlike/cont/DataSetBuilderCurvilinear.h>
#include <vtkmlike/cont/DataSetBuilderExplicit.h>
#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/filter/clean_grid/CleanGrid.h>
#include <vtkmlike/filter/contour/Contour.h>
#include <vtkmlike/filter/field_conversion/CellAverage.h>
#include <vtkmlike/filter/field_conversion/PointAverage.h>
#include <vtkmlike/filter/resampling/Probe.h>
#include <vtkmlike/filter/vector_analysis/Gradient.h>
#include <vtkmlike/filter/vector_analysis/VectorMagnitude.h>

#include <algorithm>

namespace testing
{

namespace
{

List<double> Means(const List<double>& numbers, Id width, const List<List<Id>>& groups)
{
  return Tabulate(groups.Size() * width,
                  [&](Id i)
                  {
                    double sum = 0;
                    for (const Id member : groups[i / width])
                    {
                      sum += numbers[member * width + i % width];
                    }
                    return sum / static_cast<double>(groups[i / width].Size());
                  });
}

List<double> Repeat(const List<double>& value, Id count)
{
  return Tabulate(count * value.Size(), [&](Id i) { return value[i % value.Size()]; });
}

List<double> SlopesAtPoints(const DataSet& data)
{
  const auto gradient = Make<filter::vector_analysis::Gradient>();
  gradient->SetComputePointGradient(true);
  return NumbersOf(Apply(*gradient, data).GetField("Gradients"));
}

double TimesXY(const Vec3f_64& p)
{
  return p[0] * p[1];
}

} // namespace

TEMPLATE_TEST_CASE("Averages are those of a plain loop, and keep the field's type",
                   "",
                   UInt8,
                   Float32,
                   Vec2f_64,
                   (Vec<Int16, 5>))
{
  const double tolerance = std::is_integral_v<typename VecTraits<TestType>::BaseComponentType> ? 0.5 : 1e-6;
  const Id width = VecTraits<TestType>::NUM_COMPONENTS;
  for (const MeshKind kind : AllMeshKinds)
  {
    for (const Id3& size : { Id3(13, 5, 4), Id3(2, 2, 2), kind == MeshKind::Uniform ? Id3(5, 1, 6) : Id3(3) })
    {
      CAPTURE(kind, size);
      DataSet data = MakeBox(kind, size);
      data.AddPointField("f", RandomValues<TestType>(data.GetNumberOfPoints()));
      data.AddCellField("g", RandomValues<TestType>(data.GetNumberOfCells()));
      const auto cells = CellsOf(data.GetCellSet());
      List<List<Id>> links(PointsOf(data).size());
      for (Id cell = 0; cell < cells.Size(); ++cell)
      {
        for (const Id point : cells[cell])
        {
          links[point].push_back(cell);
        }
      }
      filter::field_conversion::CellAverage toCells;
      toCells.SetActiveField("f");
      const cont::Field atCells = Apply(toCells, data).GetCellField("f");
      CHECK(atCells.GetData().IsValueType<TestType>());
      CHECK(Distance(NumbersOf(atCells), Means(NumbersOf(data.GetField("f")), width, cells)) <= tolerance);
      filter::field_conversion::PointAverage toPoints;
      toPoints.SetActiveField("g");
      toPoints.SetOutputFieldName("h");
      CHECK(Distance(NumbersOf(Apply(toPoints, data).GetPointField("h")),
                     Means(NumbersOf(data.GetField("g")), width, links)) <= tolerance);
    }
  }
}

TEST_CASE("Averages and gradients of a large volume are exact for a linear field")
{
  const Id3 size{ 101, 83, 79 };
  DataSet data = cont::DataSetBuilderUniform::Create(size);
  const auto points = PointsOf(data);
  data.AddPointField("f",
                     Tabulate(points.Size(), [&](Id i) { return static_cast<float>(Linear(points[i])); }));
  filter::field_conversion::CellAverage toCells;
  toCells.SetActiveField("f");
  const auto centers = PointsOf(cont::DataSetBuilderUniform::Create(size - 1, Vec3f_64(0.5), Vec3f_64(1)));
  const DataSet averaged = toCells.Execute(data);
  CHECK(Distance(NumbersOf(averaged.GetCellField("f")),
                 Tabulate(centers.Size(), [&](Id i) { return Linear(centers[i]); })) == 0);
  filter::field_conversion::PointAverage toPoints;
  toPoints.SetActiveField("f");
  CHECK(Distance(NumbersOf(toPoints.Execute(averaged).GetPointField("f_2")),
                 Tabulate(points.Size(),
                          [&](Id i)
                          { return Linear(Clamp(points[i], Vec3f_64(0.5), Vec3f_64(size) - 1.5)); })) == 0);
  for (const bool isAtPoints : { false, true })
  {
    filter::vector_analysis::Gradient gradient;
    gradient.SetActiveField("f");
    gradient.SetComputePointGradient(isAtPoints);
    CHECK(Distance(NumbersOf(gradient.Execute(data).GetField("Gradients")),
                   Repeat({ 2, -3, 5 }, isAtPoints ? points.Size() : centers.Size())) == 0);
  }
}

TEST_CASE("A linear field's gradient, divergence, vorticity and Q-criterion are exact on every shape")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    for (const bool isAtPoints : { false, true })
    {
      for (const double origin : { 0.0, 1e6 })
      {
        CAPTURE(kind, isAtPoints, origin);
        const DataSet box = MakeBox(kind, { 5, 4, 6 }, origin);
        const Id count = isAtPoints ? box.GetNumberOfPoints() : box.GetNumberOfCells();
        filter::vector_analysis::Gradient gradient;
        gradient.SetActiveField("f");
        gradient.SetComputePointGradient(isAtPoints);
        const auto isClose = [&](const DataSet& data, const char* name, const List<double>& value)
        { return Distance(NumbersOf(data.GetField(name)), Repeat(value, count)) < 1e-11 + origin * 1e-13; };
        CHECK(isClose(Apply(gradient, WithField(box, [&](const Vec3f_64& p) { return Linear(p - origin); })),
                      "Gradients", { 2, -3, 5 }));

        const DataSet flow =
          WithVectors(box,
                      [&](const Vec3f_64& at)
                      {
                        const Vec3f_64 p = at - origin;
                        return Vec3f_64(p[0] + 2 * p[1], 3 * p[2] + 4 * p[1], 5 * p[0] + 7 * p[1]);
                      });
        gradient.SetComputeDivergence(true);
        gradient.SetComputeVorticity(true);
        gradient.SetComputeQCriterion(true);
        const DataSet result = Apply(gradient, flow);
        CHECK(isClose(result, "Gradients", { 1, 0, 5, 2, 4, 7, 0, 3, 0 }));
        CHECK(isClose(result, "Divergence", { 5 }));
        CHECK(isClose(result, "Vorticity", { 4, -5, -2 }));
        CHECK(isClose(result, "QCriterion", { -29.5 }));
        gradient.SetColumnMajorOrdering();
        CHECK(isClose(Apply(gradient, flow), "Gradients", { 1, 2, 0, 0, 4, 3, 5, 7, 0 }));
      }
    }
  }
}

TEST_CASE("In flat cells and lines, the gradient and the probe are exact along them")
{
  const std::vector<Vec3f_64> ring{ { 0, 0, 0 }, { 2, 0, 0 }, { 3, 1, 0 }, { 1, 3, 0 }, { -1, 1, 0 } };
  List<std::pair<DataSet, Vec3f_64>> cases{
    { cont::DataSetBuilderExplicit::Create(ring, CellShapeTagTriangle{}, 3,
                                           std::vector<Id>{ 0, 1, 2, 0, 2, 3, 0, 3, 4 }),
      Vec3f_64(1, 1, 0) },
    { cont::DataSetBuilderExplicit::Create(ring, CellShapeTagPolygon{}, 5, std::vector<Id>{ 0, 1, 2, 3, 4 }),
      Vec3f_64(1, 1, 0) }
  };
  for (const Id3& axes :
       { Id3(0, 1, 1), Id3(1, 0, 1), Id3(1, 1, 0), Id3(1, 0, 0), Id3(0, 1, 0), Id3(0, 0, 1) })
  {
    cases.emplace_back(MakeBox(MeshKind::Uniform, 1 + 4 * axes), axes);
    cases.emplace_back(MakeBox(MeshKind::Curvilinear, 1 + 4 * axes), axes);
  }
  for (const auto& [mesh, axes] : cases)
  {
    const DataSet data = WithField(mesh, Linear);
    const Vec3f_64 expected = Slope * axes;
    INFO(expected);
    for (const bool isAtPoints : { false, true })
    {
      filter::vector_analysis::Gradient gradient;
      gradient.SetActiveField("f");
      gradient.SetComputePointGradient(isAtPoints);
      CHECK(Distance(NumbersOf(Apply(gradient, data).GetField("Gradients")),
                     Repeat({ expected[0], expected[1], expected[2] },
                            isAtPoints ? data.GetNumberOfPoints() : data.GetNumberOfCells())) < 1e-12);
    }
    filter::resampling::Probe probe;
    probe.SetGeometry(cont::DataSetBuilderUniform::Create(Id3(2, 1, 1), 0.3 * axes, Vec3f_64(9)));
    CHECK(Distance(NumbersOf(Apply(probe, data).GetField("f")), { Linear(0.3 * axes), Nan64() }) < 1e-12);
  }
}

TEST_CASE("A probe of a linear field is exact on every shape, and marks what is outside")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    for (const double origin : { 0.0, 1e6 })
    {
      CAPTURE(kind, origin);
      const auto local = [&](const Vec3f_64& p) { return Linear(p - origin); };
      const DataSet grid =
        cont::DataSetBuilderUniform::Create(Id3(12, 11, 11), Vec3f_64(origin), Vec3f_64(0.1));
      filter::resampling::Probe probe;
      probe.SetGeometry(grid);
      probe.SetInvalidValue(-7);
      const DataSet result = Apply(probe, WithCellIds(WithField(MakeBox(kind, { 5, 6, 4 }, origin), local)));
      const auto points = PointsOf(grid);
      CHECK(Distance(NumbersOf(result.GetField("f")),
                     Tabulate(points.Size(), [&](Id i) { return i % 12 < 11 ? local(points[i]) : -7; })) <
            1e-8);
      CHECK(Distance(NumbersOf(result.GetPointField("HIDDEN")),
                     Tabulate(points.Size(), [](Id i) { return i % 12 < 11 ? 0.0 : 2; })) == 0);
      CHECK(Distance(NumbersOf(result.GetCellField("HIDDEN")),
                     Tabulate(1100, [](Id i) { return i % 11 < 10 ? 0.0 : 2; })) == 0);
      CHECK(NumbersOf(result.GetPointField("cell"))[11] == -7);
    }
  }
}

TEST_CASE("A probe finds the same cells for a uniform grid's points as for a list of them")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    CAPTURE(kind);
    const DataSet data = WithCellIds(WithField(MakeBox(kind, Id3(11)), Linear));
    const DataSet grid =
      cont::DataSetBuilderUniform::Create(Id3(14, 25, 3), Vec3f_64(-0.1, -0.1, 0), Vec3f_64(0.1, 0.05, 0.37));
    filter::resampling::Probe probe;
    probe.SetGeometry(grid);
    const DataSet atGrid = Apply(probe, data);
    probe.SetGeometry(cont::DataSetBuilderCurvilinear::Create(ToArray(PointsOf(grid)), Id3(14, 25, 3)));
    const DataSet atList = Apply(probe, data);
    for (const char* name : { "cell", "f", "HIDDEN" })
    {
      CHECK(Distance(NumbersOf(atGrid.GetPointField(name)), NumbersOf(atList.GetPointField(name))) == 0);
    }

    // The same cells, as a list.
    filter::clean_grid::CleanGrid list;
    list.SetMergePoints(false);
    probe.SetGeometry(Apply(list, grid));
    CHECK(Distance(NumbersOf(Apply(probe, data).GetCellField("HIDDEN")),
                   NumbersOf(atGrid.GetCellField("HIDDEN"))) == 0);
  }
}

TEST_CASE("A magnitude is taken of any number of components, also in a simulation's strided memory")
{
  DataSet data = MakeBox(MeshKind::Uniform, { 2, 1, 1 });
  const auto records = cont::make_ArrayHandle<Int16>({ 1, 1, 1, 1, -3, 0, 4, 0 });
  data.AddPointField("four", cont::UnknownArrayHandle(records, 4));
  data.AddPointField("one", cont::ArrayHandleStride<Int16>(records, 2, 4, 0));
  data.AddPointField("three", std::vector<Vec3f_32>{ { 2, 3, 6 }, { 0, 3e30F, 0 } });
  filter::vector_analysis::VectorMagnitude magnitude;
  for (const auto& [name, expected] :
       { std::pair("four", List<double>{ 2, 5 }), { "one", { 1, 3 } }, { "three", { 7, 3e30F } } })
  {
    magnitude.SetActiveField(name);
    CHECK(Distance(NumbersOf(Apply(magnitude, data).GetField("magnitude")), expected) == 0);
  }
}

TEST_CASE("A point's gradient is the mean of its cells' derivatives at that point")
{
  // These fields are in their cells' own spaces of functions, so the derivatives are exact.
  const List<Vec3f_64> cube{ { 0, 0, 0 }, { 2, 0, 0 }, { 2, 3, 0 }, { 0, 3, 0 },
                             { 0, 0, 5 }, { 2, 0, 5 }, { 2, 3, 5 }, { 0, 3, 5 } };
  const auto check = [](UInt8 shape, const List<Vec3f_64>& corners,
                        const std::function<double(const Vec3f_64&)>& field,
                        const std::function<Vec3f_64(const Vec3f_64&)>& slope)
  {
    CAPTURE(shape);
    const DataSet cell = MakeOneCell(shape, corners, 2);
    CHECK(Distance(SlopesAtPoints(WithField(cell, field)),
                   NumbersOf(WithVectors(cell, slope).GetField("f"))) < 1e-12);
  };
  check(CELL_SHAPE_QUAD, { cube[0], cube[1], cube[2], cube[3] }, TimesXY,
        [](const Vec3f_64& p) { return Vec3f_64(p[1], p[0], 0); });
  check(
    CELL_SHAPE_HEXAHEDRON, cube, [](const Vec3f_64& p) { return p[0] * p[1] * p[2]; },
    [](const Vec3f_64& p) { return Vec3f_64(p[1] * p[2], p[0] * p[2], p[0] * p[1]); });
  check(
    CELL_SHAPE_WEDGE, { cube[0], cube[1], cube[3], cube[4], cube[5], cube[7] },
    [](const Vec3f_64& p) { return (p[0] + 2 * p[1]) * p[2]; },
    [](const Vec3f_64& p) { return Vec3f_64(p[2], 2 * p[2], p[0] + 2 * p[1]); });

  DataSet pyramid =
    MakeOneCell(CELL_SHAPE_PYRAMID, { { 0, 0, 0 }, { 1, 0, 0 }, { 1, 1, 0 }, { 0, 1, 0 }, { 0.5, 0.5, 1 } });
  pyramid.AddPointField("f", std::vector<double>{ 0, 0, 1, 0, 2 });
  CHECK(Distance(SlopesAtPoints(pyramid), { 0, 0, 2, 0, 1, 1.5, 1, 1, 2, 1, 0, 1.5, 0.5, 0.5, 1.75 }) <
        1e-12);

  for (const Id count : { 8, 20000 })
  {
    CAPTURE(count);
    // A segment from x - 1 to x has the slope 2x - 1, and the first point takes the first segment's.
    const auto square = [](const Vec3f_64& p) { return p[0] * p[0]; };
    const auto along = Tabulate(count, [](Id i) { return Vec3f_64(static_cast<double>(i), 0, 0); });
    check(CELL_SHAPE_POLY_LINE, along, square,
          [](const Vec3f_64& p) { return Vec3f_64(Abs(2 * p[0] - 1), 0, 0); });
    // A long rectangle, most of whose corners are straight.
    const auto outline =
      Tabulate(count,
               [&](Id i)
               { return Vec3f_64(static_cast<double>(Min(i, count - 1 - i)), 2 * i < count ? 0 : 4096, 0); });
    check(CELL_SHAPE_POLYGON, outline, Linear,
          [](const Vec3f_64&) { return Vec3f_64(Slope[0], Slope[1], 0); });
  }
}

TEST_CASE("A grid's hexahedra, when listed, give the grid's point gradients and contour normals")
{
  const DataSet grid = WithField(MakeBox(MeshKind::Uniform, { 5, 4, 3 }),
                                 [](const Vec3f_64& p) { return TimesXY(p) + p[2] * p[2]; });
  List<Id> ids;
  for (const List<Id>& cell : CellsOf(grid.GetCellSet()))
  {
    ids.insert(ids.end(), cell.begin(), cell.end());
  }
  DataSet listed =
    cont::DataSetBuilderExplicit::Create(ToArray(PointsOf(grid)), CellShapeTagHexahedron{}, 8, ToArray(ids));
  listed.AddField(grid.GetField("f"));
  CHECK(Distance(SlopesAtPoints(listed), SlopesAtPoints(grid)) < 1e-12);

  const auto contour = Make<filter::contour::Contour>();
  contour->SetIsoValue(0.45);
  const auto sortedNormals = [&](const DataSet& data)
  {
    List<double> numbers = NumbersOf(Apply(*contour, data).GetField("normals"));
    std::ranges::sort(numbers);
    return numbers;
  };
  CHECK(Distance(sortedNormals(listed), sortedNormals(grid)) < 1e-6);
}

TEST_CASE("A probe takes bare points")
{
  const DataSet data = WithField(MakeBox(MeshKind::Uniform, Id3(5)), Linear);
  filter::resampling::Probe probe;
  probe.SetGeometry(std::vector<Vec3f_32>{ Vec3f_32(0.5F), Vec3f_32(3) });
  const DataSet probed = Apply(probe, data);
  CHECK(Distance(NumbersOf(probed.GetField("f")), { 3, Nan64() }) < 1e-12);
  CHECK(CellsOf(probed.GetCellSet()) == List<List<Id>>{ { 0 }, { 1 } });
  CHECK_THROWS_AS(probe.SetGeometry(ToArray<float>({ 1, 2, 3 })), cont::ErrorBadValue);
}

} // namespace testing
