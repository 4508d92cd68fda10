// Cutting polygons into triangles.
#include "Filters.h"

#include <vtkmlike/cont/DataSetBuilderCurvilinear.h>
#include <vtkmlike/cont/DataSetBuilderExplicit.h>
#include <vtkmlike/exec/internal/Polygon.h>
#include <vtkmlike/filter/geometry_refinement/Triangulate.h>

#include <algorithm>
#include <set>

namespace testing
{

namespace
{

using Outline = List<Vec2f_64>;

Outline MakeStar(Random& random, Id count)
{
  return Tabulate(count,
                  [&](Id i)
                  {
                    const double angle = 2 * Pi() * static_cast<double>(i) / static_cast<double>(count);
                    return Vec2f_64(Cos(angle), Sin(angle)) * (1.1 + random.Next<double>());
                  });
}

Outline MakeSpiral(Id half)
{
  return Tabulate(2 * half,
                  [&](Id i)
                  {
                    const double angle = static_cast<double>(i < half ? i : 2 * half - 1 - i) * Pi() / 12;
                    return Vec2f_64(Cos(angle), Sin(angle)) * (angle + (i < half ? 4 : 1));
                  });
}

/// Teeth on both sides. Many corners are on one level, or in line with their neighbours.
Outline MakeComb(Random& random, Id half)
{
  return Tabulate(
    2 * half,
    [&](Id i)
    { return Vec2f_64(i < half ? Id2(i, -random.Below(3)) : Id2(2 * half - 1 - i, 1 + random.Below(3))); });
}

/// Squares that grow from one another's sides. The outline touches itself, round holes and along slits.
Outline MakeMaze(Random& random, Id tries)
{
  Outline ring{ { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } };
  std::set<Vec2f_64> squares{ { 0, 0 } };
  for (Id i = 0; i < tries; ++i)
  {
    const Id side = random.Below(ring.Size());
    const Vec2f_64 from = ring[side];
    const Vec2f_64 to = ring[(side + 1) % ring.Size()];
    const Vec2f_64 out(to[1] - from[1], from[0] - to[0]);
    if (squares.insert(Min(from + out, to)).second)
    {
      ring.insert(ring.begin() + side + 1, { from + out, to + out });
    }
  }
  return ring;
}

/// Twice the area of each triangle, which is negative if it is clockwise. The outlines are cut as one mesh,
/// in the plane of `u` and `v`, and each must give n - 2 triangles.
List<List<double>> Cut(const List<Outline>& outlines, const Vec3f_64& u, const Vec3f_64& v)
{
  Outline flat;
  std::vector<IdComponent> sizes;
  for (const Outline& outline : outlines)
  {
    flat.insert(flat.end(), outline.begin(), outline.end());
    sizes.push_back(static_cast<IdComponent>(outline.size()));
  }
  const std::vector<Vec3f_64> points =
    Tabulate(flat.Size(), [&](Id i) { return u * flat[i][0] + v * flat[i][1] + Vec3f_64(5, -7, 2); });
  const std::vector<Id> ids = Tabulate(flat.Size(), [](Id i) { return i; });
  filter::geometry_refinement::Triangulate split;
  const DataSet result = Apply(split,
                               WithCellIds(cont::DataSetBuilderExplicit::Create(
                                 points, std::vector<UInt8>(sizes.size(), CELL_SHAPE_POLYGON), sizes, ids)));
  const auto sources = NumbersOf(result.GetField("cell"));
  const auto triangles = CellsOf(result.GetCellSet());
  List<List<double>> areas(outlines.size());
  for (Id i = 0; i < triangles.Size(); ++i)
  {
    const Vec2f_64 a = flat[triangles[i][1]] - flat[triangles[i][0]];
    const Vec2f_64 b = flat[triangles[i][2]] - flat[triangles[i][0]];
    areas[static_cast<Id>(sources[i])].push_back(a[0] * b[1] - a[1] * b[0]);
  }
  CHECK(std::ranges::equal(areas, outlines, [](auto& a, auto& b) { return a.size() + 2 == b.size(); }));
  return areas;
}

/// Triangles cover just their polygon if they have its winding and its area.
void CheckCovered(const List<Outline>& outlines, const Vec3f_64& u, const Vec3f_64& v)
{
  const auto areas = Cut(outlines, u, v);
  double worst = 0;
  for (Id cell = 0; cell < outlines.Size(); ++cell)
  {
    const Outline& ring = outlines[cell];
    double whole = 0;
    for (Id i = 0; i < ring.Size(); ++i)
    {
      const Vec2f_64& next = ring[(i + 1) % ring.Size()];
      whole += ring[i][0] * next[1] - ring[i][1] * next[0];
    }
    double sum = 0;
    double covered = 0;
    for (const double area : areas[cell])
    {
      sum += area;
      covered += Abs(area);
    }
    worst = Max(worst, Max(Abs(sum / whole - 1), Abs(covered / Abs(whole) - 1)));
  }
  CHECK(worst < 1e-9);
}

bool IsConcave(const List<Vec3f_64>& corners)
{
  exec::internal::AnyPoints points;
  points.Doubles = corners.data();
  const auto order = Tabulate(corners.Size(), [](Id i) { return i; });
  const exec::internal::AnyIds ids{ {}, order.data(), static_cast<IdComponent>(order.size()) };
  return exec::internal::Polygon(points, ids).IsConcave();
}

} // namespace

TEST_CASE("Triangles cover just their polygon, in any plane, with either winding and from any first point")
{
  Random random(11);
  List<Outline> outlines;
  for (Id i = 0; i < 400; ++i)
  {
    const Id size = 4 + random.Below(1 + i / 8);
    const Outline kinds[] = { MakeStar(random, size), MakeSpiral(3 * size), MakeComb(random, size),
                              MakeMaze(random, 4 * size) };
    Outline ring = kinds[i % 4];
    if (i % 5 == 0)
    {
      const Id twice = random.Below(ring.Size());
      ring.insert(ring.begin() + twice, Vec2f_64(ring[twice]));
    }
    if (i % 3 == 0)
    {
      std::ranges::reverse(ring);
    }
    std::ranges::rotate(ring, ring.begin() + random.Below(ring.Size()));
    outlines.push_back(ring);
  }
  // A neck of no width, and two parts that meet at a point.
  outlines.push_back({ { 0, 0 }, { 2, 0 }, { 1, 1 }, { 1, 2 }, { 2, 3 }, { 0, 3 }, { 1, 2 }, { 1, 1 } });
  outlines.push_back({ { 0, 0 }, { 2, 0 }, { 1, 1 }, { 2, 3 }, { 0, 3 }, { 1, 1 } });
  CheckCovered(outlines, { 1, 0, 0 }, { 0, 1, 0 });
  CheckCovered(outlines, { 0, 0, 1024 }, { 0, 0.125, 0 });
  CheckCovered(outlines, { 0.3, -0.9, 0.4 }, { 0.71, 0.13, -0.37 });
}

TEST_CASE("Large polygons are cut")
{
  Random random(12);
  CheckCovered({ MakeStar(random, 20000), MakeSpiral(10000), MakeComb(random, 10000) }, { 0, 1, 0 },
               { 1, 0, 0 });
}

TEST_CASE("Corners in line with their neighbours give no triangle without area")
{
  Random random(13);
  for (const auto& areas :
       Cut(Tabulate(20, [&](Id i) { return MakeComb(random, 3 + i); }), { 1, 0, 0 }, { 0, 1, 0 }))
  {
    CHECK(std::ranges::min(areas) > 0);
  }
}

TEST_CASE("A polygon that crosses itself, has no area or has a NaN still gives n - 2 triangles")
{
  Random random(14);
  auto outlines = Tabulate(
    300,
    [&](Id cell)
    {
      return Tabulate(3 + cell / 8,
                      [&](Id) {
                        return Vec2f_64(Id2{ random.Below(1 + cell % 9), random.Below(1 + cell % 7) });
                      });
    });
  outlines[100][3][0] = Nan64();
  outlines[200][5][1] = Infinity64();
  Cut(outlines, { 1, 0, 0 }, { 0, 1, 0 });
}

TEST_CASE("A concave cell of a curvilinear sheet is cut along its inner diagonal")
{
  const List<Vec3f_64> points{ { 0, 0, 0 }, { 1, 3, 0 }, { 0, 4, 0 }, { 4, 4, 0 } };
  filter::geometry_refinement::Triangulate split;
  CHECK(MeasureOf(Apply(split, cont::DataSetBuilderCurvilinear::Create(ToArray(points), Id2(2, 2)))) == 4);
}

TEST_CASE("A dent is found at any corner, also a repeated one, and a rounded straight edge is none")
{
  List<Vec3f_64> dart{ { 0, 0, 0 }, { 1, 3, 0 }, { 1, 3, 0 }, { 4, 4, 0 }, { 0, 4, 0 } };
  List<Vec3f_64> wedge{ { 0, 0, 0 }, { 2, 2 + 1e-9, 0 }, { 4, 4, 0 }, { 4, 4, 0 }, { 0, 4, 0 } };
  for (int first = 0; first < 5; ++first)
  {
    CHECK(IsConcave(dart));
    CHECK(!IsConcave(wedge));
    std::ranges::rotate(dart, dart.begin() + 1);
    std::ranges::rotate(wedge, wedge.begin() + 1);
  }
}

} // namespace testing
