// The operations that follow a flow from seeds.
#include "Table.h"

#include <vtkmlike/cont/ErrorBadValue.h>
#include <vtkmlike/filter/flow/Seeds.h>
#include <vtkmlike/filter/flow/Streamline.h>
#include <vtkmlike/operations/Text.h>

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
                    "How many seeds to place; where the flow is fast, unless a shape is given")
               .Within(1, 1e7)
               .Or("200") } +
    SolidOptions("seed-", "Spread them through") +
    Options{ Option("seed-line", Kind::Segment, "Spread them from one point to another")
               .Excludes({ "seed-sphere", "seed-box" }),
             Option("seed", Kind::Point, "A seed")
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
  std::vector<Particle> seeds;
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
  for (const Vec3f_64& place : given.GetPoints("seed"))
  {
    seeds.emplace_back(place, std::ssize(seeds));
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

/// Notes how the seeds ended, names the lines' seeds, and makes the lines the result.
void FinishLines(Work& work, const flow::FilterParticleAdvection& traced, cont::DataSet lines)
{
  // In the order of flow::Ending.
  constexpr const char* names[] = { "none",   "left",       "stalled", "length", "steps",
                                    "hidden", "not_finite", "outside", "time" };
  std::map<std::string, Id> counts;
  Record ways;
  for (const bool isForward : { true, false })
  {
    const auto endings = (isForward ? traced.GetForwardEndings() : traced.GetBackwardEndings()).ReadPortal();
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

  lines.AddCellField("seed", lines.GetCellField("id").GetData());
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
  FinishLines(work, streamline, lines);
  if (lines.GetNumberOfCells() == 0)
  {
    work.Notes.Warn("The result is empty, since no seed moves. The data span " + ToText(input->GetBounds()) +
                    ".");
  }
}

Job EstimatePaths(const cont::DataSet& input, const Arguments& given, Float64 ways)
{
  const Float64 paths = static_cast<Float64>(CountSeeds(given)) * ways;
  const Float64 steps =
    Min(given.Has("steps") ? given.GetReal("steps") : Infinity64(), 8 * Cbrt(CountItems(input)));
  return { .Seconds = paths * steps * (IsGrid(input) ? 0.4e-6 : 4e-6), .Tasks = paths };
}

Operation DescribeStreamlines()
{
  return {
    .Name = "streamlines",
    .Summary = "Follow a vector field from seeds",
    .Examples = { "flow.vtu lines.vtp",
                  "flow.vtu lines.vtp --seed-sphere 0,0,1,0.5 --seeds 50 --direction forward" },
    .Accepts = SeedOptions() +
      Options{
        Option("direction", Kind::Word, "forward, backward or both")
          .Among({ "forward", "backward", "both" })
          .ShownAs("WAY")
          .Or("both"),
        Option("step-size", Kind::Real, "One step (default: each suits its cell)").Positive().ShownAs("TIME"),
        Option("steps", Kind::Integer, "The most steps each way").Within(1, MaxSeedSteps),
        Option("max-length", Kind::Real, "Each way (default: 10 diagonals of the mesh, or none with --steps)")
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

} // namespace

void DescribeFlow(Table& table)
{
  table.push_back(DescribeStreamlines());
}

} // namespace vtkmlike::operations
