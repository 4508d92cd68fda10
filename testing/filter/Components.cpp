// The connected components of meshes: KeepComponents and CellSetConnectivity.
#include "Shells.h"

#include <vtkmlike/cont/DataSetBuilderExplicit.h>
#include <vtkmlike/exec/CellEdge.h>
#include <vtkmlike/filter/connected_components/CellSetConnectivity.h>
#include <vtkmlike/filter/connected_components/KeepComponents.h>
#include <vtkmlike/filter/entity_extraction/Threshold.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace testing
{

namespace
{

using filter::connected_components::ComponentSize;
using filter::connected_components::KeepComponents;

List<double> KeptCells(KeepComponents& keep, const DataSet& data)
{
  return NumbersOf(Apply(keep, data).GetCellField("cell"));
}

/// The cells of each component, where two cells are joined if they have at least `shared` points in common.
List<List<Id>> FloodPieces(const List<List<Id>>& cells, Id shared)
{
  List<List<Id>> pieces;
  List<UInt8> isTaken(cells.size(), 0);
  for (Id seed = 0; seed < cells.Size(); ++seed)
  {
    if (std::exchange(isTaken[seed], 1) != 0)
    {
      continue;
    }
    List<Id>& piece = pieces.emplace_back(1, seed);
    for (Id at = 0; at < piece.Size(); ++at)
    {
      for (Id other = 0; other < cells.Size(); ++other)
      {
        const auto isShared = [&](Id point) { return std::ranges::count(cells[piece[at]], point) > 0; };
        if (isTaken[other] == 0 && std::ranges::count_if(cells[other], isShared) >= shared)
        {
          isTaken[other] = 1;
          piece.push_back(other);
        }
      }
    }
  }
  return pieces;
}

} // namespace

TEST_CASE("The largest components are those that a flood finds, by cells or by volume")
{
  for (const MeshKind kind : { MeshKind::Curvilinear, MeshKind::Tetrahedra })
  {
    DataSet box = MakeBox(kind, kind == MeshKind::Tetrahedra ? Id3(7) : Id3(11));
    box.AddCellField("luck", RandomValues<double>(box.GetNumberOfCells()));
    filter::entity_extraction::Threshold threshold;
    threshold.SetActiveField("luck");
    threshold.SetThresholdAbove(0.84);
    const DataSet data = WithCellIds(threshold.Execute(box));
    const auto measures = MeasuresOf(data);
    for (const int options : { 0, 1, 2, 3 })
    {
      CAPTURE(kind, options);
      const bool atPoints = (options & 1) != 0;
      const bool byVolume = (options & 2) != 0;
      auto pieces = FloodPieces(CellsOf(data.GetCellSet()), atPoints ? 1 : 2);
      const auto sizeOf = [&](const List<Id>& piece)
      {
        return std::accumulate(piece.begin(), piece.end(), 0.0,
                               [&](double sum, Id cell) { return sum + (byVolume ? measures[cell] : 1); });
      };
      std::ranges::stable_sort(pieces, std::greater{}, sizeOf);
      REQUIRE(pieces.Size() > 3);
      List<double> expected;
      for (Id rank = 0; rank < 3; ++rank)
      {
        std::ranges::transform(pieces[rank], std::back_inserter(expected),
                               [](Id cell) { return static_cast<double>(cell); });
      }
      std::ranges::sort(expected);

      KeepComponents keep;
      keep.SetLargest(3);
      keep.SetJoinAtPoints(atPoints);
      keep.SetRankBy(byVolume ? ComponentSize::Measure : ComponentSize::Cells);
      keep.SetAddComponentIds(true);
      const DataSet kept = Apply(keep, data);
      CHECK(NumbersOf(kept.GetField("cell")) == expected);
      CHECK(std::ranges::count(NumbersOf(kept.GetField("component")), 0) == pieces[0].Size());
      CHECK(Distance(
              MeasuresOf(kept),
              Tabulate(expected.Size(), [&](Id i) { return measures[static_cast<Id>(expected[i])]; })) == 0);
      CHECK((keep.GetNumberFound() == pieces.Size() && keep.GetNumberKept() == 3));
    }
  }
}

TEST_CASE("Components meet every minimum, ties go to the lowest cell, and lines join at points")
{
  const List<Vec3f_64> points{ { 0, 0, 0 }, { 1, 0, 0 }, { 0, 1, 0 }, { 1, 1, 0 }, { 5, 1, 0 },
                               { 1, 5, 0 }, { 9, 0, 0 }, { 9, 1, 0 }, { 9, 90, 0 } };
  // A square of area 1, a triangle of area 8 that touches it, and two lines.
  DataSet data =
    WithCellIds(MakeSurface(points, { { 0, 1, 2 }, { 1, 3, 2 }, { 3, 4, 5 }, { 6, 7 }, { 7, 8 } }));
  KeepComponents keep;
  CHECK(KeptCells(keep, data) == List<double>{ 0, 1, 2, 3, 4 });
  CHECK(keep.GetNumberFound() == 3);
  keep.SetMinimumCells(2);
  CHECK(KeptCells(keep, data) == List<double>{ 0, 1, 3, 4 });
  keep.SetLargest(1);
  CHECK(KeptCells(keep, data) == List<double>{ 0, 1 });
  CHECK(Apply(keep, data).GetNumberOfPoints() == 4);
  keep.SetMinimumCells(0);
  keep.SetMinimumMeasure(1);
  CHECK(KeptCells(keep, data) == List<double>{ 0, 1 });
  keep.SetMinimumMeasure(1.001);
  CHECK(KeptCells(keep, data) == List<double>{ 2 });
  keep.SetLargest(0);
  CHECK(KeptCells(keep, data).empty());
  keep.SetLargest(-1);
  CHECK_ERROR(ErrorFilterExecution, "negative", keep.Execute(data));

  // A duplicate adds no size, and a hidden cell goes.
  data.SetGhostCellField(ToArray(List<UInt8>{ 1, 0, 32, 0, 0 }));
  KeepComponents marked;
  CHECK(KeptCells(marked, data) == List<double>{ 0, 1, 3, 4 });
  marked.SetLargest(1);
  CHECK(KeptCells(marked, data) == List<double>{ 3, 4 });
  marked.Execute(cont::PartitionedDataSet(std::vector<DataSet>(2, data)));
  CHECK((marked.GetNumberFound() == 4 && marked.GetNumberKept() == 2));
}

TEST_CASE("A mesh's pieces are those that a flood over edges finds")
{
  filter::connected_components::CellSetConnectivity pieces;
  for (const MeshKind kind : AllMeshKinds)
  {
    DataSet data = MakeBox(kind, { 6, 4, 4 });
    const auto cells = CellsOf(data.GetCellSet());
    CHECK(NumbersOf(Apply(pieces, data).GetCellField("component")) == List<double>(cells.size(), 0));
    Random random(2);
    data.SetGhostCellField(
      ToArray(Tabulate(cells.Size(), [&](Id) { return static_cast<UInt8>(random.Below(6) == 0 ? 0 : 32); })));
    const auto edges =
      Tabulate(cells.Size(),
               [&](Id cell)
               {
                 List<Id2> names;
                 const auto count = static_cast<IdComponent>(cells[cell].Size());
                 Id2 name;
                 for (IdComponent edge = 0;
                      exec::CellEdgeCanonicalId(count, edge, data.GetCellSet().GetCellShape(cell),
                                                cells[cell], name) == ErrorCode::Success;
                      ++edge)
                 {
                   names.push_back(name);
                 }
                 return names;
               });
    const auto expected =
      Flood(NumbersOf(data.GetGhostCellField()), 32,
            [&](Id a, Id b) { return std::ranges::find_first_of(edges[a], edges[b]) != edges[a].end(); });
    CHECK(std::ranges::max(expected) > 0);
    CHECK(NumbersOf(Apply(pieces, data).GetCellField("component")) == expected);
  }
  // The second quadrilateral has a diagonal of the first as an edge, and the third shares one point with it.
  const DataSet apart =
    cont::DataSetBuilderExplicit::Create(std::vector<Vec3f_32>(10), CellShapeTagQuad{}, 4,
                                         std::vector<Id>{ 0, 1, 2, 3, 0, 2, 4, 5, 5, 6, 7, 8, 1, 0, 9, 9 });
  CHECK(NumbersOf(Apply(pieces, apart).GetCellField("component")) == List<double>{ 0, 1, 2, 0 });
}

TEST_CASE("Triangles round crowded points are joined only over their edges")
{
  filter::connected_components::CellSetConnectivity connectivity;
  for (const Id count : { 40, 100, 400 })
  {
    // Each has one or two of the first three points, which so have from about 15 to 150 cells.
    Random random(3);
    const auto triangles = Tabulate(count,
                                    [&](Id)
                                    {
                                      const Id hub = random.Below(3);
                                      const Id second =
                                        random.Below(20) == 0 ? (hub + 1) % 3 : 3 + random.Below(count / 2);
                                      return List<Id>{ second, hub, 3 + count / 2 + random.Below(count / 2) };
                                    });
    List<double> expected(triangles.size());
    const auto pieces = FloodPieces(triangles, 2);
    REQUIRE((pieces.Size() > 3 && pieces.Size() < count - 3));
    for (Id piece = 0; piece < pieces.Size(); ++piece)
    {
      std::ranges::for_each(pieces[piece], [&](Id cell) { expected[cell] = static_cast<double>(piece); });
    }
    const DataSet surface = MakeSurface(RandomValues<Vec3f_64>(3 + count), triangles);
    CHECK(NumbersOf(Apply(connectivity, surface).GetCellField("component")) == expected);
  }
}

} // namespace testing
