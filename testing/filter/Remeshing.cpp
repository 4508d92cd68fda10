// Tubes, split edges, clustered points and merged partitions.
#include "Filters.h"

#include <vtkmlike/cont/DataSetBuilderExplicit.h>
#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/cont/MergePartitionedDataSet.h>
#include <vtkmlike/filter/entity_extraction/ExternalFaces.h>
#include <vtkmlike/filter/geometry_refinement/SplitSharpEdges.h>
#include <vtkmlike/filter/geometry_refinement/Triangulate.h>
#include <vtkmlike/filter/geometry_refinement/Tube.h>
#include <vtkmlike/filter/geometry_refinement/VertexClustering.h>
#include <vtkmlike/filter/multi_block/MergeDataSets.h>

#include <algorithm>
#include <map>
#include <set>

namespace testing
{

namespace
{

DataSet MakeSkin(MeshKind kind, Id side)
{
  return filter::entity_extraction::ExternalFaces{}.Execute(MakeBox(kind, Id3(side)));
}

DataSet WithPointNumbers(DataSet data)
{
  data.AddPointField("point", Tabulate(data.GetNumberOfPoints(), [](Id i) { return i; }));
  return data;
}

List<Id> IdsIn(const cont::Field& field)
{
  return ToList(field.GetData().AsArrayHandle<ArrayHandle<Id>>());
}

} // namespace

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

TEST_CASE("Two cells share a point after splitting only if smooth edges round it lead from one to the other")
{
  filter::geometry_refinement::SplitSharpEdges split;
  split.SetActiveField("facing");
  for (const MeshKind kind : { MeshKind::Rectilinear, MeshKind::Mixed })
  {
    DataSet skin =
      WithRandomMarks(WithPointNumbers(WithCellIds(MakeSkin(kind, 3))), cont::Field::Association::Cells);
    const auto normals = RandomValues<Vec3f_64>(skin.GetNumberOfCells());
    skin.AddCellField("facing", normals);
    const auto marks = NumbersOf(skin.GetGhostCellField());
    const auto cells = CellsOf(skin.GetCellSet());
    for (const double degrees : { 0, 80, 180 })
    {
      CAPTURE(kind, degrees);
      // It floods the fans of each point in turn.
      auto expected = cells;
      auto origins = IdsIn(skin.GetPointField("point"));
      for (Id point = 0, count = origins.Size(); point < count; ++point)
      {
        std::set<Id> left;
        for (Id cell = 0; cell < cells.Size(); ++cell)
        {
          if (marks[cell] < 2 && std::ranges::count(cells[cell], point) > 0)
          {
            left.insert(cell);
          }
        }
        const std::function<void(Id, Id)> fill = [&](Id cell, Id number)
        {
          left.erase(cell);
          std::ranges::replace(expected[cell], point, number);
          for (Id other = 0; other < cells.Size(); ++other)
          {
            const auto isShared = [&](Id id) { return std::ranges::count(cells[other], id) > 0; };
            if (left.contains(other) && std::ranges::count_if(cells[cell], isShared) == 2 &&
                ACos(Dot(Normal(normals[cell]), Normal(normals[other]))) <= degrees * Pi<double>() / 180)
            {
              fill(other, number);
            }
          }
        };
        for (Id number = point; !left.empty(); number = origins.Size())
        {
          origins.insert(origins.end(), number == point ? 0 : 1, point);
          fill(*left.begin(), number);
        }
      }
      split.SetFeatureAngle(degrees);
      const DataSet result = Apply(split, skin);
      const auto sources = NumbersOf(result.GetCellField("cell"));
      CHECK(sources.Size() == std::ranges::count_if(marks, [](double mark) { return mark < 2; }));
      CHECK((CellsOf(result.GetCellSet()) ==
             Tabulate(sources.Size(), [&](Id i) { return expected[static_cast<Id>(sources[i])]; })));
      CHECK(IdsIn(result.GetPointField("point")) == origins);
    }
    split.SetFeatureAngle(-1);
    CHECK_ERROR(ErrorFilterExecution, "from 0 to 180 degrees", split.Execute(skin));
  }
}

TEST_CASE("Splitting follows smooth edges at crowded points, collapsed edges and edges of many cells")
{
  // The first points are in far more cells than the others, and a few polygons are long.
  Random random(GENERATE(1U, 2U, 3U));
  constexpr Id pointCount = 90;
  std::vector<IdComponent> sizes;
  List<Id> ids;
  List<Id> cellOf;
  List<Id> nextOf;
  for (Id cell = 0; cell < 120; ++cell)
  {
    sizes.push_back(cell % 60 == 59 ? 18 : 3 + static_cast<IdComponent>(random.Below(3)));
    const Id first = ids.Size();
    const Id near = random.Below(pointCount - 4);
    for (Id i = 0; i < sizes.back(); ++i)
    {
      ids.push_back(random.Below(4) == 0 ? random.Below(3) : near + random.Below(4));
      cellOf.push_back(cell);
      nextOf.push_back(first + (i + 1) % sizes.back());
    }
  }
  DataSet soup = cont::DataSetBuilderExplicit::Create(RandomValues<Vec3f_64>(pointCount),
                                                      std::vector<UInt8>(sizes.size(), CELL_SHAPE_POLYGON),
                                                      sizes, std::vector<Id>(ids));
  const auto normals = RandomValues<Vec3f_64>(soup.GetNumberOfCells(), 2);
  soup.AddCellField("facing", normals);

  List<Id> sets = Tabulate(ids.Size(), [](Id corner) { return corner; });
  const auto join = [&](Id a, Id b) { std::ranges::replace(sets, Id{ sets[a] }, Id{ sets[b] }); };
  for (Id a = 0; a < ids.Size(); ++a)
  {
    if (ids[a] == ids[nextOf[a]])
    {
      join(a, nextOf[a]);
      continue;
    }
    for (Id b = 0; b < ids.Size(); ++b)
    {
      const bool isAlong = ids[a] == ids[b] && ids[nextOf[a]] == ids[nextOf[b]];
      const bool isAgainst = ids[a] == ids[nextOf[b]] && ids[nextOf[a]] == ids[b];
      if ((isAlong || isAgainst) && cellOf[a] != cellOf[b] &&
          Dot(normals[cellOf[a]], normals[cellOf[b]]) >= 0)
      {
        join(a, isAlong ? b : nextOf[b]);
        join(nextOf[a], isAlong ? nextOf[b] : b);
      }
    }
  }

  filter::geometry_refinement::SplitSharpEdges split;
  split.SetActiveField("facing");
  split.SetFeatureAngle(90);
  const DataSet result = Apply(split, WithPointNumbers(soup));
  const auto origins = IdsIn(result.GetPointField("point"));
  std::set<std::pair<Id, Id>> pairs;
  std::set<Id> used;
  for (Id corner = 0; const List<Id>& cell : CellsOf(result.GetCellSet()))
  {
    for (const Id point : cell)
    {
      CHECK(origins[point] == ids[corner]);
      pairs.emplace(sets[corner++], point);
      used.insert(point);
    }
  }
  CHECK(pairs.size() == used.size());
  CHECK(pairs.size() == std::set<Id>(sets.begin(), sets.end()).size());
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

TEST_CASE("Merged partitions have all points, cells and fields, and solids that are the right way out")
{
  cont::PartitionedDataSet parts;
  List<Vec3f_64> points;
  List<double> sizes;
  List<double> values;
  List<double> marks;
  for (const MeshKind kind : AllMeshKinds)
  {
    DataSet part = MakeBox(kind, Id3(3), static_cast<double>(kind));
    const auto own = PointsOf(part);
    const auto cells = static_cast<std::size_t>(part.GetNumberOfCells());
    points.insert(points.end(), own.begin(), own.end());
    std::ranges::transform(MeasuresOf(part), std::back_inserter(sizes),
                           [](double size) { return Abs(size); });
    if (kind == MeshKind::Rectilinear)
    {
      part.AddPointField("f", List<UInt8>(own.size(), 7));
      part.SetGhostCellField("halo", ToArray(List<UInt8>(cells, 1)));
    }
    else if (kind == MeshKind::Mixed)
    {
      part.AddPointField("f", List<float>(own.size(), 0.5F));
      part.SetGhostCellField(ToArray(List<UInt8>(cells, 1)));
      part.SetTime(3);
    }
    values.insert(values.end(), own.size(),
                  kind == MeshKind::Rectilinear ? 7 : (kind == MeshKind::Mixed ? 0.5 : -1));
    marks.insert(marks.end(), cells, part.HasGhostCellField() ? 1 : 0);
    parts.AppendPartition(part);
    parts.AppendPartition(DataSet());
  }
  parts.AddGlobalField("cycle", ToArray<Id>({ 4 }));
  filter::multi_block::MergeDataSets merge;
  merge.SetInvalidValue(-1);
  const cont::PartitionedDataSet merged = merge.Execute(parts);
  REQUIRE((merged.GetNumberOfPartitions() == 1 && merged.HasField("cycle")));
  for (const DataSet& all : { merged.GetPartition(0), cont::MergePartitionedDataSet(parts, -1) })
  {
    CHECK((PointsOf(all) == points && all.GetTime() == 3));
    CHECK(Distance(MeasuresOf(all), sizes) < 1e-14);
    CHECK(NumbersOf(all.GetPointField("f")) == values);
    CHECK(NumbersOf(all.GetGhostCellField()) == marks);
  }
  merge.SetFieldsToPass("none");
  CHECK(!merge.Execute(parts).GetPartition(0).HasField("f"));
  CHECK(cont::MergePartitionedDataSet(cont::PartitionedDataSet()).GetNumberOfPoints() == 0);

  parts.ReplacePartition(1, WithVectors(parts.GetPartition(0), [](const Vec3f_64& p) { return p; }));
  CHECK_ERROR(ErrorBadValue, "the field \"f\" holds", cont::MergePartitionedDataSet(parts));
  parts.ReplacePartition(1, cont::DataSetBuilderUniform::Create(Id3(2), Vec3f(0), Vec3f(1), "places"));
  CHECK_ERROR(ErrorBadValue, "the coordinates \"places\"", cont::MergePartitionedDataSet(parts));
}

} // namespace testing
