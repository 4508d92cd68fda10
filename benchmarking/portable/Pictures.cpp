// Pictures of 1920 x 1080 pixels, of a gyroid on 512^3 points that is already on the device. The peer draws
// those with one sample a pixel from the same text.
#include "Harness.h"

#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/filter/contour/Contour.h>
#include <vtkmlike/rendering/Actor.h>
#include <vtkmlike/rendering/CanvasRayTracer.h>
#include <vtkmlike/rendering/MapperRayTracer.h>
#include <vtkmlike/rendering/MapperVolume.h>

#ifndef BENCHMARKING_PEER
#include <vtkmlike/rendering/Render.h>

#include <unistd.h>
#endif

#include <algorithm>
#include <cmath>
#include <filesystem>

namespace benchmarking
{
namespace
{

namespace cont = vtkmlike::cont;
namespace rendering = vtkmlike::rendering;
using vtkmlike::Id;
using vtkmlike::Vec3f_32;

constexpr Id Side = 512;
constexpr Id Width = 1920;
constexpr Id Height = 1080;
/// The gyroid runs from -1.5 to 1.5, times this so that integers can hold it.
constexpr double Amplitude = 1000;
/// A twentieth of its values are above this; and a twentieth of the points within this of the centre.
constexpr double SparseLevel = 1.33 * Amplitude;
constexpr double BallRadius = 117;

/// With `isBall`, all else has the least value.
template <typename T>
cont::DataSet MakeVolume(bool isBall = false)
{
  std::vector<double> sines;
  std::vector<double> cosines;
  for (Id i = 0; i < Side; ++i)
  {
    const double angle = 8 * std::acos(-1.0) * static_cast<double>(i) / (Side - 1);
    sines.push_back(std::sin(angle));
    cosines.push_back(std::cos(angle));
  }
  cont::ArrayHandle<T> values;
  values.Allocate(Side * Side * Side);
  const auto portal = values.WritePortal();
  const auto square = [](std::size_t i)
  { return (static_cast<double>(i) - 255.5) * (static_cast<double>(i) - 255.5); };
  Id index = 0;
  for (std::size_t k = 0; k < Side; ++k)
  {
    for (std::size_t j = 0; j < Side; ++j)
    {
      for (std::size_t i = 0; i < Side; ++i)
      {
        const bool isOutside = isBall && square(i) + square(j) + square(k) > BallRadius * BallRadius;
        const double wave = sines[i] * cosines[j] + sines[j] * cosines[k] + sines[k] * cosines[i];
        portal.Set(index++, static_cast<T>(Amplitude * (isOutside ? -1.5 : wave)));
      }
    }
  }
  cont::DataSet volume = cont::DataSetBuilderUniform::Create(vtkmlike::Id3(Side));
  volume.AddPointField("f", values);
  return volume;
}

const cont::DataSet& GetGyroid()
{
  static const cont::DataSet volume = MakeVolume<float>();
  return volume;
}

/// About ten million triangles. The field "height" varies over them.
const cont::DataSet& GetContour()
{
  static const cont::DataSet surface = []
  {
    vtkmlike::filter::contour::Contour contour;
    contour.SetActiveField("f");
    contour.SetIsoValue(0.3 * Amplitude);
    contour.SetGenerateNormals(true);
    cont::DataSet made = contour.Execute(GetGyroid());
    const auto points = made.GetCoordinateSystem().GetDataAsMultiplexer();
    const auto portal = points.ReadPortal();
    std::vector<float> heights;
    for (Id point = 0; point < portal.GetNumberOfValues(); ++point)
    {
      heights.push_back(static_cast<float>(portal.Get(point)[2]));
    }
    made.AddPointField("height", heights);
    return made;
  }();
  return surface;
}

rendering::Camera MakeCamera()
{
  rendering::Camera camera;
  camera.SetLookAt(Vec3f_32(255.5F));
  camera.SetPosition(Vec3f_32(255.5F) + Vec3f_32(1, 0.7F, 0.5F) * (1000 / std::sqrt(1.74F)));
  camera.SetViewUp(Vec3f_32(0, 0, 1));
  camera.SetFieldOfView(41.112F);
  camera.SetClippingRange(100.0F, 2000.0F);
  return camera;
}

/// It is correct if the share of the pixels that it changes is in `covered`.
template <typename Mapper>
Job DrawJob(const rendering::Actor& actor, const Mapper& given, const vtkmlike::Range& covered)
{
  const auto canvas = std::make_shared<rendering::CanvasRayTracer>(Width, Height);
  const auto mapper = std::make_shared<Mapper>(given);
  mapper->SetCompositeBackground(false);
  const auto run = [=]
  {
    canvas->Clear();
    actor.Render(*mapper, *canvas, MakeCamera());
    WaitForFramework();
  };
  const auto isCorrect = [=]
  {
    const auto colors = canvas->GetColorBuffer().ReadPortal();
    double count = 0;
    for (Id pixel = 0; pixel < Width * Height; ++pixel)
    {
      count += colors.Get(pixel)[3] > 0 ? 1 : 0;
    }
    return covered.Contains(count / (Width * Height));
  };
  return { run, isCorrect, Width * Height, [] { return 0; } };
}

Job SurfaceJob(const rendering::MapperRayTracer& mapper)
{
  const cont::DataSet& surface = GetContour();
  rendering::Actor actor(surface.GetCellSet(), surface.GetCoordinateSystem(), surface.GetField("height"),
                         cont::ColorTable());
  actor.SetScalarRange(vtkmlike::Range(0, Side - 1));
  return DrawJob(actor, mapper, { 0.37, 0.44 });
}

/// One sample a cell, and so faint that no ray ends early. Values up to `level` are clear.
Job VolumeJob(const cont::DataSet& volume,
              double level,
              const vtkmlike::Range& covered,
              [[maybe_unused]] bool isLit = false)
{
  const vtkmlike::Range values(-1.5 * Amplitude, 1.5 * Amplitude);
  cont::ColorTable table(values, Vec3f_32(0, 0.5F, 1), Vec3f_32(1, 0.5F, 0), vtkmlike::ColorSpace::RGB);
  table.AddPointAlpha(values.Min, 0);
  table.AddPointAlpha(level, 0);
  table.AddPointAlpha(values.Max, 0.004F);
  rendering::Actor actor(volume.GetCellSet(), volume.GetCoordinateSystem(), volume.GetField("f"), table);
  actor.SetScalarRange(values);
  rendering::MapperVolume mapper;
  mapper.SetSampleDistance(1);
#ifndef BENCHMARKING_PEER
  mapper.SetOpacityDistance(1);
  mapper.SetShadingOn(isLit);
#endif
  return DrawJob(actor, mapper, covered);
}

#ifndef BENCHMARKING_PEER
/// All that Render does, with nine samples a pixel, until the image is on the device.
Job RenderJob(const cont::DataSet& surface, const std::vector<double>& opacity = {})
{
  const auto picture = std::make_shared<rendering::Picture>();
  rendering::Layer layer{ surface };
  layer.Shown.Field = "height";
  layer.Shown.Opacity = opacity;
  const auto run = [=]
  {
    *picture = rendering::Render({ layer }, { .Size = { Width, Height } });
    WaitForFramework();
  };
  const auto isCorrect = [=]
  {
    const vtkmlike::Vec4ui_8* const pixels = picture->Pixels.ReadPortal().GetArray();
    const Id white = std::count(pixels, pixels + Width * Height, vtkmlike::Vec4ui_8(255));
    return white > Width * Height / 2 && white < Width * Height * 3 / 4;
  };
  return { run, isCorrect, Width * Height, [] { return 0; } };
}

Job SaveJob()
{
  const rendering::Picture picture =
    rendering::Render({ { GetContour(), { .Field = "height" } } }, { .Size = { Width, Height } });
  const std::filesystem::path path =
    std::filesystem::temp_directory_path() / ("picture" + std::to_string(getpid()) + ".png");
  const auto isCorrect = [=]
  {
    const bool isFull = std::filesystem::file_size(path) > 100'000;
    return std::filesystem::remove(path) && isFull;
  };
  return { [=] { picture.SaveAs(path.string()); }, isCorrect, Width * Height, [] { return 0; } };
}
#endif

void AddPicture(const std::string& problem, const std::function<Job()>& prepare)
{
  RegisterBrief(problem + "/round/vtkmlike", prepare);
}

const bool AreRegistered = []
{
  const vtkmlike::Range all(0.37, 0.44);
  constexpr double least = -1.5 * Amplitude;
  AddPicture("surface_flat", [] { return SurfaceJob({}); });
  AddPicture("volume_faint", [=] { return VolumeJob(GetGyroid(), least, all); });
  AddPicture("volume_scattered", [=] { return VolumeJob(GetGyroid(), SparseLevel, { 0.1, 0.44 }); });
  AddPicture("volume_ball", [=] { return VolumeJob(MakeVolume<float>(true), 0.99 * least, { 0.04, 0.05 }); });
#ifndef BENCHMARKING_PEER
  AddPicture("surface_smooth",
             []
             {
               rendering::MapperRayTracer mapper;
               mapper.SetSmoothShadingOn(true);
               return SurfaceJob(mapper);
             });
  AddPicture("volume_int16", [=] { return VolumeJob(MakeVolume<vtkmlike::Int16>(), least, all); });
  AddPicture("volume_double", [=] { return VolumeJob(MakeVolume<double>(), least, all); });
  AddPicture("volume_shaded", [=] { return VolumeJob(GetGyroid(), least, all, true); });
  AddPicture("render_contour", [] { return RenderJob(GetContour()); });
  AddPicture("render_no_normals",
             []
             {
               cont::DataSet bare = GetContour();
               bare.RemoveField("normals", cont::Field::Association::Points);
               return RenderJob(bare);
             });
  AddPicture("render_translucent", [] { return RenderJob(GetContour(), { 0.3 }); });
  AddPicture("png", SaveJob);
#endif
  return true;
}();

} // namespace
} // namespace benchmarking
