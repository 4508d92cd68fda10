// Solves the heat equation in a periodic cube, with one block a rank, and contours it as it goes:
//
//   mpirun -n 4 heat_mpi
//
// It writes heat_1.pvtp to heat_3.pvtp, which ParaView opens as a series.
#include "command_line.h"

#include <vtkmlike/Math.h>
#include <vtkmlike/mpi/Environment.h>
#include <vtkmlike/mpi/Files.h>
#include <vtkmlike/mpi/Filters.h>
#include <vtkmlike/mpi/IterateStencil.h>
#include <vtkmlike/mpi/RunTogether.h>

#include <cstdio>

namespace cont = vtkmlike::cont;
namespace mpi = vtkmlike::mpi;
namespace worklet = vtkmlike::worklet;
using vtkmlike::Id;
using vtkmlike::Id3;

constexpr Id Extent = 32;
constexpr Id StepsBetweenFrames = 10;
/// Diffusivity * dt / dx^2.
constexpr float Rate = 0.125F;

struct Diffuse : worklet::WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldOut);
  using ExecutionSignature = _3(_2);

  template <typename Field>
  VTKMLIKE_EXEC float operator()(const Field& u) const
  {
    const float around =
      u.Get(-1, 0, 0) + u.Get(1, 0, 0) + u.Get(0, -1, 0) + u.Get(0, 1, 0) + u.Get(0, 0, -1) + u.Get(0, 0, 1);
    return u.Get(0, 0, 0) + Rate * (around - 6 * u.Get(0, 0, 0));
  }
};

namespace
{

const double Wavenumber = 2 * vtkmlike::Pi() / Extent;

/// One sine mode, whose amplitude falls by the same factor at each step.
void SetMode(const mpi::DistributedGrid<float>& temperature)
{
  const mpi::Block block = temperature.GetDecomposition().GetBlock();
  const auto own = temperature.GetOwned().WritePortal();
  const auto wave = [&](int axis, Id index)
  { return std::sin(Wavenumber * static_cast<double>(block.Start[axis] + index)); };
  for (Id k = 0; k < block.Extents[2]; ++k)
  {
    for (Id j = 0; j < block.Extents[1]; ++j)
    {
      for (Id i = 0; i < block.Extents[0]; ++i)
      {
        own(i, j, k) = static_cast<float>(wave(0, i) * wave(1, j) * wave(2, k));
      }
    }
  }
}

/// Returns whether the decay is the analytic one.
bool Solve(bool isFirstRank)
{
  const mpi::Decomposition blocks(MPI_COMM_WORLD, Id3(Extent), { .Periodic = true });
  const mpi::DistributedGrid<float> temperature(blocks, 1);
  mpi::RunTogether(MPI_COMM_WORLD, [&] { SetMode(temperature); });

  mpi::DistributedDataSet data(blocks, 0, 1.0 / Extent);
  vtkmlike::filter::contour::Contour contour;
  contour.SetActiveField("temperature");
  contour.SetIsoValues({ -0.3, 0.3 });

  bool isRight = true;
  for (Id frame = 1; frame <= 3; ++frame)
  {
    mpi::IterateStencil(Diffuse{}, temperature, StepsBetweenFrames);
    data.AddPointField("temperature", temperature);
    const std::string path = "heat_" + std::to_string(frame) + ".pvtp";
    mpi::WriteDataSet(mpi::Execute(contour, data), path);

    const double peak = mpi::ComputeRange(data, "temperature")[0].Max;
    const double expected = std::pow(1 - 6 * Rate * (1 - std::cos(Wavenumber)), frame * StepsBetweenFrames);
    isRight = isRight && std::abs(peak - expected) < 1e-5;
    if (isFirstRank)
    {
      std::printf("%s  peak %.6f  expected %.6f\n", path.c_str(), peak, expected);
    }
  }
  return isRight;
}

} // namespace

int main(int argc, char* argv[])
{
  const mpi::Environment environment;
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  try
  {
    mpi::RunTogether(MPI_COMM_WORLD, [&] { ChooseDevice(argc, argv, cont::InitializeOptions::Strict); });
    const bool isRight = Solve(rank == 0);
    if (rank == 0)
    {
      std::puts(isRight ? "matches the analytic decay" : "WRONG");
    }
    return isRight ? 0 : 1;
  }
  catch (const cont::Error& error)
  {
    // Every rank has caught the same error.
    if (rank == 0)
    {
      std::fprintf(stderr, "heat_mpi: %s\n", error.what());
    }
    return 1;
  }
}
