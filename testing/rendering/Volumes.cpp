#include "Drawing.h"

#include <vtkmlike/CellClassification.h>
#include <vtkmlike/cont/ArrayHandleImagePointCoordinates.h>
#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/rendering/MapperRayTracer.h>
#include <vtkmlike/rendering/MapperVolume.h>

namespace testing
{
namespace
{

/// Clear up to 0.55, so that much of a volume is skipped.
cont::ColorTable MakeFogTable()
{
  cont::ColorTable table(Range(0, 1), Vec3f_32(1, 0, 0), Vec3f_32(0, 1, 1), ColorSpace::RGB);
  table.AddSegmentAlpha(0, 0, 0.55, 0);
  table.AddPointAlpha(1, 0.6F);
  return table;
}

MapperVolume MakeFogMapper(double step)
{
  MapperVolume mapper;
  mapper.SetSampleDistance(step);
  mapper.SetOpacityDistance(0.1);
  mapper.SetCompositeBackground(false);
  return mapper;
}

Actor FogActor(const DataSet& volume, const Range& values = { 0, 1 })
{
  Actor actor = ActorOf(volume, MakeFogTable());
  actor.SetScalarRange(values);
  return actor;
}

/// By small steps through a function that is NaN outside the volume.
List<Vec4f_32> IntegrateFog(const Camera& camera, const std::function<double(const Vec3f_64&)>& function)
{
  return Tabulate(ShotWidth * ShotHeight,
                  [&](Id pixel)
                  {
                    const Sightline line(camera, pixel);
                    const double step = 0.004;
                    Vec4f_64 sum(0);
                    for (int count = 0; count < 1200; ++count)
                    {
                      if (const double value = function(
                            line.Start + line.Way * (camera.GetClippingRange().Min + (count + 0.5) * step));
                          value > 0.55)
                      {
                        const double opacity =
                          1 - Pow(1 - 0.6 * (value - 0.55) / 0.45, step * Magnitude(line.Way) / 0.1);
                        sum += Vec4f_64(1 - value, value, value, 1) * ((1 - sum[3]) * opacity);
                      }
                    }
                    return Vec4f_32(sum);
                  });
}

/// Every kind of cell holds it exactly.
double Incline(const Vec3f_64& p)
{
  return Bounds(0, 1, 0, 1, 0, 1).Contains(p) ? 0.5 * p[0] + 0.2 * p[1] + 0.3 * (1 - p[2]) : Nan64();
}

DataSet MakeIncline(MeshKind kind, const Id3& points)
{
  return AddValues(MakeBox(kind, points),
                   [](const Vec3f_64& p) { return Incline(Clamp(p, Vec3f_64(0), Vec3f_64(1))); });
}

/// Red, with the opacity 0.1 for each tenth of its depth, from -1 to 1 each way.
Actor MakeEvenFog()
{
  const DataSet cube = cont::DataSetBuilderUniform::Create(Id3(3), Vec3f_64(-1), Vec3f_64(1));
  return ActorOf(AddValues(cube, [](const Vec3f_64&) { return 1; }), Color(1, 0, 0, 0.1F));
}

} // namespace

TEST_CASE("A grid's fog is the integral along each ray, from outside and from within")
{
  Random random(6);
  for (int round = 0; round < 6; ++round)
  {
    const Camera camera = RandomCamera(random, Vec3f_64(0.5), round < 2 ? 0.4 : 1.5);
    const List<Vec4f_32> expected = IntegrateFog(camera, Incline);
    for (const MeshKind kind : { MeshKind::Uniform, MeshKind::Rectilinear })
    {
      CHECK(Gap(Shoot({ FogActor(MakeIncline(kind, { 41, 27, 34 })) }, MakeFogMapper(0.02), camera).Colors,
                expected) < 0.02);
    }
  }
}

TEST_CASE("A turned, sheared and mirrored image's fog is where its points are")
{
  const ImagePlacement placement{ { 1, 0, 0.2 },
                                  { 0.05, 0.1, 0.025 },
                                  { { 0, 1, 0 }, { -0.8, 0, 0.6 }, { -0.6, 0.3, -0.8 } } };
  DataSet image = MakeIncline(MeshKind::Uniform, { 21, 11, 41 });
  image.AddCoordinateSystem(image.GetCoordinateSystemName(),
                            cont::ArrayHandleImagePointCoordinates({ 21, 11, 41 }, placement));
  const auto& d = placement.Directions;
  const auto unturn = [&](const Vec3f_64& p)
  {
    const Vec3f_64 q = p - placement.Origin;
    return Incline(Vec3f_64(Dot(q, Cross(d[1], d[2])), Dot(q, Cross(d[2], d[0])), Dot(q, Cross(d[0], d[1]))) /
                   Dot(d[0], Cross(d[1], d[2])));
  };
  Random random(7);
  const Camera camera = RandomCamera(random, { 0.3, 0.6, 0.1 }, 1.5);
  const Shot shot = Shoot({ FogActor(image) }, MakeFogMapper(0.02), camera);
  CHECK(shot.CountCovered() > 50);
  CHECK(Gap(shot.Colors, IntegrateFog(camera, unturn)) < 0.02);
}

TEST_CASE("Another mesh is resampled")
{
  Random random(8);
  const Camera camera = RandomCamera(random, Vec3f_64(0.5), 1.5);
  CHECK(
    Gap(Shoot({ FogActor(MakeIncline(MeshKind::Tetrahedra, Id3(4))) }, MakeFogMapper(0.02), camera).Colors,
        IntegrateFog(camera, Incline)) < 0.03);
  CHECK_ERROR(ErrorBadValue, "Only solid cells",
              Shoot({ FogActor(MakeSheet(1, 0)) }, MapperVolume(), camera));
}

TEST_CASE("Skipping clear blocks changes nothing, and values of every type look alike")
{
  Random random(9);
  const Id3 points(45, 38, 50);
  // A few single voxels, which a leap could miss.
  const List<UInt8> specks = Tabulate(
    ReduceProduct(points), [&](Id) { return static_cast<UInt8>(random.Below(1500) == 0 ? 120 : 0); });
  for (const MeshKind kind : { MeshKind::Uniform, MeshKind::Rectilinear })
  {
    DataSet volume = MakeBox(kind, points);
    const Camera camera = RandomCamera(random, Vec3f_64(0.5), 0.8);
    const auto shoot = [&](auto zero, float floor)
    {
      volume.AddPointField(
        "f", ToArray(Tabulate(specks.Size(), [&](Id i) { return static_cast<decltype(zero)>(specks[i]); })));
      cont::ColorTable table(Range(0, 1), Vec4f_32(1, 0, 0, floor), Vec4f_32(0, 1, 0, 0.99F),
                             ColorSpace::RGB);
      return Shoot({ ActorOf(volume, table) }, MakeFogMapper(0.011), camera);
    };
    const Shot skipped = shoot(Float32{}, 0);
    CHECK(skipped.CountCovered() > 10);
    CHECK(Gap(skipped.Colors, shoot(Float32{}, 1e-7F).Colors) < 1e-5);
    for (const Shot& other :
         { shoot(UInt8{}, 0), shoot(Int16{}, 0), shoot(UInt16{}, 0), shoot(Int64{}, 0), shoot(Float64{}, 0) })
    {
      CHECK(Gap(other.Colors, skipped.Colors) < 1e-3);
    }
  }
}

TEST_CASE("Opacity does not depend on the step")
{
  for (const double step : { 0.003, 0.1, 0.37 })
  {
    CHECK(Abs(Shoot({ MakeEvenFog() }, MakeFogMapper(step), Overhead()).GetMiddle()[3] - (1 - Pow(0.9, 20))) <
          0.003);
  }
  CHECK_ERROR(ErrorBadValue, "sample distance is 1e-09",
              Shoot({ MakeEvenFog() }, MakeFogMapper(1e-9), Overhead()));
}

TEST_CASE("Cell values hold throughout their cells, and hidden cells and NaN are clear")
{
  DataSet cube = cont::DataSetBuilderUniform::Create(Id3(2, 2, 5), Vec3f_64(-1), Vec3f_64(2, 2, 0.1));
  cube.AddCellField("f", ToArray<double>({ 1, 1, Nan64(), 0 }));
  CHECK(Abs(Shoot({ FogActor(cube) }, MakeFogMapper(0.001), Overhead()).GetMiddle()[3] - 0.84) < 0.005);
  cube.SetGhostCellField(ToArray<UInt8>({ 0, CellClassification::Hidden, 0, 0 }));
  const Actor marked(cube, cube.GetCoordinateSystemName(), "f", MakeFogTable());
  CHECK(Abs(Shoot({ marked }, MakeFogMapper(0.001), Overhead()).GetMiddle()[3] - 0.6) < 0.005);
}

TEST_CASE("Surfaces inside a volume are seen through the fog in front of them")
{
  const auto fog = [](double depth) { return static_cast<float>(1 - Pow(0.9, 10 * depth)); };
  const Shot opaque = Shoot(
    [](const Canvas& canvas)
    {
      MapperRayTracer mapper;
      mapper.SetShadingOn(false);
      ActorOf(MakeSheet(2, 0.47), Color::green).Render(mapper, canvas, Overhead());
      MakeEvenFog().Render(MakeFogMapper(0.1), canvas, Overhead());
    },
    4);
  CHECK(Magnitude(opaque.GetMiddle() - Vec4f_32(fog(0.53), 1 - fog(0.53), 0, 1)) < 0.004F);

  // From the top: fog, a half green sheet, fog, and a blue sheet. The opacity is for 1/200 of the diagonal.
  const auto plain = [](const Color& color, double opacity, Style style) {
    return Look{ .As = style, .Plain = color, .Opacity = { opacity, opacity }, .Shading = false };
  };
  RenderOptions options = BareOptions();
  options.Camera = Overhead();
  const double each = 1 - Pow(0.9, 10 * Sqrt(12.0) / 200);
  const Vec4f_32 seen =
    RenderPixels({ { MakeSheet(2, -0.5), plain(Color::blue, 1, Style::Surface) },
                   { MakeEvenFog().GetState().Parts[0], plain(Color::red, each, Style::Volume) },
                   { MakeSheet(2, 0.6), plain(Color::green, 0.5, Style::Surface) } },
                 options)[36 * 96 + 48];
  const float rest = (1 - fog(0.4)) / 2;
  CHECK(Magnitude(seen - 255.0F * Vec4f_32(fog(0.4) + rest * fog(1.1), rest, rest * (1 - fog(1.1)), 1)) < 2);
}

TEST_CASE("A volume's partitions are composited in order")
{
  cont::PartitionedDataSet halves;
  for (const double x : { 0.0, 0.5 })
  {
    halves.AppendPartition(AddValues(
      cont::DataSetBuilderUniform::Create(Id3(3, 5, 5), Vec3f_64(x, 0, 0), Vec3f_64(0.25)), Incline));
  }
  Actor actor(halves, halves.GetPartition(0).GetCoordinateSystemName(), "f", MakeFogTable());
  actor.SetScalarRange(Range(0, 1));
  for (const double x : { -1.5, 0.5, 2.5 })
  {
    Camera camera;
    camera.SetLookAt(Vec3f_64(0.5));
    camera.SetPosition({ x, 0.9, 1.5 });
    camera.SetClippingRange(0.1, 9);
    CHECK(Gap(Shoot({ actor }, MakeFogMapper(0.02), camera).Colors, IntegrateFog(camera, Incline)) < 0.02);
  }
}

TEST_CASE("By default a volume's background is clear, and shading lights its upper left")
{
  const DataSet ball = AddValues(cont::DataSetBuilderUniform::Create(Id3(33), Vec3f_64(-2), Vec3f_64(0.125)),
                                 [](const Vec3f_64& p) { return Clamp(4 * (1.4 - Magnitude(p)), 0.0, 1.0); });
  MapperVolume mapper;
  const Id upperLeft = 25 * ShotWidth + 17;
  const Id lowerRight = 10 * ShotWidth + 30;
  const Shot flat = Shoot({ ActorOf(ball, Color::white) }, mapper, Overhead());
  CHECK(flat.Colors[ShotWidth + 6][3] == 0);
  CHECK(flat.GetMiddle()[3] > 0.99F);
  CHECK(Abs(flat.Colors[upperLeft][0] - flat.Colors[lowerRight][0]) < 0.01F);
  mapper.SetShadingOn(true);
  const Shot lit = Shoot({ ActorOf(ball, Color::white) }, mapper, Overhead());
  CHECK(lit.Colors[upperLeft][0] > lit.Colors[lowerRight][0] + 0.2F);
}

} // namespace testing
