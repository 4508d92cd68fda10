// The steps of a run, with each rank holding one piece of the data.
#include "Ranks.h"

#include "../Devices.h"
#include "../Fields.h"
#include "../Filters.h"
#include "../Stages.h"
#include "../Steps.h"
#include "../Text.h"
#include "Totals.h"

#include <vtkmlike/io/Files.h>
#include <vtkmlike/mpi/Environment.h>
#include <vtkmlike/mpi/Files.h>
#include <vtkmlike/mpi/Filters.h>
#include <vtkmlike/mpi/RunTogether.h>

#include <sched.h>

namespace vtkmlike::cli
{
namespace
{

using filter::density_estimate::Histogram;
using mpi::DistributedDataSet;

void Together(const std::function<void()>& work)
{
  mpi::RunTogether(MPI_COMM_WORLD, work);
}

Id AddUp(Id own)
{
  MPI_Allreduce(MPI_IN_PLACE, &own, 1, MPI_INT64_T, MPI_SUM, MPI_COMM_WORLD);
  return own;
}

/// An equal share of the machine's cores, but no more than the launcher has bound this rank to.
int CountOwnCores()
{
  MPI_Comm machine = MPI_COMM_NULL;
  int ranks = 1;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm_size(machine, &ranks);
  cpu_set_t own;
  CPU_ZERO(&own);
  sched_getaffinity(0, sizeof(own), &own);
  cpu_set_t all;
  MPI_Allreduce(&own, &all, sizeof(own), MPI_BYTE, MPI_BOR, machine);
  MPI_Comm_free(&machine);
  return Max(Min(CPU_COUNT(&own), CPU_COUNT(&all) / ranks), 1);
}

/// Refuses, before the input is read, what could not be finished.
void RequireSupported(const Options& options)
{
  if (options.Action == Command::Clip || options.Action == Command::Streamlines ||
      options.Action == Command::Render)
  {
    throw std::runtime_error(
      options.ActionName +
      " runs in one process. Start it without an MPI launcher; it reads an index of pieces too.");
  }
  if (!options.Output.empty() && !WritesIndex(options))
  {
    throw std::runtime_error(
      options.Output +
      ": each rank writes its own piece, so this must be an index: .pvtp, .pvtu, .pvti, .pvtr or .pvts.");
  }
}

Bins Count(Histogram histogram, const DistributedDataSet& data)
{
  const cont::DataSet counts = mpi::Execute(histogram, data);
  Bins bins;
  Together([&] { bins = ListBins(histogram, counts); });
  return bins;
}

/// Plans on each piece, and then redoes with all of them what a piece alone gets wrong. `data` gains any
/// fields that are derived.
Plan PlanTogether(DistributedDataSet& data, Options options, Report& report)
{
  const bool picksValue = options.Action == Command::Contour && options.Values.empty();
  if (picksValue)
  {
    options.Values = { 0 };
  }
  if (options.Action == Command::Slice && !options.Shape.Origin)
  {
    options.Shape.Origin = FindBounds(data).Center();
  }
  Plan plan;
  cont::DataSet piece;
  Together(
    [&]
    {
      plan = MakePlan(data.GetPiece(), options, report);
      piece = plan.Input;
      plan.Averaged ? piece.AddField(ToReals(*plan.Averaged)) : void();
    });
  const std::string& name = plan.Filter->GetActiveFieldName();
  data.SetPiece(piece);
  if (plan.Averaged)
  {
    filter::field_conversion::PointAverage average;
    average.SetActiveField(plan.Averaged->GetName(), cont::Field::Association::Cells);
    average.SetOutputFieldName(name);
    plan.Input.AddField(mpi::Execute(average, data).GetPiece().GetPointField(name));
    data.SetPiece(plan.Input);
  }
  if (picksValue)
  {
    const Bins bins = Count(MakeHistogramForPicking(plan.Input.GetPointField(name)), data);
    Together(
      [&]
      {
        const Float64 value = PickValue(bins, name);
        static_cast<filter::contour::Contour&>(*plan.Filter).SetIsoValue(value);
        report.Add("values", std::vector{ value });
      });
  }
  return plan;
}

void WarnIfEmpty(const DistributedDataSet& result,
                 const DistributedDataSet& input,
                 const filter::Filter& filter,
                 Report& report)
{
  if (AddUp(result.GetPiece().GetNumberOfCells()) > 0)
  {
    return;
  }
  if (AddUp(input.GetPiece().GetNumberOfCells()) == 0)
  {
    report.Warnings.emplace_back("The input has no cells to work on.");
    return;
  }
  const std::string& name = filter.GetActiveFieldName();
  const Range values =
    name.empty() ? Range() : mpi::ComputeRange(input, name, filter.GetActiveFieldAssociation())[0];
  report.Warnings.push_back("The result is empty. " +
                            (values.IsNonEmpty() ? Quote(name) + " runs from " + ToText(values)
                                                 : "The data span " + ToText(FindBounds(input))) +
                            ".");
}

DistributedDataSet Transform(DistributedDataSet data, const Options& options, Report& report)
try
{
  const Plan plan = PlanTogether(data, options, report);
  switch (options.Action)
  {
    case Command::Histogram:
      report.Histogram = Count(static_cast<Histogram&>(*plan.Filter), data);
      return data;
    case Command::Gradient:
      return mpi::Execute(static_cast<filter::vector_analysis::Gradient&>(*plan.Filter), data);
    default:
      break;
  }
  DistributedDataSet result = options.Action == Command::Threshold
    ? mpi::Execute(static_cast<filter::entity_extraction::Threshold&>(*plan.Filter), data)
    : mpi::Execute(static_cast<filter::contour::AbstractContour&>(*plan.Filter), data);
  cont::DataSet piece;
  Together([&] { piece = Tidy(result.GetPiece(), plan, options); });
  result.SetPiece(piece);
  WarnIfEmpty(result, data, *plan.Filter, report);
  return result;
}
catch (const cont::Error& error)
{
  throw cont::ErrorExecution(options.Input + ": " + error.what());
}

void Process(Options options, bool isFirst)
{
  Report report;
  options.Threads = options.Threads > 0 ? options.Threads : CountOwnCores();
  Together(
    [&]
    {
      RequireSupported(options);
      if (isFirst)
      {
        io::RequireInputSpared(options.Input, options.Output);
      }
      io::RemoveUnfinishedFilesOnSignals();
      SelectDevice(options, report);
    });
  report.Add("ranks", AddUp(1));

  const auto warn = [&](const std::string& message) { report.Warnings.push_back(message); };
  std::optional<DistributedDataSet> data;
  RunStage("read", report,
           [&](ProgressBar& bar)
           {
             data = mpi::ReadDataSet(MPI_COMM_WORLD, options.Input,
                                     { warn, [&](double done) { bar.SetFraction(done); } });
           });
  report.Add("input", options.Input);
  Together([&] { ReconsiderDevice(data->GetPiece(), options, report); });
  if (!OnlyPassesData(options))
  {
    RunStage(options.ActionName, report, [&](ProgressBar&) { data = Transform(*data, options, report); });
  }
  if (!options.Output.empty())
  {
    const io::WriteOptions how{ options.Ascii ? io::FileType::ASCII : io::FileType::BINARY, options.Compress,
                                warn };
    RunStage("write", report, [&](ProgressBar&) { mpi::WriteDataSet(*data, options.Output, how); });
    report.Add("output", options.Output);
  }
  if (options.Action != Command::Histogram)
  {
    RunStage("describe", report, [&](ProgressBar&) { report.Mesh = Describe(*data); });
  }
  report.Warnings = JoinWarnings(report.Warnings);
  report.Timings.resize(options.Timings ? report.Timings.size() : 0);
  Together([&] { isFirst ? Print(report, options) : void(); });
}

} // namespace

int RunOnRanks(const Options& options, char*[])
{
  const mpi::Environment environment;
  if (AddUp(1) == 1 && !WritesIndex(options))
  {
    Run(options);
    return 0;
  }
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  try
  {
    Process(options, rank == 0);
    return 0;
  }
  catch (const cont::Error& error)
  {
    // Every rank has caught it. Anything else is one rank's alone, and passes the Environment to end the job.
    if (rank == 0)
    {
      std::fprintf(stderr, "vtkmlike: %s\n", Printable(error.what()).c_str());
    }
    return 1;
  }
}

} // namespace vtkmlike::cli
