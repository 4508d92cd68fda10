#include "Steps.h"

#include "Devices.h"
#include "Facts.h"
#include "Filters.h"
#include "Picture.h"
#include "Stages.h"
#include "Streamlines.h"

#include <vtkmlike/io/Files.h>
#include <vtkmlike/io/ReadDataSet.h>
#include <vtkmlike/io/WriteDataSet.h>

namespace vtkmlike::cli
{
namespace
{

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
  ReconsiderDevice(data, options, report);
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
