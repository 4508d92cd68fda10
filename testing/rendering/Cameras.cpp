#include "Drawing.h"

#include <vtkmlike/rendering/MapperPoint.h>

namespace testing
{
namespace
{

/// Where a small ball is seen, in pixels from the middle.
Vec2f_64 FindBall(const Vec3f_64& centre, const Camera& camera)
{
  MapperPoint mapper;
  mapper.SetRadius(0.2);
  const Shot shot =
    Shoot({ ActorOf(MakeSoup({ centre }, CELL_SHAPE_VERTEX, 1), Color::red) }, mapper, camera, 16);
  Vec3f_64 sum(0);
  for (Id pixel = 0; pixel < shot.Colors.Size(); ++pixel)
  {
    sum += Vec3f_64(Id3(pixel % ShotWidth, pixel / ShotWidth, 1)) * shot.Colors[pixel][3];
  }
  return Vec2f_64(sum[0], sum[1]) / sum[2] + 0.5 - Vec2f_64(ShotWidth, ShotHeight) / 2.0;
}

} // namespace

TEST_CASE("Each move of a camera shifts the picture as it says")
{
  const auto check = [](const Vec2f_64& expected, const std::function<void(Camera&)>& move)
  {
    Camera camera = Overhead();
    move(camera);
    CHECK(Magnitude(FindBall({ 1, 0.5, 0.3 }, camera) - expected) < 0.15);
  };
  check({ 10, 5 }, [](Camera&) {});
  check({ -3, 5 }, [](Camera& camera) { camera.Azimuth(90); });
  check({ 10, -3 }, [](Camera& camera) { camera.Elevation(90); });
  check({ -5, 10 }, [](Camera& camera) { camera.Roll(90); });
  check({ 20, 10 }, [](Camera& camera) { camera.Zoom(0.5); });
  check({ -2, 14 }, [](Camera& camera) { camera.Pan(-0.5, 0.5); });
  check({ 10 * Cos(Pi() / 6) + 1.5, 5 }, [](Camera& camera) { camera.TrackballRotate(0, 0, 0.5, 0); });
  check({ 17, 11.5 }, [](Camera& camera) { camera.SetViewport(0, 1, 0, 1); });
  check({ -12, 9 }, [](Camera& camera) { camera.SetViewRange2D(0, 4, -1, 1); });
  check(Vec2f_64(18, 9) / 4.7,
        [](Camera& camera)
        {
          camera.SetFieldOfView(90);
          camera.Dolly(2);
        });
}

TEST_CASE("A camera that is reset to a box sees all its corners")
{
  Random random(3);
  const Bounds box(-4, 1, 2, 3, 10, 12);
  for (int round = 0; round < 20; ++round)
  {
    Camera camera = RandomCamera(random, Vec3f_64(0), 3);
    camera.ResetToBounds(box);
    for (int corner = 0; corner < 8; ++corner)
    {
      const Vec3f_64 seen =
        Lerp(box.MinCorner(), box.MaxCorner(), Vec3f_64(corner & 1, corner >> 1 & 1, corner >> 2)) -
        camera.GetPosition();
      const Vec3f_64 ahead = Normal(camera.GetLookAt() - camera.GetPosition());
      CHECK(camera.GetClippingRange().Contains(Dot(seen, ahead)));
      CHECK(
        Magnitude(Cross(seen, ahead)) <= 1e-9 +
          camera.GetParallelScale().value_or(Dot(seen, ahead) * Tan(camera.GetFieldOfView() * Pi() / 360)));
    }
  }
}

TEST_CASE("A camera that cannot see is refused by the setting's name")
{
  const auto refuses = [](const char* part, const std::function<void(Camera&)>& spoil)
  {
    Camera camera;
    spoil(camera);
    CHECK_ERROR(ErrorBadValue, part, Scene().Render(MapperPoint(), Canvas(4, 4), camera));
  };
  refuses("distance from the point", [](Camera& camera) { camera.SetPosition(Vec3f_64(0)); });
  refuses("distance from the point", [](Camera& camera) { camera.SetLookAt({ Nan64(), 0, 0 }); });
  refuses("direction for up", [](Camera& camera) { camera.SetViewUp({ 0, 0, 2 }); });
  refuses("field of view is 180", [](Camera& camera) { camera.SetFieldOfView(180); });
  refuses("clipping range", [](Camera& camera) { camera.SetClippingRange(0, 1); });
  refuses("clipping range", [](Camera& camera) { camera.SetClippingRange(2, 1); });
  refuses("parallel scale", [](Camera& camera) { camera.SetParallelScale(0); });
  refuses("view range", [](Camera& camera) { camera.SetViewRange2D(1, 1, 0, 1); });
  refuses("viewport", [](Camera& camera) { camera.SetViewport(1, 0, 0, 1); });
}

} // namespace testing
