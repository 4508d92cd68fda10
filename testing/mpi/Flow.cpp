// Particles that pass between ranks.
#include "DataSets.h"

#include <vtkmlike/VectorAnalysis.h>
#include <vtkmlike/cont/ArrayCopy.h>
#include <vtkmlike/filter/flow/LagrangianStructures.h>
#include <vtkmlike/filter/flow/PathParticle.h>
#include <vtkmlike/filter/flow/Seeds.h>
#include <vtkmlike/filter/flow/StreamSurface.h>
#include <vtkmlike/mpi/Filters.h>

#include <numeric>

namespace testing
{

namespace
{

/// The lengths of the lines' steps, or the points of other cells, in a sum that is weighted by the seeds.
double WeighPaths(const cont::DataSet& paths)
{
  if (paths.GetNumberOfCells() == 0)
  {
    return 0;
  }
  ArrayHandle<Vec3f_64> points;
  ArrayHandle<Vec3f_64> values;
  cont::ArrayCopy(paths.GetCoordinateSystem().GetData(), points);
  cont::ArrayCopy(paths.GetField("v").GetData(), values);
  const List<Vec3f_64> places = ToList(points);
  const List<Vec3f_64> vectors = ToList(values);
  const List<Id> seeds = ToList(paths.GetCellField("id").GetData().AsArrayHandle<ArrayHandle<Id>>());
  double sum = 0;
  for (Id cell = 0; cell < paths.GetNumberOfCells(); ++cell)
  {
    List<Id> ids(static_cast<std::size_t>(paths.GetCellSet().GetNumberOfPointsInCell(cell)));
    paths.GetCellSet().GetCellPointIds(cell, ids.data());
    for (Id i = ids.Size() > 1 ? 1 : 0; i < ids.Size(); ++i)
    {
      sum +=
        static_cast<double>(seeds[cell] + 1) * Magnitude(places[ids[i]] + vectors[ids[Max(i - 1, Id{ 0 })]]);
    }
  }
  return sum;
}

} // namespace

TEST_CASE("The flow filters give on several ranks what they give in one process")
{
  using namespace filter::flow;
  const Id3 extents(6, 5, 4);
  const cont::DataSet whole = MakeWhole(GridKind::Exact, extents);
  const Bounds box = whole.GetCoordinateSystem().GetBounds();
  const double step = box.X.Length() / 8;
  ForEachTeam(
    [&](const Team& team)
    {
      const mpi::DistributedDataSet grid = MakePieces(team, GridKind::Exact, extents);
      const auto prepare = [&](FilterParticleAdvection& tracing)
      {
        tracing.SetActiveField("v");
        tracing.SetSeeds(SeedWithin(box, 12));
        tracing.SetStepSize(step);
        tracing.SetNumberOfSteps(6);
        tracing.SetSampleFields(true);
        tracing.SetFieldsToPass("v");
      };
      const auto compare = [&](FilterParticleAdvection& tracing, const cont::DataSet& expected)
      {
        const List<UInt8> endings = ToList(tracing.GetForwardEndings());
        const std::vector<double> sums = team.Join({ WeighPaths(mpi::Execute(tracing, grid).GetPiece()) });
        CHECK(Abs(std::accumulate(sums.begin(), sums.end(), 0.0) / WeighPaths(expected) - 1) < 1e-6);
        CHECK(ToList(tracing.GetForwardEndings()) == endings);
      };
      Streamline lines;
      prepare(lines);
      lines.SetDirection(Direction::Both);
      compare(lines, lines.Execute(whole));
      StreamSurface sweep;
      prepare(sweep);
      compare(sweep, sweep.Execute(whole));
      PathParticle ends;
      prepare(ends);
      ends.SetPreviousTime(0);
      ends.SetNextTime(4.5 * step);
      ends.SetNextDataSet(whole);
      const cont::DataSet expected = ends.Execute(whole);
      ends.SetNextDataSet(grid.GetPiece());
      compare(ends, expected);

      LagrangianStructures structures;
      structures.SetActiveField("v");
      structures.SetStepSize(step);
      structures.SetNumberOfSteps(3);
      const auto exponentsOf = [](const cont::DataSet& data)
      { return ToList(data.GetField("FTLE").GetData().AsArrayHandle<ArrayHandle<double>>()); };
      const List<double> own = exponentsOf(mpi::Execute(structures, grid).GetPiece());
      const List<double> same = Crop(exponentsOf(structures.Execute(whole)), extents, grid.GetBlock());
      CHECK(std::ranges::equal(own, same, [](double a, double b) { return Abs(a - b) < 1e-5; }));

      lines.SetSeeds(SeedWithin(box, team.IsLast() ? 3 : 4));
      if (team.Size > 1)
      {
        CHECK_ERROR(ErrorFilterExecution, "the same seeds", mpi::Execute(lines, grid));
      }
    });
}

} // namespace testing
