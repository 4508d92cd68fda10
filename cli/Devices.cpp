#include "Devices.h"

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

void SelectDevice(const Request& request, Report& report)
{
  cont::SetNumberOfThreads(request.Threads);
  Use(request.Device.empty() ? cont::internal::GetHostDevice() : cont::make_DeviceAdapterId(request.Device),
      report);
}

void ReconsiderDevice(
  const cont::DataSet& input, const Job& job, Id steps, const Request& request, Report& report)
{
  if (!request.Device.empty())
  {
    return;
  }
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
