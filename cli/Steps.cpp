// Takes each step of the input through the stages of a run.
#include "Devices.h"
#include "Outputs.h"
#include "Run.h"
#include "Source.h"
#include "Stages.h"

#include <vtkmlike/io/FileFormats.h>

namespace vtkmlike::cli
{
namespace
{

class StepRunner
{
public:
  StepRunner(const Request& request, Report& report, const Processes& processes)
    : Asked(request)
    , Told(report)
    , Runners(processes)
    , Given(request.Given)
  {
    Runners.Together([&] { From.emplace(Asked.InputPath, Asked.Blocks, Asked.Time, Told); });
  }

  void Run()
  {
    const std::vector<Id> steps = ChooseSteps();
    Told.Add("input", Asked.InputPath);
    const StepSink sink = OpenOutput(Asked, From->GetTime(0).has_value(), Told, Runners);
    ReadOtherFiles();
    SubjectPointer data;
    std::future<MeshFacts> facts;
    for (const Id step : steps)
    {
      data.reset();
      data = Read(step);
      if (Asked.Chosen != nullptr && Asked.Chosen->Estimate && step == steps[0])
      {
        const Id count = std::ssize(From->GetSteps());
        Runners.Together(
          [&] {
            ReconsiderDevice(data->Piece, Asked.Chosen->Estimate(data->Piece, *Given), count, Asked, Told);
          });
      }
      const Float64 time = From->GetTime(step).value_or(data->Piece.GetTime().value_or(0));
      if (Asked.Chosen != nullptr)
      {
        Compute(data, steps.size() > 1 ? std::optional(time) : std::nullopt);
      }
      if (step == steps.back() && !Asked.Gives(Output::Figures) && !Asked.Gives(Output::Row))
      {
        facts = Runners.StartDescribing(data);
      }
      if (sink.Add)
      {
        RunStage("write", Told, [&](ProgressBar&) { sink.Add(*data, time); });
      }
    }
    if (sink.Commit)
    {
      RunStage("write", Told, [&](ProgressBar&) { sink.Commit(); });
    }
    if (!Asked.OutputPath.empty())
    {
      Told.Add("output", Asked.OutputPath);
    }
    ReportSource(steps);
    if (facts.valid())
    {
      RunStage("describe", Told, [&](ProgressBar&) { Told.Mesh = facts.get(); });
    }
  }

private:
  bool TakesSeries() const { return Asked.Chosen != nullptr && Asked.Chosen->Takes == Input::Series; }

  /// The steps to read and work on. An operation that takes a series gets the first, and reads the rest
  /// itself.
  std::vector<Id> ChooseSteps() const
  {
    std::vector<Id> steps = From->GetSteps();
    if ((Asked.Time || TakesSeries()) && !From->GetTime(0))
    {
      RefuseSingleFile(Asked.InputPath, Asked.Time ? "--time" : Asked.Name);
    }
    if (Asked.Does == Action::Info || TakesSeries())
    {
      steps.resize(1);
    }
    if (steps.size() > 1 && !Asked.Gives(Output::Row) && !IsCsv(Asked.OutputPath) &&
        io::FindFileFormat(Asked.OutputPath, io::FileFormat::Series) == nullptr)
    {
      throw io::ErrorIO(Asked.InputPath + ": is a series of " + std::to_string(steps.size()) +
                        " steps, from " + ToText(Range(*From->GetTime(0), *From->GetTime(steps.back()))) +
                        ". Choose one with --time" +
                        (Asked.OutputPath.empty() ? "." : ", or write them all to a .pvd or .series file."));
    }
    return steps;
  }

  SubjectPointer Load(Id step, const std::function<void(double)>& progress)
  {
    const io::ReadOptions how = Told.BeginRead(From->GetPath(), step, progress);
    Runners.Together([&] { Blocks = From->Open(step, Told); });
    return Runners.Read(*Blocks, how);
  }

  SubjectPointer Read(Id step)
  {
    SubjectPointer data;
    RunStage("read", Told,
             [&](ProgressBar& bar) { data = Load(step, [&](double done) { bar.SetFraction(done); }); });
    return data;
  }

  /// Reads the files that options name, such as the --mesh of `probe`.
  void ReadOtherFiles()
  {
    for (const auto& file : Asked.Files)
    {
      const auto read = [&]
      { Given->Set(file.first, io::ReadDataSet(file.second, Told.BeginRead(file.second, 0, {}))); };
      RunStage("read", Told, [&](ProgressBar&) { Runners.Together(read); });
    }
  }

  /// Runs the operation, whose errors are about the input. Where there are several steps, `time` is this
  /// one's.
  void Compute(SubjectPointer& data, const std::optional<Float64>& time)
  {
    Record notes;
    const auto work = [&](ProgressBar& bar)
    {
      Series series;
      series.Times = TakesSeries() ? From->GetTimes() : std::vector<Float64>();
      series.Read = [&](Id step)
      {
        bar.SetFraction(static_cast<double>(step) / static_cast<double>(series.Times.size()));
        return Load(step, {});
      };
      data = Asked.Chosen->Execute(std::move(data), *Given, notes, TakesSeries() ? &series : nullptr);
      FitToOutput(data, Asked, notes);
    };
    NameInErrors(Asked.InputPath + (time ? " at the time " + ToText(*time) : ""), Asked,
                 [&] { RunStage(Asked.Name, Told, work); });

    for (const Figure& figure : notes.GetFigures())
    {
      Told.Add(figure);
    }
    if (Asked.Gives(Output::Row))
    {
      Told.AddRow(notes.GetFigures(), time);
    }
    // Most warnings would come again at every step.
    for (const std::string& message : notes.GetWarnings())
    {
      if (Seen.insert(message).second)
      {
        Told.Warn(time ? "First at the time " + ToText(*time) + ": " + message : message);
      }
    }
  }

  void ReportSource(const std::vector<Id>& steps)
  {
    if (const std::optional<Float64> time = From->GetTime(steps.back()); time && !TakesSeries())
    {
      if (Asked.Does == Action::Info || steps.size() > 1)
      {
        Told.Add("steps", std::ssize(From->GetTimes()));
        Told.Add("times", From->GetTimes());
      }
      Told.Add("time", *time);
    }
    std::vector<std::string> names;
    for (const io::Block& block : Blocks->GetBlocks())
    {
      if (!block.Names.empty())
      {
        names.push_back(block.GetName());
      }
    }
    if (Asked.Does == Action::Info && !names.empty())
    {
      Told.Add("blocks", names);
    }
  }

  const Request& Asked;
  Report& Told;
  const Processes& Runners;
  /// What the operation chooses at one step stays here for the rest.
  std::optional<Arguments> Given;
  std::optional<Source> From;
  /// The blocks of the step that was read last.
  std::optional<io::BlockReader> Blocks;
  /// The operation's warnings so far.
  std::set<std::string> Seen;
};

} // namespace

void ProcessSteps(const Request& request, Report& report, const Processes& processes)
{
  StepRunner(request, report, processes).Run();
}

} // namespace vtkmlike::cli
