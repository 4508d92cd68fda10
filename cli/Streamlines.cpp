#include "Streamlines.h"

#include "Facts.h"
#include "Fields.h"
#include "Host.h"
#include "Text.h"

#include <vtkmlike/filter/flow/Seeds.h>
#include <vtkmlike/filter/flow/Streamline.h>

#include <stdexcept>

namespace vtkmlike::cli
{
namespace
{

using namespace filter::flow;

cont::ArrayHandle<Particle> PlaceSeeds(const cont::DataSet& data,
                                       const cont::Field& velocity,
                                       const Options& options)
{
  const FlowChoice& flow = options.Flow;
  std::vector<Particle> seeds;
  if (!flow.SeedLine.empty())
  {
    seeds = SeedAlong(flow.SeedLine[0], flow.SeedLine[1], flow.SeedCount);
  }
  else if (options.Shape.Block)
  {
    seeds = SeedWithin(*options.Shape.Block, flow.SeedCount);
  }
  else if (options.Shape.Ball)
  {
    seeds = SeedWithin(*options.Shape.Ball, flow.SeedCount);
  }
  for (const Vec3f_64& place : flow.Seeds)
  {
    seeds.emplace_back(place, std::ssize(seeds));
  }
  return seeds.empty() ? SeedWhereFast(data, velocity, flow.SeedCount)
                       : cont::make_ArrayHandleMove(std::move(seeds));
}

void RequireFlow(const cont::DataSet& data, const cont::Field& velocity)
{
  cont::Token token;
  const auto cells = ReadCells(data, token);
  Id cell = 0;
  while (cell < data.GetNumberOfCells() && cells.GetNumberOfIndices(cell) < 2)
  {
    ++cell;
  }
  if (cell == data.GetNumberOfCells())
  {
    throw std::runtime_error("streamlines need cells to flow through, but there are only points.");
  }
  if (const Range values = FindRange(data, velocity); !values.IsNonEmpty() || values == Range(0, 0))
  {
    throw std::runtime_error(Quote(velocity.GetName()) +
                             " is zero or not finite everywhere, so nothing flows.");
  }
}

void ReportEndings(const std::string& way, const cont::ArrayHandle<UInt8>& endings, Report& report)
{
  if (const Id count = endings.GetNumberOfValues(); count > 0)
  {
    const UInt8* const first = endings.ReadPortal().GetArray();
    report.Endings.emplace_back(way, std::vector(first, first + count));
  }
}

} // namespace

cont::DataSet TraceStreamlines(const cont::DataSet& data, const Options& options, Report& report)
{
  const FlowChoice& flow = options.Flow;
  const cont::Field velocity = ChooseField(data, options.Field, Need::Vectors, report);
  RequireFlow(data, velocity);
  const cont::ArrayHandle<Particle> seeds = PlaceSeeds(data, velocity, options);

  Streamline streamline;
  streamline.SetActiveField(velocity.GetName(), velocity.GetAssociation());
  streamline.SetSeeds(seeds);
  streamline.SetSampleFields(true);
  streamline.SetDirection(flow.Direction == "both"
                            ? Direction::Both
                            : (flow.Direction == "forward" ? Direction::Forward : Direction::Backward));
  if (flow.StepSize)
  {
    streamline.SetStepSize(*flow.StepSize);
  }
  if (flow.Steps)
  {
    streamline.SetNumberOfSteps(*flow.Steps);
  }
  if (flow.Length)
  {
    streamline.SetMaximumLength(*flow.Length);
  }
  cont::DataSet lines = streamline.Execute(data);
  lines.AddCellField("seed", lines.GetCellField("id").GetData());
  lines.RemoveField("id", cont::Field::Association::Cells);

  report.Add("seeds", seeds.GetNumberOfValues());
  report.Add("step_size", flow.StepSize.value_or(Nan64()));
  report.Add("max_length", streamline.GetComputedMaximumLength());
  ReportEndings("forward", streamline.GetForwardEndings(), report);
  ReportEndings("backward", streamline.GetBackwardEndings(), report);
  if (lines.GetNumberOfCells() == 0)
  {
    report.Warnings.push_back("The result is empty, since no seed moves. The data span " +
                              ToText(FindBounds(data)) + ".");
  }
  return lines;
}

} // namespace vtkmlike::cli
