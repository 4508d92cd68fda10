// The operations that follow a flow from seeds.
#include "Shared.h"
#include "Table.h"

#include <vtkmlike/cont/ErrorBadValue.h>
#include <vtkmlike/filter/flow/Seeds.h>
#include <vtkmlike/filter/flow/SeriesPathline.h>
#include <vtkmlike/filter/flow/Streamline.h>
#include <vtkmlike/operations/Text.h>

#include <algorithm>

namespace vtkmlike::operations
{
namespace
{

namespace flow = filter::flow;

constexpr Id MaxSeedSteps = 200'000'000;

Options SeedOptions()
{
  return FieldOptions(Need::Vectors) +
    Options{ Option("seeds", Kind::Integer,
                    "How many seeds to place; unless a shape is given, they go where the flow is fast")
               .Within(1, 1e7)
               .Or("200") } +
    SolidOptions("seed-", "Spread the seeds through") +
    Options{ Option("seed-line", Kind::Segment, "Spread the seeds from one point to another")
               .Excludes({ "seed-sphere", "seed-box" }),
             Option("seed", Kind::Point, "The position of a seed")
               .Repeated()
               .Excludes({ "seeds", "seed-sphere", "seed-box", "seed-line" }) };
}

Id CountSeeds(const Arguments& given)
{
  return given.Has("seed") ? std::ssize(given.GetPoints("seed")) : given.GetInteger("seeds");
}

void VerifySteps(const Arguments& given)
{
  RequireUsage(!given.Has("steps") || CountSeeds(given) * given.GetInteger("steps") <= MaxSeedSteps,
               given.Spell("seeds") + " times " + given.Spell("steps") + " is past the limit of " +
                 std::to_string(MaxSeedSteps) + ".");
}

cont::ArrayHandle<Particle> PlaceSeeds(const cont::DataSet& data,
                                       const cont::Field& velocity,
                                       const Arguments& given)
{
  const Id count = CountSeeds(given);
  std::vector<Particle> seeds = ListSeeds(given);
  if (const std::vector<Vec3f_64> ends = given.GetPoints("seed-line"); !ends.empty())
  {
    seeds = flow::SeedAlong(ends[0], ends[1], count);
  }
  else if (given.Has("seed-box"))
  {
    seeds = flow::SeedWithin(given.GetBox("seed-box"), count);
  }
  else if (given.Has("seed-sphere"))
  {
    seeds = flow::SeedWithin(given.GetSphere("seed-sphere"), count);
  }
  return seeds.empty() ? flow::SeedWhereFast(data, velocity, count)
                       : cont::make_ArrayHandleMove(std::move(seeds));
}

void RequireCellsToCross(const cont::DataSet& data, const std::string& lines)
{
  // A vertex has one point, and every other cell more.
  const cont::internal::CellData& cells = data.GetCellSet().GetData();
  if (data.GetNumberOfCells() == 0 || cells.Connectivity.GetNumberOfValues() == cells.CellCount)
  {
    throw cont::ErrorBadValue(lines + " need cells to flow through, but there are only points.");
  }
}

/// Makes the lines the result, and notes why each seed's line ended in each direction. `span` is the
/// bounds of the input, for the warning that no seed has moved.
void FinishLines(Work& work,
                 cont::DataSet lines,
                 const cont::ArrayHandle<UInt8>& forward,
                 const cont::ArrayHandle<UInt8>& backward,
                 const Bounds& span)
{
  // In the order of flow::Ending.
  constexpr const char* names[] = { "none",   "left",       "stalled", "length", "steps",
                                    "hidden", "not_finite", "outside", "time" };
  std::map<std::string, Id> counts;
  Record ways;
  for (const bool isForward : { true, false })
  {
    const auto endings = (isForward ? forward : backward).ReadPortal();
    std::vector<std::string> each;
    for (Id seed = 0; seed < endings.GetNumberOfValues(); ++seed)
    {
      ++counts[each.emplace_back(names[endings.Get(seed)])];
    }
    if (!each.empty())
    {
      ways.Add(isForward ? "forward" : "backward", each);
    }
  }
  Record totals;
  for (const auto& [name, count] : counts)
  {
    totals.Add(name, count);
  }
  if (!counts.empty())
  {
    work.Notes.Add("endings", totals.GetFigures());
    work.Notes.AddLong("seed_endings", ways.GetFigures());
  }

  if (lines.GetNumberOfCells() == 0)
  {
    work.Notes.Warn("The result is empty, since no seed moves. The data span " + ToText(span) + ".");
  }
  cont::Field seed = lines.GetCellField("id");
  seed.SetName("seed");
  lines.AddField(seed);
  lines.RemoveField("id", cont::Field::Association::Cells);
  work.Data = std::make_shared<Subject>(lines);
}

void RunStreamlines(Work& work, const Arguments& given)
{
  flow::Streamline streamline;
  const cont::Field velocity = work.Activate(streamline, Need::Vectors);
  const SubjectPointer input = work.Data;
  RequireCellsToCross(input->Piece, "streamlines");
  if (const Range values = input->GetRange(velocity); !values.IsNonEmpty() || values == Range(0, 0))
  {
    throw cont::ErrorBadValue(Quote(velocity.GetName()) +
                              " is zero or not finite everywhere, so nothing flows.");
  }
  const cont::ArrayHandle<Particle> seeds = PlaceSeeds(input->Piece, velocity, given);
  streamline.SetSeeds(seeds);
  streamline.SetSampleFields(true);
  const std::string way = given.GetText("direction");
  streamline.SetDirection(way == "both"
                            ? flow::Direction::Both
                            : (way == "forward" ? flow::Direction::Forward : flow::Direction::Backward));
  if (given.Has("step-size"))
  {
    streamline.SetStepSize(given.GetReal("step-size"));
  }
  if (given.Has("steps"))
  {
    streamline.SetNumberOfSteps(given.GetInteger("steps"));
  }
  if (given.Has("max-length"))
  {
    streamline.SetMaximumLength(given.GetReal("max-length"));
  }
  const cont::DataSet lines = streamline.Execute(input->Piece);

  work.Notes.Add("seeds", seeds.GetNumberOfValues());
  work.Notes.Add("step_size", given.Has("step-size") ? given.GetReal("step-size") : Nan64());
  work.Notes.Add("max_length", streamline.GetComputedMaximumLength());
  FinishLines(work, lines, streamline.GetForwardEndings(), streamline.GetBackwardEndings(),
              input->GetBounds());
}

/// `ways` is 2 if the seeds are followed both forwards and backwards, and otherwise 1.
Job EstimatePaths(const cont::DataSet& input, const Arguments& given, Float64 ways)
{
  const Float64 paths = static_cast<Float64>(CountSeeds(given)) * ways;
  const Id most = given.Has("steps") ? given.GetInteger("steps") : MaxSeedSteps;
  const Float64 steps = Min(static_cast<Float64>(most), 8 * Cbrt(CountItems(input)));
  return { .Seconds = paths * steps * (IsGrid(input) ? 0.4e-6 : 4e-6), .Tasks = paths };
}

Operation DescribeStreamlines()
{
  return {
    .Name = "streamlines",
    .Summary = "Follow a vector field from seeds",
    .Details = "Each seed that moves gives a polyline, with the input's fields at its points. The cell field "
               "'seed' is the seed's index, and 'ending' says why the line ended in each direction. The "
               "reasons are also counted in 'endings'.",
    .Examples = { "flow.vtu lines.vtp",
                  "flow.vtu lines.vtp --seed-sphere 0,0,1,0.5 --seeds 50 --direction forward" },
    .Accepts = SeedOptions() +
      Options{
        Option("direction", Kind::Word, "Which way to follow the flow: forward, backward or both")
          .Among({ "forward", "backward", "both" })
          .ShownAs("WAY")
          .Or("both"),
        Option("step-size", Kind::Real, "The time of one step (default: each step suits its cell)")
          .Positive()
          .ShownAs("TIME"),
        Option("steps", Kind::Integer, "The greatest number of steps each way").Within(1, MaxSeedSteps),
        Option("max-length", Kind::Real,
               "The greatest length each way (default: 10 diagonals of the mesh, or none with --steps)")
          .Positive()
          .ShownAs("LENGTH") },
    .Gives = Output::Lines,
    .NeedsWhole = true,
    .Verify = VerifySteps,
    .Estimate = [](const cont::DataSet& input, const Arguments& given)
    { return EstimatePaths(input, given, given.GetText("direction") == "both" ? 2 : 1); },
    .Run = RunStreamlines
  };
}

/// The step that is nearest to the time that an option gives.
Id FindStep(const std::vector<Float64>& times, const Arguments& given, const std::string& option)
{
  const std::string word = given.GetText(option);
  if (!word.empty())
  {
    return word == "first" ? 0 : std::ssize(times) - 1;
  }
  const Float64 time = given.GetReal(option);
  const auto nearest = std::ranges::min_element(times, {}, [&](Float64 each) { return Abs(each - time); });
  // A report rounds times to seven digits. One that is typed from there may lie just outside the series.
  if (const Range span(times.front(), times.back());
      !span.Contains(time) && Abs(*nearest - time) > 1e-6 * Abs(time))
  {
    throw cont::ErrorBadValue(given.Spell(option) + " is " + ToText(time) + ", but the series runs from " +
                              ToText(span) + ".");
  }
  return nearest - times.begin();
}

void RunPathlines(Work& work, const Arguments& given)
{
  const Series& series = *work.Steps;
  const Id first = FindStep(series.Times, given, "start");
  const Id last = FindStep(series.Times, given, "end");
  const Id way = first < last ? 1 : -1;
  std::vector<Float64> times;
  for (Id step = first; step != last + way; step += way)
  {
    times.push_back(series.Times[static_cast<std::size_t>(step)]);
  }
  if (times.size() < 2)
  {
    throw cont::ErrorBadValue("pathlines need two steps or more, but there is only the one at the time " +
                              ToText(times[0]) + ".");
  }
  if (first != 0)
  {
    work.Data.reset();
    work.Data = series.Read(first);
  }

  flow::SeriesPathline pathline;
  RequireCellsToCross(work.GetPiece(), "pathlines");
  const cont::ArrayHandle<Particle> seeds =
    PlaceSeeds(work.GetPiece(), work.Activate(pathline, Need::Vectors), given);
  const Bounds span = work.Data->GetBounds();
  // The first step is handed over, so that it is freed when the filter has done with it.
  pathline.SetSeries(
    times,
    [&](Id at)
    { return (at == 0 ? std::exchange(work.Data, nullptr) : series.Read(first + way * at))->Piece; });
  pathline.SetSeeds(seeds);
  pathline.SetSampleFields(true);
  if (given.Has("step-size"))
  {
    pathline.SetStepSize(given.GetReal("step-size"));
  }
  if (given.Has("steps"))
  {
    pathline.SetNumberOfSteps(given.GetInteger("steps"));
  }
  const cont::DataSet lines = pathline.Execute();

  work.Notes.Add("seeds", seeds.GetNumberOfValues());
  work.Notes.Add("step_size", given.Has("step-size") ? given.GetReal("step-size") : Nan64());
  work.Notes.Add("start", times.front());
  work.Notes.Add("end", times.back());
  const cont::ArrayHandle<UInt8> none;
  FinishLines(work, lines, way > 0 ? pathline.GetEndings() : none, way > 0 ? none : pathline.GetEndings(),
              span);
}

Operation DescribePathlines()
{
  const auto time = [](const std::string& name, const std::string& help) {
    return Option(name, Kind::Real, help).ShownAs("T").Among({ "first", "last" });
  };
  return { .Name = "pathlines",
           .Summary = "Follow particles through a flow that changes with time",
           .Details = "The input is a series, whose flow changes linearly between its steps. Each seed that "
                      "moves gives a polyline, with the point field 'time' and the input's fields as they "
                      "are at that time. With --end before --start, it traces where the particles came from.",
           .Examples = { "flow.pvd paths.vtp",
                         "flow.pvd paths.vtp --seed-line 0,0,0,0,1,0 --seeds 20 --start 2 --end 5",
                         "flow.pvd origins.vtp --seed 1,2,0 --start last --end first" },
           .Accepts = SeedOptions() +
             Options{
               time("start", "Start at the step that is nearest to this time").Or("first"),
               time("end", "Stop at the step that is nearest to this time, which may be before the start")
                 .Or("last"),
               Option("step-size", Kind::Real, "The time of one step (default: one that suits the cells)")
                 .Positive()
                 .ShownAs("TIME"),
               Option("steps", Kind::Integer, "The greatest number of steps of a particle")
                 .Within(1, MaxSeedSteps) },
           .Takes = Input::Series,
           .Gives = Output::Lines,
           .NeedsWhole = true,
           .Verify = VerifySteps,
           .Estimate =
             [](const cont::DataSet& input, const Arguments& given)
           {
             // The job is that of one step of the series: a pass over its cells, and about a tenth of each
             // path.
             Job job = EstimatePaths(input, given, 1);
             const Float64 survey = EstimateByCells(input, { 40 }, { 400 }).Seconds;
             job.Tasks = survey > job.Seconds / 10 ? Infinity64() : job.Tasks;
             job.Seconds = survey + job.Seconds / 10;
             return job;
           },
           .Run = RunPathlines };
}

} // namespace

void DescribeFlow(Table& table)
{
  table.push_back(DescribeStreamlines());
  table.push_back(DescribePathlines());
}

} // namespace vtkmlike::operations
