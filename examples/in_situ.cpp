// A simulation that draws itself as it runs: two phases separate by the Allen-Cahn equation, and each step's
// interface becomes a picture. On a GPU nothing but the finished image leaves the card.
//
//   in_situ [POINTS ALONG A SIDE [FRAMES]]
#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/cont/Initialize.h>
#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/cont/MemoryUsage.h>
#include <vtkmlike/cont/RuntimeDeviceInformation.h>
#include <vtkmlike/cont/RuntimeDeviceTracker.h>
#include <vtkmlike/cont/Timer.h>
#include <vtkmlike/filter/contour/Contour.h>
#include <vtkmlike/rendering/Render.h>
#include <vtkmlike/worklet/WorkletMapField.h>
#include <vtkmlike/worklet/WorkletPointNeighborhood.h>

#include <charconv>
#include <cstdio>
#include <cstring>

namespace cont = vtkmlike::cont;
namespace rendering = vtkmlike::rendering;
using vtkmlike::Id;
using vtkmlike::Vec3f;

/// A gyroid of four periods, in a cube of side 1.
struct Mix : vtkmlike::worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldOut);

  VTKMLIKE_EXEC void operator()(const Vec3f& point, float& phase) const
  {
    const Vec3f sines = vtkmlike::Sin(25.13F * point);
    const Vec3f cosines = vtkmlike::Cos(25.13F * point);
    phase = (sines[0] * cosines[1] + sines[1] * cosines[2] + sines[2] * cosines[0] - 0.3F) / 2;
  }
};

struct Separate : vtkmlike::worklet::WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldOut);
  using ExecutionSignature = _3(_2);

  template <typename Field>
  VTKMLIKE_EXEC float operator()(const Field& u) const
  {
    const float here = u.Get(0, 0, 0);
    const float round =
      u.Get(-1, 0, 0) + u.Get(1, 0, 0) + u.Get(0, -1, 0) + u.Get(0, 1, 0) + u.Get(0, 0, -1) + u.Get(0, 0, 1);
    return here + 0.15F * (round - 6 * here) + 0.02F * (here - here * here * here - 0.1F);
  }
};

namespace
{

Id ReadCount(const char* word, Id least, Id most)
{
  Id count = 0;
  const char* const end = word + std::strlen(word);
  if (std::from_chars(word, end, count).ptr != end || count < least || count > most)
  {
    throw std::invalid_argument('"' + std::string(word) + "\" is not a whole number from " +
                                std::to_string(least) + " to " + std::to_string(most) + ".");
  }
  return count;
}

/// Milliseconds since the timer started, which it then does again.
double TakeLap(cont::Timer& timer)
{
  const double seconds = timer.GetElapsedTime();
  timer.Start();
  return 1000 * seconds;
}

} // namespace

int main(int argc, char* argv[])
try
{
  const cont::DeviceAdapterId named = cont::Initialize(argc, argv).Device;
  const cont::DeviceAdapterId device = named.IsValueValid() ? named : cont::GetAvailableDevices().front();
  const cont::ScopedRuntimeDeviceTracker scope(device);
  const vtkmlike::Id3 extents(argc > 1 ? ReadCount(argv[1], 8, 2048) : 512);
  const Id frames = argc > 2 ? ReadCount(argv[2], 1, 9999) : 10;

  const Vec3f spacing(1.0F / static_cast<float>(extents[0] - 1));
  cont::DataSet volume = cont::DataSetBuilderUniform::Create(extents, Vec3f(0), spacing);
  const auto grid = volume.GetCellSet().AsCellSet<cont::CellSetStructured<3>>();
  const cont::Invoker invoke;
  cont::ArrayHandle<float> phase;
  cont::ArrayHandle<float> next;
  invoke(Mix{}, cont::ArrayHandleUniformPointCoordinates(extents, Vec3f(0), spacing), phase);

  vtkmlike::filter::contour::Contour contour;
  contour.SetActiveField("phase");
  contour.SetIsoValue(0);
  const rendering::Look look{
    .Field = volume.GetCoordinateSystemName(), .Component = 2, .Values = { 0, 1 }, .Title = "height"
  };
  rendering::RenderOptions options{ .Size = { 1920, 1080 } };

  std::printf(
    "On %s, in ms:\nframe  triangles     step  contour  picture    total      PNG  downloaded (MB)\n",
    device.GetName().c_str());
  for (Id frame = 0; frame < frames; ++frame)
  {
    const Id before = cont::GetMemoryUsage(device).BytesDownloaded;
    cont::Timer timer;
    timer.Start();
    invoke(Separate{}, grid, phase, next);
    std::swap(phase, next);
    const double step = TakeLap(timer);

    volume.AddPointField("phase", phase);
    const cont::DataSet surface = contour.Execute(volume);
    const double cut = TakeLap(timer);

    const rendering::Picture picture = rendering::Render({ { surface, look } }, options);
    picture.Pixels.ReadPortal();
    // The first frame's camera serves the others, so that the picture stays still.
    options.Camera = picture.Camera;
    const double draw = TakeLap(timer);

    picture.SaveAs("in_situ_" + std::to_string(10000 + frame).substr(1) + ".png");
    const double save = TakeLap(timer);
    std::printf("%5lld %10lld %8.2f %8.2f %8.2f %8.2f %8.2f %8.1f\n", static_cast<long long>(frame),
                static_cast<long long>(surface.GetNumberOfCells()), step, cut, draw, step + cut + draw, save,
                static_cast<double>(cont::GetMemoryUsage(device).BytesDownloaded - before) / 1e6);
  }
}
catch (const std::exception& error)
{
  std::fprintf(stderr, "in_situ: %s\n", error.what());
  return 1;
}
