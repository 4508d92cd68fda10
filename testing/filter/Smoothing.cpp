// Smooth.
#include "Shells.h"

#include <vtkmlike/filter/entity_extraction/ExternalFaces.h>
#include <vtkmlike/filter/geometry_refinement/Smooth.h>

#include <numbers>

namespace testing
{

namespace
{

using filter::geometry_refinement::Smooth;

/// A closed line round the unit circle, whose height is a wave with this many crests.
DataSet MakeWavyLoop(Id size, Id crests)
{
  const auto place = [&](Id i)
  {
    const double angle = 2 * std::numbers::pi * static_cast<double>(i) / static_cast<double>(size);
    return Vec3f_64(Cos(angle), Sin(angle), Cos(static_cast<double>(crests) * angle));
  };
  return MakeSurface(Tabulate(size, place), { Tabulate(size + 1, [&](Id i) { return i % size; }) });
}

/// Sheets of 9 by 5 points that share their first row, along x, like the pages of a book. All are rough.
DataSet MakeBook(Id pages)
{
  Random random(3);
  List<Vec3f_64> points;
  List<List<Id>> quads;
  for (Id page = 0; page < pages; ++page)
  {
    const auto idOf = [&](Id i, Id row) { return i + 9 * (row > 0 ? 4 * page + row : 0); };
    for (Id at = page > 0 ? 9 : 0; at < 45; ++at)
    {
      const Id row = at / 9;
      const Vec3f_64 outwards(0, Cos(2.0 * static_cast<double>(page)), Sin(2.0 * static_cast<double>(page)));
      points.push_back(Vec3f_64(static_cast<double>(at % 9), 0, 0) + outwards * static_cast<double>(row) +
                       0.1 * random.Next<Vec3f_64>());
      if (row > 0 && at % 9 > 0)
      {
        quads.push_back(
          { idOf(at % 9 - 1, row - 1), idOf(at % 9, row - 1), idOf(at % 9, row), idOf(at % 9 - 1, row) });
      }
    }
  }
  return MakeSurface(points, quads);
}

DataSet WithPoints(DataSet data, const List<Vec3f_64>& points)
{
  data.AddPointField(data.GetCoordinateSystemName(), points);
  return data;
}

double FarthestApart(const List<Vec3f_64>& a, const List<Vec3f_64>& b, Id begin, Id end)
{
  double most = 0;
  for (Id i = begin; i < end; ++i)
  {
    const double distance = Magnitude(a[i] - b[i]);
    most = IsNan(distance) || distance > most ? distance : most;
  }
  return most;
}

} // namespace

TEST_CASE("Smoothing keeps the waves of its pass band, and removes short ones")
{
  for (const Id iterations : { 20, 60 })
  {
    for (const Id crests : { 1, 3, 4, 24, 32 })
    {
      CAPTURE(iterations, crests);
      Smooth smooth;
      smooth.SetNumberOfIterations(iterations);
      const double frequency = 1 - Cos(2 * std::numbers::pi * static_cast<double>(crests) / 64);
      const Vec3f_64 first = PointsOf(Apply(smooth, MakeWavyLoop(64, crests)))[0];
      CHECK(Abs(first[0] - 1) < 1e-3);
      CHECK(Abs(first[2] - (frequency < 0.1 ? 1 : 0)) < 5e-3);
    }
  }
}

TEST_CASE("A rough ball gets rounder, keeps its volume and gets new normals, at any size and place")
{
  const DataSet ball =
    MakeShell(WithField(MakeBox(MeshKind::Uniform, Id3(16)),
                        [](const Vec3f_64& p) { return Magnitude(p - Vec3f_64(0.5)) < 0.4 ? 1 : 0; }),
              0.5);
  Smooth smooth;
  const DataSet round = Apply(smooth, ball);
  CHECK(IsPrintable(round));
  CHECK(Abs(VolumeWithin(round) / VolumeWithin(ball) - 1) < 0.005);
  CHECK(MeasureOf(round) < 0.96 * MeasureOf(ball));
  CHECK(CompareNormalsWithWinding(round) > 0.9999);
  CHECK(NumbersOf(round.GetField("f")) == NumbersOf(ball.GetField("f")));

  const auto points = PointsOf(ball);
  for (const Vec2f_64& map : { Vec2f_64(1, 1e8), Vec2f_64(-1e150, 0), Vec2f_64(1e-150, 0) })
  {
    auto moved = PointsOf(Apply(
      smooth, WithPoints(ball, Tabulate(points.Size(), [&](Id i) { return points[i] * map[0] + map[1]; }))));
    for (Vec3f_64& point : moved)
    {
      point = (point - map[1]) / map[0];
    }
    CHECK(FarthestApart(moved, PointsOf(round), 0, points.Size()) < 1e-6);
  }
}

TEST_CASE("A thin rod gets its volume back unless that is turned off, whichever way it faces")
{
  for (const double side : { 1, -1 })
  {
    const DataSet rod =
      MakeShell(WithField(MakeBox(MeshKind::Uniform, Id3(10)),
                          [](const Vec3f_64& p) { return -Magnitude((p - 0.5) * Vec3f_64(0, 1, 1)); }),
                -0.13);
    const auto points = PointsOf(rod);
    const DataSet input = WithPoints(rod, Tabulate(points.Size(), [&](Id i) { return points[i] * side; }));
    Smooth smooth;
    const DataSet kept = Apply(smooth, input);
    smooth.SetKeepVolume(false);
    CHECK(VolumeWithin(Apply(smooth, input)) / VolumeWithin(input) < 0.97);
    CHECK(Abs(VolumeWithin(kept) / VolumeWithin(input) - 1) < 1e-3);
    CHECK(IsPrintable(kept));
  }

  Smooth smooth;
  const auto inflated = PointsOf(Apply(smooth, MakeBook(3)));
  smooth.SetKeepVolume(false);
  const auto plain = PointsOf(Apply(smooth, MakeBook(3)));
  CHECK(FarthestApart(inflated, plain, 0, 10) == 0);
  CHECK(FarthestApart(inflated, plain, 0, plain.Size()) < 0.05);
}

TEST_CASE("Keeping the volume of one piece does not move another")
{
  const List<Vec3f_64> corners{ { 1, 0, 0 },  { 0, 1, 0 }, { -1, 0, 0 },
                                { 0, -1, 0 }, { 0, 0, 1 }, { 0, 0, -1 } };
  List<Vec3f_64> points;
  List<List<Id>> triangles;
  Smooth smooth;
  const auto addOctahedron = [&](double size, const Vec3f_64& center)
  {
    const Id first = points.Size();
    for (const Vec3f_64& corner : corners)
    {
      points.push_back(center + size * corner);
    }
    for (Id i = 0; i < 4; ++i)
    {
      triangles.push_back({ first + i, first + (i + 1) % 4, first + 4 });
      triangles.push_back({ first + (i + 1) % 4, first + i, first + 5 });
    }
    return PointsOf(Apply(smooth, MakeSurface(points, triangles)));
  };
  const auto alone = addOctahedron(0.1, Vec3f_64(0));
  CHECK(FarthestApart(addOctahedron(10, Vec3f_64(30)), alone, 0, 6) < 1e-6);
}

TEST_CASE("Boundaries and the edges of three sheets are smoothed as lines, or stay")
{
  for (const Id pages : { 1, 3 })
  {
    CAPTURE(pages);
    const DataSet book = MakeBook(pages);
    const auto before = PointsOf(book);
    Smooth smooth;
    const auto after = PointsOf(Apply(smooth, book));
    const auto spine = PointsOf(Apply(smooth, MakeSurface(before, { Tabulate(9, [](Id i) { return i; }) })));
    CHECK(FarthestApart(after, spine, 0, 9) == 0);
    CHECK(FarthestApart(after, before, 1, 8) > 0.03);
    CHECK((after[0] == before[0] && after[44] == before[44]));

    smooth.SetBoundarySmoothing(pages > 1);
    smooth.SetNonManifoldSmoothing(pages == 1);
    const auto held = PointsOf(Apply(smooth, book));
    CHECK(FarthestApart(held, before, 0, 9) == 0);
    CHECK(FarthestApart(held, before, 19, 26) > 0.03);
  }
}

TEST_CASE("Sharp edges stay sharp if that is asked for")
{
  const DataSet cube =
    filter::entity_extraction::ExternalFaces().Execute(MakeBox(MeshKind::Rectilinear, Id3(6)));
  Smooth smooth;
  CHECK(MeasureOf(Apply(smooth, cube)) < 5.9);
  smooth.SetFeatureAngle(45);
  const DataSet kept = Apply(smooth, cube);
  CHECK(Abs(MeasureOf(kept) - 6) < 1e-6);
  CHECK(PointsOf(kept) != PointsOf(cube));
}

TEST_CASE("Smoothing takes a point of very many cells, and spreads neither NaN nor hidden cells")
{
  const Id spokes = 3000;
  List<Vec3f_64> wheel = PointsOf(MakeWavyLoop(spokes, 0));
  wheel.emplace_back(0, 0, 5);
  Smooth smooth;
  smooth.SetKeepVolume(false);
  const auto fan = Tabulate(spokes, [&](Id i) { return List<Id>{ spokes, i, (i + 1) % spokes }; });
  // The hub's height over the rim has the frequency 1, as does a wave four edges long.
  const double left = PointsOf(Apply(smooth, MakeWavyLoop(64, 16)))[0][2];
  CHECK(Magnitude(PointsOf(Apply(smooth, MakeSurface(wheel, fan)))[spokes] - Vec3f_64(0, 0, 1 + 4 * left)) <
        1e-4);

  smooth.SetKeepVolume(true);
  const DataSet page = MakeBook(1);
  List<Vec3f_64> points = PointsOf(page);
  points[22][1] = Nan64();
  const auto around = PointsOf(Apply(smooth, WithPoints(page, points)));
  CHECK(FarthestApart(around, points, 0, 22) < 0.5);
  CHECK(FarthestApart(around, points, 23, 45) < 0.5);

  DataSet book = MakeBook(3);
  book.SetGhostCellField(ToArray(Tabulate(96, [](Id i) { return static_cast<UInt8>(i < 32 ? 0 : 32); })));
  const auto shown = PointsOf(Apply(smooth, book));
  CHECK(FarthestApart(shown, PointsOf(Apply(smooth, page)), 0, 45) < 1e-6);
  CHECK(FarthestApart(shown, PointsOf(book), 45, shown.Size()) == 0);
}

TEST_CASE("Smoothing refuses solids and senseless options")
{
  Smooth smooth;
  CHECK_ERROR(ErrorFilterExecution, "Take their surface", smooth.Execute(MakeBox(MeshKind::Mixed, Id3(3))));
  smooth.SetPassBand(Nan64());
  CHECK_ERROR(ErrorFilterExecution, "pass band", smooth.Execute(MakeBook(1)));
  smooth.SetNumberOfIterations(1001);
  CHECK_ERROR(ErrorFilterExecution, "1000 iterations", smooth.Execute(MakeBook(1)));
}

} // namespace testing
