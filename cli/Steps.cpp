// The steps of a run, in their order.
#include "Devices.h"
#include "Picture.h"
#include "Source.h"
#include "Stages.h"
#include "Streamlines.h"
#include "Subject.h"
#include "Text.h"

#include <vtkmlike/io/FileFormats.h>
#include <vtkmlike/io/Files.h>

namespace vtkmlike::cli
{
namespace
{

/// Runs the subcommand's own stage. Its errors are about the input. Where there are several steps, `when`
/// says which this is.
void Compute(std::unique_ptr<Subject>& data, const std::string& when, const Options& options, Report& report)
{
  const std::size_t earlier = report.Warnings.size();
  const auto work = [&](ProgressBar&)
  {
    data = options.Action == Command::Streamlines
      ? std::make_unique<Subject>(TraceStreamlines(data->Piece, options, report))
      : RunFilter(std::move(data), options, report);
  };
  NameInErrors(options.Input + (when.empty() ? "" : " at the time " + when), options,
               [&] { RunStage(options.ActionName, report, work); });
  if (when.empty())
  {
    return;
  }
  // Most warnings would come again at every step.
  const std::vector<std::string> own(report.Warnings.begin() + static_cast<Id>(earlier),
                                     report.Warnings.end());
  report.Warnings.resize(earlier);
  for (const std::string& message : own)
  {
    if (report.Warned.insert(message).second)
    {
      report.Warnings.push_back(std::string("First at the time ").append(when).append(": ").append(message));
    }
  }
}

/// Makes what one step chose from its data the options of the later ones, so that all show the same thing.
void KeepChoices(const Report& report, Options& options)
{
  for (const auto& [key, value] : report.Entries)
  {
    const auto* const numbers = std::get_if<std::vector<Float64>>(&value);
    if (key == "values" && options.Values.empty())
    {
      options.Values.assign(numbers->begin(), numbers->end());
    }
    else if (key == "origin")
    {
      options.Shape.Origin = Vec3f_64((*numbers)[0], (*numbers)[1], (*numbers)[2]);
    }
    else if (key == "field")
    {
      options.Field.Name = std::get<std::string>(value);
    }
  }
}

std::vector<Id> ChooseSteps(const Source& source, const Options& options, bool writesSeries)
{
  std::vector<Id> steps = source.GetSteps();
  if (options.Time && !source.GetTime(0))
  {
    RefuseTime(options.Input);
  }
  if (steps.size() > 1 && !writesSeries && options.Action != Command::Info)
  {
    throw io::ErrorIO(options.Input + ": is a series of " + std::to_string(steps.size()) + " steps, from " +
                      ToText(Range(*source.GetTime(0), *source.GetTime(steps.back()))) +
                      ". Choose one with --time" +
                      (options.Output.empty() ? "." : ", or write them all to a .pvd or .series file."));
  }
  steps.resize(writesSeries ? steps.size() : 1);
  return steps;
}

void ReportBlocks(const io::BlockReader& blocks, Report& report)
{
  std::vector<std::string> names;
  for (const io::Block& block : blocks.GetBlocks())
  {
    names.insert(names.end(), block.Names.empty() ? 0 : 1, block.GetName());
  }
  if (!names.empty())
  {
    report.Add("blocks", names);
  }
}

void ProcessData(const Options& given, Report& report, const Subject& ranks)
{
  Options options = given;
  const bool writesSeries = io::FindFileFormat(options.Output, io::FileFormat::Series) != nullptr;
  std::optional<Source> source;
  ranks.Together([&] { source.emplace(options.Input, options.Blocks, options.Time, report); });
  const std::vector<Id> steps = ChooseSteps(*source, options, writesSeries);
  report.Add("input", options.Input);

  const auto warn = [&](const std::string& message) { report.Warn(message); };
  const io::WriteOptions how{ options.Ascii ? io::FileType::ASCII : io::FileType::BINARY, options.Compress,
                              warn };
  const StepSink sink = writesSeries ? ranks.StartSeries(options.Output, how) : StepSink();
  std::unique_ptr<Subject> data;
  std::optional<io::BlockReader> blocks;
  for (const Id step : steps)
  {
    data.reset();
    RunStage("read", report,
             [&](ProgressBar& bar)
             {
               const io::ReadOptions reading =
                 report.BeginRead(source->GetPath(), step, [&](double done) { bar.SetFraction(done); });
               ranks.Together([&] { blocks = source->Open(step, report); });
               data = ranks.Read(*blocks, reading);
             });
    if (step == steps[0])
    {
      ranks.Together([&] { ReconsiderDevice(data->Piece, std::ssize(steps), options, report); });
    }
    const Float64 time = source->GetTime(step).value_or(data->Piece.GetTime().value_or(0));
    if (!OnlyPassesData(options))
    {
      Compute(data, steps.size() > 1 ? ToText(time) : "", options, report);
      KeepChoices(report, options);
    }
    if (!options.Output.empty())
    {
      RunStage("write", report,
               [&](ProgressBar&)
               { writesSeries ? sink.Add(*data, time) : data->Write(options.Output, how); });
      report.Add("output", options.Output);
    }
  }
  if (writesSeries)
  {
    RunStage("write", report, [&](ProgressBar&) { sink.Commit(); });
  }

  if (const std::optional<Float64> time = source->GetTime(steps.back()))
  {
    if (options.Action == Command::Info || steps.size() > 1)
    {
      report.Add("steps", std::ssize(source->GetTimes()));
      report.Add("times", source->GetTimes());
    }
    report.Add("time", *time);
  }
  if (options.Action == Command::Info)
  {
    ReportBlocks(*blocks, report);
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

void Process(const Options& options, Report& report, const Subject& ranks)
{
  (options.Action == Command::Render ? DrawPictures : ProcessData)(options, report, ranks);
  report.Timings.resize(options.Timings ? report.Timings.size() : 0);
}

void Run(const Options& options)
{
  io::RequireInputSpared(options.Input, options.Output);
  io::RemoveUnfinishedFilesOnSignals();
  Report report;
  SelectDevice(options, report);
  options.Action == Command::Devices ? ListDevices(report)
                                     : Process(options, report, Subject(cont::DataSet()));
  Print(report, options);
}

} // namespace vtkmlike::cli
