// Ghosts, blanking, ids, roles and names in the filters that look at a cell's or a point's neighbours.
#include "Filters.h"

#include <vtkmlike/CellClassification.h>
#include <vtkmlike/cont/DataSetBuilderExplicit.h>
#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/filter/clean_grid/CleanGrid.h>
#include <vtkmlike/filter/contour/Contour.h>
#include <vtkmlike/filter/entity_extraction/ExternalFaces.h>
#include <vtkmlike/filter/field_conversion/CellAverage.h>
#include <vtkmlike/filter/field_conversion/PointAverage.h>
#include <vtkmlike/filter/mesh_info/CellMeasures.h>
#include <vtkmlike/filter/resampling/Probe.h>
#include <vtkmlike/filter/vector_analysis/Gradient.h>
#include <vtkmlike/filter/vector_analysis/SurfaceNormals.h>

#include <algorithm>
#include <set>

namespace testing
{

namespace
{

using Role = cont::Field::Role;
constexpr const char* Marks = cont::Field::GhostsName;

/// A box with hidden cells, hidden points and duplicates at random. The point field "f" is linear, but for
/// wild values at the points that no shown cell has. The cell field "g" is 1, but wild in hidden cells.
struct BlankedBox
{
  DataSet Data;
  List<UInt8> CellMarks;
  List<int> IsShown;
  List<int> IsUsed;
  /// Only the shown cells, with no marks.
  DataSet Shown;

  explicit BlankedBox(MeshKind kind)
    : Data(WithCellIds(MakeBox(kind, { 7, 6, 5 })))
  {
    Random random(7);
    const auto points = PointsOf(Data);
    const auto cells = CellsOf(Data.GetCellSet());
    const UInt8 choices[] = { 0, 0, 0, 1, 1, CellClassification::Hidden, CellClassification::Blanked };
    CellMarks = Tabulate(cells.Size(), [&](Id) { return choices[random.Below(7)]; });
    const auto pointMarks = Tabulate(
      points.Size(), [&](Id) { return random.Below(20) == 0 ? PointClassification::Hidden : UInt8{ 0 }; });
    IsUsed.resize(points.size());
    std::vector<UInt8> shapes;
    std::vector<IdComponent> sizes;
    std::vector<Id> ids;
    for (Id cell = 0; cell < cells.Size(); ++cell)
    {
      IsShown.push_back(CellMarks[cell] < 2 &&
                        std::ranges::none_of(cells[cell], [&](Id p) { return pointMarks[p]; }));
      if (IsShown.back() != 0)
      {
        shapes.push_back(Data.GetCellSet().GetCellShape(cell));
        sizes.push_back(static_cast<IdComponent>(cells[cell].size()));
        ids.insert(ids.end(), cells[cell].begin(), cells[cell].end());
      }
    }
    std::ranges::for_each(ids, [&](Id point) { IsUsed[point] = 1; });
    Shown = cont::DataSetBuilderExplicit::Create(points, shapes, sizes, ids);
    Data.AddCellField(Marks, CellMarks);
    Data.AddPointField(Marks, pointMarks);
    Data.AddPointField(
      "f", Tabulate(points.Size(), [&](Id i) { return IsUsed[i] != 0 ? Linear(points[i]) : -1e9; }));
    Data.AddCellField("g", Tabulate(cells.Size(), [&](Id i) { return IsShown[i] != 0 ? 1 : -1e9; }));
  }
};

/// `value` where the flag is set, and otherwise zeros.
List<double> Where(const List<int>& flags, const List<double>& value)
{
  return Tabulate(flags.Size() * value.Size(),
                  [&](Id i) { return flags[i / value.Size()] * value[i % value.Size()]; });
}

std::multiset<std::set<Id>> AsSets(const DataSet& data)
{
  std::multiset<std::set<Id>> sets;
  for (const List<Id>& cell : CellsOf(data.GetCellSet()))
  {
    sets.emplace(cell.begin(), cell.end());
  }
  return sets;
}

bool AreAlongSlope(const DataSet& surface)
{
  return surface.GetNumberOfPoints() > 10 &&
    std::ranges::all_of(VectorsOf(surface.GetField("normals")),
                        [](const Vec3f_64& normal) { return Magnitude(normal - Normal(Slope)) < 1e-6; });
}

} // namespace

TEST_CASE("Hidden cells get no gradient, mean or measure, and lend nothing to their neighbours")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    CAPTURE(kind);
    const BlankedBox box(kind);
    filter::vector_analysis::Gradient gradient;
    gradient.SetActiveField("f");
    CHECK(Distance(NumbersOf(Apply(gradient, box.Data).GetField("Gradients")),
                   Where(box.IsShown, { 2, -3, 5 })) < 1e-11);
    gradient.SetComputePointGradient(true);
    CHECK(Distance(NumbersOf(Apply(gradient, box.Data).GetField("Gradients")),
                   Where(box.IsUsed, { 2, -3, 5 })) < 1e-11);

    filter::field_conversion::PointAverage toPoints;
    toPoints.SetActiveField("g");
    const DataSet averaged = Apply(toPoints, box.Data);
    CHECK(NumbersOf(averaged.GetPointField("g")) == Where(box.IsUsed, { 1 }));
    filter::field_conversion::CellAverage toCells;
    toCells.SetActiveField("g");
    CHECK(NumbersOf(Apply(toCells, averaged).GetCellField("g_2")) == Where(box.IsShown, { 1 }));

    filter::mesh_info::CellMeasures measures;
    const auto sizes = MeasuresOf(box.Data);
    CHECK(Distance(NumbersOf(Apply(measures, box.Data).GetField("measure")),
                   Tabulate(sizes.Size(), [&](Id i) { return box.IsShown[i] * Abs(sizes[i]); })) < 1e-14);

    filter::contour::Contour contour;
    contour.SetActiveField("f");
    contour.SetIsoValue(3.1);
    CHECK(AreAlongSlope(Apply(contour, box.Data)));
  }
}

TEST_CASE("Hiding a grid's last cell changes no bit of the results elsewhere")
{
  for (const MeshKind kind : { MeshKind::Uniform, MeshKind::Rectilinear, MeshKind::Curvilinear })
  {
    CAPTURE(kind);
    DataSet whole = MakeBox(kind, { 7, 6, 4 });
    whole.AddPointField("f", RandomValues<double>(whole.GetNumberOfPoints()));
    DataSet blanked = whole;
    blanked.AddCellField(Marks,
                         Tabulate(90, [](Id i) { return i < 89 ? UInt8{ 0 } : CellClassification::Hidden; }));
    filter::vector_analysis::Gradient atCells;
    filter::vector_analysis::Gradient atPoints;
    atPoints.SetComputePointGradient(true);
    filter::field_conversion::CellAverage average;
    filter::mesh_info::CellMeasures measures;
    for (filter::Filter* const one :
         std::initializer_list<filter::Filter*>{ &atCells, &atPoints, &average, &measures })
    {
      one->SetActiveField("f");
      one->SetOutputFieldName("out");
      const auto firstHalf = [&](const DataSet& data)
      {
        List<double> numbers = NumbersOf(Apply(*one, data).GetField("out"));
        numbers.resize(numbers.size() / 2);
        return numbers;
      };
      CHECK(firstHalf(blanked) == firstHalf(whole));
    }
  }
}

TEST_CASE("NaN at a neighbour does not spoil a contour's normals")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    CAPTURE(kind);
    Random random(1);
    filter::contour::Contour contour;
    contour.SetActiveField("f");
    contour.SetIsoValue(3.1);
    CHECK(AreAlongSlope(
      Apply(contour,
            WithField(MakeBox(kind, Id3(9)),
                      [&](const Vec3f_64& p) { return random.Below(15) == 0 ? Nan64() : Linear(p); }))));
  }
}

TEST_CASE("External faces and CleanGrid see only the shown cells, and duplicates keep their marks")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    CAPTURE(kind);
    const BlankedBox box(kind);
    filter::entity_extraction::ExternalFaces faces;
    filter::clean_grid::CleanGrid clean;
    for (filter::Filter* const one : std::initializer_list<filter::Filter*>{ &faces, &clean })
    {
      const DataSet result = Apply(*one, box.Data);
      CHECK((AsSets(result) == AsSets(one->Execute(box.Shown))));
      const auto sources = NumbersOf(result.GetField("cell"));
      CHECK(
        NumbersOf(result.GetCellField(Marks)) ==
        Tabulate(sources.Size(), [&](Id i) -> double { return box.CellMarks[static_cast<Id>(sources[i])]; }));
    }
  }
}

TEST_CASE("A probe finds the points of shown cells, on their borders too, and no others")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    CAPTURE(kind);
    const BlankedBox box(kind);
    for (const DataSet& geometry : { MakeBox(kind, { 7, 6, 5 }), MakeBox(MeshKind::Uniform, { 13, 8, 9 }) })
    {
      filter::resampling::Probe probe;
      probe.SetGeometry(geometry);
      const DataSet result = Apply(probe, box.Data);
      CHECK(Distance(NumbersOf(result.GetField("f")),
                     NumbersOf(probe.Execute(WithField(box.Shown, Linear)).GetField("f"))) < 1e-9);
      CHECK(!result.HasField(Marks));
    }
  }
}

TEST_CASE("A hidden cell lends no normal, and normals have their role and spare the input's field")
{
  DataSet roof = cont::DataSetBuilderExplicit::Create(
    std::vector<Vec3f_64>{ { 0, 0, 0 }, { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } }, CellShapeTagTriangle{}, 3,
    std::vector<Id>{ 0, 1, 2, 1, 0, 3 });
  roof.AddCellField(Marks, std::vector<UInt8>{ CellClassification::Ghost, CellClassification::Hidden });
  roof.AddPointField("Normals", std::vector<double>(4, 7));
  filter::vector_analysis::SurfaceNormals normals;
  const DataSet result = Apply(normals, roof);
  CHECK(NumbersOf(result.GetField("Normals")) == List<double>(4, 7));
  CHECK(NumbersOf(result.GetField("Normals_2")) == Where({ 1, 1, 1, 0 }, { 0, 0, 1 }));
  CHECK(result.GetField("Normals_2").HasRole(Role::Normals));
}

TEST_CASE("Ids and marks are never blended by an average, a probe or a merge, and names of components stay")
{
  // Two lines that each have their own points, of which the middle two coincide.
  DataSet lines = cont::DataSetBuilderExplicit::Create(
    std::vector<Vec3f_64>{ { 0, 0, 0 }, { 1, 0, 0 }, { 1, 0, 0 }, { 2, 0, 0 } }, CellShapeTagLine{}, 2,
    std::vector<Id>{ 0, 1, 2, 3 });
  cont::Field ids = cont::make_FieldPoint("ids", cont::make_ArrayHandle<Id>({ 10, 30, 20, 50 }));
  ids.SetRole(Role::GlobalIds);
  lines.AddField(ids);
  lines.AddPointField(Marks, std::vector<UInt8>{ 0, 1, 0, 1 });
  cont::Field named = cont::make_FieldPoint("v", ToArray(List<Vec2f_32>(4, Vec2f_32(1))));
  named.SetComponentNames({ "east", "north" });
  lines.AddField(named);

  filter::clean_grid::CleanGrid clean;
  const DataSet joined = Apply(clean, lines);
  CHECK(NumbersOf(joined.GetField("ids")) == List<double>{ 10, 20, 50 });
  CHECK(NumbersOf(joined.GetField(Marks)) == List<double>{ 0, 0, 1 });

  filter::field_conversion::CellAverage average;
  average.SetActiveField("ids");
  CHECK(NumbersOf(Apply(average, lines).GetCellField("ids")) == List<double>{ 10, 20 });
  average.SetActiveField("v");
  CHECK(Apply(average, lines).GetCellField("v").GetComponentNames() == named.GetComponentNames());
  average.SetActiveField(Marks);
  CHECK_ERROR(ErrorFilterExecution, "holds ghost marks", average.Execute(lines));

  DataSet geometry = cont::DataSetBuilderUniform::Create(Id3(3, 1, 1), Vec3f_64(0.2, 0, 0), Vec3f_64(0.6));
  geometry.AddCellField(Marks, std::vector<UInt8>{ 1, 0 });
  filter::resampling::Probe probe;
  probe.SetGeometry(geometry);
  const DataSet probed = Apply(probe, lines);
  CHECK(NumbersOf(probed.GetField("ids")) == List<double>{ 10, 30, 20 });
  CHECK(probed.GetField("ids").HasRole(Role::PedigreeIds));
  CHECK(probed.GetField("v").GetComponentNames() == named.GetComponentNames());
  CHECK(NumbersOf(probed.GetField(Marks)) == List<double>{ 1, 0 });

  // A hidden point lends nothing to one in the same place.
  lines.AddPointField(Marks, std::vector<UInt8>{ 0, 0, PointClassification::Hidden, 0 });
  clean.SetCompactPointFields(false);
  const DataSet half = Apply(clean, lines);
  CHECK(half.GetNumberOfCells() == 1);
  CHECK(NumbersOf(half.GetField("ids")) == NumbersOf(ids));
}

} // namespace testing
