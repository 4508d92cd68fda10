#include "EveryFilter.h"
#include "Filters.h"

#include <vtkmlike/cont/ArrayCopy.h>
#include <vtkmlike/filter/clean_grid/CleanGrid.h>
#include <vtkmlike/filter/connected_components/CellSetConnectivity.h>
#include <vtkmlike/filter/connected_components/ImageConnectivity.h>
#include <vtkmlike/filter/contour/ClipWithImplicitFunction.h>
#include <vtkmlike/filter/contour/Contour.h>
#include <vtkmlike/filter/entity_extraction/ExternalFaces.h>
#include <vtkmlike/filter/field_conversion/CellAverage.h>
#include <vtkmlike/filter/field_conversion/PointAverage.h>
#include <vtkmlike/filter/field_transform/GenerateIds.h>
#include <vtkmlike/filter/flow/Streamline.h>
#include <vtkmlike/filter/geometry_refinement/VertexClustering.h>
#include <vtkmlike/filter/image_processing/ImageMedian.h>
#include <vtkmlike/filter/resampling/Probe.h>

#include <algorithm>

namespace testing
{

namespace
{

/// Added to 64-bit labels. A double cannot hold the sum exactly, so a filter that passes labels through
/// doubles changes them.
constexpr Int64 BeyondDoubles = Int64{ 1 } << 60;
constexpr Int64 SparseLabels[] = { 1, 1009, 5003, 30011 };

template <typename T>
void AddSparseLabels(DataSet& data, const char* name, bool isOfCells)
{
  Random random(sizeof(T));
  const auto labels = Tabulate(
    isOfCells ? data.GetNumberOfCells() : data.GetNumberOfPoints(),
    [&](Id) { return static_cast<T>(SparseLabels[random.Below(4)] + (sizeof(T) == 8 ? BeyondDoubles : 0)); });
  cont::Field field =
    isOfCells ? cont::make_FieldCell(name, ToArray(labels)) : cont::make_FieldPoint(name, ToArray(labels));
  field.SetRole(cont::Field::Role::Labels);
  data.AddField(field);
}

/// Also accepts 0 and NaN, which filters write where they have no value to give.
bool HasOnlySparseLabels(const cont::Field& field)
{
  const auto isKnown = [](auto label)
  {
    return label == 0 ||
      std::ranges::any_of(SparseLabels,
                          [&](Int64 known) { return static_cast<decltype(label)>(known) == label; });
  };
  if (field.GetData().IsBaseComponentType<Int64>())
  {
    ArrayHandle<Int64> labels;
    cont::ArrayCopyShallowIfPossible(field.GetData(), labels);
    return std::ranges::all_of(
      ToList(labels),
      [&](Int64 label) { return label == 0 || (label != BeyondDoubles && isKnown(label - BeyondDoubles)); });
  }
  return std::ranges::all_of(NumbersOf(field), [&](double label) { return IsNan(label) || isKnown(label); });
}

/// Every filter, and those settings under which some make new values in other ways.
List<std::shared_ptr<filter::Filter>> FiltersThatCouldBlend(bool isGrid)
{
  using namespace filter;
  auto all = AllFiltersFor(isGrid);
  const auto box = Make<contour::ClipWithImplicitFunction>();
  box->SetImplicitFunction(Box(Vec3f_64(0.21), Vec3f_64(0.63)));
  const auto stored = Make<contour::Contour>();
  stored->SetIsoValue(2000);
  stored->SetStoreIsoValues(true);
  const auto merge = Make<clean_grid::CleanGrid>();
  merge->SetTolerance(0.3);
  const auto probe = Make<resampling::Probe>();
  probe->SetGeometry(MakeBox(MeshKind::Curvilinear, Id3(3), 0.2));
  const auto paths = Make<flow::Streamline>();
  paths->SetUseCoordinateSystemAsField(true);
  paths->SetSeeds({ Particle({ 0.1, 0.2, 0.3 }, 0) });
  paths->SetSampleFields(true);
  all.insert(all.end(),
             { box, stored, merge, probe, paths, Make<field_conversion::CellAverage>("wide"),
               Make<field_conversion::PointAverage>("wideCell") });
  if (isGrid)
  {
    all.push_back(Make<image_processing::ImageMedian>("wide"));
  }
  return all;
}

} // namespace

TEST_CASE("No filter blends a field of labels, or drops its role")
{
  for (const MeshKind kind : { MeshKind::Uniform, MeshKind::Mixed })
  {
    DataSet data = MakeBox(kind, Id3(4));
    AddSparseLabels<Float32>(data, "f", false);
    AddSparseLabels<Int64>(data, "wide", false);
    AddSparseLabels<Int16>(data, "cell", true);
    AddSparseLabels<Int64>(data, "wideCell", true);
    Id checked = 0;
    const auto check = [&](const DataSet& result)
    {
      for (IdComponent index = 0; index < result.GetNumberOfFields(); ++index)
      {
        const cont::Field& field = result.GetField(index);
        const std::string& name = field.GetName();
        if (!field.IsWholeDataSetField() &&
            (name == "f" || name == "cell" || name == "median" || name.starts_with("wide")))
        {
          CAPTURE(name);
          CHECK(field.HasRole(cont::Field::Role::Labels));
          CHECK(HasOnlySparseLabels(field));
          checked += field.GetNumberOfValues() > 0 ? 1 : 0;
        }
      }
    };
    for (int number = 0; const auto& filter : FiltersThatCouldBlend(kind == MeshKind::Uniform))
    {
      const filter::Filter& named = *filter;
      CAPTURE(kind, number++, typeid(named).name());
      check(filter->Execute(data));
    }
    filter::geometry_refinement::VertexClustering cluster;
    cluster.SetNumberOfDivisions(Id3(2));
    check(cluster.Execute(filter::entity_extraction::ExternalFaces().Execute(data)));
    CHECK(checked > 150);
  }
}

TEST_CASE("The numbers that filters give to components, points and cells are labels")
{
  using namespace filter;
  const DataSet data = WithField(MakeBox(MeshKind::Uniform, Id3(3)), Linear);
  const List<std::shared_ptr<Filter>> numberers{ Make<connected_components::CellSetConnectivity>(),
                                                 Make<connected_components::ImageConnectivity>(),
                                                 Make<field_transform::GenerateIds>() };
  for (const auto& numberer : numberers)
  {
    const DataSet result = numberer->Execute(data);
    REQUIRE(result.GetNumberOfFields() > data.GetNumberOfFields());
    for (IdComponent index = data.GetNumberOfFields(); index < result.GetNumberOfFields(); ++index)
    {
      CHECK(result.GetField(index).HasRole(cont::Field::Role::Labels));
    }
  }
}

} // namespace testing
