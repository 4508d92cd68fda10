// Clipping by a field or an implicit function.
#include "Filters.h"

#include <vtkmlike/cont/DataSetBuilderExplicit.h>
#include <vtkmlike/filter/clean_grid/CleanGrid.h>
#include <vtkmlike/filter/contour/ClipWithField.h>
#include <vtkmlike/filter/contour/ClipWithImplicitFunction.h>
#include <vtkmlike/filter/entity_extraction/ExternalFaces.h>

#include <algorithm>
#include <map>
#include <numeric>

namespace testing
{

namespace
{

DataSet ClipAt(const DataSet& data, double level, bool isInverted)
{
  filter::contour::ClipWithField clip;
  clip.SetActiveField("f");
  clip.SetClipValue(level);
  clip.SetInvertClip(isInverted);
  return Apply(clip, data);
}

DataSet ClipBy(const DataSet& data, const ImplicitFunctionGeneral& function, bool keepsInside)
{
  filter::contour::ClipWithImplicitFunction clip;
  clip.SetImplicitFunction(function);
  clip.SetInvertClip(keepsInside);
  return Apply(clip, data);
}

/// For each cell: its source, its shape, and its points' coordinates and values. They are sorted.
List<List<double>> PiecesOf(const DataSet& data)
{
  const auto points = PointsOf(data);
  const auto cells = CellsOf(data.GetCellSet());
  const auto sources = NumbersOf(data.GetField("cell"));
  const auto values = NumbersOf(data.GetField("f"));
  List<List<double>> pieces;
  for (Id cell = 0; cell < cells.Size(); ++cell)
  {
    pieces.push_back({ sources[cell], static_cast<double>(data.GetCellSet().GetCellShape(cell)) });
    for (const Id id : cells[cell])
    {
      pieces.back().insert(
        pieces.back().end(),
        { points[id][0], points[id][1], points[id][2], IsNan(values[id]) ? 9 : values[id] });
    }
  }
  std::sort(pieces.begin(), pieces.end());
  return pieces;
}

} // namespace

TEST_CASE("A volume is clipped into the same pieces and points as its cells are when they are listed")
{
  for (const Id3 points : { Id3(2), Id3(31, 3, 2), Id3(32, 2, 3), Id3(33, 3, 3), Id3(65, 2, 2), Id3(12) })
  {
    for (const Id rarity : { 2, 9 })
    {
      CAPTURE(points, rarity);
      Random random(3);
      const double samples[] = { -9, -1, -0.3, 0, Nan64() };
      const DataSet volume = WithCellIds(WithField(MakeBox(MeshKind::Curvilinear, points),
                                                   [&](const Vec3f_64&) {
                                                     return random.Below(rarity) == 0
                                                       ? samples[random.Below(5)]
                                                       : 1 + random.Next<double>();
                                                   }));
      filter::clean_grid::CleanGrid list;
      list.SetMergePoints(false);
      for (const bool isInverted : { false, true })
      {
        const DataSet found = ClipAt(volume, 0, isInverted);
        const DataSet expected = ClipAt(list.Execute(volume), 0, isInverted);
        CHECK(found.GetNumberOfPoints() == expected.GetNumberOfPoints());
        CHECK((PiecesOf(found) == PiecesOf(expected)));
      }
    }
  }
}

TEST_CASE("The two halves of a clip add up to each cell, and meet their neighbours face to face")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    CAPTURE(kind);
    Random random(5);
    const double samples[] = { -1, -0.3, 0, 0.2, 1, NegativeInfinity64() };
    const DataSet data = WithCellIds(
      WithField(MakeBox(kind, { 7, 6, 5 }), [&](const Vec3f_64&) { return samples[random.Below(6)]; }));
    auto whole = MeasuresOf(data);
    // The cells of a left-handed grid come out right-handed.
    std::ranges::transform(whole, whole.begin(), [](double volume) { return Abs(volume); });
    List<double> sums(whole.size());
    for (const bool isInverted : { false, true })
    {
      const DataSet half = ClipAt(data, 0, isInverted);
      const auto sources = NumbersOf(half.GetField("cell"));
      const auto volumes = MeasuresOf(half);
      for (Id i = 0; i < volumes.Size(); ++i)
      {
        sums[static_cast<Id>(sources[i])] += volumes[i];
      }
      filter::entity_extraction::ExternalFaces faces;
      CHECK(UnmatchedEdges(Apply(faces, ClipAt(data, 0.01, isInverted))).empty());
      // At samples that equal the level, parts of the surface may touch along an edge. Each is still closed.
      std::map<std::pair<Id, Id>, int> balance;
      for (const List<Id>& face : CellsOf(Apply(faces, half).GetCellSet()))
      {
        for (Id i = 0; i < face.Size(); ++i)
        {
          const Id next = face[(i + 1) % face.Size()];
          balance[std::minmax(face[i], next)] += face[i] < next ? 1 : -1;
        }
      }
      CHECK(std::ranges::all_of(balance, [](const auto& edge) { return edge.second == 0; }));
    }
    // Splitting a warped face moves a sliver from one cell to its neighbour.
    CHECK(Distance(sums, whole) < (kind == MeshKind::Curvilinear || kind == MeshKind::Mixed ? 1e-3 : 1e-14));
    CHECK(Abs(std::accumulate(sums.begin(), sums.end(), 0.0) - 1) < 1e-12);
  }
}

TEST_CASE(
  "A plane cuts off the exact volume, also far from the origin, and a linear field is carried exactly")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    for (const double origin : { 0.0, 1e6 })
    {
      CAPTURE(kind, origin);
      const auto local = [&](const Vec3f_64& p) { return Linear(p - origin); };
      const DataSet corner = ClipBy(WithField(MakeBox(kind, { 7, 8, 6 }, origin), local),
                                    Plane(Vec3f_64(origin + 0.3), Vec3f_64(1)), true);
      CHECK(Abs(MeasureOf(corner) - 0.9 * 0.9 * 0.9 / 6) < 1e-8);
      CHECK(Distance(NumbersOf(corner.GetField("f")), NumbersOf(WithField(corner, local).GetField("f"))) <
            1e-8);
    }
  }
}

TEST_CASE("A sphere keeps about its own volume, or the rest")
{
  const DataSet data = MakeBox(MeshKind::Uniform, Id3(33));
  const Sphere sphere(Vec3f_64(0.5), 0.4);
  CHECK(Abs(MeasureOf(ClipBy(data, sphere, true)) - 4 * Pi() * 0.064 / 3) < 0.002);
  CHECK(Abs(MeasureOf(ClipBy(data, sphere, true)) + MeasureOf(ClipBy(data, sphere, false)) - 1) < 1e-10);
}

TEST_CASE("Flat grids along each axis, polygons and lines are clipped in their own dimension")
{
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    Id3 size(9);
    size[axis] = 1;
    for (const Id3& points : { size, 10 - size })
    {
      CAPTURE(points);
      Random random(2);
      const DataSet data =
        WithField(MakeBox(MeshKind::Uniform, points), [&](const Vec3f_64&) { return random.Next<double>(); });
      const double above = MeasureOf(ClipAt(data, 0, false));
      CHECK((above > 0.1 && above < 0.9));
      CHECK(Abs(above + MeasureOf(ClipAt(data, 0, true)) - 1) < 1e-12);
    }
  }
  const DataSet house = cont::DataSetBuilderExplicit::Create(
    std::vector<Vec3f_64>{ { 0, 0, 0 }, { 2, 0, 0 }, { 2, 1, 0 }, { 1, 2, 0 }, { 0, 1, 0 } },
    std::vector<UInt8>{ CELL_SHAPE_POLYGON, CELL_SHAPE_POLY_LINE, CELL_SHAPE_VERTEX, CELL_SHAPE_VERTEX },
    std::vector<IdComponent>{ 5, 3, 1, 1 }, std::vector<Id>{ 0, 1, 2, 3, 4, 0, 1, 2, 1, 3 });
  CHECK(Distance(MeasuresOf(ClipAt(WithField(house, [](const Vec3f_64& p) { return p[1]; }), 0.5, false)),
                 { 0, 2, 0.5 }) < 1e-12);
}

} // namespace testing
