#include "Drawing.h"

#include <vtkmlike/cont/DataSetBuilderExplicit.h>
#include <vtkmlike/cont/RuntimeDeviceTracker.h>

#include <algorithm>

namespace testing
{

Id Shot::CountCovered() const
{
  return std::ranges::count_if(Colors, [](const Vec4f_32& color) { return color[3] > 0; });
}

Shot Shoot(const std::function<void(const Canvas&)>& draw, IdComponent samples)
{
  Canvas canvas(ShotWidth, ShotHeight);
  canvas.SetSamplesPerPixel(samples);
  draw(canvas);
  const Shot shot{ ToList(canvas.GetColorBuffer()), ToList(canvas.GetDepthBuffer()) };
  if (Device() != cont::DeviceAdapterTagSerial{})
  {
    const cont::ScopedRuntimeDeviceTracker serial(cont::DeviceAdapterTagSerial{});
    canvas.Clear();
    draw(canvas);
    CHECK_VALUES(canvas.GetColorBuffer(), shot.Colors);
    CHECK_VALUES(canvas.GetDepthBuffer(), shot.Depths);
  }
  return shot;
}

Shot Shoot(const std::vector<Actor>& actors, Mapper mapper, const Camera& camera, IdComponent samples)
{
  Scene scene;
  std::ranges::for_each(actors, [&](const Actor& actor) { scene.AddActor(actor); });
  mapper.SetCompositeBackground(false);
  return Shoot([&](const Canvas& canvas) { scene.Render(mapper, canvas, camera); }, samples);
}

List<Vec4ui_8> RenderPixels(const std::vector<Layer>& layers, const RenderOptions& options)
{
  const List<Vec4ui_8> pixels = ToList(Render(layers, options).Pixels);
  if (Device() != cont::DeviceAdapterTagSerial{})
  {
    const cont::ScopedRuntimeDeviceTracker serial(cont::DeviceAdapterTagSerial{});
    CHECK_VALUES(Render(layers, options).Pixels, pixels);
  }
  return pixels;
}

RenderOptions BareOptions()
{
  return { .Size = { 96, 72 }, .Legend = false, .Axes = false };
}

Sightline::Sightline(const Camera& camera, Id pixel)
  : Start(camera.GetPosition())
  , Way(Normal(camera.GetLookAt() - camera.GetPosition()))
{
  const Vec3f_64 right = Normal(Cross(Way, camera.GetViewUp()));
  const Vec2f_64 place =
    (Vec2f_64(Id2(pixel % ShotWidth, pixel / ShotWidth)) + 0.5 - Vec2f_64(ShotWidth, ShotHeight) / 2.0) /
    (ShotHeight / 2.0);
  const Vec3f_64 aside = place[0] * right + place[1] * Cross(right, Way);
  Start += aside * camera.GetParallelScale().value_or(0);
  Way += aside * (camera.GetParallelScale() ? 0 : Tan(camera.GetFieldOfView() * Pi() / 360));
}

double Sightline::Unproject(const Camera& camera, Float32 depth)
{
  const Range range = camera.GetClippingRange();
  return camera.GetParallelScale() ? Lerp(range.Min, range.Max, depth)
                                   : 1 / Lerp(1 / range.Min, 1 / range.Max, depth);
}

Camera RandomCamera(Random& random, const Vec3f_64& centre, double distance)
{
  Camera camera;
  camera.SetLookAt(centre + 0.2 * random.Next<Vec3f_64>());
  camera.SetPosition(centre + distance * random.Next<Vec3f_64>());
  camera.SetViewUp(random.Next<Vec3f_64>());
  camera.SetClippingRange(0.1, 20);
  camera.SetFieldOfView(static_cast<double>(30 + random.Below(70)));
  if (random.Below(3) == 0)
  {
    camera.SetParallelScale(1);
  }
  return camera;
}

Camera Overhead()
{
  Camera camera;
  camera.SetPosition({ 0, 0, 10 });
  camera.SetParallelScale(ShotHeight / 20.0);
  camera.SetClippingRange(1, 20);
  return camera;
}

DataSet MakeSoup(const List<Vec3f_64>& points, UInt8 shape, IdComponent corners)
{
  cont::CellSetSingleType<> cells;
  cells.Fill(points.Size(), shape, corners, ToArray(Tabulate(points.Size(), [](Id point) { return point; })));
  DataSet soup;
  soup.AddCoordinateSystem("points", ToArray(points));
  soup.SetCellSet(cells);
  soup.AddPointField("f",
                     ToArray(Tabulate(points.Size(), [](Id point) { return static_cast<double>(point); })));
  return soup;
}

DataSet MakeSheet(double half, double z)
{
  return MakeSoup({ { -half, -half, z }, { half, -half, z }, { half, half, z }, { -half, half, z } },
                  CELL_SHAPE_QUAD, 4);
}

DataSet AddValues(DataSet data, const std::function<double(const Vec3f_64&)>& function)
{
  const List<Vec3f_64> points = PointsOf(data);
  data.AddPointField("f",
                     ToArray(Tabulate(points.Size(), [&](Id point) { return function(points[point]); })));
  return data;
}

double Gap(const List<Vec4f_32>& a, const List<Vec4f_32>& b)
{
  double gap = a.Size() == b.Size() ? 0 : Infinity64();
  for (Id index = 0; index < 4 * Min(a.Size(), b.Size()); ++index)
  {
    const auto component = static_cast<IdComponent>(index % 4);
    const double difference = Abs(a[index / 4][component] - b[index / 4][component]);
    gap = Max(gap, IsNan(difference) ? 1e300 : difference);
  }
  return gap;
}

} // namespace testing
