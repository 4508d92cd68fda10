// Tube and VertexClustering.
#include "Filters.h"

#include <vtkmlike/cont/DataSetBuilderExplicit.h>
#include <vtkmlike/filter/geometry_refinement/Triangulate.h>
#include <vtkmlike/filter/geometry_refinement/Tube.h>
#include <vtkmlike/filter/geometry_refinement/VertexClustering.h>

#include <algorithm>
#include <map>
#include <set>

namespace testing
{

TEST_CASE("A tube is a closed prism round a straight line, and does not twist round a bent one")
{
  // A polyline that repeats a point, one of no length, a hidden line, a line, and a random walk.
  List<Vec3f_64> points{ { 0, 0, 0 }, { 1, 2, 2 }, { 1, 2, 2 }, { 3, 6, 6 }, { 0, 0, -2 } };
  std::vector<Id> ids{ 0, 1, 2, 3, 1, 2, 0, 3, 0, 4 };
  for (const Vec3f_64& point : RandomValues<Vec3f_64>(8))
  {
    ids.push_back(points.Size());
    points.push_back(point);
  }
  const std::vector<UInt8> shapes{ CELL_SHAPE_POLY_LINE, CELL_SHAPE_POLY_LINE, CELL_SHAPE_LINE,
                                   CELL_SHAPE_LINE, CELL_SHAPE_POLY_LINE };
  DataSet lines = WithPointNumbers(WithCellIds(
    cont::DataSetBuilderExplicit::Create(points, shapes, std::vector<IdComponent>{ 4, 2, 2, 2, 8 }, ids)));
  lines.SetGhostCellField(ToArray<UInt8>({ 0, 0, 32, 1, 0 }));
  filter::geometry_refinement::Tube tube;
  tube.SetRadius(0.5);
  tube.SetNumberOfSides(4);

  const DataSet open = Apply(tube, lines);
  const auto walls = PointsOf(open);
  const auto origins = IdsIn(open.GetPointField("point"));
  REQUIRE((walls.Size() == 4 * (3 + 2 + 8) && open.GetNumberOfCells() == 8 * (2 + 1 + 7)));
  CHECK(UnmatchedEdges(open).Size() == 3 * 2 * 4);
  for (Id i = 0; i < walls.Size(); ++i)
  {
    CHECK(Abs(Magnitude(walls[i] - points[origins[i]]) - 0.5) < 1e-14);
  }
  for (Id i = Id{ 4 } * (3 + 2) + 1; i + 4 < walls.Size(); i += 4)
  {
    // Once a segment's two rings are tilted square to it, their points lie in the same directions.
    const Vec3f_64 way = Normal(points[origins[i + 4]] - points[origins[i]]);
    const auto seen = [&](Id at)
    {
      const Vec3f_64 spoke = walls[at] - points[origins[at]];
      const Vec3f_64 axis = Normal(Cross(spoke, walls[at - 1] - points[origins[at]]));
      const Vec3f_64 hinge = Cross(axis, way);
      return spoke + Cross(hinge, spoke) + Cross(hinge, Cross(hinge, spoke)) / (1 + Dot(axis, way));
    };
    CHECK(Magnitude(seen(i) - seen(i + 4)) < 1e-12);
  }

  tube.SetCapping(true);
  const DataSet closed = Apply(tube, lines);
  CHECK(UnmatchedEdges(closed).empty());
  const auto corners = PointsOf(closed);
  const auto sources = NumbersOf(closed.GetCellField("cell"));
  List<double> volumes(5, 0);
  for (Id cell = 0; const List<Id>& own : CellsOf(closed.GetCellSet()))
  {
    volumes[static_cast<Id>(sources[cell++])] +=
      Dot(Cross(corners[own[0]], corners[own[1]]), corners[own[2]]) / 6;
  }
  volumes.pop_back();
  CHECK(Distance(volumes, { 0.5 * 9, 0, 0, 0.5 * 2 }) < 1e-13);

  CHECK_ERROR(ErrorFilterExecution, "only lines and polylines",
              tube.Execute(MakeBox(MeshKind::Mixed, Id3(2))));
  tube.SetNumberOfSides(2);
  CHECK_ERROR(ErrorFilterExecution, "from 3 to 65,536 sides", tube.Execute(lines));
}

TEST_CASE("Clustering keeps the median point of each bin, and each triangle between three bins once")
{
  DataSet skin = WithRandomMarks(WithPointNumbers(WithCellIds(MakeSkin(MeshKind::Mixed, 7))),
                                 cont::Field::Association::Points);
  auto points = RandomValues<Vec3f_64>(skin.GetNumberOfPoints());
  const auto marks = NumbersOf(skin.GetPointField("vtkGhostType"));
  skin.AddPointField(skin.GetCoordinateSystemName(), points);
  const DataSet fine = filter::geometry_refinement::Triangulate{}.Execute(skin);
  Vec3f_64 low(1);
  Vec3f_64 high(-1);
  for (Id i = 0; i < points.Size(); ++i)
  {
    for (IdComponent axis = 0; axis < 3 && marks[i] != 2; ++axis)
    {
      low[axis] = Min(low[axis], points[i][axis]);
      high[axis] = Max(high[axis], points[i][axis]);
    }
  }
  filter::geometry_refinement::VertexClustering clustering;
  for (const Id3& divisions : { Id3(1), Id3(3, 2, 1), Id3(1 << 20) })
  {
    CAPTURE(divisions);
    std::map<Id, List<Id>> bins;
    for (Id i = 0; i < points.Size(); ++i)
    {
      if (marks[i] != 2)
      {
        const Id3 bin = Min(Id3((points[i] - low) / (high - low) * Vec3f_64(divisions)), divisions - 1);
        bins[bin[0] + divisions[0] * (bin[1] + divisions[1] * bin[2])].push_back(i);
      }
    }
    List<Id> kept;
    List<Id> clusters(points.size());
    for (const auto& bin : bins)
    {
      std::ranges::for_each(bin.second, [&](Id member) { clusters[member] = kept.Size(); });
      kept.push_back(bin.second[bin.second.Size() / 2]);
    }
    List<List<Id>> triangles;
    List<double> sources;
    const auto ids = NumbersOf(fine.GetCellField("cell"));
    for (Id cell = 0; const List<Id>& own : CellsOf(fine.GetCellSet()))
    {
      List<Id> made{ clusters[own[0]], clusters[own[1]], clusters[own[2]] };
      std::ranges::rotate(made, std::ranges::min_element(made));
      if (std::set<Id>(made.begin(), made.end()).size() == 3 && std::ranges::count(triangles, made) == 0)
      {
        triangles.push_back(made);
        sources.push_back(ids[cell]);
      }
      ++cell;
    }
    clustering.SetNumberOfDivisions(divisions);
    const DataSet coarse = Apply(clustering, skin);
    CHECK(IdsIn(coarse.GetPointField("point")) == kept);
    CHECK((PointsOf(coarse) == Tabulate(kept.Size(), [&](Id i) { return points[kept[i]]; })));
    CHECK((CellsOf(coarse.GetCellSet()) == triangles));
    CHECK(NumbersOf(coarse.GetCellField("cell")) == sources);
  }
  CHECK_ERROR(ErrorFilterExecution, "only flat cells",
              clustering.Execute(MakeBox(MeshKind::Uniform, Id3(2))));
  clustering.SetNumberOfDivisions({ 1, 0, 1 });
  CHECK_ERROR(ErrorFilterExecution, "from 1 to 2^20 divisions", clustering.Execute(skin));
}

} // namespace testing
