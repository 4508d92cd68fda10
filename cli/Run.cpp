#include "Run.h"

#include "Devices.h"

#include <vtkmlike/cont/ErrorExecution.h>
#include <vtkmlike/io/Files.h>

namespace vtkmlike::cli
{

void NameInErrors(const std::string& path, const Request& request, const std::function<void()>& work)
{
  const std::string start = path.empty() ? "" : path + ": ";
  try
  {
    work();
  }
  catch (const cont::Error& error)
  {
    throw cont::ErrorExecution(start + error.what());
  }
  catch (const std::bad_alloc&)
  {
    throw std::runtime_error(start + "there is not enough memory for " + request.Name + ".");
  }
  catch (const std::exception& error)
  {
    throw std::runtime_error(start + error.what());
  }
}

void RequireInputsSpared(const Request& request)
{
  io::RequireInputSpared(request.InputPath, request.OutputPath);
  for (const auto& [option, path] : request.Files)
  {
    io::RequireInputSpared(path, request.OutputPath);
  }
}

void Process(const Request& request, Report& report, const Processes& processes)
{
  if (request.Does == Action::Render)
  {
    DrawPictures(request, report, processes);
  }
  else
  {
    ProcessSteps(request, report, processes);
  }
  if (!request.Timings)
  {
    report.Timings.clear();
  }
}

void RunAlone(const Request& request)
{
  RequireInputsSpared(request);
  io::RemoveUnfinishedFilesOnSignals();
  Report report;
  SelectDevice(request, report);
  if (request.Does == Action::Devices)
  {
    ListDevices(report);
  }
  else
  {
    Process(request, report, Processes());
  }
  Print(report, report.GetWarnings(), request);
}

} // namespace vtkmlike::cli
