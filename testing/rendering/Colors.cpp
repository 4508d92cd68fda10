#include "Drawing.h"

#include <vtkmlike/filter/field_transform/FieldToColors.h>

namespace testing
{
namespace
{

using cont::ColorTable;

bool IsNearColor(const Vec4f_32& a, const Vec4f_32& b, float slack = 1e-4F)
{
  return Magnitude(a - b) < slack;
}

/// CIELAB's, from 0 to 100.
double FindLightness(const Vec4f_32& color)
{
  const auto decode = [](double c) { return c <= 0.04045 ? c / 12.92 : Pow((c + 0.055) / 1.055, 2.4); };
  const double light = 0.2126 * decode(color[0]) + 0.7152 * decode(color[1]) + 0.0722 * decode(color[2]);
  return light > 0.008856 ? 116 * Cbrt(light) - 16 : 903.3 * light;
}

} // namespace

TEST_CASE("A colour table blends in each space")
{
  const auto middle = [](const Vec3f_32& a, const Vec3f_32& b, ColorSpace space)
  { return ColorTable(Range(2, 6), a, b, space).Map(4); };
  CHECK(IsNearColor(middle({ 1, 0, 0 }, { 0, 0, 1 }, ColorSpace::RGB), { 0.5F, 0, 0.5F, 1 }));
  CHECK(IsNearColor(middle({ 1, 0, 0 }, { 0, 0, 1 }, ColorSpace::HSV), { 0, 1, 0, 1 }));
  CHECK(IsNearColor(middle({ 1, 0, 0 }, { 0, 0, 1 }, ColorSpace::HSVWrap), { 1, 0, 1, 1 }));
  CHECK(Abs(FindLightness(middle(Vec3f_32(0), Vec3f_32(1), ColorSpace::Lab)) - 50) < 0.01);
  CHECK(IsNearColor(middle({ 0.2F, 0.3F, 0.75F }, { 0.7F, 0, 0.15F }, ColorSpace::Diverging),
                    { 0.865F, 0.865F, 0.865F, 1 }, 0.01F));
}

TEST_CASE("A colour table keeps its points in order, and its copies share them")
{
  ColorTable table(ColorSpace::RGB);
  const ColorTable shared = table;
  CHECK(table.AddPoint(4, { 1, 1, 1 }) == 0);
  CHECK(table.AddPoint(0, { 0, 0, 0 }) == 0);
  CHECK(table.AddPointHSV(1, { 1.0F / 3, 1, 1 }) == 1);
  const ColorTable deep = table.MakeDeepCopy();
  CHECK(IsNearColor(shared.Map(1), { 0, 1, 0, 1 }));
  CHECK(table.AddSegment(0.5, { 1, 0, 0 }, 2, { 0, 0, 1 }) == 1);
  CHECK(shared.GetNumberOfPoints() == 4);
  CHECK(deep.GetNumberOfPoints() == 3);
  CHECK(table.UpdatePoint(1, { 3, 1, 1, 0 }) == 2);
  CHECK(table.RemovePoint(2.0));
  CHECK(!table.RemovePoint(3));
  table.RescaleToRange(Range(10, 18));
  table.ReverseColors();
  Vec4f_64 point(0);
  CHECK((table.GetPoint(1, point) && point == Vec4f_64(12, 1, 1, 0)));
  CHECK(IsNearColor(table.Map(-5), { 1, 1, 1, 1 }));
  table.SetClampingOff();
  table.SetBelowRangeColor({ 0, 1, 1 });
  table.SetNaNColor({ 1, 0, 1 });
  CHECK(IsNearColor(table.Map(-5), { 0, 1, 1, 1 }));
  CHECK(IsNearColor(table.Map(Nan64()), { 1, 0, 1, 1 }));
  ArrayHandle<Vec3ui_8> samples;
  CHECK(table.Sample(5, samples));
  CHECK(ToList(samples)[1] == Vec3ui_8(255, 255, 0));
  CHECK_ERROR(ErrorBadValue, "from 0 to 1", table.AddPoint(1, { 255, 0, 0 }));
  CHECK_ERROR(ErrorBadValue, "the component -1e-09;", table.AddPoint(1, { -1e-9F, 0, 0 }));
  CHECK_ERROR(ErrorBadValue, "must be finite", table.AddPointAlpha(Nan64(), 0));
}

TEST_CASE("Opacity follows its midpoint and sharpness")
{
  ColorTable table;
  CHECK(!table.HasOpacity());
  table.AddPointAlpha(0, 0, 0.25F);
  CHECK(table.HasOpacity());
  CHECK(Abs(table.Map(0.25)[3] - 0.5F) < 1e-6F);
  CHECK(Abs(table.Map(0.625)[3] - 0.75F) < 1e-6F);
  table.ReverseAlpha();
  CHECK(Abs(table.Map(0.375)[3] - 0.75F) < 1e-6F);
  table.AddPointAlpha(0, 1, 0.5F, 1);
  CHECK((table.Map(0.49)[3] == 1 && table.Map(0.51)[3] == 0));
}

TEST_CASE("Every preset loads by its name, and the sequential ones grow lighter")
{
  for (const std::string& name : ColorTable::GetPresets())
  {
    CHECK(ColorTable(name).GetRange() == Range(0, 1));
  }
  for (const char* name :
       { "viridis", "INFERNO", "plasma", "green", "black-body radiation", "sequential", "heat", "gray" })
  {
    const ColorTable table{ std::string(name) };
    for (int step = 0; step < 32; ++step)
    {
      CAPTURE(name, step);
      CHECK(FindLightness(table.Map(step / 32.0)) < FindLightness(table.Map((step + 1) / 32.0)));
    }
  }
  CHECK_ERROR(ErrorBadValue, "Viridis", ColorTable(std::string("virids")));
}

TEST_CASE("A field's values get their bins' samples of a table")
{
  ColorTable table(Range(1, 4), Vec3f_32(0), Vec3f_32(1, 0, 1), ColorSpace::RGB);
  table.AddSegmentAlpha(1, 0, 4, 1);
  table.SetBelowRangeColor({ 0, 1, 0 });
  table.SetAboveRangeColor({ 0, 0, 1 });
  table.SetNaNColor({ 1, 1, 0 });
  cont::DataSet data;
  data.AddPointField("f", std::vector<float>{ 0, 1.7F, 1.8F, 4, Infinity32(), Nan32() });
  data.AddPointField("v",
                     std::vector<Vec2i_32>{ { 0, 1 }, { 2, 0 }, { 0, -3 }, { 2, 2 }, { 3, 4 }, { 1, 1 } });
  filter::field_transform::FieldToColors paint(table);
  paint.SetNumberOfSamplingPoints(4);
  paint.SetActiveField("f");
  const auto colors = [&]
  { return paint.Execute(data).GetPointField("f_colors").GetData().AsArrayHandle<ArrayHandle<Vec4ui_8>>(); };
  const Vec4ui_8 none(0);
  const Vec4ui_8 third(85, 0, 85, 85);
  const Vec4ui_8 full(255, 0, 255, 255);
  const Vec4ui_8 missing(255, 255, 0, 255);
  CHECK_VALUES(colors(), { none, none, third, full, full, missing });
  table.SetClampingOff();
  CHECK_VALUES(colors(), { Vec4ui_8(0, 255, 0, 255), none, third, full, Vec4ui_8(0, 0, 255, 255), missing });
  table.SetClampingOn();

  paint.SetActiveField("v");
  CHECK_ERROR(ErrorFilterExecution, "of 1 component", paint.Execute(data));
  paint.SetOutputToRGB();
  paint.SetOutputFieldName("rgb");
  const auto reds = [&]
  {
    const auto all =
      ToList(paint.Execute(data).GetPointField("rgb").GetData().AsArrayHandle<ArrayHandle<Vec3ui_8>>());
    return Tabulate(all.Size(), [&](Id i) { return int{ all[i][0] }; });
  };
  paint.SetMappingToMagnitude();
  CHECK(reds() == List<int>{ 0, 85, 170, 170, 255, 0 });
  paint.SetMappingToComponent();
  paint.SetMappingComponent(1);
  CHECK(reds() == List<int>{ 0, 0, 0, 85, 255, 0 });
  paint.SetMappingComponent(2);
  CHECK_ERROR(ErrorFilterExecution, "\"v\" has no component 2", paint.Execute(data));
  paint.SetMappingComponent(0);
  paint.SetNumberOfSamplingPoints(1);
  CHECK_ERROR(ErrorFilterExecution, "from 2 to 2^24 samples", paint.Execute(data));
}

} // namespace testing
