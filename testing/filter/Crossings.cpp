// Flow across partitions. Flow.cpp and Pathlines.cpp check the whole meshes that it is compared with.
#include "Filters.h"

#include <vtkmlike/filter/entity_extraction/ExtractStructured.h>
#include <vtkmlike/filter/entity_extraction/Threshold.h>
#include <vtkmlike/filter/flow/LagrangianStructures.h>
#include <vtkmlike/filter/flow/ParticleAdvection.h>
#include <vtkmlike/filter/flow/Pathline.h>
#include <vtkmlike/filter/flow/Seeds.h>
#include <vtkmlike/filter/flow/StreamSurface.h>
#include <vtkmlike/filter/geometry_refinement/Triangulate.h>

#include <map>

namespace testing
{

namespace
{

/// Four partitions by the cells' centres, which also have as duplicates the cells within `margin` of them.
cont::PartitionedDataSet Quarter(DataSet data, double margin = 0)
{
  const List<Vec3f_64> points = PointsOf(data);
  const List<List<Id>> cells = CellsOf(data.GetCellSet());
  cont::PartitionedDataSet parts;
  for (const Vec2f_64 side : { Vec2f_64(1, 1), Vec2f_64(-1, 1), Vec2f_64(1, -1), Vec2f_64(-1, -1) })
  {
    const auto depthOf = [&](Id cell)
    {
      Vec3f_64 center(0);
      std::ranges::for_each(
        cells[cell], [&](Id point) { center += points[point] / static_cast<double>(cells[cell].size()); });
      return Min(side[0] * (center[0] - 0.501), side[1] * (center[1] - 0.501));
    };
    data.AddCellField("depth", Tabulate(cells.Size(), depthOf));
    data.SetGhostCellField(
      ToArray(Tabulate(cells.Size(), [&](Id cell) { return static_cast<UInt8>(depthOf(cell) < 0); })));
    filter::entity_extraction::Threshold select;
    select.SetActiveField("depth");
    select.SetThresholdAbove(-margin);
    select.SetFieldsToPass("depth", filter::FieldSelection::Mode::Exclude);
    parts.AppendPartition(select.Execute(data));
  }
  return parts;
}

/// Two grids that share the points with the index `cut` along x, and `layers` more on each side.
cont::PartitionedDataSet HalveGrid(const DataSet& grid, Id cut, Id layers = 0)
{
  filter::entity_extraction::ExtractStructured box;
  cont::PartitionedDataSet parts;
  box.SetVOI(0, cut + layers + 1, 0, 99, 0, 99);
  parts.AppendPartition(box.Execute(grid));
  box.SetVOI(cut - layers, 99, 0, 99, 0, 99);
  parts.AppendPartition(box.Execute(grid));
  return parts;
}

Vec3f_64 Whirl(const Vec3f_64& p)
{
  return { 0.52 - p[1] + 0.1 * p[0], p[0] - 0.45 + 0.2 * p[1] * p[2], 0.3 * (p[0] - 0.4) };
}

/// By seed, for each vertex or step: its points, and their values of "f" if there are any.
std::map<double, List<List<double>>> ListSteps(const cont::PartitionedDataSet& parts)
{
  std::map<double, List<List<double>>> steps;
  for (const DataSet& part : parts)
  {
    const List<Vec3f_64> points = PointsOf(part);
    const List<Vec3f_64> values = part.HasField("f") ? VectorsOf(part.GetField("f")) : points;
    const List<double> ids = NumbersOf(part.GetCellField("id"));
    const List<double> ends = NumbersOf(part.GetCellField("ending"));
    for (Id cell = 0; const List<Id>& line : CellsOf(part.GetCellSet()))
    {
      for (Id i = line.Size() > 1 ? 1 : 0; i < line.Size(); ++i)
      {
        List<double>& numbers = steps[ids[cell]].emplace_back();
        for (const Vec3f_64& triple : { points[line[i]], points[line[Max(i - 1, Id{ 0 })]], values[line[i]] })
        {
          numbers.insert(numbers.end(), { triple[0], triple[1], triple[2] });
        }
        numbers.insert(numbers.end(), { ends[2 * cell], ends[2 * cell + 1] });
      }
      ++cell;
    }
  }
  return steps;
}

/// Whether each step of the one is in the other once.
bool HaveSameSteps(const cont::PartitionedDataSet& parts, const DataSet& whole, double slack)
{
  auto found = ListSteps(parts);
  const auto expected = ListSteps(whole);
  bool areSame = !expected.empty() && found.size() == expected.size();
  for (const auto& [seed, steps] : expected)
  {
    const List<List<double>>& own = found[seed];
    const auto isFound = [&](const List<double>& step)
    {
      return std::ranges::any_of(own,
                                 [&](const List<double>& other) { return Distance(step, other) <= slack; });
    };
    if (own.size() != steps.size() || !std::ranges::all_of(steps, isFound))
    {
      UNSCOPED_INFO("seed " << seed << " has " << own.size() << " steps for " << steps.size());
      areSame = false;
    }
  }
  return areSame;
}

template <typename Tracing>
Tracing Sown(double step, Id steps)
{
  Tracing tracing;
  tracing.SetActiveField("f");
  tracing.SetSeeds(filter::flow::SeedWithin(Bounds(Vec3f_64(-0.05), Vec3f_64(1)), 9));
  tracing.SetNumberOfSteps(steps);
  if (step != 0)
  {
    tracing.SetStepSize(step);
  }
  return tracing;
}

} // namespace

TEST_CASE("Particles and lines take the same steps through partitions as through the whole mesh")
{
  using namespace filter::flow;
  for (const MeshKind kind :
       { MeshKind::Uniform, MeshKind::Rectilinear, MeshKind::Mixed, MeshKind::Tetrahedra })
  {
    const DataSet whole = WithVectors(MakeBox(kind, { 5, 5, 3 }), Whirl);
    const bool isGrid = whole.GetCellSet().GetData().Rank > 0;
    for (const cont::PartitionedDataSet& parts :
         { isGrid ? HalveGrid(whole, 2) : Quarter(whole), Quarter(whole, 0.25) })
    {
      for (const double step : { 0.0, 0.4 })
      {
        CAPTURE(kind, parts.GetNumberOfPartitions(), step);
        auto lines = Sown<Streamline>(step, 12);
        lines.SetDirection(Direction::Both);
        lines.SetSampleFields(true);
        CHECK(HaveSameSteps(lines.Execute(parts), lines.Execute(whole), 1e-5));
        auto ends = Sown<ParticleAdvection>(step, 12);
        CHECK(HaveSameSteps(ends.Execute(parts), ends.Execute(whole), 1e-5));
      }
    }
  }
}

TEST_CASE("A partition gets the steps that start in its own cells, and one that gets none is left out")
{
  const DataSet whole =
    WithVectors(MakeBox(MeshKind::Uniform, { 5, 5, 2 }), [](const Vec3f_64&) { return Vec3f_64(1, 0, 0); });
  auto lines = Sown<filter::flow::Streamline>(0.125, 100);
  lines.SetSeeds({ Particle({ 0.3125, 0.875, 0.5 }, 0) });
  cont::PartitionedDataSet parts = Quarter(whole, 0.25);
  parts.AddGlobalField("g", cont::make_ArrayHandle<Id>({ 1 }));
  const cont::PartitionedDataSet legs = lines.Execute(parts);
  REQUIRE(legs.GetNumberOfPartitions() == 2);
  CHECK(legs.HasField("g"));
  CHECK(legs.GetPartition(0).GetCoordinateSystem().GetBounds().X == Range(0.5625, 1));
  CHECK(legs.GetPartition(1).GetCoordinateSystem().GetBounds().X == Range(0.3125, 0.5625));

  // Duplicates that no partition owns carry it on.
  const cont::PartitionedDataSet apart(std::vector{ parts.GetPartition(1), parts.GetPartition(3) });
  CHECK(Abs(PointsOf(lines.Execute(apart).GetPartition(0)).back()[0] - 0.75) < 1e-6);
  CHECK(lines.Execute(cont::PartitionedDataSet()).GetNumberOfPartitions() == 0);

  DataSet other = parts.GetPartition(0);
  other.AddPointField("more", PointsOf(other));
  parts.ReplacePartition(0, other);
  lines.SetSampleFields(true);
  CHECK_ERROR(ErrorFilterExecution, "all partitions need the same", lines.Execute(parts));
}

TEST_CASE("Pathlines, stream surfaces and Lyapunov exponents cross partitions")
{
  using namespace filter::flow;
  const DataSet whole = WithVectors(MakeBox(MeshKind::Uniform, { 5, 5, 3 }), Whirl);
  const DataSet later = WithVectors(whole, [](const Vec3f_64& p) { return 2.0 * Whirl(1.0 - p); });
  auto paths = Sown<Pathline>(0.3, 100);
  paths.SetPreviousTime(0);
  paths.SetNextTime(4);
  paths.SetNextDataSet(later);
  const DataSet expected = paths.Execute(whole);
  paths.SetNextDataSet(Quarter(later));
  CHECK(HaveSameSteps(paths.Execute(Quarter(whole)), expected, 1e-5));

  auto sweep = Sown<StreamSurface>(0.3, 6);
  sweep.SetDirection(Direction::Both);
  const cont::PartitionedDataSet sheets = sweep.Execute(Quarter(whole));
  const DataSet sheet = sweep.Execute(whole);
  REQUIRE(sheets.GetNumberOfPartitions() == 1);
  CHECK(CellsOf(sheets.GetPartition(0).GetCellSet()) == CellsOf(sheet.GetCellSet()));
  CHECK(Distance(NumbersOf(sheets.GetPartition(0).GetCoordinateSystem()),
                 NumbersOf(sheet.GetCoordinateSystem())) < 1e-5);

  LagrangianStructures structures;
  structures.SetActiveField("f");
  structures.SetStepSize(0.3);
  structures.SetNumberOfSteps(5);
  const auto leftOf = [](const DataSet& grid)
  { return NumbersOf(HalveGrid(grid, 2).GetPartition(0).GetField("FTLE")); };
  CHECK(Distance(leftOf(structures.Execute(HalveGrid(whole, 2, 1)).GetPartition(0)),
                 leftOf(structures.Execute(whole))) < 1e-5);
}

TEST_CASE("On a surface a particle crosses borders and corners, and loses no time there")
{
  DataSet sheet = filter::geometry_refinement::Triangulate().Execute(MakeBox(MeshKind::Uniform, { 5, 5, 1 }));
  for (const Vec3f_64& way : { Vec3f_64(1, 1, 0), Vec3f_64(1, 0.7, 0) })
  {
    sheet = WithVectors(sheet, [&](const Vec3f_64&) { return way; });
    for (const double margin : { 0.0, 0.25 })
    {
      CAPTURE(way, margin);
      const Vec3f_64 seed(0.25, 0.25, 0);
      auto ends = Sown<filter::flow::ParticleAdvection>(0.2, 3);
      ends.SetSeeds({ Particle(seed, 0) });
      const auto endOf = [&] { return PointsOf(ends.Execute(Quarter(sheet, margin)).GetPartition(0))[0]; };
      CHECK(Magnitude(endOf() - (seed + 0.6 * way)) < 1e-6);
      ends.SetNumberOfSteps(100);
      CHECK(Magnitude(endOf() - (seed + 0.75 * way)) < 1e-6);
      CHECK(ends.GetForwardEndings().ReadPortal().Get(0) == static_cast<UInt8>(filter::flow::Ending::Left));
    }
  }
}

} // namespace testing
