// Solves the heat equation in a cube, where one sine mode decays at a known rate. For each kind of boundary
// it runs in three ways, which must give the same bits: whole on the device, in tiles under a memory limit,
// and shared between the device and the host.
#include "command_line.h"

#include <vtkmlike/Math.h>
#include <vtkmlike/cont/Algorithm.h>
#include <vtkmlike/cont/ArrayHandleTransform.h>
#include <vtkmlike/worklet/IterateStencil.h>
#include <vtkmlike/worklet/WorkletMapField.h>

#include <cstdio>

namespace cont = vtkmlike::cont;
namespace worklet = vtkmlike::worklet;
using vtkmlike::Id;
using vtkmlike::Id3;
using vtkmlike::Vec3f_64;

constexpr Id Extent = 96;
constexpr Id Steps = 60;

struct Diffuse : worklet::WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldOut, WholeArrayIn);
  using ExecutionSignature = _3(_2, _4);

  /// `rates` has diffusivity * dt / dx^2 for each axis.
  template <typename Field, typename Rates>
  VTKMLIKE_EXEC float operator()(const Field& u, const Rates& rates) const
  {
    const float here = u.Get(0, 0, 0);
    return here + rates.Get(0) * (u.Get(-1, 0, 0) + u.Get(1, 0, 0) - 2 * here) +
      rates.Get(1) * (u.Get(0, -1, 0) + u.Get(0, 1, 0) - 2 * here) +
      rates.Get(2) * (u.Get(0, 0, -1) + u.Get(0, 0, 1) - 2 * here);
  }
};

/// The product of sin(Wavenumber * i + Phase) along the three axes.
struct Mode : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldOut);
  using ExecutionSignature = _2(_1);
  double Wavenumber = 0;
  double Phase = 0;
  double Amplitude = 1;

  VTKMLIKE_EXEC float operator()(Id index) const
  {
    const Vec3f_64 point = Id3(index % Extent, index / Extent % Extent, index / Extent / Extent);
    return static_cast<float>(Amplitude * vtkmlike::ReduceProduct(vtkmlike::Sin(Wavenumber * point + Phase)));
  }
};

/// Maximum ignores NaN, so that becomes infinity here.
struct Distance
{
  VTKMLIKE_EXEC float operator()(const vtkmlike::Pair<float, float>& pair) const
  {
    const float distance = vtkmlike::Abs(pair.first - pair.second);
    return vtkmlike::IsNan(distance) ? vtkmlike::Infinity32() : distance;
  }
};

namespace
{

cont::Cube<float> Sample(const Mode& mode)
{
  cont::Cube<float> cube{ Id3(Extent) };
  cont::Invoker{}(mode, cont::ArrayHandleIndex(cube.GetNumberOfValues()), cube);
  return cube;
}

float LargestDistance(const cont::Cube<float>& a, const cont::Cube<float>& b)
{
  return cont::Algorithm::Reduce(cont::make_ArrayHandleTransform(cont::make_ArrayHandleZip(a, b), Distance{}),
                                 0.0F, vtkmlike::Maximum{});
}

template <typename Halo>
cont::Cube<float> Solve(const Mode& mode, const Halo& halo, const worklet::StencilOptions& options)
{
  // Kernels read mapped memory where it is, so changing the rates between calls needs no transfer.
  const cont::ArrayHandleGrid<float, 1> rates(3, cont::HostMemory::Mapped);
  cont::Cube<float> temperature = Sample(mode);
  for (const float scale : { 1.0F, 0.5F })
  {
    const auto portal = rates.WritePortal();
    portal(0) = 0.20F * scale;
    portal(1) = 0.15F * scale;
    portal(2) = 0.05F * scale;
    worklet::IterateStencil(Diffuse{}, temperature, Steps / 2, halo, options, rates);
  }
  return temperature;
}

template <typename Halo>
bool Check(const char* name, const Halo& halo, double wavenumber, double phase)
{
  Mode mode{ {}, wavenumber, phase };
  const cont::Cube<float> inCore = Solve(mode, halo, {});
  const bool isTiledSame =
    LargestDistance(inCore, Solve(mode, halo, { .MemoryLimit = Extent * Extent * Extent * 4 })) == 0;
  const bool isSharedSame = LargestDistance(inCore, Solve(mode, halo, { .HostShare = 0.25 })) == 0;

  mode.Amplitude = std::exp(-wavenumber * wavenumber * (0.20 + 0.15 + 0.05) * 0.75 * Steps);
  const float error = LargestDistance(inCore, Sample(mode));
  std::printf("%-9s amplitude %.4f  error %.1e  tiled %s  shared %s\n", name, mode.Amplitude, error,
              isTiledSame ? "identical" : "DIFFERENT", isSharedSame ? "identical" : "DIFFERENT");
  return isTiledSame && isSharedSame && error < 1e-3F;
}

} // namespace

int main(int argc, char* argv[])
try
{
  const cont::DeviceAdapterId device = ChooseDevice(argc, argv, cont::InitializeOptions::Strict).Device;
  std::printf("device    %s\n", device.GetName().c_str());

  // Each mode fits its boundary: insulated half a point outside, cold one point outside, or repeating.
  const double pi = vtkmlike::Pi();
  const bool results[] = { Check("clamp", worklet::HaloClamp{}, 4 * pi / Extent, pi / 2 + 2 * pi / Extent),
                           Check("constant", worklet::HaloConstant{ 0.0F }, 4 * pi / (Extent + 1),
                                 4 * pi / (Extent + 1)),
                           Check("periodic", worklet::HaloPeriodic{}, 4 * pi / Extent, 1) };
  const bool isRight = results[0] && results[1] && results[2];
  std::puts(isRight ? "matches the analytic decay" : "WRONG");
  return isRight ? 0 : 1;
}
catch (const std::exception& error)
{
  std::fprintf(stderr, "heat: %s\n", error.what());
  return 1;
}
