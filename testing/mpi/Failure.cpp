// A program in which only the last rank meets the trouble that its argument names. Without one, all goes
// well.
#include <vtkmlike/cont/internal/FaultInjection.h>
#include <vtkmlike/mpi/Environment.h>
#include <vtkmlike/mpi/IterateStencil.h>

#include <cstdio>

using namespace vtkmlike;

namespace
{

struct Picky : worklet::WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldOut);
  using ExecutionSignature = _3(_2);

  float operator()(const auto& u) const
  {
    if (u.Get(0, 0, 0) < 0)
    {
      RaiseError("The temperature is negative.");
    }
    return u.Get(0, 0, 0);
  }
};

int Run(const std::string& trouble)
try
{
  const mpi::DistributedGrid<float, 1> grid({ MPI_COMM_WORLD, Id3(100, 1, 1) }, 1);
  const bool isLast = grid.GetHeldBlock().Start[0] + grid.GetHeldBlock().Extents[0] == 100;
  grid.GetOwned().Fill(isLast && trouble == "worklet" ? -1.0F : 1.0F);
  if (isLast && trouble == "allocation")
  {
    cont::internal::InjectFaults(cont::internal::Fault::HostAllocation, 0, 100);
  }
  if (isLast && trouble == "alone")
  {
    throw std::runtime_error("This was thrown outside any collective call.");
  }
  mpi::IterateStencil(Picky{}, grid, 1000);
  return 0;
}
catch (const cont::Error& error)
{
  std::printf("%s\n", error.what());
  return 3;
}

} // namespace

int main(int argc, char* argv[])
try
{
  const mpi::Environment environment;
  return Run(argc > 1 ? argv[1] : "");
}
catch (const std::exception& error)
{
  std::printf("%s\n", error.what());
  return 4;
}
