// What all filters share.
#include "Filters.h"

#include <vtkmlike/cont/RuntimeDeviceTracker.h>
#include <vtkmlike/filter/MapFieldMergeAverage.h>
#include <vtkmlike/filter/MapFieldPermutation.h>
#include <vtkmlike/filter/clean_grid/CleanGrid.h>
#include <vtkmlike/filter/contour/ClipWithField.h>
#include <vtkmlike/filter/contour/ClipWithImplicitFunction.h>
#include <vtkmlike/filter/contour/Contour.h>
#include <vtkmlike/filter/contour/Slice.h>
#include <vtkmlike/filter/density_estimate/Histogram.h>
#include <vtkmlike/filter/density_estimate/Statistics.h>
#include <vtkmlike/filter/entity_extraction/ExternalFaces.h>
#include <vtkmlike/filter/entity_extraction/Threshold.h>
#include <vtkmlike/filter/field_conversion/CellAverage.h>
#include <vtkmlike/filter/field_conversion/PointAverage.h>
#include <vtkmlike/filter/flow/Streamline.h>
#include <vtkmlike/filter/geometry_refinement/Tetrahedralize.h>
#include <vtkmlike/filter/geometry_refinement/Triangulate.h>
#include <vtkmlike/filter/mesh_info/CellMeasures.h>
#include <vtkmlike/filter/resampling/Probe.h>
#include <vtkmlike/filter/vector_analysis/Gradient.h>
#include <vtkmlike/filter/vector_analysis/SurfaceNormals.h>
#include <vtkmlike/filter/vector_analysis/VectorMagnitude.h>
#include <vtkmlike/worklet/Keys.h>

#include <memory>

namespace testing
{

namespace
{

template <typename Filter>
std::shared_ptr<Filter> Make(const char* field = "f")
{
  auto filter = std::make_shared<Filter>();
  filter->SetActiveField(field);
  return filter;
}

/// The first three keep nothing of a field that is negative.
List<std::shared_ptr<filter::Filter>> EveryFilter()
{
  using namespace filter;
  const auto contour = Make<contour::Contour>();
  contour->SetIsoValues({ 2, 3 });
  const auto threshold = Make<entity_extraction::Threshold>();
  threshold->SetThresholdAbove(1);
  const auto gradient = Make<vector_analysis::Gradient>();
  gradient->SetComputePointGradient(true);
  const auto streamline = Make<flow::Streamline>();
  streamline->SetUseCoordinateSystemAsField(true);
  streamline->SetSeeds({ Particle(Vec3f_64(0.5), 0) });
  streamline->SetStepSize(0.1);
  streamline->SetNumberOfSteps(5);
  return { contour,
           threshold,
           Make<contour::ClipWithField>(),
           gradient,
           streamline,
           Make<contour::Slice>(),
           Make<contour::ClipWithImplicitFunction>(),
           Make<clean_grid::CleanGrid>(),
           Make<density_estimate::Histogram>(),
           Make<density_estimate::Statistics>(),
           Make<entity_extraction::ExternalFaces>(),
           Make<field_conversion::CellAverage>(),
           Make<field_conversion::PointAverage>("cell"),
           Make<geometry_refinement::Tetrahedralize>(),
           Make<geometry_refinement::Triangulate>(),
           Make<mesh_info::CellMeasures>(),
           Make<vector_analysis::Gradient>(),
           Make<vector_analysis::SurfaceNormals>(),
           Make<vector_analysis::VectorMagnitude>() };
}

} // namespace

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

TEST_CASE("Every filter takes every filter's empty result, with its fields")
{
  for (const MeshKind kind : { MeshKind::Uniform, MeshKind::Mixed })
  {
    const DataSet data = WithCellIds(WithField(MakeBox(kind, Id3(3)), [](const Vec3f_64&) { return -5; }));
    const auto filters = EveryFilter();
    for (Id first = 0; first < 3; ++first)
    {
      const DataSet empty = Apply(*filters[first], data);
      REQUIRE(empty.GetNumberOfCells() == 0);
      for (Id second = 0; second < filters.Size(); ++second)
      {
        CAPTURE(kind, first, second);
        const DataSet result = Apply(*filters[second], empty);
        CHECK(result.GetNumberOfCells() == 0);
        CHECK((result.HasField("cell") || !result.GetCellSet().IsValid() || result.HasField("id")));
      }
      filter::resampling::Probe probe;
      probe.SetGeometry(data);
      CHECK(NumbersOf(Apply(probe, empty).GetPointField("HIDDEN")) == List<double>(PointsOf(data).size(), 2));
    }
  }
}

TEST_CASE("Every filter leaves its input alone, and a chain of them moves no array to the host")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    const DataSet data = WithCellIds(WithField(MakeBox(kind, Id3(6)), Linear));
    const DataSet twin = WithCellIds(WithField(MakeBox(kind, Id3(6)), Linear));
    const auto filters = EveryFilter();
    const Traffic traffic;
    const DataSet part = filters[2]->Execute(filters[1]->Execute(data));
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
