// Unsteady flow, Euler's steps, stream surfaces and Lyapunov exponents.
#include "Filters.h"

#include <vtkmlike/filter/field_transform/PointTransform.h>
#include <vtkmlike/filter/flow/LagrangianStructures.h>
#include <vtkmlike/filter/flow/PathParticle.h>
#include <vtkmlike/filter/flow/Pathline.h>
#include <vtkmlike/filter/flow/SeriesPathline.h>
#include <vtkmlike/filter/flow/StreamSurface.h>
#include <vtkmlike/filter/geometry_refinement/Triangulate.h>

#include <sstream>

namespace testing
{

namespace
{

template <typename Tracing>
Tracing Seeded(const std::vector<Particle>& seeds, double step, Id steps)
{
  Tracing tracing;
  tracing.SetActiveField("f");
  tracing.SetSeeds(seeds);
  tracing.SetStepSize(step);
  tracing.SetNumberOfSteps(steps);
  return tracing;
}

template <typename Tracing>
Tracing Until(Tracing tracing, const DataSet& next, double previousTime, double nextTime)
{
  tracing.SetPreviousTime(previousTime);
  tracing.SetNextTime(nextTime);
  tracing.SetNextDataSet(next);
  return tracing;
}

filter::flow::Ending EndingOf(const filter::flow::FilterParticleAdvection& tracing, Id seed)
{
  return static_cast<filter::flow::Ending>(tracing.GetForwardEndings().ReadPortal().Get(seed));
}

/// Every mesh interpolates these exactly.
Vec3f_64 EarlyFlow(const Vec3f_64& p)
{
  return { 0.5 - p[1], p[0] - 0.5, 0 };
}

Vec3f_64 LateFlow(const Vec3f_64& p)
{
  return { 0.3 * (0.4 - p[0]), 0.1, 0 };
}

/// Plain Runge-Kutta steps through the flow that turns from the one into the other between the times 1 and 2.
List<Vec3f_64> PlainPathline(Vec3f_64 p, double time, const std::vector<double>& steps)
{
  const auto flow = [](const Vec3f_64& at, double t)
  { return (2 - t) * EarlyFlow(at) + (t - 1) * LateFlow(at); };
  List<Vec3f_64> path{ p };
  for (const double h : steps)
  {
    const Vec3f_64 a = flow(p, time);
    const Vec3f_64 b = flow(p + h / 2 * a, time + h / 2);
    const Vec3f_64 c = flow(p + h / 2 * b, time + h / 2);
    p += h / 6 * (a + 2.0 * (b + c) + flow(p + h * c, time + h));
    time += h;
    path.push_back(p);
  }
  return path;
}

double FurthestApart(const List<Vec3f_64>& a, const List<Vec3f_64>& b)
{
  double furthest = a.size() == b.size() ? 0 : Infinity64();
  for (Id i = 0; i < Min(a.Size(), b.Size()); ++i)
  {
    furthest = Max(furthest, Magnitude(a[i] - b[i]));
  }
  return furthest;
}

filter::flow::LagrangianStructures Exponents(double step, Id steps)
{
  filter::flow::LagrangianStructures structures;
  structures.SetActiveField("f");
  structures.SetStepSize(step);
  structures.SetNumberOfSteps(steps);
  return structures;
}

bool AreAllNear(const DataSet& result, double value, double slack)
{
  const List<double> exponents = NumbersOf(result.GetPointField("FTLE"));
  const double distance = Distance(exponents, List<double>(exponents.size(), value));
  UNSCOPED_INFO("off by " << distance);
  return !exponents.empty() && distance < slack;
}

/// Runs a SeriesPathline on its input, with the flow of PlainPathline and the time as the field "clock".
struct OverTimes : filter::Filter
{
  filter::flow::SeriesPathline Tracing;
  std::vector<double> Times;
  std::vector<Id> Asked;

  OverTimes(const std::vector<double>& times, const std::vector<Particle>& seeds)
    : Times(times)
  {
    Tracing.SetActiveField("f");
    Tracing.SetSeeds(cont::make_ArrayHandle(seeds, CopyFlag::On));
    Tracing.SetSampleFields(true);
  }

  DataSet DoExecute(const DataSet& mesh) override
  {
    const auto read = [&](Id step)
    {
      Asked.push_back(step);
      const double t = Times[static_cast<std::size_t>(step)];
      DataSet data =
        WithVectors(mesh, [&](const Vec3f_64& p) { return (2 - t) * EarlyFlow(p) + (t - 1) * LateFlow(p); });
      data.AddCellField("clock", std::vector(static_cast<std::size_t>(mesh.GetNumberOfCells()), t));
      return data;
    };
    Asked.clear();
    Tracing.SetSeries(Times, read);
    return Tracing.Execute();
  }
};

} // namespace

TEST_CASE("Pathlines through a series are one line for each seed, with each point's time and fields")
{
  const Vec3f_64 seed(0.7, 0.45, 0.4);
  const Vec3f_64 other(0.4, 0.3, 0.6);
  for (const MeshKind kind : AllMeshKinds)
  {
    CAPTURE(kind);
    const DataSet mesh = MakeBox(kind, { 4, 4, 3 });
    OverTimes forward({ 1, 1.25, 1.75, 2 },
                      { Particle(seed, 7), Particle(Vec3f_64(5), 8), Particle(other, 9) });
    forward.Tracing.SetStepSize(0.2);
    const DataSet lines = Apply(forward, mesh);
    const std::vector<double> steps{ 0.2, 0.05, 0.2, 0.2, 0.1, 0.2, 0.05 };
    List<Vec3f_64> expected = PlainPathline(seed, 1, steps);
    std::ranges::copy(PlainPathline(other, 1, steps), std::back_inserter(expected));
    CHECK(FurthestApart(PointsOf(lines), expected) < 1e-7);
    CHECK(NumbersOf(lines.GetCellField("id")) == List<double>{ 7, 9 });
    CHECK(NumbersOf(lines.GetCellField("ending")) == List<double>{ 8, 0, 8, 0 });
    const List<double> times{
      1, 1.2, 1.25, 1.45, 1.65, 1.75, 1.95, 2, 1, 1.2, 1.25, 1.45, 1.65, 1.75, 1.95, 2
    };
    CHECK(Distance(NumbersOf(lines.GetPointField("time")), times) < 1e-12);
    CHECK(Distance(NumbersOf(lines.GetPointField("clock")), times) < 1e-12);
    CHECK(forward.Asked == std::vector<Id>{ 0, 1, 2, 3 });

    OverTimes backward({ 2, 1.5, 1 }, { Particle(expected[7], 0) });
    CHECK(Magnitude(PointsOf(Apply(backward, mesh)).back() - seed) < 1e-5);
  }
}

TEST_CASE("A series is read only while particles are left, and its times must be in order")
{
  const DataSet mesh = MakeBox(MeshKind::Uniform, Id3(3));
  OverTimes limited({ 1, 1.25, 1.5, 1.75, 2 }, { Particle({ 0.7, 0.45, 0.4 }, 0) });
  limited.Tracing.SetStepSize(0.125);
  limited.Tracing.SetNumberOfSteps(3);
  CHECK(Apply(limited, mesh).GetNumberOfPoints() == 4);
  CHECK(limited.Tracing.GetEndings().ReadPortal().Get(0) == static_cast<UInt8>(filter::flow::Ending::Steps));
  CHECK(limited.Asked == std::vector<Id>{ 0, 1, 2 });
  for (const std::vector<double>& times : { std::vector{ 1.0 }, { 1, 1 }, { 1, 2, 1.5 }, { 1, Nan64() } })
  {
    limited.Times = times;
    CHECK_THROWS_AS(limited.Execute(mesh), cont::ErrorFilterExecution);
  }
}

TEST_CASE("A particle keeps what it is given, and its status says whether it can go on")
{
  Particle particle({ 1, 2, 3 }, 4, 5, {}, 0.5);
  particle.GetStatus().SetTookAnySteps();
  CHECK(particle.GetStatus().CanContinue());
  particle.GetStatus().SetSpatialBounds();
  CHECK(!particle.GetStatus().CanContinue());
  std::ostringstream text;
  text << particle;
  CHECK(text.str().ends_with("ID: 4, NumSteps: 5, Status: [ok= 1 term= 0 spat= 1 temp= 0 ghst= 0 zvel= 0]"));
  particle.GetStatus().ClearSpatialBounds();
  particle.GetStatus().SetFail();
  CHECK((particle.GetStatus().CheckFail() && !particle.GetStatus().CanContinue()));
  CHECK(particle.Velocity(Vec<Vec3f, 2>(Vec3f(7), Vec3f(8)), 0.1) == Vec3f(7));
}

TEST_CASE("Pathlines take plain Runge-Kutta steps in time, also if the next mesh is another")
{
  using namespace filter::flow;
  const Vec3f_64 seed(0.7, 0.45, 0.4);
  for (const MeshKind kind : AllMeshKinds)
  {
    const DataSet early = WithVectors(MakeBox(kind, { 5, 4, 4 }), EarlyFlow);
    for (const DataSet& mesh :
         { early, MakeBox(kind, { 5, 4, 4 }), MakeBox(kind, { 4, 5, 4 }), MakeBox(MeshKind::Mixed, Id3(3)) })
    {
      CAPTURE(kind, mesh.GetNumberOfCells());
      const DataSet late = WithVectors(mesh, LateFlow);
      auto lines =
        Until(Seeded<Pathline>({ Particle(seed, 0, 0, {}, 1.25), Particle(seed, 1) }, 0.3, 100), late, 1, 2);
      const List<Vec3f_64> expected = PlainPathline(seed, 1.25, { 0.3, 0.3, 0.15 });
      CHECK(FurthestApart(PointsOf(Apply(lines, early)), expected) < 1e-7);
      CHECK((EndingOf(lines, 0) == Ending::Time && EndingOf(lines, 1) == Ending::Time));

      // The first has taken one of its two steps already.
      auto ends = Until(Seeded<PathParticle>({ Particle(seed, 0, 1, {}, 2), Particle(seed, 1, 0, {}, 1.2),
                                               Particle(seed, 2, 2, {}, 2) },
                                             -0.3, 2),
                        late, 1, 2);
      CHECK(FurthestApart(
              PointsOf(Apply(ends, early)),
              { PlainPathline(seed, 2, { -0.3 })[1], PlainPathline(seed, 1.2, { -0.2 })[1], seed }) < 1e-7);
      CHECK((EndingOf(ends, 0) == Ending::Steps && EndingOf(ends, 1) == Ending::Time));
    }
  }
}

TEST_CASE("A particle waits for an unsteady flow to start, on a surface too, and stops at later hidden cells")
{
  using namespace filter::flow;
  const auto wind = [](double speed) { return [=](const Vec3f_64&) { return Vec3f_64(speed, 0, 0); }; };
  const DataSet flat = MakeBox(MeshKind::Uniform, { 5, 2, 1 });
  const DataSet sheet = filter::geometry_refinement::Triangulate().Execute(flat);
  const Vec3f_64 seed(0.1, 0.3, 0);
  const auto tracing = Seeded<PathParticle>({ Particle(seed, 0) }, 0.01F, 1000);
  for (const DataSet& mesh : { flat, sheet })
  {
    auto rising = Until(tracing, WithVectors(mesh, wind(1)), 0, 1);
    CHECK(FurthestApart(PointsOf(Apply(rising, WithVectors(mesh, wind(0)))), { Vec3f_64(0.6, 0.3, 0) }) <
          1e-4);
    CHECK(EndingOf(rising, 0) == Ending::Time);
  }
  auto turning = Until(Seeded<Pathline>({ Particle({ 0.3, 0.5, 0 }, 0, 0, {}, 1) }, 0.125, 100),
                       WithVectors(sheet, LateFlow), 1, 2);
  CHECK(FurthestApart(PointsOf(Apply(turning, WithVectors(sheet, EarlyFlow))),
                      PlainPathline({ 0.3, 0.5, 0 }, 1, std::vector(8, 0.125))) < 1e-4);

  DataSet blocked = WithVectors(flat, wind(1));
  blocked.SetGhostCellField(cont::make_ArrayHandle<UInt8>({ 0, 0, 32, 0 }));
  auto stopped = Until(tracing, blocked, 0, 1);
  CHECK(FurthestApart(PointsOf(Apply(stopped, WithVectors(flat, wind(1)))), { Vec3f_64(0.5, 0.3, 0) }) <
        1e-5);
  CHECK(EndingOf(stopped, 0) == Ending::Hidden);

  CHECK_ERROR(ErrorFilterExecution, "surface needs the same", stopped.Execute(WithVectors(sheet, wind(1))));
  CHECK_ERROR(ErrorFilterExecution, "later, finite time", Until(tracing, blocked, 1, 1).Execute(blocked));
  stopped.SetNextDataSet({});
  CHECK_ERROR(ErrorFilterExecution, "SetNextDataSet", stopped.Execute(blocked));
}

TEST_CASE("Euler's steps follow the velocity at their start")
{
  for (const DataSet& mesh :
       { MakeBox(MeshKind::Mixed, Id3(3)), MakeBox(MeshKind::Uniform, Id3(3)),
         filter::geometry_refinement::Triangulate().Execute(MakeBox(MeshKind::Uniform, { 2, 2, 1 })) })
  {
    List<Vec3f_64> expected{ { 0.7, 0.1, 0 } };
    for (Id step = 0; step < 3; ++step)
    {
      expected.push_back(expected.back() + 0.1 * EarlyFlow(expected.back()));
    }
    auto streamline = Seeded<filter::flow::Streamline>({ Particle(expected[0], 0) }, 0.1, 3);
    streamline.SetSolverEuler();
    const DataSet line = Apply(streamline, WithVectors(mesh, EarlyFlow));
    CHECK(line.GetCoordinateSystem().GetName() == "coordinates");
    CHECK(FurthestApart(PointsOf(line), expected) < 1e-7);
  }
}

TEST_CASE("A stream surface joins each line to the next step for step, and fans out from an end")
{
  using namespace filter::flow;
  const DataSet data =
    WithVectors(MakeBox(MeshKind::Mixed, Id3(3)), [](const Vec3f_64&) { return Vec3f_64(1, 0, 0); });
  auto sweep = Seeded<StreamSurface>(
    { Particle({ 0.25, 0.1, 0.5 }, 5), Particle(Vec3f_64(7), 6), Particle({ 0.75, 0.5, 0.5 }, 7) }, 0.25, 2);
  const DataSet forward = Apply(sweep, data);
  CHECK(CellsOf(forward.GetCellSet()) == List<List<Id>>{ { 0, 3, 1 }, { 1, 3, 4 }, { 1, 4, 2 } });
  CHECK(NumbersOf(forward.GetCellField("id")) == List<double>(3, 5));

  sweep.SetDirection(Direction::Both);
  sweep.SetNumberOfSteps(10);
  const DataSet both = Apply(sweep, data);
  CHECK(Abs(MeasureOf(both) - 0.4) < 1e-6);
  CHECK(UnmatchedEdges(both).Size() == both.GetNumberOfPoints());
}

TEST_CASE("The Lyapunov exponent of a linear flow is the logarithm of its greatest stretch, over the time")
{
  // A shear within a sink, whose flow map is e^-t (1, t/2; 0, 1) in x and y. Nothing leaves the box.
  const auto flow = [](const Vec3f_64& p)
  { return Vec3f_64(0.5 - p[0] + (p[1] - 0.5) / 2, 0.5 - p[1], 2 * (0.5 - p[2])); };
  const double expected = Log(0.125 + Sqrt(1 + 0.125 * 0.125)) / 0.5 - 1;
  auto structures = Exponents(0.125, 4);
  for (const MeshKind kind : AllMeshKinds)
  {
    CAPTURE(kind);
    DataSet data = WithVectors(MakeBox(kind, { 4, 5, 3 }), flow);
    structures.SetUseAuxiliaryGrid(false);
    CHECK(AreAllNear(Apply(structures, data), expected, 1e-4));
    structures.SetUseAuxiliaryGrid(true);
    structures.SetAuxiliaryGridDimensions({ 3, 4, 2 });
    const DataSet grid = Apply(structures, data);
    CHECK((grid.GetNumberOfPoints() == 24 && !grid.HasField("f")));
    CHECK(AreAllNear(grid, expected, 1e-4));
  }
  // It takes two batches.
  const auto flat = [&](const Vec3f_64& p) { return flow(p) * Vec3f_64(1, 1, 0); };
  structures.SetUseAuxiliaryGrid(false);
  structures.SetAdvectionTime(1);
  CHECK(AreAllNear(Apply(structures, WithVectors(MakeBox(MeshKind::Uniform, { 30, 20, 1 }), flat)),
                   expected / 2, 1e-4));
  auto upstream = Exponents(-0.125, 4);
  CHECK(AreAllNear(
    Apply(upstream,
          WithVectors(MakeBox(MeshKind::Uniform, Id3(3)), [&](const Vec3f_64& p) { return -flow(p); })),
    expected, 1e-4));
  CHECK_ERROR(ErrorFilterExecution, "2^31 - 2 steps",
              Exponents(1, 0).Execute(MakeBox(MeshKind::Uniform, Id3(2))));
}

TEST_CASE("A given flow map needs no field, on a turned and mirrored mesh with hidden cells")
{
  filter::field_transform::PointTransform turn;
  turn.SetRotation(40, 1, 2, 3);
  filter::field_transform::PointTransform mirror;
  mirror.SetScale(-1, 2, 0.5);
  DataSet data = turn.Execute(mirror.Execute(MakeBox(MeshKind::Curvilinear, { 4, 3, 3 })));
  data.SetGhostCellField(
    ToArray(Tabulate(12, [](Id cell) { return static_cast<UInt8>(cell == 0 ? 32 : 0); })));
  const List<Vec3f_64> points = PointsOf(data);
  const Vec3f_64 axis = Normal(Vec3f_64(2, -1, 1));
  const auto stretch = [&](Id i)
  { return Vec3f(i == 0 ? Vec3f_64(99) : points[i] + 2 * Dot(axis, points[i]) * axis); };
  filter::flow::LagrangianStructures structures;
  structures.SetUseFlowMapOutput(true);
  structures.SetAdvectionTime(2);
  structures.SetFlowMapOutput(ToArray(Tabulate(36, stretch)));
  const List<double> expected = Tabulate(36, [](Id i) { return i == 0 ? 0 : Log(3.0) / 2; });
  CHECK(Distance(NumbersOf(Apply(structures, data).GetField("FTLE")), expected) < 1e-5);
  CHECK_ERROR(ErrorFilterExecution, "36 places, but there are 8 points",
              structures.Execute(MakeBox(MeshKind::Uniform, Id3(2))));
}

} // namespace testing
