#include "Devices.h"

#include "Text.h"

#include <vtkmlike/Math.h>
#include <vtkmlike/cont/RuntimeDeviceInformation.h>
#include <vtkmlike/cont/RuntimeDeviceTracker.h>

namespace vtkmlike::cli
{
namespace
{

/// Fastest first, each with whether it was built.
constexpr std::pair<cont::DeviceAdapterId, bool> Devices[] = {
  { cont::DeviceAdapterTagCuda{}, cont::DeviceAdapterTagCuda::IsEnabled },
  { cont::DeviceAdapterTagTBB{}, cont::DeviceAdapterTagTBB::IsEnabled },
  { cont::DeviceAdapterTagOpenMP{}, cont::DeviceAdapterTagOpenMP::IsEnabled },
  { cont::DeviceAdapterTagSerial{}, true }
};

// The costs here are rounded from timings of an H100 beside 16 cores. They need only be right within a factor
// of about two, since near the point where the choice turns, either is good.
constexpr Float64 GpuStartSeconds = 0.3;
constexpr Float64 BytesMovedPerSecond = 8e9;
constexpr Float64 CoresThatMatchGpu = 800;

/// The part of a run that a device does.
struct Job
{
  /// How long it takes one of the host's cores.
  Float64 Seconds = 0;
  /// How many threads it can keep busy.
  Float64 Tasks = Infinity64();
  /// The size of its result, as a multiple of the input's.
  Float64 Growth = 0;
};

Job EstimateJob(const cont::DataSet& input, const Options& options)
{
  const auto cells = static_cast<Float64>(Max(input.GetNumberOfCells(), input.GetNumberOfPoints()));
  const bool isGrid = input.GetCellSet().GetData().Rank > 0;
  const auto perCell = [&](Float64 inGrid, Float64 inMesh)
  { return cells * (isGrid ? inGrid : inMesh) * 1e-9; };
  switch (options.Action)
  {
    case Command::Contour:
      return { .Seconds =
                 perCell(10, 80) * static_cast<Float64>(Max(options.Values.size(), std::size_t{ 1 })),
               .Growth = 0.5 };
    case Command::Slice:
      return { .Seconds = perCell(10, 20) };
    case Command::Clip:
      return { .Seconds = perCell(80, 80), .Growth = isGrid ? 10 : 0.5 };
    case Command::Threshold:
      return { .Seconds = perCell(30, 40), .Growth = isGrid ? 10 : 0.5 };
    case Command::Gradient:
      return { .Seconds = options.AtCells ? perCell(10, 30) : perCell(35, 100), .Growth = isGrid ? 3 : 0.2 };
    case Command::Histogram:
      return { .Seconds = perCell(2, 2) };
    case Command::Streamlines:
    {
      const FlowChoice& flow = options.Flow;
      const Float64 paths = static_cast<Float64>(flow.SeedCount) * (flow.Direction == "both" ? 2 : 1);
      const Float64 steps = Min(static_cast<Float64>(flow.Steps.value_or(Id{ 1 } << 31)), 8 * Cbrt(cells));
      return { .Seconds = paths * steps * (isGrid ? 0.4e-6 : 4e-6), .Tasks = paths };
    }
    case Command::Render:
    {
      const auto pixels = static_cast<Float64>(ReduceProduct(options.Picture.Size));
      const InputChoice& first = options.Inputs[0];
      const Float64 steps = first.Shown.As == rendering::Style::Volume ? Max(Cbrt(cells), 200.0) / 2 : 0;
      return { .Seconds = pixels * (0.3e-6 + steps * 20e-9) + perCell(0, 100) };
    }
    default:
      return {};
  }
}

Float64 CountBytes(const cont::DataSet& input)
{
  const cont::internal::CellData& cells = input.GetCellSet().GetData();
  Id bytes = cells.Connectivity.GetStorage().Memory.GetNumberOfBytes() +
    cells.Offsets.GetStorage().Memory.GetNumberOfBytes();
  for (Id index = 0; index < input.GetNumberOfFields(); ++index)
  {
    // Computed arrays, such as an image's coordinates, are not moved.
    const cont::Field& field = input.GetField(index);
    const cont::internal::ErasedArray& array = field.GetData().GetErased();
    bytes += array.GetInterleaved() != nullptr ? field.GetNumberOfValues() * array.GetValueBytes() : 0;
  }
  return static_cast<Float64>(bytes);
}

void Use(cont::DeviceAdapterId device, Report& report)
{
  cont::GetRuntimeDeviceTracker().ForceDevice(device);
  report.Add("device", ToLower(device.GetName()));
}

} // namespace

void SelectDevice(const Options& options, Report& report)
{
  cont::SetNumberOfThreads(options.Threads);
  Use(options.Device.empty() ? cont::internal::GetHostDevice() : cont::make_DeviceAdapterId(options.Device),
      report);
}

void ReconsiderDevice(const cont::DataSet& input, Id steps, const Options& options, Report& report)
{
  if (!options.Device.empty())
  {
    return;
  }
  const Job job = EstimateJob(input, options);
  const Float64 onHost =
    job.Seconds / Min<Float64>(cont::GetNumberOfThreads(cont::internal::GetHostDevice()), job.Tasks);
  // One of a GPU's threads is some 50 times slower than a core.
  const Float64 onGpu = GpuStartSeconds / static_cast<Float64>(steps) +
    CountBytes(input) * (1 + job.Growth) / BytesMovedPerSecond +
    job.Seconds / Min(CoresThatMatchGpu, job.Tasks / 50);
  // Asking whether it exists starts it, so that comes last.
  if (onGpu < onHost && cont::RuntimeDeviceInformation().Exists(cont::DeviceAdapterTagCuda{}))
  {
    Use(cont::DeviceAdapterTagCuda{}, report);
  }
}

void ListDevices(Report& report)
{
  for (const auto& [device, isBuilt] : Devices)
  {
    const std::string problem = cont::RuntimeDeviceInformation().GetProblem(device);
    report.Devices.push_back({ ToLower(device.GetName()), isBuilt, problem,
                               problem.empty() ? cont::GetNumberOfThreads(device) : 0 });
  }
}

} // namespace vtkmlike::cli
