#include "Steps.h"

#include "Facts.h"
#include "Filters.h"
#include "Picture.h"
#include "Stages.h"
#include "Streamlines.h"
#include "Text.h"

#include <vtkmlike/cont/RuntimeDeviceInformation.h>
#include <vtkmlike/cont/RuntimeDeviceTracker.h>
#include <vtkmlike/io/Files.h>
#include <vtkmlike/io/ReadDataSet.h>
#include <vtkmlike/io/WriteDataSet.h>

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

cont::DeviceAdapterId FindFastest(const Options& options)
{
  for (const auto& [device, isBuilt] : Devices)
  {
    // Starting a GPU takes longer than the little that it could do for those.
    const bool isWorthStarting = device != cont::DeviceAdapterTagCuda{} || !OnlyPassesData(options);
    if (isWorthStarting && cont::RuntimeDeviceInformation().Exists(device))
    {
      return device;
    }
  }
  return cont::DeviceAdapterTagSerial{};
}

void ListDevices(Report& report)
{
  for (const auto& [device, isBuilt] : Devices)
  {
    const bool exists = cont::RuntimeDeviceInformation().Exists(device);
    report.Devices.push_back(
      { ToLower(device.GetName()), isBuilt, exists, exists ? cont::GetNumberOfThreads(device) : 0 });
  }
}

/// Runs a stage whose errors are about the input, and names that in them.
void Compute(const Options& options, Report& report, const std::function<void()>& work)
try
{
  RunStage(options.ActionName, report, [&](ProgressBar&) { work(); });
}
catch (const std::bad_alloc&)
{
  throw std::runtime_error(options.Input + ": there is not enough memory for " + options.ActionName + ".");
}
catch (const std::exception& error)
{
  throw std::runtime_error(options.Input + ": " + error.what());
}

void Draw(const cont::DataSet& data, const Options& options, Report& report)
{
  render::Image image;
  Compute(options, report, [&] { image = DrawPicture(data, options, report); });
  RunStage("write", report, [&](ProgressBar&) { render::WritePng(image, options.Output); });
  report.Add("output", options.Output);
}

void Process(const Options& options, Report& report)
{
  if (options.Action == Command::Render)
  {
    Draw(Read(options, report), options, report);
    return;
  }
  const cont::DataSet result = Transform(Read(options, report), options, report);
  if (!options.Output.empty())
  {
    Write(result, options, report);
  }
  if (options.Action != Command::Histogram)
  {
    RunStage("describe", report, [&](ProgressBar&) { report.Mesh = Describe(result); });
  }
}

} // namespace

void SelectDevice(const Options& options, Report& report)
{
  cont::SetNumberOfThreads(options.Threads);
  const cont::DeviceAdapterId device =
    options.Device.empty() ? FindFastest(options) : cont::make_DeviceAdapterId(options.Device);
  cont::GetRuntimeDeviceTracker().ForceDevice(device);
  report.Add("device", ToLower(device.GetName()));
}

cont::DataSet Read(const Options& options, Report& report)
{
  cont::DataSet data;
  RunStage("read", report,
           [&](ProgressBar& bar)
           {
             io::ReadOptions how;
             how.OnWarning = [&](const std::string& message) { report.Warnings.push_back(message); };
             how.OnProgress = [&](double fraction) { bar.SetFraction(fraction); };
             data = io::ReadDataSet(options.Input, how);
           });
  report.Add("input", options.Input);
  return data;
}

cont::DataSet Transform(const cont::DataSet& data, const Options& options, Report& report)
{
  cont::DataSet result = data;
  if (options.Action == Command::Streamlines)
  {
    Compute(options, report, [&] { result = TraceStreamlines(data, options, report); });
  }
  else if (!OnlyPassesData(options))
  {
    Compute(options, report, [&] { result = Execute(MakePlan(data, options, report), options, report); });
  }
  return result;
}

void Write(const cont::DataSet& data, const Options& options, Report& report)
{
  io::WriteOptions how;
  how.Type = options.Ascii ? io::FileType::ASCII : io::FileType::BINARY;
  how.Compress = options.Compress;
  how.OnWarning = [&](const std::string& message) { report.Warnings.push_back(message); };
  RunStage("write", report, [&](ProgressBar&) { io::WriteDataSet(data, options.Output, how); });
  report.Add("output", options.Output);
}

void Run(const Options& options)
{
  io::RequireInputSpared(options.Input, options.Output);
  io::RemoveUnfinishedFilesOnSignals();
  Report report;
  SelectDevice(options, report);
  options.Action == Command::Devices ? ListDevices(report) : Process(options, report);
  if (!options.Timings)
  {
    report.Timings.clear();
  }
  Print(report, options);
}

} // namespace vtkmlike::cli
