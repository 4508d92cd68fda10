// wave [SIDE [OUT.vti]] advances a standing wave, which needs two time levels. The square repeats in x, is
// held at zero below, and is free above. One sine mode fits all three boundaries, and swings at a known rate.
// The file gets the last heights.
#include "solver_main.h"

#include <vtkmlike/Math.h>
#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/io/WriteDataSet.h>
#include <vtkmlike/worklet/IterateStencil.h>

#include <cmath>

using namespace vtkmlike;

/// The square of the Courant number, speed * dt / dx.
constexpr double CourantSquared = 0.4;

struct Swing : worklet::WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldIn, FieldOut);
  using ExecutionSignature = _4(_2, _3);

  template <typename Field>
  VTKMLIKE_EXEC double operator()(const Field& now, double before) const
  {
    const double here = now.Get(0, 0, 0);
    return 2 * here - before +
      CourantSquared *
      (now.Get(-1, 0, 0) + now.Get(1, 0, 0) + now.Get(0, -1, 0) + now.Get(0, 1, 0) - 4 * here);
  }
};

namespace
{

constexpr Id Steps = 200;

bool Solve(Id side, const char* path)
{
  const double kx = 6 * Pi() / static_cast<double>(side);
  const double ky = 2.5 * Pi() / static_cast<double>(side);
  const double frequency = std::acos(1 + CourantSquared * (std::cos(kx) + std::cos(ky) - 2));
  const auto exact = [&](Id index, Id step)
  {
    const Vec2f_64 point = Id2(index % side, index / side + 1);
    return std::cos(kx * point[0]) * std::sin(ky * point[1]) *
      std::cos(frequency * static_cast<double>(step));
  };
  const auto sample = [&](Id step)
  {
    const cont::Matrix<double> grid{ Id2(side) };
    const auto portal = grid.WritePortal();
    for (Id index = 0; index < side * side; ++index)
    {
      portal.Set(index, exact(index, step));
    }
    return grid;
  };

  const cont::Matrix<double> now = sample(0);
  const cont::Matrix<double> before = sample(-1);
  const worklet::HaloFaces<double> halo{ worklet::HaloPeriodic{},
                                         { worklet::HaloConstant{ 0.0 }, worklet::HaloMirror{} } };
  const auto advance = [&]
  {
    worklet::IterateStencil(Swing{}, worklet::Together(now, before), Steps, halo);
    return Steps;
  };
  // The first steps also bring the grids to the device.
  advance();
  Time(advance);
  if (path != nullptr)
  {
    cont::DataSet data = cont::DataSetBuilderUniform::Create(Id2(side));
    data.AddPointField("height", now);
    io::WriteDataSet(data, path);
  }

  const auto result = now.ReadPortal();
  double squares = 0;
  for (Id index = 0; index < side * side; ++index)
  {
    squares += std::pow(result.Get(index) - exact(index, 2 * Steps), 2);
  }
  const double error = std::sqrt(squares) / static_cast<double>(side);
  std::printf("error       %.1e\n", error);
  return error < 1e-8;
}

} // namespace

int main(int argc, char* argv[])
{
  return RunSolver(argc, argv, 1024, 32768, Solve);
}
