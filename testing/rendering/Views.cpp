#include "Drawing.h"

#include <vtkmlike/io/ErrorIO.h>
#include <vtkmlike/rendering/MapperRayTracer.h>
#include <vtkmlike/rendering/TextAnnotationBillboard.h>
#include <vtkmlike/rendering/TextAnnotationScreen.h>
#include <vtkmlike/rendering/View2D.h>
#include <vtkmlike/rendering/View3D.h>

#include <filesystem>
#include <fstream>

#include <unistd.h>

namespace testing
{
namespace
{

/// The box round the pixels that pass the test.
Bounds FindPixels(const Canvas& canvas, const std::function<bool(const Vec4f_32&)>& test)
{
  Bounds box;
  const List<Vec4f_32> colors = ToList(canvas.GetColorBuffer());
  for (Id pixel = 0; pixel < colors.Size(); ++pixel)
  {
    if (test(colors[pixel]))
    {
      box.Include(Id3(pixel % canvas.GetWidth(), pixel / canvas.GetWidth(), 0));
    }
  }
  return box;
}

bool IsGreenish(const Vec4f_32& color)
{
  return color[1] > color[0] + color[2] + 0.2F;
}

bool IsReddish(const Vec4f_32& color)
{
  return color[0] > color[1] + color[2] + 0.2F;
}

} // namespace

TEST_CASE("A view frames its scene, with a scale round it and a colour bar beside it")
{
  Scene scene;
  const DataSet box =
    AddValues(MakeBox(MeshKind::Uniform, Id3(3), 100), [](const Vec3f_64& p) { return p[0]; });
  scene.AddActor(ActorOf(box, cont::ColorTable(Range(0, 1), Vec3f_32(0, 1, 0), Vec3f_32(0, 1, 0))));
  const Canvas canvas(400, 300);
  View3D solid(scene, MapperRayTracer(), canvas);
  View2D flat(scene, MapperRayTracer(), canvas);
  for (View* const view : std::initializer_list<View*>{ &solid, &flat })
  {
    view->SetForegroundColor(Color::red);
    view->SetRenderAnnotationsEnabled(false);
    view->Paint();
    const Bounds data = FindPixels(canvas, IsGreenish);
    CHECK(
      (data.X.Min > 10 && data.X.Max < 340 && data.Y.Min > 10 && data.Y.Max < 295 && data.Y.Length() > 150));
    CHECK(!FindPixels(canvas, IsReddish).IsNonEmpty());

    view->SetRenderAnnotationsEnabled(true);
    view->Paint();
    const Bounds ink = FindPixels(canvas, IsReddish);
    CHECK(FindPixels(canvas, IsGreenish).X.Max > data.X.Max + 8);
    CHECK((ink.X.Min < data.X.Min - 15 && ink.Y.Min < data.Y.Min - 10 && ink.X.Min > 0 && ink.Y.Min > 0 &&
           ink.X.Max < 399));
    view->SetWorldAnnotationsEnabled(false);
    view->Paint();
    CHECK(FindPixels(canvas, IsReddish).X.Min > data.X.Max);
  }
}

TEST_CASE("Text stands at its anchor, and has Greek letters")
{
  View3D view(Scene(), MapperRayTracer(), Canvas(200, 100), Overhead());
  view.AddTextAnnotation(std::make_unique<TextAnnotationScreen>("HH", Color::red, 0.4F, Vec2f_32(0.5F, 0)));
  auto label =
    std::make_unique<TextAnnotationBillboard>("HH", Color::green, 0.4F, Vec3f_64(-1.8, 0, 3), 90.0F);
  label->SetAlignment(TextAnnotation::HorizontalAlignment::HCenter,
                      TextAnnotation::VerticalAlignment::VCenter);
  view.AddTextAnnotation(std::move(label));
  int calls = 0;
  view.AddAdditionalAnnotation([&] { ++calls; });
  view.Paint();
  const Bounds red = FindPixels(view.GetCanvas(), IsReddish);
  const Bounds green = FindPixels(view.GetCanvas(), IsGreenish);
  CHECK((Abs(red.X.Min - 151.5) < 1 && red.Y == Range(50, 64) && calls == 1));
  CHECK(
    (Magnitude(green.Center() - Vec3f_64(49.5, 49.5, 0)) < 1 && Abs(green.Y.Length() - red.X.Length()) < 2));

  const auto write = [](const char* text)
  {
    return Shoot(
             [&](const Canvas& canvas) {
               canvas.AddText({ 0, 0 }, 1, 0, 1, { 0, 0 }, Color::red, text);
             })
      .Colors;
  };
  CHECK(Gap(write("ω"), write("σ")) > 0.5);
  CHECK(Gap(write("密"), write("\xff")) == 0);
}

TEST_CASE("A canvas takes lines and colour bars, and saves what it holds")
{
  const Canvas canvas(8, 4);
  canvas.AddColorBar({ -1, 1, 0, 1, 0, 0 }, cont::ColorTable::Preset::Gray, true);
  canvas.AddLine({ -9, -0.75 }, { 9, -0.75 }, 1, Color(0, 0, 1, 0.6F));
  const List<Vec4ui_8> pixels = ToList(canvas.GetImage().Pixels);
  CHECK((pixels[0] == Vec4ui_8(16, 16, 16, 255) && pixels[15] == Vec4ui_8(239, 239, 239, 255)));
  CHECK((pixels[16] == Vec4ui_8(0) && pixels[28] == Vec4ui_8(0, 0, 255, 153)));

  const std::string path =
    std::filesystem::temp_directory_path() / ("canvas" + std::to_string(getpid()) + ".ppm");
  canvas.BlendBackground();
  canvas.SaveAs(path);
  std::ostringstream bytes;
  bytes << std::ifstream(path).rdbuf();
  std::filesystem::remove(path);
  CHECK(bytes.str().substr(0, 14) == "P6\n8 4\n255\n\x10\x10\x10");
  CHECK((bytes.str().size() == 11 + 96 && bytes.str().back() == '\x99'));
  CHECK(Excerpt(MessageOf<io::ErrorIO>([&] { canvas.SaveAs("picture.jpg"); }), "must end in") ==
        "must end in");
  CHECK_ERROR(ErrorBadValue, "from 1 to 16384", Canvas(0, 4));
  CHECK_ERROR(ErrorBadValue, "1, 4, 9 or 16", Canvas(1, 1).SetSamplesPerPixel(2));
  canvas.GetDepthBuffer().Allocate(3);
  CHECK_ERROR(ErrorBadValue, "has been resized", Scene().Render(MapperRayTracer(), canvas, Camera()));
}

TEST_CASE("An empty scene gives the background, in a picture of one pixel too")
{
  View3D view(Scene(), MapperRayTracer(), Canvas(1, 1), Color::blue);
  view.Paint();
  CHECK_VALUES(view.GetCanvas().GetColorBuffer(), { Vec4f_32(0, 0, 1, 1) });
  CHECK(ToList(view.GetCanvas().GetDepthBuffer())[0] > 1);
}

TEST_CASE("RenderCells draws as an actor does")
{
  const DataSet sheet = MakeSheet(1, 0);
  MapperRayTracer mapper;
  mapper.SetCompositeBackground(false);
  const auto draw = [&]
  {
    mapper.RenderCells(sheet.GetCellSet(), sheet.GetCoordinateSystem(), sheet.GetField("f"),
                       cont::ColorTable(), Overhead(), Range(0, 3));
  };
  CHECK_ERROR(ErrorBadValue, "SetCanvas", draw());
  const Shot direct = Shoot(
    [&](const Canvas& canvas)
    {
      mapper.SetCanvas(&canvas);
      draw();
    });
  CHECK(direct.CountCovered() == 400);
  CHECK(Gap(direct.Colors, Shoot({ ActorOf(sheet, cont::ColorTable()) }, mapper, Overhead()).Colors) == 0);
}

TEST_CASE("An actor that is given no coordinates takes the first")
{
  DataSet data;
  data.AddCoordinateSystem({ "near", Id3(2, 1, 1) });
  data.AddCoordinateSystem({ "far", Id3(2, 1, 1), 9 });
  data.AddPointField("heat", std::vector<Float32>{ 3, 4 });
  CHECK(Actor(data, "heat").GetCoordinates().GetName() == "near");
  CHECK(Actor(cont::PartitionedDataSet(data), "heat", Color::red).GetScalarField().GetName() == "heat");
  CHECK(Actor(data, "far", "heat").GetCoordinates().GetName() == "far");
}

} // namespace testing
