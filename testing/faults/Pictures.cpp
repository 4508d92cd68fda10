// The pictures are tiny, since each is drawn again for each of its allocations.
#include "Work.h"

#include <vtkmlike/rendering/MapperCylinder.h>
#include <vtkmlike/rendering/MapperGlyphScalar.h>
#include <vtkmlike/rendering/MapperGlyphVector.h>
#include <vtkmlike/rendering/MapperPoint.h>
#include <vtkmlike/rendering/MapperRayTracer.h>
#include <vtkmlike/rendering/MapperVolume.h>
#include <vtkmlike/rendering/MapperWireframer.h>
#include <vtkmlike/rendering/Render.h>
#include <vtkmlike/rendering/TextAnnotationBillboard.h>
#include <vtkmlike/rendering/TextAnnotationScreen.h>
#include <vtkmlike/rendering/View3D.h>

namespace testing
{

namespace
{

using rendering::Look;
using rendering::Style;

DataSet WithPixels(const cont::UnknownArrayHandle& pixels)
{
  DataSet result;
  result.AddPointField("pixels", pixels);
  return result;
}

/// Draws the input once with each look.
Work DrawLayers(const std::vector<Look>& looks, const rendering::RenderOptions& options)
{
  return [=](const DataSet& input)
  {
    std::vector<rendering::Layer> layers(looks.size());
    for (std::size_t index = 0; index < looks.size(); ++index)
    {
      layers[index].Data = input;
      layers[index].Shown = looks[index];
    }
    return WithPixels(rendering::Render(layers, options).Pixels);
  };
}

/// Draws one field on a canvas, with no annotations.
Work DrawWithMapper(const rendering::Mapper& mapper, const std::string& field)
{
  return [=](const DataSet& input)
  {
    const rendering::Actor actor(input, field);
    const rendering::Canvas canvas(16, 12);
    rendering::Camera camera;
    camera.ResetToBounds(actor.GetSpatialBounds());
    actor.Render(mapper, canvas, camera);
    return WithPixels(canvas.GetColorBuffer());
  };
}

DataSet PaintView(const DataSet& input)
{
  using namespace rendering;
  Scene scene;
  scene.AddActor(Actor(input, "f", cont::ColorTable::Preset::Inferno));
  View3D view(scene, MapperRayTracer(), Canvas(32, 24));
  view.AddTextAnnotation(std::make_unique<TextAnnotationScreen>("a", Color::white, 0.5F, Vec2f_32(0)));
  view.AddTextAnnotation(std::make_unique<TextAnnotationBillboard>("b", Color::white, 0.5F, Vec3f_64(1)));
  view.Paint();
  return WithPixels(view.GetCanvas().GetColorBuffer());
}

} // namespace

List<Work> ListPictures()
{
  const Look fog{ .As = Style::Volume, .Field = "f" };
  const Look glass{ .Field = "f", .Opacity = { 0.5 }, .Edges = true };
  const Look categories{ .Field = "cell", .Scale = rendering::ColorScale::Categories };
  const Look balls{ .As = Style::Points, .Field = "f", .Scale = rendering::ColorScale::Logarithmic };
  rendering::MapperGlyphVector arrows;
  arrows.SetBaseSize(0.5);
  Look categoricalFog = categories;
  categoricalFog.As = Style::Volume;
  return {
    DrawLayers({ fog, glass }, { .Size = { 4, 3 }, .Ticks = true, .SamplesPerPixel = 1 }),
    DrawLayers({ categories, balls },
               { .Size = { 16, 12 }, .FieldOfView = 30, .Caption = "c", .SamplesPerPixel = 4 }),
    DrawLayers({ categoricalFog, { .As = Style::Wireframe }, { .As = Style::Outline } },
               { .Size = { 4, 3 }, .Legend = false, .Axes = false }),
    DrawWithMapper(rendering::MapperCylinder(), "f"),
    DrawWithMapper(rendering::MapperGlyphScalar(), "f"),
    DrawWithMapper(arrows, "coords"),
    DrawWithMapper(rendering::MapperPoint(), "f"),
    DrawWithMapper(rendering::MapperVolume(), "f"),
    DrawWithMapper(rendering::MapperWireframer(), "cell"),
    PaintView,
  };
}

} // namespace testing
