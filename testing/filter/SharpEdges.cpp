// SplitSharpEdges.
#include "Filters.h"

#include <vtkmlike/cont/DataSetBuilderExplicit.h>
#include <vtkmlike/filter/geometry_refinement/SplitSharpEdges.h>

#include <algorithm>
#include <set>

namespace testing
{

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
      // At each point, flood its cells across smooth edges. The first group keeps the point, and each other
      // gets a copy.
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

} // namespace testing
