#include "Drawing.h"

#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/filter/contour/ClipWithField.h>
#include <vtkmlike/filter/contour/ClipWithImplicitFunction.h>
#include <vtkmlike/filter/contour/Contour.h>
#include <vtkmlike/filter/entity_extraction/Threshold.h>

#include <algorithm>
#include <set>

namespace testing
{
namespace
{

constexpr Id MiddlePixel = 36 * 96 + 48;
constexpr Vec4ui_8 WhitePixel(255);

DataSet MakeDistances(Id points)
{
  const DataSet cube = cont::DataSetBuilderUniform::Create(Id3(points), Vec3f_64(-1),
                                                           Vec3f_64(2.0 / static_cast<double>(points - 1)));
  return AddValues(cube, [](const Vec3f_64& p) { return Magnitude(p); });
}

DataSet ContourAt(const DataSet& data, double level, bool hasNormals = true)
{
  filter::contour::Contour contour;
  contour.SetActiveField("f");
  contour.SetIsoValue(level);
  contour.SetGenerateNormals(hasNormals);
  return contour.Execute(data);
}

} // namespace

TEST_CASE("A flat cut face has one colour right up to its edge")
{
  filter::contour::ClipWithField inside;
  inside.SetActiveField("f");
  inside.SetClipValue(0.9);
  inside.SetInvertClip(true);
  const DataSet ball = inside.Execute(MakeDistances(14));
  const Vec3f_64 normal = Normal(Vec3f_64(0.3, 0.2, 1));
  // The cut meets the ball at a right angle, and at about 45 degrees.
  for (const double height : { 0.0, 0.6 })
  {
    filter::contour::ClipWithImplicitFunction below;
    below.SetImplicitFunction(Plane(height * normal, -normal));
    RenderOptions options = BareOptions();
    options.Camera = Overhead();
    options.Camera->SetPosition(10.0 * normal);
    options.Camera->SetParallelScale(1);
    const List<Vec4ui_8> pixels =
      RenderPixels({ { below.Execute(ball), { .Plain = Color::gray70 } } }, options);
    Id dented = 0;
    for (Id pixel = 0; pixel < pixels.Size(); ++pixel)
    {
      const double radius = Magnitude(Vec2f_64(Id2(pixel % 96, pixel / 96)) - Vec2f_64(47.5, 35.5)) / 36;
      dented += radius < Sqrt(0.81 - height * height) - 0.04 && pixels[pixel] != pixels[MiddlePixel] ? 1 : 0;
    }
    CHECK(pixels[MiddlePixel] != WhitePixel);
    CHECK(dented == 0);
  }
}

TEST_CASE("Normals that are worked out light a sphere as its own do")
{
  const List<Vec4ui_8> given = RenderPixels({ { ContourAt(MakeDistances(24), 0.9) } }, BareOptions());
  const List<Vec4ui_8> found = RenderPixels({ { ContourAt(MakeDistances(24), 0.9, false) } }, BareOptions());
  const auto widen = [](const List<Vec4ui_8>& pixels)
  { return Tabulate(pixels.Size(), [&](Id i) { return Vec4f_32(pixels[i]); }); };
  CHECK(std::set(given.begin(), given.end()).size() > 100);
  CHECK(Gap(widen(given), widen(found)) <= 14);
}

TEST_CASE("A mesh looks the same when no two cells share a point")
{
  const auto loosen = [](const DataSet& mesh, UInt8 shape, IdComponent corners)
  {
    const List<Vec3f_64> points = PointsOf(mesh);
    List<Vec3f_64> copies;
    for (const List<Id>& cell : CellsOf(mesh.GetCellSet()))
    {
      std::ranges::for_each(cell, [&](Id point) { copies.push_back(points[point]); });
    }
    return MakeSoup(copies, shape, corners);
  };
  const Look glass{ .Plain = Color(0, 0.5F, 1, 0.4F) };
  const DataSet sphere = ContourAt(MakeDistances(10), 0.9, false);
  CHECK(RenderPixels({ { loosen(sphere, CELL_SHAPE_TRIANGLE, 3), glass } }, BareOptions()) ==
        RenderPixels({ { sphere, glass } }, BareOptions()));
  const DataSet box = MakeBox(MeshKind::Tetrahedra, Id3(4));
  CHECK(RenderPixels({ { loosen(box, CELL_SHAPE_TETRA, 4), glass } }, BareOptions()) ==
        RenderPixels({ { box, glass } }, BareOptions()));
}

TEST_CASE("A threshold of one label has the colour that the label has in the whole")
{
  const auto label = [](Id x, Id y)
  { return static_cast<UInt8>(x < 3 ? 7 : (x < 9 && y > 1 && y < 10 ? 3 : 0)); };
  for (const Id side : { 12, 11 })
  {
    DataSet map = cont::DataSetBuilderUniform::Create(Id3(12));
    const auto labels =
      ToArray(Tabulate(side * side * side, [&](Id i) { return label(i % side, i / side % side); }));
    map.AddField("labels", side == 12 ? cont::Field::Association::Points : cont::Field::Association::Cells,
                 labels);
    filter::entity_extraction::Threshold threshold;
    threshold.SetActiveField("labels");
    threshold.SetThresholdBetween(3, 3);
    RenderOptions options = BareOptions();
    options.View = Vec3f_64(0, 0, 1);
    const Look look{ .Shading = false };
    const Vec4ui_8 whole = RenderPixels({ { map, look } }, options)[MiddlePixel];
    options.View = Vec3f_64(1, 1, 0.3);
    options.SamplesPerPixel = 1;
    const List<Vec4ui_8> part = RenderPixels({ { threshold.Execute(map), look } }, options);
    CHECK(std::set(part.begin(), part.end()) == std::set{ whole, WhitePixel });
    CHECK(whole != WhitePixel);
  }
}

TEST_CASE(
  "A field that is marked as labels is drawn as categories, whatever its type and however many it has")
{
  for (const Id count : { 5, 40 })
  {
    DataSet strip = cont::DataSetBuilderUniform::Create(Id2(count + 1, 9));
    cont::Field labels = cont::make_FieldCell(
      "f", ToArray(Tabulate(8 * count, [&](Id i) { return static_cast<float>(i % count); })));
    strip.AddField(labels);
    const List<Vec4ui_8> asked =
      RenderPixels({ { strip, { .Scale = ColorScale::Categories } } }, BareOptions());
    CHECK((RenderPixels({ { strip, {} } }, BareOptions()) != asked));
    labels.SetRole(cont::Field::Role::Labels);
    strip.AddField(labels);
    CHECK((RenderPixels({ { strip, {} } }, BareOptions()) == asked));
  }
}

TEST_CASE("Logarithmic colours put each power of ten equally far along")
{
  DataSet strip = cont::DataSetBuilderUniform::Create(Id2(7, 2));
  strip.AddCellField("f", ToArray<double>({ -1, 1e-200, 1e-100, 1, 1e100, 1e200 }));
  const std::vector<Layer> layers{
    { strip, { .Colors = cont::ColorTable::Preset::Gray, .Scale = ColorScale::Logarithmic } }
  };
  const List<Vec4ui_8> pixels = RenderPixels(layers, BareOptions());
  for (int cell = 0; cell < 6; ++cell)
  {
    CHECK(Abs(pixels[36 * 96 + 10 + 15 * cell][0] - 255.0 * Max(cell - 1, 0) / 4) <= 1);
  }
  CHECK(Render(layers, BareOptions()).Ranges[0] == Range(1e-200, 1e200));
  CHECK_ERROR(ErrorBadValue, "above 0 for logarithmic",
              Render({ { strip, { .Values = { 0, 1 }, .Scale = ColorScale::Logarithmic } } }, BareOptions()));
}

TEST_CASE("Layers of one field share a range, and a series shares its camera too")
{
  const auto frame = [](Id number)
  {
    const auto size = static_cast<double>(number);
    return number == 0 ? DataSet()
                       : AddValues(MakeSheet(size, 0), [&](const Vec3f_64& p) { return size * p[0]; });
  };
  CHECK(Render({ { frame(1) }, { frame(2) }, { frame(3), { .Title = "other" } } }, BareOptions()).Ranges ==
        std::vector<Range>{ { -4, 4 }, { -4, 4 }, { -9, 9 } });

  List<Id> covered;
  const auto sink = [&](Id, const Picture& picture)
  {
    CHECK(picture.Ranges[0] == Range(-4, 4));
    covered.push_back(96 * 72 - std::ranges::count(ToList(picture.Pixels), WhitePixel));
  };
  RenderSeries(
    3, [&](Id number) { return std::vector(1, Layer{ frame(number) }); }, sink, BareOptions());
  CHECK(covered == List<Id>{ 0, 34 * 34, 66 * 66 });
  CHECK_ERROR(ErrorBadValue, "has 1 layers",
              RenderSeries(
                2,
                [&](Id number) { return std::vector(static_cast<std::size_t>(number), Layer{ frame(1) }); },
                sink, BareOptions()));
}

TEST_CASE("A picture is the same at any scale and far from the origin, in every style")
{
  for (const Style style : { Style::Surface, Style::Volume, Style::Wireframe, Style::Points, Style::Outline })
  {
    const auto draw = [&](double origin, double spacing)
    {
      DataSet cube = cont::DataSetBuilderUniform::Create(Id3(5), Vec3f_64(origin), Vec3f_64(spacing));
      cube.AddField(MakeDistances(5).GetField("f"));
      RenderOptions options = BareOptions();
      options.FieldOfView = 40;
      const List<Vec4ui_8> pixels = RenderPixels({ { cube, { .As = style, .Edges = true } } }, options);
      return Tabulate(pixels.Size(), [&](Id i) { return Vec4f_32(pixels[i]); });
    };
    const List<Vec4f_32> plain = draw(0, 1);
    CAPTURE(style);
    CHECK(std::ranges::count(plain, Vec4f_32(255)) < 96 * 72 - 50);
    CHECK(Max(Max(Gap(draw(1e9, 1), plain), Gap(draw(0, 0x1p-600), plain)), Gap(draw(0, 0x1p600), plain)) <=
          2);
  }
}

TEST_CASE("Nothing to draw gives the background, and bad settings are named")
{
  const DataSet lost = MakeSoup({ Vec3f_64(Nan64()), Vec3f_64(Infinity64()) }, CELL_SHAPE_LINE, 2);
  for (const std::vector<Layer>& layers :
       { std::vector<Layer>(), std::vector(1, Layer{ ContourAt(MakeDistances(4), 9) }),
         std::vector(1, Layer{ lost }), std::vector(1, Layer{ DataSet(), { .As = Style::Volume } }) })
  {
    const Picture picture =
      Render(layers, { .Size = { 1, 1 }, .Background = Color(1, 0, 0, 0.2F), .Ticks = true });
    CHECK(picture.IsEmpty);
    CHECK_VALUES(picture.Pixels, { Vec4ui_8(255, 0, 0, 51) });
  }
  const DataSet sheet = MakeSheet(1, 0);
  CHECK(!Render({ { sheet } }, { .Size = { 1, 1 }, .Ticks = true, .Caption = "one" }).IsEmpty);
  CHECK_ERROR(ErrorBadValue, "\"g\"", Render({ { sheet, { .Field = "g" } } }));
  CHECK_ERROR(ErrorBadValue, "no component 1", Render({ { sheet, { .Component = 1 } } }));
  CHECK_ERROR(ErrorBadValue, "An opacity is 2", Render({ { sheet, { .Opacity = { 2 } } } }));
  CHECK_ERROR(ErrorBadValue, "a whole number",
              Render({ { AddValues(sheet, [](const Vec3f_64&) { return 0.5; }),
                         { .Scale = ColorScale::Categories } } }));
  CHECK_ERROR(ErrorBadValue, "The zoom is 0", Render({ { sheet } }, { .Zoom = 0 }));
  CHECK_ERROR(ErrorBadValue, "direction of view", Render({ { sheet } }, { .View = Vec3f_64(0) }));
}

TEST_CASE("A filter and a picture download only the image")
{
  DataSet volume = MakeDistances(20);
  volume.AddCellField("labels",
                      ToArray(Tabulate(19 * 19 * 19, [](Id cell) { return static_cast<Int32>(cell % 3); })));
  const DataSet mesh = AddValues(MakeBox(MeshKind::Mixed, Id3(4)), [](const Vec3f_64& p) { return p[0]; });
  const DataSet stretched =
    AddValues(MakeBox(MeshKind::Rectilinear, Id3(4)), [](const Vec3f_64& p) { return p[0]; });
  const Traffic traffic;
  const Picture picture =
    Render({ { ContourAt(volume, 0.5) },
             { ContourAt(volume, 0.8, false), { .Field = "labels", .Opacity = { 0.5 } } },
             { mesh, { .Edges = true } },
             { stretched, { .As = Style::Volume } },
             { volume, { .As = Style::Volume, .Field = "f" } } },
           { .Size = { 96, 72 }, .Ticks = true });
  CHECK(traffic.Downloaded() == 0);
  CHECK(ToList(picture.Pixels)[MiddlePixel] != WhitePixel);
  CHECK(traffic.Downloaded() == (IsOnCuda() ? 96 * 72 * 4 : 0));
}

} // namespace testing
