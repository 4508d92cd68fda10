// Particles and streamlines.
#include "Filters.h"

#include <vtkmlike/filter/flow/ParticleAdvection.h>
#include <vtkmlike/filter/flow/Streamline.h>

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

TEST_CASE(
  "A particle stops before the boundary or NaN, goes upstream, and follows a cell field or a flat grid")
{
  const std::vector<Particle> seed{ Particle(Vec3f_64(0.55, 0.5, 0), 0) };
  filter::flow::ParticleAdvection advection;
  const auto end = [&](const DataSet& data, double step)
  { return PointsOf(Trace(advection, data, seed, step, 1000))[0][0]; };
  const DataSet sheet =
    WithVectors(MakeBox(MeshKind::Uniform, { 11, 4, 1 }),
                [](const Vec3f_64& p) { return Vec3f_64(p[0] < 0.15 ? Nan64() : 1, 0, 0); });
  CHECK(Abs(end(sheet, 0.1) - 0.95) < 1e-6);
  CHECK(Abs(end(sheet, -0.1) - 0.25) < 1e-6);

  DataSet cells = MakeBox(MeshKind::Uniform, Id3(2));
  cells.AddCellField("f", std::vector<Vec3f_32>{ { -2, 0, 0 } });
  CHECK(Abs(end(cells, 0.1) - 0.15) < 1e-6);
  CHECK_ERROR(ErrorFilterExecution, "step size", end(cells, 0));
}

TEST_CASE("A streamline takes memory for the steps that it makes, not for those that it may")
{
  const DataSet data =
    WithVectors(MakeBox(MeshKind::Uniform, Id3(3)), [](const Vec3f_64&) { return Vec3f_64(1, 0, 0); });
  filter::flow::Streamline streamline;
  const DataSet lines =
    Trace(streamline, data, std::vector<Particle>(1000, Particle(Vec3f_64(0.5), 0)), 0.2, 2000000000);
  CHECK(lines.GetNumberOfPoints() == 3000);
}

} // namespace testing
