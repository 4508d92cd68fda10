// The steps of a run, in their order.
#include "Devices.h"
#include "Picture.h"
#include "Stages.h"
#include "Streamlines.h"
#include "Subject.h"

#include <vtkmlike/io/Files.h>

namespace vtkmlike::cli
{
namespace
{

/// Runs a stage whose errors are about the input.
void Compute(const Options& options, Report& report, const std::function<void()>& work)
{
  NameInErrors(options.Input, options,
               [&] { RunStage(options.ActionName, report, [&](ProgressBar&) { work(); }); });
}

void ProcessData(const Options& options, Report& report, const Reader& read)
{
  const auto warn = [&](const std::string& message) { report.Warnings.push_back(message); };
  std::unique_ptr<Subject> data;
  RunStage("read", report,
           [&](ProgressBar& bar) {
             data = read(options.Input, { warn, [&](double done) { bar.SetFraction(done); } });
           });
  report.Add("input", options.Input);
  data->Together([&] { ReconsiderDevice(data->Piece, options, report); });

  if (options.Action == Command::Streamlines)
  {
    Compute(options, report,
            [&] { data = std::make_unique<Subject>(TraceStreamlines(data->Piece, options, report)); });
  }
  else if (!OnlyPassesData(options))
  {
    Compute(options, report, [&] { data = RunFilter(std::move(data), options, report); });
  }
  if (!options.Output.empty())
  {
    const io::WriteOptions how{ options.Ascii ? io::FileType::ASCII : io::FileType::BINARY, options.Compress,
                                warn };
    RunStage("write", report, [&](ProgressBar&) { data->Write(options.Output, how); });
    report.Add("output", options.Output);
  }
  if (options.Action != Command::Histogram)
  {
    RunStage("describe", report, [&](ProgressBar&) { report.Mesh = data->GetFacts(); });
  }
}

} // namespace

void NameInErrors(const std::string& path, const Options& options, const std::function<void()>& work)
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
    throw std::runtime_error(start + "there is not enough memory for " + options.ActionName + ".");
  }
  catch (const std::exception& error)
  {
    throw std::runtime_error(start + error.what());
  }
}

void Process(const Options& options, Report& report, const Reader& read)
{
  const Reader readAndNote = [&](const std::string& path, io::ReadOptions how)
  {
    how.OnCut = [&](const io::CutCells& cut) { report.Cuts[{ path, cut.Type }] = cut; };
    return read(path, how);
  };
  (options.Action == Command::Render ? DrawPictures : ProcessData)(options, report, readAndNote);
  report.Timings.resize(options.Timings ? report.Timings.size() : 0);
}

void Run(const Options& options)
{
  io::RequireInputSpared(options.Input, options.Output);
  io::RemoveUnfinishedFilesOnSignals();
  Report report;
  SelectDevice(options, report);
  const auto read = [](const std::string& path, const io::ReadOptions& how)
  { return std::make_unique<Subject>(io::ReadDataSet(path, how)); };
  options.Action == Command::Devices ? ListDevices(report) : Process(options, report, read);
  Print(report, options);
}

} // namespace vtkmlike::cli
