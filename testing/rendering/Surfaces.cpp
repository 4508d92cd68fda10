#include "Drawing.h"

#include <vtkmlike/rendering/MapperCylinder.h>
#include <vtkmlike/rendering/MapperGlyphScalar.h>
#include <vtkmlike/rendering/MapperGlyphVector.h>
#include <vtkmlike/rendering/MapperPoint.h>
#include <vtkmlike/rendering/MapperRayTracer.h>
#include <vtkmlike/rendering/MapperWireframer.h>

#include <algorithm>

namespace testing
{
namespace
{

/// Möller and Trumbore's test: the step along the line, and the weights of the second and third corners.
Vec3f_64 MeetTriangle(const Sightline& line, const Vec3f_64& a, const Vec3f_64& b, const Vec3f_64& c)
{
  const Vec3f_64 p = Cross(line.Way, c - a);
  const Vec3f_64 q = Cross(line.Start - a, b - a);
  return Vec3f_64(Dot(c - a, q), Dot(line.Start - a, p), Dot(line.Way, q)) / Dot(b - a, p);
}

/// The step at which a line first comes within `radius` of a segment, by sphere tracing; or infinity.
double MeetCapsule(const Sightline& line, const Vec3f_64& a, const Vec3f_64& b, double radius)
{
  double step = -10;
  for (int round = 0; round < 3000 && step < 30; ++round)
  {
    const Vec3f_64 offset = line.Start + step * line.Way - a;
    const double gap =
      Magnitude(offset - Clamp(ProjectedDistance(offset, b - a), 0.0, 1.0) * (b - a)) - radius;
    if (gap < 1e-7)
    {
      return step;
    }
    step += gap / Magnitude(line.Way);
  }
  return Infinity64();
}

MapperRayTracer Unshaded()
{
  MapperRayTracer mapper;
  mapper.SetShadingOn(false);
  return mapper;
}

} // namespace

TEST_CASE("Triangles cover the pixels whose rays meet them, with their depths and values")
{
  Random random(1);
  Id wrong = 0;
  Id covered = 0;
  for (int round = 0; round < 40; ++round)
  {
    // In even rounds the camera stands among the triangles, and every fourth round is far from the origin.
    // The first triangle is far larger than the view, and the second is thin.
    const Vec3f_64 centre(round % 4 == 0 ? 1e9 : 0.0);
    List<Vec3f_64> points =
      Tabulate(24, [&](Id point) { return centre + random.Next<Vec3f_64>() * (point < 3 ? 30.0 : 1.0); });
    points[5] = points[4] + 0.03 * random.Next<Vec3f_64>();
    const Camera camera = RandomCamera(random, centre, round % 2 == 0 ? 0.7 : 3);
    const Shot shot =
      Shoot({ ActorOf(MakeSoup(points, CELL_SHAPE_TRIANGLE, 3), cont::ColorTable::Preset::Gray) }, Unshaded(),
            camera);
    for (Id pixel = 0; pixel < shot.Colors.Size(); ++pixel)
    {
      double nearest = Infinity64();
      double value = 0;
      for (Id first = 0; first < points.Size(); first += 3)
      {
        const Vec3f_64 hit =
          MeetTriangle(Sightline(camera, pixel), points[first], points[first + 1], points[first + 2]);
        if (Min(Min(hit[1], hit[2]), 1 - hit[1] - hit[2]) >= 0 &&
            camera.GetClippingRange().Contains(hit[0]) && hit[0] < nearest)
        {
          nearest = hit[0];
          value = (static_cast<double>(first) + hit[1] + 2 * hit[2]) / 23;
        }
      }
      const bool isRight = IsInf(nearest)
        ? shot.Depths[pixel] > 1 && shot.Colors[pixel] == Vec4f_32(0)
        : Abs(Sightline::Unproject(camera, shot.Depths[pixel]) / nearest - 1) < 1e-3 &&
          Abs(shot.Colors[pixel][0] - value) < 0.003;
      wrong += isRight ? 0 : 1;
    }
    covered += shot.CountCovered();
  }
  CHECK(covered > 20000);
  CHECK(wrong <= 2);
}

TEST_CASE("Cylinders cover the pixels whose rays come within their radius")
{
  Random random(2);
  Id wrong = 0;
  Id covered = 0;
  for (int round = 0; round < 30; ++round)
  {
    const List<Vec3f_64> points =
      Tabulate(6, [&](Id point) { return random.Next<Vec3f_64>() * (point == 0 ? 4.0 : 1.0); });
    const Camera camera = RandomCamera(random, Vec3f_64(0), round % 2 == 0 ? 0.7 : 3);
    MapperCylinder mapper;
    const double radius = round % 3 == 0 ? 0.03 : 0.2;
    mapper.SetRadius(radius);
    const Shot shot = Shoot({ ActorOf(MakeSoup(points, CELL_SHAPE_LINE, 2), Color::red) }, mapper, camera);
    for (Id pixel = 0; pixel < shot.Colors.Size(); ++pixel)
    {
      double nearest = Infinity64();
      for (Id first = 0; first < points.Size(); first += 2)
      {
        const double step = MeetCapsule(Sightline(camera, pixel), points[first], points[first + 1], radius);
        nearest = camera.GetClippingRange().Contains(step) ? Min(nearest, step) : nearest;
      }
      wrong += (IsInf(nearest) ? shot.Depths[pixel] > 1
                               : Abs(Sightline::Unproject(camera, shot.Depths[pixel]) - nearest) < 1e-3)
        ? 0
        : 1;
    }
    covered += shot.CountCovered();
  }
  CHECK(covered > 3000);
  CHECK(wrong <= 3);
}

TEST_CASE("A translucent mesh covers each sample once, also where its edges and points lie on samples")
{
  // The grid's points are at the middles of pixels. The fan has long, thin triangles.
  DataSet grid = MakeBox(MeshKind::Uniform, { 5, 5, 2 });
  List<Vec3f_64> fan;
  for (int i = 0; i < 3000; ++i)
  {
    const double angle = TwoPi() * ((i / 3 + i % 3 / 2) % 1000) / 1000;
    fan.push_back(i % 3 == 0 ? Vec3f_64(0.5, 0.5, 0)
                             : Vec3f_64(0.5 + 2 * Cos(angle), 0.5 + 2 * Sin(angle), 0));
  }
  Camera camera;
  camera.SetViewRange2D(0.25 - 0.5 / 128, 0.25 + 47.5 / 128, 0.25 - 0.5 / 128, 0.25 + 35.5 / 128);
  const Color half(1, 0, 0, 0.4F);
  for (const IdComponent samples : { 1, 9 })
  {
    const Id count = ShotWidth * ShotHeight;
    CHECK(
      Gap(Shoot({ ActorOf(MakeSoup(fan, CELL_SHAPE_TRIANGLE, 3), half) }, Unshaded(), camera, samples).Colors,
          List<Vec4f_32>(count, { 0.4F, 0, 0, 0.4F })) < 1e-5);
    CHECK(Gap(Shoot({ ActorOf(AddValues(grid, [](const Vec3f_64&) { return 0; }), half) }, Unshaded(), camera,
                    samples)
                .Colors,
              List<Vec4f_32>(count, { 0.64F, 0, 0, 0.64F })) < 1e-5);
  }
}

TEST_CASE("Translucent sheets blend by depth, in whatever order they are given")
{
  Random random(4);
  std::vector<Actor> actors;
  Vec4f_32 expected(0);
  for (int sheet = 0; sheet < 40; ++sheet)
  {
    const Vec4f_32 color = Vec4f_32(random.Next<Vec4ui_8>()) / 255.0F;
    // Sheet 5 is opaque, and hides the sheets below it.
    const float opacity = sheet == 5 ? 1 : Floor(color[3] * 40) / 255;
    expected = expected * (1 - opacity) + Vec4f_32(color[0], color[1], color[2], 1) * opacity;
    actors.insert(actors.begin() + random.Below(sheet + 1),
                  ActorOf(MakeSheet(1, 0.1 * sheet), Color(color[0], color[1], color[2], opacity)));
  }
  const Shot shot = Shoot(actors, Unshaded(), Overhead(), 4);
  CHECK(Magnitude(shot.GetMiddle() - expected) < 1e-4F);
  std::ranges::reverse(actors);
  CHECK(Gap(Shoot(actors, Unshaded(), Overhead(), 4).Colors, shot.Colors) == 0);
}

TEST_CASE("Every kind of mesh of a box shows the same faces")
{
  Random random(5);
  const Camera camera = RandomCamera(random, Vec3f_64(0.5), 3);
  const auto shoot = [&](MeshKind kind)
  {
    const DataSet box =
      AddValues(MakeBox(kind, { 5, 4, 3 }), [](const Vec3f_64& p) { return p[0] - 2 * p[1] + p[2]; });
    MapperRayTracer mapper;
    mapper.SetSmoothShadingOn(kind != MeshKind::Uniform);
    return Shoot({ ActorOf(box, cont::ColorTable()) }, mapper, camera, 4);
  };
  const Shot uniform = shoot(MeshKind::Uniform);
  CHECK(uniform.CountCovered() > 50);
  for (const MeshKind kind : AllMeshKinds)
  {
    CHECK(Gap(shoot(kind).Colors, uniform.Colors) < 0.01);
  }
}

TEST_CASE("Edges, spheres and glyphs have their sizes")
{
  const auto area = [](const DataSet& data, const Mapper& mapper)
  {
    double sum = 0;
    for (const Vec4f_32& color : Shoot({ ActorOf(data, Color::red) }, mapper, Overhead(), 16).Colors)
    {
      sum += color[3] / 100;
    }
    return sum;
  };
  const auto isNear = [](double found, double expected) { return Abs(found / expected - 1) < 0.06; };
  MapperWireframer wires;
  wires.SetLineWidth(2);
  CHECK(isNear(area(MakeSheet(1, 0), wires), 8 * 0.2));
  const DataSet box = AddValues(MakeBox(MeshKind::Uniform, Id3(3)), [](const Vec3f_64&) { return 0; });
  Camera inside = Overhead();
  inside.SetClippingRange(9.3, 9.7);
  const Id outer = Shoot({ ActorOf(box, Color::red) }, wires, inside).CountCovered();
  wires.SetShowInternalZones(true);
  CHECK(Shoot({ ActorOf(box, Color::red) }, wires, inside).CountCovered() > outer + 20);

  const DataSet pair = MakeSoup({ { -1, 0, 0 }, { 1, 0, 0 } }, CELL_SHAPE_LINE, 2);
  MapperPoint spheres;
  spheres.SetRadius(0.5);
  spheres.UseVariableRadius(true);
  CHECK(isNear(area(pair, spheres), Pi() * (0.25 * 0.25 + 0.75 * 0.75)));
  spheres.SetUseCells();
  CHECK(isNear(area(pair, spheres), Pi() * 0.25));

  MapperGlyphScalar glyphs;
  glyphs.SetBaseSize(0.6);
  for (const auto& [type, each] : { std::pair(GlyphType::Sphere, Pi()), std::pair(GlyphType::Cube, 4.0),
                                    std::pair(GlyphType::Quad, 4.0), std::pair(GlyphType::Axes, 1.39) })
  {
    glyphs.SetGlyphType(type);
    glyphs.SetStride(1);
    CHECK(isNear(area(pair, glyphs), 2 * 0.36 * each));
    glyphs.SetStride(2);
    CHECK(isNear(area(pair, glyphs), 0.36 * each));
  }
}

TEST_CASE("An arrow points along its vector, and a zero vector has none")
{
  DataSet pair = MakeSoup({ { -2, 0, 0 }, { 0, 1, 0 } }, CELL_SHAPE_VERTEX, 1);
  MapperGlyphVector arrows;
  arrows.SetBaseSize(4);
  CHECK_ERROR(ErrorBadValue, "two or three components",
              Shoot({ ActorOf(pair, Color::red) }, arrows, Overhead()));
  pair.AddPointField("f", ToArray<Vec3f_32>({ { 7, 0, 0 }, { 0, 0, 0 } }));
  const Shot shot = Shoot({ ActorOf(pair, Color::red) }, arrows, Overhead());
  const auto thickness = [&](Id column)
  {
    return std::ranges::count(
      Tabulate(ShotHeight, [&](Id row) { return shot.Colors[row * ShotWidth + column][3]; }), 1.0F);
  };
  CHECK(List<Id>{ thickness(3), thickness(4), thickness(24), thickness(30), thickness(41), thickness(44) } ==
        List<Id>{ 0, 4, 4, 10, 2, 0 });
}

TEST_CASE("Points that are not finite leave out only their own cells")
{
  for (const double bad : { Nan64(), Infinity64(), 1e300 })
  {
    const List<Vec3f_64> good{ { -1, -1, 0 }, { 1, -1, 0 }, { 0, 1, 0 } };
    List<Vec3f_64> points = good;
    points.insert(points.end(), { { 0, 0, 1 }, { 1, 0, 1 }, { bad, bad, 1 } });
    CHECK(Gap(Shoot({ ActorOf(MakeSoup(points, CELL_SHAPE_TRIANGLE, 3), Color::red) }, MapperRayTracer(),
                    Overhead())
                .Colors,
              Shoot({ ActorOf(MakeSoup(good, CELL_SHAPE_TRIANGLE, 3), Color::red) }, MapperRayTracer(),
                    Overhead())
                .Colors) == 0);
  }
}

} // namespace testing
