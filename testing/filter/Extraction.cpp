// The filters that keep a part of a mesh.
#include "Filters.h"

#include <vtkmlike/cont/DataSetBuilderExplicit.h>
#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/cont/RuntimeDeviceTracker.h>
#include <vtkmlike/filter/clean_grid/CleanGrid.h>
#include <vtkmlike/filter/entity_extraction/ExternalFaces.h>
#include <vtkmlike/filter/entity_extraction/ExtractStructured.h>
#include <vtkmlike/filter/entity_extraction/Threshold.h>

#include <algorithm>
#include <map>

#include <sys/mman.h>

namespace testing
{

namespace
{

using filter::entity_extraction::Threshold;

} // namespace

TEST_CASE("Threshold keeps the cells that a plain loop does")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    for (const Id3& size : { Id3(33, 3, 4), Id3(70, 30, kind == MeshKind::Uniform ? 30 : 2) })
    {
      Random random(6);
      const DataSet data = WithCellIds(
        WithField(MakeBox(kind, size),
                  [&](const Vec3f_64&)
                  { return random.Below(50) == 0 ? Nan64() : static_cast<double>(random.Below(20)); }));
      const auto values = NumbersOf(data.GetField("f"));
      const auto cells = CellsOf(data.GetCellSet());
      for (int mode = 0; mode < 4; ++mode)
      {
        CAPTURE(kind, size, mode);
        const bool needsAll = mode % 2 != 0;
        const double upper = needsAll ? 19 : 3;
        Threshold threshold;
        threshold.SetActiveField("f");
        threshold.SetThresholdBetween(2, upper);
        threshold.SetAllInRange(needsAll);
        threshold.SetInvert(mode >= 2);
        List<double> chosen;
        List<List<Id>> expected;
        for (Id cell = 0; cell < cells.Size(); ++cell)
        {
          const Id count = std::ranges::count_if(
            cells[cell], [&](Id point) { return values[point] >= 2 && values[point] <= upper; });
          if ((needsAll ? count == cells[cell].Size() : count > 0) != (mode >= 2))
          {
            chosen.push_back(static_cast<double>(cell));
            // The rectilinear grid is left-handed, and its cells come out right-handed.
            const List<Id>& c = cells[cell];
            expected.push_back(
              kind == MeshKind::Rectilinear ? List<Id>{ c[0], c[3], c[2], c[1], c[4], c[7], c[6], c[5] } : c);
          }
        }
        const DataSet kept = Apply(threshold, data);
        CHECK(Distance(NumbersOf(kept.GetField("cell")), chosen) == 0);
        CHECK((CellsOf(kept.GetCellSet()) == expected));
        threshold.SetFieldsToPass(filter::FieldSelection::Mode::None);
        CHECK((CellsOf(threshold.Execute(data).GetCellSet()) == expected));
      }
    }
  }
}

TEST_CASE("A volume whose points times its longest extent reach 2^63 is refused")
{
  DataSet data = cont::DataSetBuilderUniform::Create(Id3(Id{ 1 } << 31, 2, 2));
  // Addresses alone: the values are never read, so they take no memory.
  const auto bytes = static_cast<std::size_t>(data.GetNumberOfPoints());
  void* const values = mmap(nullptr, bytes, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  REQUIRE(values != MAP_FAILED);
  data.AddPointField(
    "f", cont::make_ArrayHandle(static_cast<const UInt8*>(values), data.GetNumberOfPoints(), CopyFlag::Off));
  const cont::ScopedRuntimeDeviceTracker onHost(cont::DeviceAdapterTagSerial{});
  Threshold threshold;
  threshold.SetActiveField("f");
  CHECK_ERROR(ErrorFilterExecution, "must be below 2^63", threshold.Execute(data));
  munmap(values, bytes);
}

TEST_CASE("Threshold tests one, any or all components of a cell field")
{
  DataSet data = WithCellIds(MakeBox(MeshKind::Uniform, { 5, 1, 2 }));
  data.AddCellField("pair", std::vector<Vec2i_16>{ { 0, 0 }, { 0, 9 }, { 9, 0 }, { 9, 9 } });
  Threshold threshold;
  threshold.SetActiveField("pair");
  threshold.SetThresholdAbove(8.5);
  const auto kept = [&] { return ToArray(NumbersOf(Apply(threshold, data).GetField("cell"))); };
  CHECK_VALUES(kept(), { 2, 3 });
  threshold.SetComponentToTest(1);
  CHECK_VALUES(kept(), { 1, 3 });
  threshold.SetComponentToTestToAny();
  CHECK_VALUES(kept(), { 1, 2, 3 });
  threshold.SetComponentToTestToAll();
  CHECK_VALUES(kept(), { 3.0 });
  threshold.SetComponentToTest(2);
  CHECK_ERROR(ErrorFilterExecution, "has no component 2", kept());
}

TEST_CASE("A box's external faces are closed, wound outwards, and lie on their cells")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    CAPTURE(kind);
    const DataSet data = WithCellIds(WithField(MakeBox(kind, { 6, 5, 4 }), Linear));
    filter::entity_extraction::ExternalFaces faces;
    const DataSet skin = Apply(faces, data);
    CHECK(UnmatchedEdges(skin).empty());
    CHECK(Abs(MeasureOf(skin) - 6) < 1e-12);
    const auto points = PointsOf(skin);
    const auto solids = CellsOf(data.GetCellSet());
    const auto sources = NumbersOf(skin.GetField("cell"));
    Id wrong = 0;
    Id index = 0;
    for (const List<Id>& face : CellsOf(skin.GetCellSet()))
    {
      wrong +=
        Dot(TriangleNormal(points[face[0]], points[face[1]], points[face[2]]), points[face[0]] - 0.5) > 0 ? 0
                                                                                                          : 1;
      wrong += std::ranges::count(solids[static_cast<Id>(sources[index++])], face[0]) == 1 ? 0 : 1;
    }
    CHECK(wrong == 0);

    faces.SetFieldsToPass("f", filter::FieldSelection::Mode::Select);
    CHECK((CellsOf(Apply(faces, data).GetCellSet()) == CellsOf(skin.GetCellSet())));
    CHECK(!faces.Execute(data).HasField("cell"));

    faces.SetCompactPoints(true);
    const DataSet compact = Apply(faces, data);
    CHECK(compact.GetNumberOfPoints() == 6 * 5 * 4 - 4 * 3 * 2);
    CHECK(Distance(MeasuresOf(compact), MeasuresOf(skin)) == 0);
    CHECK(Distance(NumbersOf(compact.GetField("f")), NumbersOf(WithField(compact, Linear).GetField("f"))) ==
          0);

    CHECK(Apply(faces, compact).GetNumberOfCells() == compact.GetNumberOfCells());
    faces.SetPassPolyData(false);
    CHECK(Apply(faces, compact).GetNumberOfCells() == 0);
  }
}

TEST_CASE("A face is external if just one cell has it, however often the others are repeated")
{
  const DataSet box = MakeBox(MeshKind::Tetrahedra, { 14, 13, 12 });
  Random random(4);
  std::vector<Id> ids;
  std::map<List<Id>, int> uses;
  for (List<Id> cell : CellsOf(box.GetCellSet()))
  {
    for (Id copies = random.Below(20) == 0 ? random.Below(5) : 1; copies > 0; --copies)
    {
      std::rotate(cell.begin(), cell.begin() + random.Below(4), cell.end());
      ids.insert(ids.end(), cell.begin(), cell.end());
      for (Id opposite = 0; opposite < 4; ++opposite)
      {
        List<Id> face = cell;
        face.erase(face.begin() + opposite);
        std::ranges::sort(face);
        ++uses[face];
      }
    }
  }
  List<List<Id>> expected;
  for (const auto& [face, count] : uses)
  {
    expected.insert(expected.end(), count == 1 ? 1 : 0, face);
  }

  filter::entity_extraction::ExternalFaces faces;
  auto found = CellsOf(
    Apply(faces, cont::DataSetBuilderExplicit::Create(ToArray(PointsOf(box)), CellShapeTagTetra{}, 4, ids))
      .GetCellSet());
  std::ranges::for_each(found, std::ranges::sort);
  std::ranges::sort(found);
  CHECK(expected.size() > 1000);
  CHECK((found == expected));
}

TEST_CASE("ExtractStructured takes the points and cells of a box, at any rate")
{
  const Id3 size{ 9, 7, 6 };
  for (const MeshKind kind : { MeshKind::Uniform, MeshKind::Rectilinear, MeshKind::Curvilinear })
  {
    for (const bool hasBoundary : { false, true })
    {
      CAPTURE(kind, hasBoundary);
      const DataSet data = WithCellIds(WithField(MakeBox(kind, size), Linear));
      filter::entity_extraction::ExtractStructured extract;
      extract.SetVOI(1, 99, 2, 3, -4, 5);
      extract.SetSampleRate(3, 1, 2);
      extract.SetIncludeBoundary(hasBoundary);
      const DataSet sheet = Apply(extract, data);
      const List<Id> columns = hasBoundary ? List<Id>{ 1, 4, 7, 8 } : List<Id>{ 1, 4, 7 };
      const Id n = columns.Size();
      const auto all = PointsOf(data);
      const auto expected =
        Tabulate(3 * n, [&](Id i) { return Linear(all[columns[i % n] + 9 * (2 + 7 * 2 * (i / n))]); });
      CHECK(sheet.GetCellSet().IsType<cont::CellSetStructured<2>>());
      CHECK(Distance(NumbersOf(sheet.GetField("f")), expected) == 0);
      CHECK(Distance(NumbersOf(WithField(sheet, Linear).GetField("f")), expected) < 1e-12);
      CHECK(Distance(NumbersOf(sheet.GetField("cell")),
                     Tabulate(2 * (n - 1),
                              [&](Id i)
                              {
                                const Id layer = i / (n - 1);
                                return static_cast<double>(columns[i % (n - 1)] + 8 * (2 + 6 * 2 * layer));
                              })) == 0);
      extract.SetVOI(20, 30, 0, 9, 0, 9);
      CHECK(Apply(extract, data).GetNumberOfPoints() == 0);
    }
  }
  filter::entity_extraction::ExtractStructured extract;
  CHECK_ERROR(ErrorFilterExecution, "needs a structured grid",
              extract.Execute(MakeBox(MeshKind::Mixed, size)));
}

TEST_CASE("CleanGrid rejoins a mesh whose cells each have their own points")
{
  const DataSet whole = MakeBox(MeshKind::Mixed, { 9, 8, 7 });
  const auto points = PointsOf(whole);
  std::vector<Vec3f_64> loose{ Vec3f_64(0.123) };
  std::vector<UInt8> shapes;
  std::vector<IdComponent> sizes;
  std::vector<Id> ids;
  Random random(1);
  for (const List<Id>& cell : CellsOf(whole.GetCellSet()))
  {
    shapes.push_back(whole.GetCellSet().GetCellShape(std::ssize(shapes)));
    sizes.push_back(static_cast<IdComponent>(cell.size()));
    for (const Id point : cell)
    {
      ids.push_back(std::ssize(loose));
      loose.push_back(points[point] + 1e-4 * random.Next<Vec3f_64>());
    }
  }
  filter::clean_grid::CleanGrid clean;
  clean.SetTolerance(1e-3);
  clean.SetFastMerge(false);
  const DataSet joined = Apply(
    clean, WithCellIds(WithField(cont::DataSetBuilderExplicit::Create(loose, shapes, sizes, ids), Linear)));
  CHECK(joined.GetNumberOfPoints() == whole.GetNumberOfPoints());
  CHECK(Distance(MeasuresOf(joined), MeasuresOf(whole)) < 1e-5);
  CHECK(Distance(NumbersOf(joined.GetField("f")), NumbersOf(WithField(joined, Linear).GetField("f"))) <
        1e-12);
}

TEST_CASE("CleanGrid drops collapsed cells and unused points, each only if asked")
{
  const DataSet data = WithCellIds(cont::DataSetBuilderExplicit::Create(
    std::vector<Vec3f_64>{ { 9, 9, 9 }, { 0, 0, 0 }, { 1, 0, 0 }, { 1, -0.0, 0 }, { 0, 1, 0 }, { 5, 5, 5 } },
    CellShapeTagTriangle{}, 3, std::vector<Id>{ 2, 3, 5, 1, 3, 4 }));
  filter::clean_grid::CleanGrid clean;
  const DataSet one = Apply(clean, data);
  CHECK(PointsOf(one) == List<Vec3f_64>{ { 0, 0, 0 }, { 1, 0, 0 }, { 0, 1, 0 } });
  CHECK(CellsOf(one.GetCellSet()) == List<List<Id>>{ List<Id>{ 0, 1, 2 } });
  CHECK_VALUES(ToArray(NumbersOf(one.GetField("cell"))), { 1.0 });
  clean.SetTolerance(0);
  clean.SetRemoveDegenerateCells(false);
  CHECK(CellsOf(Apply(clean, data).GetCellSet()) == List<List<Id>>{ { 1, 1, 3 }, { 0, 1, 2 } });
  clean.SetMergePoints(false);
  CHECK(Apply(clean, data).GetNumberOfPoints() == 5);
  clean.SetCompactPointFields(false);
  CHECK(PointsOf(Apply(clean, data)) == PointsOf(data));
}

TEST_CASE("ExtractStructured takes a box by its two corners")
{
  const DataSet data = WithField(MakeBox(MeshKind::Uniform, Id3(5)), Linear);
  filter::entity_extraction::ExtractStructured extract;
  extract.SetVOI(Id3(1, 0, 2), Id3(3, 5, 5));
  CHECK(Apply(extract, data).GetCoordinateSystem().GetBounds() == Bounds(0.25, 0.5, 0, 1, 0.5, 1));
}

TEST_CASE("A box of a grid knows its global start")
{
  DataSet data = MakeBox(MeshKind::Uniform, Id3(5));
  auto cells = data.GetCellSet().AsCellSet<cont::CellSetStructured<3>>();
  cells.SetGlobalPointDimensions({ 40, 50, 60 });
  cells.SetGlobalPointIndexStart({ 10, 20, 30 });
  data.SetCellSet(cells);
  filter::entity_extraction::ExtractStructured extract;
  extract.SetVOI(Id3(1, 2, 2), Id3(4, 3, 5));
  const DataSet sheet = Apply(extract, data);
  const auto flat = sheet.GetCellSet().AsCellSet<cont::CellSetStructured<2>>();
  CHECK((flat.GetGlobalPointIndexStart() == Id2(11, 32) && flat.GetGlobalPointDimensions() == Id2(40, 60)));

  extract.SetVOI(Id3(0, 0, 1), Id3(1, 1, 3));
  const auto line = Apply(extract, sheet).GetCellSet().AsCellSet<cont::CellSetStructured<1>>();
  CHECK((line.GetGlobalPointIndexStart() == 33 && line.GetGlobalPointDimensions() == 60));
}

} // namespace testing
