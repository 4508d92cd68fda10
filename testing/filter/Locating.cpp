// Finding points in meshes whose cells are thin, crowded, overlapping or flat.
#include "Awkward.h"
#include "Worklets.h"

#include <vtkmlike/cont/DataSetBuilderCurvilinear.h>
#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/filter/resampling/Probe.h>

namespace testing::awkward
{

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

} // namespace testing::awkward
