// A simulation that draws itself as it runs: two phases separate by the Allen-Cahn equation, and each step's
// interface becomes a picture. On a GPU nothing but the finished image leaves the card.
//
//   in_situ [POINTS ALONG A SIDE [FRAMES [PIXELS ACROSS]]]
#include "command_line.h"

#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/cont/MemoryUsage.h>
#include <vtkmlike/cont/Timer.h>
#include <vtkmlike/filter/contour/Contour.h>
#include <vtkmlike/rendering/Render.h>
#include <vtkmlike/worklet/WorkletMapField.h>
#include <vtkmlike/worklet/WorkletPointNeighborhood.h>

#include <cstdio>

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

/// One explicit step of the Allen-Cahn equation.
struct Separate : vtkmlike::worklet::WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldOut);
  using ExecutionSignature = _3(_2);

  template <typename Field>
  VTKMLIKE_EXEC float operator()(const Field& u) const
  {
    const float here = u.Get(0, 0, 0);
    const float around =
      u.Get(-1, 0, 0) + u.Get(1, 0, 0) + u.Get(0, -1, 0) + u.Get(0, 1, 0) + u.Get(0, 0, -1) + u.Get(0, 0, 1);
    return here + 0.15F * (around - 6 * here) + 0.02F * (here - here * here * here - 0.1F);
  }
};

namespace
{

/// Returns the milliseconds since the timer started, and restarts it.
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
  const cont::DeviceAdapterId device = ChooseDevice(argc, argv).Device;
  const vtkmlike::Id3 extents(argc > 1 ? ReadCount(argv[1], "a size", 8, 2048) : 512);
  const Id frames = argc > 2 ? ReadCount(argv[2], "a number of frames", 1, 9999) : 10;
  const Id width = argc > 3 ? ReadCount(argv[3], "a width", 64, 7680) : 1920;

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
  rendering::RenderOptions options{ .Size = { width, width * 9 / 16 } };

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
    // A host portal downloads the image, so that the time includes that.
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
