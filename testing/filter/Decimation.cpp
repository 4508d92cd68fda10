// Decimate.
#include "Shells.h"

#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/filter/connected_components/KeepComponents.h>
#include <vtkmlike/filter/contour/SurfaceNets.h>
#include <vtkmlike/filter/geometry_refinement/Decimate.h>
#include <vtkmlike/filter/geometry_refinement/Smooth.h>

#include <algorithm>
#include <numbers>

namespace testing
{

namespace
{

using filter::geometry_refinement::Decimate;

DataSet DecimateTo(const DataSet& surface, Id target)
{
  Decimate decimate;
  decimate.SetTargetCount(target);
  DataSet result = Apply(decimate, surface);
  CHECK(decimate.GetReachedTarget());
  CHECK((result.GetNumberOfCells() <= target && result.GetNumberOfCells() >= target - 2));
  return result;
}

/// A square of 12 by 12 unit cells, with the cell field "side": 1 where x is below 5, and otherwise 2.
DataSet MakeTwoSidedSheet()
{
  DataSet sheet = cont::DataSetBuilderUniform::Create(Id2(13));
  sheet.AddCellField("side", Tabulate(144, [](Id i) { return i % 12 < 5 ? 1 : 2; }));
  return WithField(sheet, Linear);
}

double AreaOfSide(const DataSet& sheet, double side)
{
  const auto sides = NumbersOf(sheet.GetField("side"));
  double area = 0;
  for (Id cell = 0; const double measure : MeasuresOf(sheet))
  {
    area += sides[cell++] == side ? measure : 0;
  }
  return area;
}

} // namespace

TEST_CASE("A decimated ball stays closed and round, and keeps its volume, at any size and place")
{
  DataSet ball = MakeBall(14);
  const auto points = PointsOf(ball);
  const DataSet coarse = DecimateTo(ball, 201);
  CHECK(IsPrintable(coarse));
  CHECK(FindEulerNumber(coarse) == 2);
  CHECK(Abs(VolumeWithin(coarse) / VolumeWithin(ball) - 1) < 0.002);
  CHECK(CompareNormalsWithWinding(coarse) > 0.9999);

  for (const Vec2f_64& map : { Vec2f_64(1, 0), Vec2f_64(1, 1e8), Vec2f_64(-1e150, 0), Vec2f_64(1e-150, 0) })
  {
    ball.AddPointField(ball.GetCoordinateSystemName(),
                       Tabulate(points.Size(), [&](Id i) { return points[i] * map[0] + map[1]; }));
    const auto offBall = [&](const Vec3f_64& point)
    { return Abs(Magnitude((point - map[1]) / map[0] - 0.5) - 0.4); };
    CHECK(offBall(std::ranges::max(PointsOf(DecimateTo(ball, 201)), {}, offBall)) < 0.02);
  }
}

TEST_CASE("A box decimates to its corners")
{
  const DataSet box =
    DecimateTo(MakeShell(WithField(MakeBox(MeshKind::Rectilinear, Id3(6)), Linear), -9), 12);
  CHECK(IsPrintable(box));
  CHECK(Abs(VolumeWithin(box) - 1) < 1e-4);
  CHECK(Abs(MeasureOf(box) - 6) < 1e-3);
}

TEST_CASE("Decimation stops, and says so, rather than change the topology of noise")
{
  for (const UInt64 seed : { 1U, 2U })
  {
    Random random(seed);
    const DataSet noise = MakeShell(
      WithField(MakeBox(MeshKind::Uniform, Id3(6)), [&](const Vec3f_64&) { return random.Next<double>(); }),
      0.2);
    Decimate decimate;
    decimate.SetTargetFraction(0);
    const DataSet least = Apply(decimate, noise);
    CHECK(!decimate.GetReachedTarget());
    CHECK(2 * least.GetNumberOfCells() < noise.GetNumberOfCells());
    CHECK(IsPrintable(least));
    CHECK(FindEulerNumber(least) == FindEulerNumber(noise));
    CHECK(VolumeWithin(least) > 0);
  }
}

TEST_CASE("Decimation keeps boundaries and the borders of labels, and samples the fields")
{
  DataSet sheet = MakeTwoSidedSheet();
  Decimate decimate;
  decimate.SetTargetCount(4);
  decimate.SetBorderField("side");
  const DataSet named = Apply(decimate, sheet);
  CHECK((named.GetNumberOfCells() == 4 && AreaOfSide(named, 1) == 60 && AreaOfSide(named, 2) == 84));
  CHECK(DecimateTo(sheet, 2).GetNumberOfPoints() == 4);

  cont::Field labels = sheet.GetField("side");
  labels.SetRole(cont::Field::Role::Labels);
  sheet.AddField(labels);
  cont::Field ids = cont::make_FieldPoint("id", ToArray(Tabulate(169, [](Id i) { return i; })));
  ids.SetRole(cont::Field::Role::PedigreeIds);
  sheet.AddField(ids);
  const DataSet marked = DecimateTo(sheet, 60);
  CHECK(Abs(AreaOfSide(marked, 1) - 60) + Abs(AreaOfSide(marked, 2) - 84) < 1e-9);
  const auto points = PointsOf(marked);
  CHECK(Distance(NumbersOf(marked.GetField("f")),
                 Tabulate(points.Size(), [&](Id i) { return Linear(points[i]); })) < 1e-9);
  for (Id point = 0; const double id : NumbersOf(marked.GetField("id")))
  {
    CHECK(Magnitude(points[point++] - Vec3f_64(FMod(id, 13.0), Floor(id / 13), 0)) <= 1);
  }

  Decimate pinned;
  pinned.SetKeepBorderPoints(true);
  pinned.SetTargetCount(80);
  const auto isOnBorder = [](const Vec3f_64& point)
  { return point[0] == 0 || point[0] == 5 || point[0] == 12 || point[1] == 0 || point[1] == 12; };
  CHECK(std::ranges::count_if(PointsOf(Apply(pinned, sheet)), isOnBorder) == 48 + 11);
  CHECK(pinned.GetReachedTarget());
  pinned.SetBorderField("missing");
  CHECK_ERROR(ErrorBadValue, "missing", pinned.Execute(sheet));
}

TEST_CASE(
  "Decimation shortens the edge of three sheets, however they are wound, and drops collapsed triangles")
{
  const Vec3f_64 outwards[] = { { 0, 1, 0 }, { 0, -1, 0 }, { 0, 0, 1 } };
  List<Vec3f_64> points;
  List<List<Id>> cells{ { 0, 0, 1 } };
  for (Id at = 0; at < 36; ++at)
  {
    points.push_back(Vec3f_64(static_cast<double>(at % 9), 0, 0) +
                     (at < 9 ? Vec3f_64(0) : outwards[at / 9 - 1]));
    if (at > 9 && at % 9 > 0)
    {
      cells.push_back({ at % 9 - 1, at % 9, at });
      cells.push_back({ at % 9 - 1, at - 1, at });
    }
  }
  const DataSet coarse = DecimateTo(MakeSurface(points, cells), 6);
  CHECK((coarse.GetNumberOfPoints() == 8 && MeasureOf(coarse) == 24));
  CHECK(DecimateTo(WithField(MakeSurface(points, { { 0, 0, 1 } }), Linear), 0).GetNumberOfPoints() == 0);
}

TEST_CASE("Decimation takes a point of very many triangles, and leaves NaN where it is")
{
  const Id spokes = 400;
  List<Vec3f_64> wheel = Tabulate(spokes,
                                  [&](Id i)
                                  {
                                    const double angle =
                                      2 * std::numbers::pi * static_cast<double>(i) / spokes;
                                    return Vec3f_64(Cos(angle), Sin(angle), 0);
                                  });
  wheel.emplace_back(0, 0, 0);
  auto fan = Tabulate(spokes, [&](Id i) { return List<Id>{ spokes, i, (i + 1) % spokes }; });
  CHECK(MeasureOf(DecimateTo(MakeSurface(wheel, fan), 20)) > 3.05);

  wheel.emplace_back(Nan64(), 0, 0);
  fan.push_back({ 1, 0, spokes + 1 });
  const auto points = PointsOf(DecimateTo(MakeSurface(wheel, fan), 100));
  CHECK(std::ranges::count_if(points, [](const Vec3f_64& point) { return IsNan(Magnitude(point)); }) == 1);
}

TEST_CASE("Partitions share a target count, hidden cells go, and solids are refused")
{
  DataSet sheet = MakeTwoSidedSheet();
  DataSet half = sheet;
  half.SetGhostCellField(ToArray(Tabulate(144, [](Id i) { return static_cast<UInt8>(i < 72 ? 0 : 32); })));
  Decimate decimate;
  decimate.SetTargetCount(61);
  decimate.SetKeepBorderPoints(false);
  const cont::PartitionedDataSet parts =
    decimate.Execute(cont::PartitionedDataSet(std::vector<DataSet>{ sheet, half }));
  CHECK(Abs(parts.GetPartition(0).GetNumberOfCells() - 40) <= 1);
  CHECK(Abs(parts.GetPartition(1).GetNumberOfCells() - 20) <= 1);
  CHECK(Abs(MeasureOf(parts.GetPartition(1)) - 72) < 1e-9);
  CHECK_ERROR(ErrorFilterExecution, "flat cells", decimate.Execute(MakeBox(MeshKind::Uniform, Id3(3))));
  decimate.SetTargetFraction(1.5);
  CHECK_ERROR(ErrorFilterExecution, "from 0 to 1", decimate.Execute(sheet));
}

TEST_CASE("Each label of a label map stays closed, and keeps its volume, through smoothing and decimation")
{
  filter::contour::SurfaceNets nets;
  nets.SetActiveField("f");
  nets.SetSmoothing(false);
  const DataSet steps = nets.Execute(
    WithField(MakeBox(MeshKind::Uniform, Id3(13)),
              [](const Vec3f_64& point)
              { return Magnitude(point - 0.5) > 0.48 ? 0 : (point[0] + 0.3 * point[1] < 0.6 ? 1 : 2); }));
  const DataSet coarse = DecimateTo(filter::geometry_refinement::Smooth().Execute(steps), 200);
  const auto around = [](const DataSet& surface, double label)
  {
    const auto sides = NumbersOf(surface.GetCellField("BoundaryLabels"));
    List<List<Id>> triangles;
    for (Id face = 0; const List<Id>& cell : CellsOf(surface.GetCellSet()))
    {
      const bool isFirst = sides[2 * face] == label;
      for (Id tip = 2; (isFirst || sides[2 * face + 1] == label) && tip < cell.Size(); ++tip)
      {
        triangles.push_back({ cell[0], cell[isFirst ? tip - 1 : tip], cell[isFirst ? tip : tip - 1] });
      }
      ++face;
    }
    return MakeSurface(PointsOf(surface), triangles);
  };
  for (const double label : { 1, 2 })
  {
    CHECK(IsPrintable(around(coarse, label)));
    CHECK(Abs(VolumeWithin(around(coarse, label)) / VolumeWithin(around(steps, label)) - 1) < 0.04);
  }
}

TEST_CASE("A scan of whole numbers becomes one printable surface")
{
  Random random(5);
  const DataSet scan = WithField(MakeBox(MeshKind::Uniform, Id3(16)),
                                 [&](const Vec3f_64& point)
                                 { return Round(30 * Magnitude(point - 0.5) + 2 * random.Next<double>()); });
  filter::connected_components::KeepComponents largest;
  largest.SetLargest(1);
  const DataSet rough = Apply(largest, MakeShell(scan, 11));
  const DataSet print = DecimateTo(filter::geometry_refinement::Smooth().Execute(rough), 1500);
  CHECK(largest.GetNumberFound() > 1);
  CHECK(IsPrintable(rough));
  CHECK(IsPrintable(print));
  CHECK(Abs(VolumeWithin(print) / VolumeWithin(rough) - 1) < 0.02);
}

} // namespace testing
