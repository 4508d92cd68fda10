// Ghosts, blanking, NaN, roles and names in the filters that cut, choose and mark cells.
#include "Filters.h"

#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/cont/Ghosts.h>
#include <vtkmlike/filter/clean_grid/CleanGrid.h>
#include <vtkmlike/filter/contour/ClipWithField.h>
#include <vtkmlike/filter/contour/ClipWithImplicitFunction.h>
#include <vtkmlike/filter/contour/Contour.h>
#include <vtkmlike/filter/contour/Slice.h>
#include <vtkmlike/filter/entity_extraction/ExtractStructured.h>
#include <vtkmlike/filter/entity_extraction/GhostCellRemove.h>
#include <vtkmlike/filter/entity_extraction/Threshold.h>
#include <vtkmlike/filter/mesh_info/GhostCellClassify.h>
#include <vtkmlike/filter/vector_analysis/VectorMagnitude.h>

#include <algorithm>
#include <memory>

namespace testing
{

namespace
{

using Role = cont::Field::Role;

/// Tests pick these by position: 0 is a contour, 1 and 2 are clips and 3 is a threshold, all by the field
/// "f"; 4 is a slice and 5 a clip, both by a box; and 6 is a slice with the default function.
List<std::shared_ptr<filter::Filter>> CuttingFilters()
{
  using namespace filter::contour;
  const auto contour = std::make_shared<Contour>();
  contour->SetIsoValues({ 2.1, 3.2 });
  const auto above = std::make_shared<ClipWithField>();
  above->SetClipValue(2.1);
  const auto below = std::make_shared<ClipWithField>(*above);
  below->SetInvertClip(true);
  const auto threshold = std::make_shared<filter::entity_extraction::Threshold>();
  threshold->SetThresholdAbove(2.1);
  // No side lies on a face between cells, which the other cell would give if one were hidden.
  const Box box({ 0.1, 0.27, 0.3 }, { 0.9, 0.6, 2 });
  const auto slice = std::make_shared<Slice>();
  slice->SetImplicitFunction(box);
  const auto clip = std::make_shared<ClipWithImplicitFunction>();
  clip->SetImplicitFunction(box);
  List<std::shared_ptr<filter::Filter>> all{
    contour, above, below, threshold, slice, clip, std::make_shared<Slice>()
  };
  for (const auto& one : all)
  {
    one->SetActiveField("f");
  }
  return all;
}

/// For each of the input's cells, the size of what was made of it.
List<double> SharesOf(const DataSet& result, Id cells)
{
  List<double> shares(static_cast<std::size_t>(cells));
  const auto sources = NumbersOf(result.GetCellField("cell"));
  const auto measures = MeasuresOf(result);
  for (Id i = 0; i < measures.Size(); ++i)
  {
    shares[static_cast<Id>(sources[i])] += measures[i];
  }
  return shares;
}

DataSet MakeTurnedImage(double handedness)
{
  DataSet data = cont::DataSetBuilderUniform::Create(Id3(5, 4, 3));
  const ImagePlacement place{ { 1, 2, 3 },
                              { 0.5, 1, 2 },
                              { { 0.6, 0.8, 0 }, { -0.8, 0.6, 0 }, { 0, 0, handedness } } };
  data.AddPointField(data.GetCoordinateSystemName(),
                     cont::ArrayHandleImagePointCoordinates({ 5, 4, 3 }, place));
  return data;
}

} // namespace

TEST_CASE("A hidden cell gives nothing, a duplicate keeps its mark, and the rest are as without marks")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    Random random(11);
    const DataSet plain = WithCellIds(WithField(MakeBox(kind, { 6, 5, 4 }), Linear));
    const auto cells = CellsOf(plain.GetCellSet());
    const UInt8 choices[] = { 0, 0, 0, 1, 1, 8, 32, 16 };
    const auto cellMarks = Tabulate(cells.Size(), [&](Id) { return choices[random.Below(8)]; });
    const auto pointMarks =
      Tabulate(plain.GetNumberOfPoints(), [&](Id i) { return static_cast<UInt8>(i % 29 == 7 ? 2 : i % 2); });
    DataSet marked = plain;
    marked.AddCellField("vtkGhostType", cellMarks);
    marked.AddPointField("vtkGhostType", pointMarks);

    for (int number = 0; const auto& filter : CuttingFilters())
    {
      CAPTURE(kind, number++);
      filter->SetFieldsToPass("cell");
      List<double> expected = SharesOf(filter->Execute(plain), cells.Size());
      for (Id cell = 0; cell < cells.Size(); ++cell)
      {
        if ((cellMarks[cell] & 40) != 0 ||
            std::ranges::any_of(cells[cell], [&](Id id) { return pointMarks[id] == 2; }))
        {
          expected[cell] = 0;
        }
      }
      const DataSet result = Apply(*filter, marked);
      CHECK(Distance(SharesOf(result, cells.Size()), expected) < 1e-13);
      const auto sources = NumbersOf(result.GetCellField("cell"));
      CHECK(Distance(NumbersOf(result.GetGhostCellField()),
                     Tabulate(sources.Size(),
                              [&](Id i) -> double { return cellMarks[static_cast<Id>(sources[i])]; })) == 0);
    }
  }
}

TEST_CASE("A slice on a hidden cell's face gives it from the cell on the other side")
{
  DataSet data = WithCellIds(MakeBox(MeshKind::Uniform, { 2, 2, 3 }));
  data.AddCellField("vtkGhostType", std::vector<UInt8>{ 32, 0 });
  filter::contour::Slice slice;
  slice.SetImplicitFunction(Plane(Vec3f_64(0.5), { 0, 0, 1 }));
  CHECK(Distance(SharesOf(Apply(slice, data), 2), { 0, 1 }) == 0);
  slice.SetImplicitFunction(Box(Vec3f_64(-1), { 2, 2, 0.5 }));
  CHECK(Distance(SharesOf(Apply(slice, data), 2), { 0, 1 }) == 0);
}

TEST_CASE("A cut of a cell with NaN at a corner gives nothing, and the other cells are cut as before")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    const DataSet plain = WithCellIds(WithField(MakeBox(kind, { 35, 4, 4 }), Linear));
    const auto cells = CellsOf(plain.GetCellSet());
    for (const Id period : { 23, 1000 })
    {
      auto values = NumbersOf(plain.GetField("f"));
      for (Id i = 313 % period; i < values.Size(); i += period)
      {
        values[i] = Nan64();
      }
      DataSet holed = plain;
      holed.AddPointField("f", values);
      for (Id number = 0; number < 3; ++number)
      {
        CAPTURE(kind, period, number);
        const auto filter = CuttingFilters()[number];
        List<double> expected = SharesOf(filter->Execute(plain), cells.Size());
        for (Id cell = 0; cell < cells.Size(); ++cell)
        {
          expected[cell] *=
            std::ranges::any_of(cells[cell], [&](Id id) { return IsNan(values[id]); }) ? 0 : 1;
        }
        const DataSet result = Apply(*filter, holed);
        CHECK(Distance(SharesOf(result, cells.Size()), expected) < 1e-13);
        CHECK(
          std::ranges::none_of(NumbersOf(result.GetField("f")), [](double value) { return IsNan(value); }));
      }
    }
  }
}

TEST_CASE("Ids are never blended, and roles, component names and the time pass through every cut")
{
  DataSet data = WithField(MakeBox(MeshKind::Mixed, Id3(4)), Linear);
  cont::Field ids =
    cont::make_FieldPoint("ids", ToArray(Tabulate(data.GetNumberOfPoints(), [](Id i) { return 1000 * i; })));
  ids.SetRole(Role::GlobalIds);
  data.AddField(ids);
  cont::Field wind = cont::make_FieldPoint("wind", ToArray(PointsOf(data)));
  wind.SetRole(Role::Vectors);
  wind.SetComponentNames({ "east", "north", "up" });
  data.AddField(wind);
  data.SetTime(2.5);
  for (const auto& filter : CuttingFilters())
  {
    filter->SetFieldsToPass({ "ids", "wind" });
    const DataSet result = Apply(*filter, data);
    REQUIRE(result.GetNumberOfCells() > 0);
    CHECK(result.GetField("ids").IsLabel());
    CHECK(std::ranges::all_of(NumbersOf(result.GetField("ids")),
                              [](double id) { return FMod(id, 1000.0) == 0; }));
    REQUIRE(result.FindField(Role::Vectors) != nullptr);
    CHECK(result.FindField(Role::Vectors)->GetComponentNames() == wind.GetComponentNames());
    CHECK(result.GetTime() == 2.5);
  }
}

TEST_CASE("A new field takes another name than the input's, unless the caller chose it")
{
  DataSet data = WithField(MakeBox(MeshKind::Uniform, Id3(3)), Linear);
  data.AddPointField("normals", List<double>(27, 7));
  data.AddPointField("magnitude", List<double>(27, 7));
  const DataSet surface = Apply(*CuttingFilters()[0], data);
  CHECK(NumbersOf(surface.GetField("normals"))[0] == 7);
  CHECK(surface.FindField(Role::Normals)->GetName() == "normals_2");

  filter::vector_analysis::VectorMagnitude lengths;
  lengths.SetUseCoordinateSystemAsField(true);
  CHECK(NumbersOf(Apply(lengths, data).GetField("magnitude"))[0] == 7);
  CHECK(NumbersOf(Apply(lengths, data).GetField("magnitude_2"))[0] == 0);
  lengths.SetOutputFieldName("magnitude");
  CHECK(NumbersOf(Apply(lengths, data).GetField("magnitude"))[0] == 0);
}

TEST_CASE("A flipped contour faces the lower values, by its winding and by its normals")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    CAPTURE(kind);
    filter::contour::Contour contour;
    contour.SetActiveField("f");
    contour.SetIsoValue(2.1);
    contour.SetFlipNormals(true);
    const DataSet surface = Apply(contour, WithField(MakeBox(kind, Id3(4)), Linear));
    const auto points = PointsOf(surface);
    const auto normals = VectorsOf(surface.GetField("normals"));
    CHECK(std::ranges::all_of(CellsOf(surface.GetCellSet()),
                              [&](const List<Id>& c)
                              {
                                return Dot(Cross(points[c[1]] - points[c[0]], points[c[2]] - points[c[0]]),
                                           Slope) < 0 &&
                                  Dot(normals[c[0]], Normal(Slope)) < -0.999;
                              }));
  }
}

TEST_CASE(
  "The cells that are taken from a turned or mirrored image are right-handed, and a part of it is an image")
{
  for (const double handedness : { 1, -1 })
  {
    CAPTURE(handedness);
    DataSet image = WithField(MakeTurnedImage(handedness), [](const Vec3f_64&) { return 3; });
    for (const Id number : { 1, 3, 5 })
    {
      CHECK(Abs(MeasureOf(Apply(*CuttingFilters()[number], image)) - 24) < 1e-12);
    }

    filter::clean_grid::CleanGrid clean;
    CHECK(Abs(MeasureOf(Apply(clean, image)) - 24) < 1e-12);

    image.SetGridPlace(cont::GridPlace{ { 10, 20, 30 }, { 5, 4, 3 } });
    filter::entity_extraction::ExtractStructured extract;
    extract.SetVOI(RangeId3(1, 3, 2, 4, 1, 2));
    const DataSet part = Apply(extract, image);
    CHECK(part.GetCoordinateSystem().GetData().IsType<cont::ArrayHandleImagePointCoordinates>());
    CHECK(Magnitude(PointsOf(part)[3] - PointsOf(image)[2 + 5 * 3 + 20]) < 1e-14);
    CHECK(part.GetGridPlace()->Start == Id3(11, 22, 31));
  }
}

TEST_CASE("GhostCellRemove leaves a grid if a box is left, and otherwise lists the cells")
{
  DataSet data = WithCellIds(MakeBox(MeshKind::Uniform, { 4, 1, 3 }));
  filter::entity_extraction::GhostCellRemove remove;
  data.SetGhostCellField("marks", ToArray(std::vector<UInt8>{ 1, 0, 0, 1, 0, 0 }));
  const DataSet box = Apply(remove, data);
  CHECK(box.GetCellSet().IsType<cont::CellSetStructured<2>>());
  CHECK(Distance(NumbersOf(box.GetField("cell")), { 1, 2, 4, 5 }) == 0);
  CHECK_VALUES(cont::ClassifyPoints(data), (List<UInt8>{ 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0 }));

  data.SetGhostCellField(ToArray(std::vector<UInt8>{ 1, 0, 8, 16, 32, 0 }));
  CHECK(Distance(NumbersOf(Apply(remove, data).GetField("cell")), { 1, 3, 5 }) == 0);
  remove.SetTypesToRemove(CellClassification::Blanked);
  remove.SetRemoveGhostField(true);
  const DataSet shown = Apply(remove, data);
  CHECK(Distance(NumbersOf(shown.GetField("cell")), { 0, 1, 3, 5 }) == 0);
  CHECK(!shown.HasGhostCellField());

  remove.SetTypesToRemove(16);
  CHECK(Distance(NumbersOf(Apply(remove, data).GetField("cell")), { 0, 1, 2, 4, 5 }) == 0);
  remove.SetTypesToRemove(16 | CellClassification::Blanked);
  CHECK(Distance(NumbersOf(Apply(remove, data).GetField("cell")), { 0, 1, 5 }) == 0);

  data.AddCellField("own", std::vector<Int32>{ 0, 2, 0, 4, 1, 0 });
  remove.SetUseGhostCellsAsField(false);
  remove.SetActiveField("own");
  remove.SetTypesToRemoveToAll();
  CHECK(Distance(NumbersOf(Apply(remove, data).GetField("cell")), { 0, 2, 5 }) == 0);
  remove.SetTypesToRemove(CellClassification::Invalid);
  CHECK(Distance(NumbersOf(Apply(remove, data).GetField("cell")), { 0, 2, 3, 4, 5 }) == 0);
}

TEST_CASE("A grid's outer cells become duplicates, and keep their other marks")
{
  for (const Id3& size : { Id3(9, 1, 1), Id3(9, 7, 1), Id3(6, 5, 4) })
  {
    const DataSet grid =
      WithRandomMarks(cont::DataSetBuilderUniform::Create(size), cont::Field::Association::Cells);
    const auto marks = NumbersOf(grid.GetGhostCellField());
    const auto expected = [&](Id cell)
    {
      const Id3 cells = Max(size - 1, Id3(1));
      const Id3 at(cell % cells[0], cell / cells[0] % cells[1], cell / cells[0] / cells[1]);
      bool isOuter = false;
      for (IdComponent axis = 0; axis < 3; ++axis)
      {
        isOuter = isOuter || (size[axis] > 1 && (at[axis] == 0 || at[axis] == size[axis] - 2));
      }
      return marks[cell] + (isOuter && marks[cell] != 1 ? 1 : 0);
    };
    filter::mesh_info::GhostCellClassify classify;
    CHECK(NumbersOf(Apply(classify, grid).GetGhostCellField()) == Tabulate(marks.Size(), expected));
    classify.SetGhostCellName("rim");
    CHECK(Apply(classify, grid).GetGhostCellFieldName() == "rim");
  }
}

} // namespace testing
