// What all filters share.
#include "EveryFilter.h"
#include "Filters.h"

#include <vtkmlike/cont/RuntimeDeviceTracker.h>
#include <vtkmlike/filter/MapFieldMergeAverage.h>
#include <vtkmlike/filter/MapFieldPermutation.h>
#include <vtkmlike/filter/clean_grid/CleanGrid.h>
#include <vtkmlike/filter/contour/Contour.h>
#include <vtkmlike/filter/density_estimate/Histogram.h>
#include <vtkmlike/filter/field_conversion/PointAverage.h>
#include <vtkmlike/filter/flow/Streamline.h>
#include <vtkmlike/filter/resampling/Probe.h>
#include <vtkmlike/filter/vector_analysis/Gradient.h>
#include <vtkmlike/worklet/Keys.h>

namespace testing
{

TEST_CASE("A missing or unsuitable field is an error that lists the fields there are")
{
  const DataSet data =
    WithCellIds(WithVectors(MakeBox(MeshKind::Uniform, Id3(3)), [](const Vec3f_64& p) { return p; }));
  const std::string fields = data.DescribeFields();
  CHECK(Excerpt(fields, "\"cell\"") == "\"cell\"");
  auto contour = Make<filter::contour::Contour>("");
  contour->SetIsoValue(0);
  CHECK_ERROR(ErrorBadValue, fields, contour->Execute(data));
  contour->SetActiveField("F");
  CHECK_ERROR(ErrorBadValue, fields, contour->Execute(data));
  for (const char* name : { "f", "cell" })
  {
    contour->SetActiveField(name);
    CHECK_ERROR(ErrorFilterExecution, "needs a point field of 1 component", contour->Execute(data));
    CHECK_ERROR(ErrorFilterExecution, fields, contour->Execute(data));
  }
  CHECK_ERROR(ErrorFilterExecution, fields, Make<filter::field_conversion::PointAverage>()->Execute(data));
  CHECK_ERROR(ErrorFilterExecution, fields, Make<filter::density_estimate::Histogram>()->Execute(data));
  CHECK_ERROR(ErrorFilterExecution, fields, Make<filter::flow::Streamline>("cell")->Execute(data));
  CHECK_ERROR(ErrorFilterExecution, fields, Make<filter::vector_analysis::Gradient>("cell")->Execute(data));
}

TEST_CASE("Every chainable filter takes the empty result of each cut, with its fields")
{
  for (const MeshKind kind : { MeshKind::Uniform, MeshKind::Mixed })
  {
    const DataSet data = WithCellIds(WithField(MakeBox(kind, Id3(3)), [](const Vec3f_64&) { return -5; }));
    const auto filters = ChainableFilters();
    const CutsByField cuts = MakeCutsByField();
    for (int first = 0; const auto& cut : { cuts.Contour, cuts.Threshold, cuts.Clip })
    {
      CAPTURE(kind, first++);
      const DataSet empty = Apply(*cut, data);
      REQUIRE(empty.GetNumberOfCells() == 0);
      for (Id second = 0; second < filters.Size(); ++second)
      {
        CAPTURE(second);
        const DataSet result = Apply(*filters[second], empty);
        // Each seed has an end, even if that is outside the mesh.
        const bool areEnds =
          result.HasField("id") && result.GetCellSet().GetData().Shape == CELL_SHAPE_VERTEX;
        CHECK(result.GetNumberOfCells() == (areEnds ? 2 : 0));
        CHECK((result.HasField("cell") || !result.GetCellSet().IsValid() || result.HasField("id")));
      }
      filter::resampling::Probe probe;
      probe.SetGeometry(data);
      CHECK(NumbersOf(Apply(probe, empty).GetPointField("HIDDEN")) == List<double>(PointsOf(data).size(), 2));
    }
  }
}

TEST_CASE("The standalone filters take a mesh with no points")
{
  for (const bool isGrid : { false, true })
  {
    DataSet empty;
    empty.SetCellSet(isGrid ? cont::CellSet(cont::CellSetStructured<3>()) : cont::CellSet());
    empty.AddCoordinateSystem("xyz", ArrayHandle<Vec3f_32>());
    empty.AddPointField("f", ArrayHandle<float>());
    for (int number = 0; const auto& filter : StandaloneFilters(isGrid))
    {
      CAPTURE(isGrid, number++);
      const DataSet result = Apply(*filter, empty);
      if (result.HasField("density"))
      {
        const List<double> density = NumbersOf(result.GetField("density"));
        CHECK(density == List<double>(density.size(), 0));
      }
      else
      {
        CHECK((result.GetNumberOfCells() == 0 && result.GetNumberOfPoints() == 0 && result.HasField("f")));
      }
    }
  }
}

TEST_CASE("Every filter leaves its input alone, and a chain of them moves no array to the host")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    const DataSet data = WithCellIds(WithField(MakeBox(kind, Id3(6)), Linear));
    const DataSet twin = WithCellIds(WithField(MakeBox(kind, Id3(6)), Linear));
    const auto filters = ChainableFilters();
    const CutsByField cuts = MakeCutsByField();
    const Traffic traffic;
    const DataSet part = cuts.Clip->Execute(cuts.Threshold->Execute(data));
    for (const auto& filter : StandaloneFilters(data.GetCellSet().GetData().Rank > 0))
    {
      filter->Execute(data);
    }
    for (const auto& filter : filters)
    {
      filter->Execute(data);
      filter->Execute(part);
    }
    Wait();
    CHECK(part.GetNumberOfCells() > 0);
    CHECK(traffic.Downloaded() == 0);
    CHECK((traffic.Uploaded() > 0) == IsOnCuda());
    CHECK((CellsOf(data.GetCellSet()) == CellsOf(twin.GetCellSet()) && PointsOf(data) == PointsOf(twin)));
    CHECK(Distance(NumbersOf(data.GetField("f")), NumbersOf(twin.GetField("f"))) == 0);
  }
}

TEST_CASE("Fields are passed as they are selected, and each partition is filtered")
{
  using Mode = filter::FieldSelection::Mode;
  DataSet data = WithCellIds(WithField(MakeBox(MeshKind::Uniform, Id3(3)), Linear));
  data.AddField("time", cont::Field::Association::WholeDataSet, cont::make_ArrayHandle<float>({ 2.5F }));
  filter::clean_grid::CleanGrid clean;
  const auto names = [&]
  {
    const DataSet result = clean.Execute(cont::PartitionedDataSet({ data, data })).GetPartition(1);
    std::string text = result.GetNumberOfCoordinateSystems() > 0 ? "xyz" : "";
    for (const char* name : { "f", "cell", "time" })
    {
      text += result.HasField(name) ? std::string(" ") + name : "";
    }
    return text;
  };
  CHECK(names() == "xyz f cell time");
  clean.SetFieldsToPass({ "f", "time" }, Mode::Exclude);
  CHECK(names() == "xyz cell");
  clean.SetFieldsToPass("f", cont::Field::Association::Cells);
  CHECK(names() == "xyz");
  clean.SetFieldsToPass("f");
  clean.SetPassCoordinateSystems(false);
  CHECK(names() == " f");
}

TEST_CASE("A field of any type is permuted bit for bit, and merged by its mean")
{
  constexpr Int64 large = (Int64{ 1 } << 60) + 1;
  cont::Field result;
  filter::MapFieldPermutation(cont::make_FieldCell("f", ToArray<Int64>({ 4, large })),
                              ToArray<Id>({ 1, -1, 0, 2 }), result, 9);
  CHECK_VALUES(result.GetData().AsArrayHandle<ArrayHandle<Int64>>(), { large, 9, 4, 9 });

  // Keys are sorted by this file's own code, which is not compiled for CUDA.
  const auto keys = []
  {
    const cont::ScopedRuntimeDeviceTracker scope(cont::DeviceAdapterTagSerial{});
    return worklet::Keys<Id>(ToArray<Id>({ 7, 3, 7 }));
  }();
  filter::MapFieldMergeAverage(
    cont::make_FieldPoint("f", ToArray<Vec2ui_8>({ { 250, 1 }, { 5, 6 }, { 254, 2 } })), keys, result);
  CHECK_VALUES(result.GetData().AsArrayHandle<ArrayHandle<Vec2ui_8>>(), { { 5, 6 }, { 252, 2 } });
}

} // namespace testing
