#include "Render.h"

#include "Annotations.h"
#include "Colors.h"
#include "Rasterizer.h"

#include <vtkmlike/VectorAnalysis.h>

#include <algorithm>

namespace vtkmlike::cli::render
{
namespace
{

template <typename T, typename From>
cont::ArrayHandle<T> MapToArray(const std::vector<From>& values, const auto& function)
{
  std::vector<T> results(values.size());
  std::transform(values.begin(), values.end(), results.begin(), function);
  return cont::make_ArrayHandleMove(std::move(results));
}

Float32 ToTone(Float64 value, const Range& colored)
{
  // Halves, since the difference of two doubles can overflow.
  const Float64 span = colored.Max / 2 - colored.Min / 2;
  const Float64 tone = span > 0 ? (value / 2 - colored.Min / 2) / span : 0.5;
  return IsFinite(value) ? static_cast<Float32>(Clamp(tone, -1e30, 1e30)) : Nan32();
}

void Place(Frame& frame, const Scene& scene, const Camera& camera)
{
  frame.Points =
    MapToArray<Vec3f_64>(scene.Points, [&](const Vec3f_64& point) { return camera.Project(point); });
  for (const Vec3f_64& point : scene.Drawn)
  {
    frame.Depths.Include(camera.Project(point)[2]);
  }
  frame.Pieces = cont::make_ArrayHandle(scene.Pieces, CopyFlag::Off);
  frame.Normals =
    MapToArray<Vec3f_32>(scene.Normals,
                         [&](const Vec3f_64& normal)
                         {
                           const Float64 length = Magnitude(normal);
                           return length > 0 && IsFinite(length) ? camera.Turn(normal / length) : Vec3f_64(0);
                         });
  frame.Crease = scene.AreNormalsGiven ? 0.3F : 0.85F;
  frame.IsLit = !camera.SeesPlane();
}

} // namespace

Rendering Render(const Scene& scene, const Settings& settings)
{
  const Vec2f_64 size = settings.Size;
  const Float64 unit = Min(size[0], size[1]) / 1200;
  const bool isColored = !scene.Values.empty();
  const Range colored = isColored && settings.Colored.IsNonEmpty() ? settings.Colored : scene.ValueRange;
  const std::vector<Color> palette =
    isColored ? MakePalette(settings.ColorMap) : std::vector<Color>(1, settings.Plain);
  std::optional<Legend> legend;
  if (colored.IsNonEmpty() && !settings.NoLegend)
  {
    legend.emplace(palette, colored, settings.Title.value_or(""), unit);
  }

  Frame frame;
  frame.Size = settings.Size;
  frame.TubeRadius = settings.LineWidth.value_or(Max(5 * unit, 1.0)) / 2;
  const Float64 margin = 56 * unit;
  const Float64 left = settings.NoAxes ? margin : AxesWidth * unit;
  const Float64 right = legend ? Min(legend->GetWidth() + margin, size[0] / 2) : left;
  const Camera camera(scene.Drawn, settings, Bounds(left, size[0] - right, margin, size[1] - margin, 0, 0));
  Place(frame, scene, camera);
  frame.Tones = MapToArray<Float32>(scene.Values, [&](Float64 value) { return ToTone(value, colored); });
  frame.AreTonesAtPoints = scene.AreValuesAtPoints;
  frame.Palette = cont::make_ArrayHandle(palette, CopyFlag::On);
  frame.Background = settings.Background;

  Rendering result{ Rasterize(frame), camera.GetView(), camera.GetUp(), colored };
  const Color ink = ChooseInk(settings.Background);
  if (legend)
  {
    legend->Draw(result.Picture, ink);
  }
  if (!settings.NoAxes)
  {
    DrawAxes(result.Picture, camera, ink, unit);
  }
  return result;
}

} // namespace vtkmlike::cli::render
