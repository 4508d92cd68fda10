// Times a stencil and a contour of one grid, and reports the peak memory:
//
//   benchmark_mpi [EXTENT] --vtkmlike-device TBB                  one process, which does not start MPI
//   mpirun -n 16 benchmark_mpi [EXTENT] --ranks --vtkmlike-device Serial
#include <vtkmlike/cont/ArrayHandleIndex.h>
#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/cont/Initialize.h>
#include <vtkmlike/cont/MemoryUsage.h>
#include <vtkmlike/mpi/Environment.h>
#include <vtkmlike/mpi/Filters.h>
#include <vtkmlike/mpi/IterateStencil.h>
#include <vtkmlike/worklet/WorkletMapField.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <optional>

using namespace vtkmlike;

namespace
{

constexpr Id Steps = 20;
constexpr int Repeats = 7;
constexpr double MiB = 1 << 20;

const worklet::StencilMask<float> Diffusion{ { { 0, 0, -1 }, 0.125F }, { { 0, -1, 0 }, 0.125F },
                                             { { -1, 0, 0 }, 0.125F }, { { 0, 0, 0 }, 0.25F },
                                             { { 1, 0, 0 }, 0.125F },  { { 0, 1, 0 }, 0.125F },
                                             { { 0, 0, 1 }, 0.125F } };

/// A gyroid of four periods, so that every block has as much surface.
struct Gyroid : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldOut, WholeArrayIn);
  using ExecutionSignature = _2(_1, _3);
  mpi::Block Part;

  float operator()(Id index, const auto& waves) const
  {
    const Id3 at = Part.Start + exec::internal::Unflatten(index, Part.Extents[0], Part.Extents[1]);
    return waves.Get(at[0])[0] * waves.Get(at[1])[1] + waves.Get(at[1])[0] * waves.Get(at[2])[1] +
      waves.Get(at[2])[0] * waves.Get(at[0])[1];
  }
};

void Sample(Id extent, const mpi::Block& part, const auto& values)
{
  std::vector<Vec2f> waves;
  for (Id index = 0; index < extent; ++index)
  {
    const double angle = 8 * Pi() * static_cast<double>(index) / static_cast<double>(extent);
    waves.emplace_back(Vec2f_64(std::sin(angle), std::cos(angle)));
  }
  cont::Invoker{}(Gyroid{ {}, part }, cont::ArrayHandleIndex(ReduceProduct(part.Extents)), values,
                  cont::make_ArrayHandle(waves, CopyFlag::Off));
}

/// A line of /proc/self/status, in MiB.
double ReadMemory(const std::string& name)
{
  std::ifstream status("/proc/self/status");
  double kibibytes = 0;
  for (std::string word; status >> word && word != name;)
  {
  }
  status >> kibibytes;
  return kibibytes / 1024;
}

/// Measures on all ranks, or without MPI if there are none.
class Meter
{
public:
  explicit Meter(bool hasRanks)
    : HasRanks(hasRanks)
  {
  }

  /// Later peaks count from here.
  void ResetMemory()
  {
    cont::ReleasePooledMemory();
    std::ofstream("/proc/self/clear_refs") << "5";
    Idle = ReadMemory("VmRSS:");
  }

  /// `work` returns a count to print, of which it has its own share.
  void Report(const char* name, const char* unit, const mpi::Block& block, const auto& work) const
  {
    std::vector<double> times;
    double count = 0;
    for (int repeat = 0; repeat < Repeats; ++repeat)
    {
      Combine(0, MPI_MAX);
      const auto start = std::chrono::steady_clock::now();
      count = static_cast<double>(work());
      times.push_back(
        Combine(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(), MPI_MAX));
    }
    std::sort(times.begin(), times.end());
    const double figures[] = {
      Combine(count, MPI_SUM),
      Combine(static_cast<double>(ReduceProduct(block.Extents)) * sizeof(float) / MiB, MPI_MAX),
      Combine(ReadMemory("VmHWM:") - Idle, MPI_MAX), Combine(Idle, MPI_MAX)
    };
    if (block.Start == Id3(0) && !block.IsEmpty())
    {
      std::printf(
        "%-8s median %8.2f ms  least %8.2f ms  %.0f %s  block %.1f MiB  peak %.1f MiB above %.1f idle\n",
        name, 1e3 * times[Repeats / 2], 1e3 * times[0], figures[0], unit, figures[1], figures[2], figures[3]);
    }
  }

private:
  double Combine(double value, MPI_Op op) const
  {
    if (HasRanks)
    {
      MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_DOUBLE, op, MPI_COMM_WORLD);
    }
    return value;
  }

  bool HasRanks;
  double Idle = 0;
};

void TimeStencil(Id extent, const std::optional<mpi::Decomposition>& blocks, Meter& meter)
{
  meter.ResetMemory();
  const mpi::Block block = blocks ? blocks->GetBlock() : mpi::Block{ Id3(0), Id3(extent) };
  const auto shared = blocks ? std::optional(mpi::DistributedGrid<float>(*blocks, 4)) : std::nullopt;
  const cont::Cube<float> grid = shared ? shared->GetOwned() : cont::Cube<float>(block.Extents);
  Sample(extent, block, grid);
  meter.Report("stencil", "updates", block,
               [&]
               {
                 shared ? mpi::IterateStencil(Diffusion, *shared, Steps)
                        : worklet::IterateStencil(Diffusion, grid, Steps);
                 return Steps * grid.GetNumberOfValues();
               });
}

void TimeContour(Id extent, const std::optional<mpi::Decomposition>& blocks, Meter& meter)
{
  meter.ResetMemory();
  const mpi::Block block =
    blocks ? mpi::DistributedDataSet(*blocks).GetBlock() : mpi::Block{ Id3(0), Id3(extent) };
  cont::DataSet data = cont::DataSetBuilderUniform::Create(block.Extents, Vec3f(block.Start), Vec3f(1));
  const cont::ArrayHandle<float> values;
  Sample(extent, block, values);
  data.AddPointField("f", values);
  const auto shared =
    blocks ? std::optional(mpi::DistributedDataSet(MPI_COMM_WORLD, data, block.Start)) : std::nullopt;

  filter::contour::Contour contour;
  contour.SetActiveField("f");
  contour.SetIsoValue(0.1);
  contour.SetFieldsToPass(filter::FieldSelection::Mode::None);
  for (const bool hasNormals : { false, true })
  {
    contour.SetGenerateNormals(hasNormals);
    meter.Report(hasNormals ? "+normals" : "contour", "triangles", block,
                 [&] {
                   return (shared ? mpi::Execute(contour, *shared).GetPiece() : contour.Execute(data))
                     .GetNumberOfCells();
                 });
  }
}

} // namespace

int main(int argc, char* argv[])
try
{
  cont::Initialize(argc, argv);
  Id extent = 512;
  std::optional<mpi::Environment> environment;
  for (const std::string& word : std::vector<std::string>(argv + 1, argv + argc))
  {
    if (word == "--ranks")
    {
      environment.emplace();
    }
    else if (extent = std::atoll(word.c_str()); extent < 64)
    {
      throw std::invalid_argument("\"" + word + "\" is neither --ranks nor an extent of at least 64.");
    }
  }
  const auto blocks =
    environment ? std::optional(mpi::Decomposition(MPI_COMM_WORLD, Id3(extent))) : std::nullopt;
  Meter meter(blocks.has_value());
  TimeStencil(extent, blocks, meter);
  TimeContour(extent, blocks, meter);
  return 0;
}
catch (const std::exception& error)
{
  std::fprintf(stderr, "benchmark_mpi: %s\n", error.what());
  return 1;
}
