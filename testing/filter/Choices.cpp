// The choice of an iso value, a contour's exact values, and fields that are derived for other filters.
#include "Filters.h"

#include <vtkmlike/filter/contour/Contour.h>
#include <vtkmlike/filter/density_estimate/OtsuValue.h>
#include <vtkmlike/filter/field_conversion/PointAverage.h>
#include <vtkmlike/filter/vector_analysis/VectorComponent.h>

namespace testing
{

TEST_CASE("Otsu's value lies in the middle of the gap between two classes")
{
  filter::density_estimate::OtsuValue otsu;
  otsu.SetActiveField("f");
  otsu.SetNumberOfBins(10);
  DataSet data;
  data.AddPointField("f", std::vector<double>{ 0, 0.5, 1.5, Nan64(), 8.5, 9.5, 10 });
  Apply(otsu, data);
  CHECK(otsu.GetValue() == 5);
  CHECK(otsu.GetBinEdges() == std::vector<double>{ 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10 });
  data.AddPointField("f", std::vector<double>(7, 3));
  CHECK_ERROR(ErrorFilterExecution, "\"f\" is 3 everywhere", otsu.Execute(data));
  data.AddPointField("f", std::vector<double>(7, Nan64()));
  CHECK_ERROR(ErrorFilterExecution, "\"f\" has no finite values", otsu.Execute(data));
}

TEST_CASE("A contour of integers can hold its iso values exactly")
{
  DataSet data = MakeBox(MeshKind::Uniform, Id3(2));
  data.AddPointField("f", std::vector<Int16>{ 0, 0, 0, 0, 9, 9, 9, 9 });
  filter::contour::Contour contour;
  contour.SetActiveField("f");
  contour.SetIsoValues({ 2.25, 7.1 });
  CHECK(NumbersOf(Apply(contour, data).GetField("f")) == List<double>{ 2, 2, 2, 2, 7, 7, 7, 7 });
  contour.SetStoreIsoValues(true);
  CHECK(NumbersOf(Apply(contour, data).GetField("f")) ==
        List<double>{ 2.25, 2.25, 2.25, 2.25, 7.1, 7.1, 7.1, 7.1 });
  contour.SetFieldsToPass(filter::FieldSelection::Mode::None);
  CHECK(!Apply(contour, data).HasField("f"));
}

TEST_CASE("A component of integer vectors is averaged without rounding")
{
  DataSet data = MakeBox(MeshKind::Uniform, Id3(3, 2, 2));
  data.AddCellField("v", std::vector<Vec<Int32, 2>>{ { 7, 1 }, { 7, 2 } });
  filter::vector_analysis::VectorComponent component;
  component.SetActiveField("v");
  component.SetComponent(1);
  filter::field_conversion::PointAverage average;
  average.SetActiveField("component");
  average.SetIntegersAsDoubles(true);
  CHECK(NumbersOf(Apply(average, Apply(component, data)).GetPointField("component")) ==
        List<double>{ 1, 1.5, 2, 1, 1.5, 2, 1, 1.5, 2, 1, 1.5, 2 });
  component.SetComponent(2);
  CHECK_ERROR(ErrorFilterExecution, "has no component 2", component.Execute(data));
}

} // namespace testing
