// Particles and streamlines.
#include "Filters.h"

#include <vtkmlike/cont/DataSetBuilderExplicit.h>
#include <vtkmlike/filter/entity_extraction/ExternalFaces.h>
#include <vtkmlike/filter/flow/ParticleAdvection.h>
#include <vtkmlike/filter/flow/Seeds.h>
#include <vtkmlike/filter/flow/Streamline.h>
#include <vtkmlike/filter/geometry_refinement/Tetrahedralize.h>

namespace testing
{

namespace
{

DataSet Trace(filter::flow::FilterParticleAdvection& filter,
              const DataSet& data,
              const std::vector<Particle>& seeds,
              double step,
              Id steps)
{
  filter.SetActiveField("f");
  filter.SetSeeds(seeds);
  filter.SetStepSize(step);
  filter.SetNumberOfSteps(steps);
  return Apply(filter, data);
}

using filter::flow::Ending;

struct Path
{
  List<Vec3f_64> Points;
  Ending End;
  double Length = 0;
};

/// Forward, with the default steps and limits.
Path Follow(const DataSet& data, const Vec3f_64& seed)
{
  filter::flow::Streamline streamline;
  streamline.SetActiveField("f");
  streamline.SetSeeds({ Particle(seed, 0) });
  Path path{ PointsOf(Apply(streamline, data)),
             static_cast<Ending>(streamline.GetForwardEndings().ReadPortal().Get(0)) };
  for (Id i = 1; i < path.Points.Size(); ++i)
  {
    path.Length += Magnitude(path.Points[i] - path.Points[i - 1]);
  }
  return path;
}

bool EndsAt(const Path& path, Ending end, const Vec3f_64& place, double slack)
{
  UNSCOPED_INFO(static_cast<int>(path.End) << " after " << path.Points.Size() << " points, at "
                                           << (path.Points.empty() ? Vec3f_64(Nan64()) : path.Points.back()));
  return path.End == end && !path.Points.empty() && Magnitude(path.Points.back() - place) <= slack;
}

DataSet WithWind(const DataSet& data, const Vec3f_64& wind)
{
  return WithVectors(data, [&](const Vec3f_64&) { return wind; });
}

/// Triangles that share no points, on the image of the unit square.
DataSet MakeSheet(Id side, const std::function<Vec3f_64(double, double)>& place)
{
  std::vector<Vec3f_64> points;
  for (Id cell = 0; cell < side * side; ++cell)
  {
    for (const Id corner : { 0, 1, 3, 0, 3, 2 })
    {
      const Vec2f_64 at =
        Vec2f_64(Id2(cell % side + corner % 2, cell / side + corner / 2)) / static_cast<double>(side);
      points.push_back(place(at[0], at[1]));
    }
  }
  return cont::DataSetBuilderExplicit::Create(points, CellShapeTagTriangle{}, 3,
                                              Tabulate(std::ssize(points), [](Id point) { return point; }));
}

} // namespace

TEST_CASE("Streamlines in a rigid rotation close, with an error of the fourth order")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    CAPTURE(kind);
    const DataSet data =
      WithVectors(MakeBox(kind, { 7, 6, 5 }),
                  [](const Vec3f_64& p) { return Cross(Normal(Vec3f_64(1, 2, 3)), p - 0.5); });
    const std::vector<Particle> seeds{ Particle(Vec3f_64(0.8, 0.5, 0.5), 7), Particle(Vec3f_64(5), 8),
                                       Particle(Vec3f_64(0.5, 0.3, 0.6), 9) };
    List<double> gaps;
    for (const Id steps : { 20, 40 })
    {
      filter::flow::Streamline streamline;
      const DataSet lines = Trace(streamline, data, seeds, 2 * Pi() / static_cast<double>(steps), steps);
      CHECK_VALUES(ToArray(NumbersOf(lines.GetCellField("id"))), { 7, 9 });
      const auto points = PointsOf(lines);
      const auto line = CellsOf(lines.GetCellSet())[0];
      REQUIRE(line.Size() == steps + 1);
      gaps.push_back(Magnitude(points[line.back()] - points[line[0]]));

      filter::flow::ParticleAdvection advection;
      CHECK(PointsOf(Trace(advection, data, seeds, 2 * Pi() / static_cast<double>(steps), steps)) ==
            List<Vec3f_64>{ points[line.back()], Vec3f_64(5), points.back() });
    }
    CHECK(gaps[1] < 1e-5);
    CHECK(gaps[1] < gaps[0] / 14);
  }
}

TEST_CASE("A particle stops at the boundary or NaN, goes upstream, and follows a cell field or a flat grid")
{
  const std::vector<Particle> seed{ Particle(Vec3f_64(0.55, 0.5, 0), 0) };
  filter::flow::ParticleAdvection advection;
  const auto end = [&](const DataSet& data, double step)
  { return PointsOf(Trace(advection, data, seed, step, 1000))[0][0]; };
  const DataSet sheet =
    WithVectors(MakeBox(MeshKind::Uniform, { 11, 4, 1 }),
                [](const Vec3f_64& p) { return Vec3f_64(p[0] < 0.15 ? Nan64() : 1, 0, 0); });
  CHECK(Abs(end(sheet, 0.1) - 1) < 1e-6);
  CHECK(Abs(end(sheet, -0.1) - 0.2) < 1e-6);

  DataSet cells = MakeBox(MeshKind::Uniform, Id3(2));
  cells.AddCellField("f", std::vector<Vec3f_32>{ { -2, 0, 0 } });
  CHECK(Abs(end(cells, 0.1)) < 1e-6);
  CHECK_ERROR(ErrorFilterExecution, "step size", end(cells, 0));
}

TEST_CASE("A streamline takes memory for the steps that it makes, not for those that it may")
{
  const DataSet data =
    WithVectors(MakeBox(MeshKind::Uniform, Id3(3)), [](const Vec3f_64&) { return Vec3f_64(1, 0, 0); });
  filter::flow::Streamline streamline;
  const DataSet lines =
    Trace(streamline, data, std::vector<Particle>(1000, Particle(Vec3f_64(0.5), 0)), 0.2, 2000000000);
  CHECK(lines.GetNumberOfPoints() == 4000);
}

TEST_CASE("By default a line leaves on the boundary, stalls in a sink, or circles for ten diagonals")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    CAPTURE(kind);
    const DataSet box = MakeBox(kind, { 7, 6, 5 });
    Random random(3);
    for (const double speed : { 1e-200, 1.0, 1e200 })
    {
      const Vec3f_64 seed(0.1, 0.4 + random.Next<double>() / 4, 0.5 + random.Next<double>() / 4);
      const Vec3f_64 way(0.9, 0.2, -0.2);
      CHECK(EndsAt(Follow(WithWind(box, way * speed), seed), Ending::Left, seed + way, 2e-5));
    }
    const Vec3f_64 seed(0.8, 0.5, 0.5);
    const DataSet sink = WithVectors(box, [](const Vec3f_64& p) { return (0.43 - p) * Vec3f_64(1, 2, 3); });
    CHECK(EndsAt(Follow(sink, seed), Ending::Stalled, Vec3f_64(0.43), 2e-3));

    const Path orbit =
      Follow(WithVectors(box, [](const Vec3f_64& p) { return Cross(Vec3f_64(0, 0, 1), p - 0.5); }), seed);
    CHECK(orbit.End == Ending::Length);
    CHECK(Abs(orbit.Length - 10 * Sqrt(3.0)) < 1e-4);
    CHECK(Abs(Magnitude(orbit.Points.back() - 0.5) - 0.3) < 1e-3);
    CHECK(Follow(sink, Vec3f_64(2)).End == Ending::Outside);
  }
}

TEST_CASE("Hidden cells stop a line and get no seeds, and two components serve as three")
{
  for (const Id layers : { 1, 2 })
  {
    DataSet data = MakeBox(MeshKind::Uniform, { 5, 2, layers });
    data.AddPointField("f", std::vector<Vec2f_32>(static_cast<std::size_t>(10 * layers), { 2, 1 }));
    data.SetGhostCellField(cont::make_ArrayHandle<UInt8>({ 0, 1, 0, 32 }));
    CHECK(EndsAt(Follow(data, { 0.15, 0.1, 0 }), Ending::Hidden, { 0.75, 0.4, 0 }, 1e-5));
    const List<Particle> seeds = ToList(filter::flow::SeedWhereFast(data, data.GetField("f"), 10));
    REQUIRE(seeds.Size() == 10);
    for (const Particle& seed : seeds)
    {
      CHECK(Floor(4 * seed.GetPosition()[0]) == (seed.GetID() < 5 ? 0 : 2));
    }
  }
}

TEST_CASE("In tetrahedra a line takes each cell's own velocity, and stops at a hidden cell")
{
  DataSet data =
    filter::geometry_refinement::Tetrahedralize().Execute(MakeBox(MeshKind::Uniform, { 5, 2, 2 }));
  const auto points = PointsOf(data);
  std::vector<Vec3f_32> winds;
  std::vector<UInt8> marks;
  for (const List<Id>& cell : CellsOf(data.GetCellSet()))
  {
    const double x = (points[cell[0]] + points[cell[1]] + points[cell[2]] + points[cell[3]])[0] / 4;
    winds.emplace_back(1.0F, x < 0.5 ? 0.0F : 1.0F, 0.0F);
    marks.push_back(x > 0.75 ? 32 : 0);
  }
  data.AddCellField("f", winds);
  CHECK(EndsAt(Follow(data, { 0.1, 0.2, 0.3 }), Ending::Left, { 1, 0.7, 0.3 }, 1e-3));
  data.SetGhostCellField(cont::make_ArrayHandle(marks, CopyFlag::On));
  CHECK(EndsAt(Follow(data, { 0.1, 0.2, 0.3 }), Ending::Hidden, { 0.75, 0.45, 0.3 }, 1e-3));
}

TEST_CASE("On a surface a line follows the tangential part, round bends and edges and along gutters")
{
  // Along the edges, through the corners, and across both.
  const DataSet slope = MakeSheet(8, [](double u, double v) { return Vec3f_64(u, v, u); });
  for (const Vec3f_64& way :
       { Vec3f_64(1, 0, 1), Vec3f_64(1, 1, 1), Vec3f_64(1, 0.37, 1), Vec3f_64(1, -0.2, 1) })
  {
    const Vec3f_64 seed(0.25);
    const Vec3f_64 normal(-1, 0, 1);
    CHECK(EndsAt(Follow(WithWind(slope, way + normal), seed + 0.01 * normal), Ending::Left, seed + 0.75 * way,
                 1e-9));
    CHECK(Follow(WithWind(slope, normal), seed).End == Ending::Stalled);
    CHECK(Follow(WithWind(slope, way), Vec3f_64(-0.01, 0.5, -0.01)).End == Ending::Outside);
  }

  const Path orbit =
    Follow(WithVectors(MakeSheet(8, [](double u, double v) { return Vec3f_64(u, v, 0); }),
                       [](const Vec3f_64& p) { return Vec3f_64(0.5 - p[1], p[0] - 0.5, 3); }),
           { 0.75, 0.5, 0 });
  CHECK(orbit.End == Ending::Length);
  CHECK(Abs(Magnitude(orbit.Points.back() - Vec3f_64(0.5, 0.5, 0)) - 0.25) < 1e-3);

  DataSet pipe =
    MakeSheet(64, [](double u, double v) { return Vec3f_64(Cos(2 * Pi() * u), Sin(2 * Pi() * u), v); });
  pipe = WithVectors(pipe, [](const Vec3f_64& p) { return Vec3f_64(-p[1], p[0], 1 / (4 * Pi())); });
  CHECK(EndsAt(Follow(pipe, { 0, 1, 0 }), Ending::Left, { 0, 1, 1 }, 0.03));
  pipe.SetGhostCellField(
    ToArray(Tabulate(2 * 64 * 64, [](Id cell) { return static_cast<UInt8>(cell / 4096 * 32); })));
  CHECK(EndsAt(Follow(pipe, { 0, 1, 0 }), Ending::Hidden, { 0, 1, 0.5 }, 0.03));

  const DataSet gutter = MakeSheet(8, [](double u, double v) { return Vec3f_64(u, v, Abs(v - 0.5)); });
  CHECK(
    EndsAt(Follow(WithWind(gutter, { 0.2, 0, -1 }), { 0.1, 0.2, 0.3 }), Ending::Left, { 1, 0.5, 0 }, 1e-9));

  const DataSet skin = filter::entity_extraction::ExternalFaces().Execute(MakeBox(MeshKind::Uniform, Id3(4)));
  const Path over = Follow(WithWind(skin, { 1, 0, -1 }), { 0.2, 0.4, 1 });
  CHECK(EndsAt(over, Ending::Stalled, { 1, 0.4, 0 }, 1e-6));
  CHECK(Abs(over.Length - 1.8) < 1e-6);
}

TEST_CASE("In a mixed mesh a seed on a solid's face enters the solid, and one on a shell stays there")
{
  const std::vector<Vec3f_64> points{ { 0, 0, 0 }, { 1, 0, 0 }, { 0, 1, 0 },
                                      { 0, 0, 1 }, { 3, 0, 0 }, { 3, 1, 0 } };
  const DataSet data =
    WithWind(cont::DataSetBuilderExplicit::Create(
               points, std::vector<UInt8>{ CELL_SHAPE_TRIANGLE, CELL_SHAPE_TETRA, CELL_SHAPE_QUAD },
               std::vector<IdComponent>{ 3, 4, 4 }, std::vector<Id>{ 0, 1, 2, 0, 1, 2, 3, 1, 4, 5, 2 }),
             { 1, 0, 1 });
  CHECK(EndsAt(Follow(data, { 0.1, 0.1, 0 }), Ending::Left, { 0.5, 0.1, 0.4 }, 2e-5));
  CHECK(EndsAt(Follow(data, { 2, 0.5, 0 }), Ending::Left, { 3, 0.5, 0 }, 1e-9));
}

TEST_CASE("A long line both ways keeps its points in order, and samples the fields")
{
  DataSet data = WithWind(MakeBox(MeshKind::Mixed, Id3(4)), { 1, 0, 0 });
  data.AddPointField("place", PointsOf(data));
  filter::flow::Streamline streamline;
  streamline.SetDirection(filter::flow::Direction::Both);
  streamline.SetSampleFields(true);
  const DataSet lines =
    Trace(streamline, data, { Particle({ 0.1, 0.5, 0.5 }, 0), Particle({ 0.7, 0, 1 }, 1) }, 0.001, 5000);
  const List<Vec3f_64> points = PointsOf(lines);
  REQUIRE(points.Size() == 2 * 1001);
  double worst = 0;
  for (Id i = 0; i < points.Size(); ++i)
  {
    worst = Max(worst, Abs(points[i][0] - static_cast<double>(i % 1001) / 1000));
  }
  CHECK(worst < 1e-9);
  CHECK(Distance(NumbersOf(lines.GetPointField("place")), NumbersOf(lines.GetCoordinateSystem())) < 1e-7);
  CHECK(NumbersOf(lines.GetCellField("ending")) == List<double>(4, static_cast<double>(Ending::Left)));
}

} // namespace testing
