// The steps of a run, with each rank holding one piece of the data.
#include "Ranks.h"

#include "../Devices.h"
#include "../Subject.h"
#include "../Text.h"

#include <vtkmlike/io/FileFormats.h>
#include <vtkmlike/io/Files.h>
#include <vtkmlike/mpi/Environment.h>
#include <vtkmlike/mpi/Files.h>
#include <vtkmlike/mpi/Filters.h>
#include <vtkmlike/mpi/Render.h>
#include <vtkmlike/mpi/RunTogether.h>
#include <vtkmlike/mpi/SeriesWriter.h>
#include <vtkmlike/mpi/internal/Gather.h>

#include <cstring>
#include <sstream>

#include <sched.h>

namespace vtkmlike::cli
{
namespace
{

using mpi::DistributedDataSet;

Id AddUp(Id own)
{
  MPI_Allreduce(MPI_IN_PLACE, &own, 1, MPI_INT64_T, MPI_SUM, MPI_COMM_WORLD);
  return own;
}

/// Joins all ranks' summaries in their order, so that each gets the same bits.
template <typename Summary>
void Combine(Summary& summary)
{
  const auto all = mpi::internal::GatherBytes(MPI_COMM_WORLD, std::as_bytes(std::span(&summary, 1)));
  summary = {};
  for (std::size_t at = 0; at < all.size(); at += sizeof(Summary))
  {
    Summary part;
    std::memcpy(&part, &all[at], sizeof(part));
    summary.Include(part);
  }
}

/// Each rank's warnings in turn, without repeats.
std::vector<std::string> JoinWarnings(const std::vector<std::string>& own)
{
  std::string bytes;
  std::ranges::for_each(own, [&](const std::string& text) { bytes.append(text.c_str()).push_back('\0'); });
  const auto all = mpi::internal::GatherBytes(MPI_COMM_WORLD, std::as_bytes(std::span(bytes)));
  std::istringstream stream(std::string{ reinterpret_cast<const char*>(all.data()), all.size() });
  std::vector<std::string> warnings;
  for (std::string text; std::getline(stream, text, '\0');)
  {
    if (std::ranges::find(warnings, text) == warnings.end())
    {
      warnings.push_back(text);
    }
  }
  return warnings;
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
  if (options.Action == Command::Streamlines)
  {
    throw std::runtime_error(
      options.ActionName +
      " runs in one process. Start it without an MPI launcher; it reads an index of pieces too.");
  }
  if (!options.Output.empty() && options.Action != Command::Render && !WritesIndex(options) &&
      io::FindFileFormat(options.Output, io::FileFormat::Series) == nullptr)
  {
    throw std::runtime_error(options.Output + ": each rank writes its own piece, so this must be an index: " +
                             io::ListExtensions(io::FileFormat::Index) + ".");
  }
}

/// The classes of a piece's points, where those that the next piece of a grid has too are duplicates.
cont::ArrayHandle<UInt8> ClassifyOwnPoints(const DistributedDataSet& data)
{
  const cont::ArrayHandle<UInt8> classes = cont::ClassifyPoints(data.GetPiece());
  const auto [start, size] = data.GetBlock();
  const Id3 own = size - Min(data.GetExtents() - start - size, Id3(1));
  if (own == size || ReduceProduct(size) == 0)
  {
    return classes;
  }
  if (classes.GetNumberOfValues() == 0)
  {
    classes.AllocateAndFill(ReduceProduct(size), PointClassification::Normal);
  }
  const auto portal = classes.WritePortal();
  for (Id row = 0; row < size[1] * size[2]; ++row)
  {
    for (Id i = row % size[1] < own[1] && row / size[1] < own[2] ? own[0] : 0; i < size[0]; ++i)
    {
      portal.Set(row * size[0] + i, PointClassification::Ghost);
    }
  }
  return classes;
}

class SharedSubject : public Subject
{
public:
  explicit SharedSubject(const DistributedDataSet& data)
    : Subject(data.GetPiece())
    , Data(data)
  {
  }

  std::unique_ptr<Subject> Apply(filter::Filter& filter) const override
  {
    return std::make_unique<SharedSubject>(mpi::Execute(filter, Data));
  }
  cont::DataSet Reduce(filter::Reduction& filter) const override { return mpi::Execute(filter, Data); }
  Id CountPoints() const override { return AddUp(Piece.GetNumberOfPoints()); }
  Id CountCells() const override { return AddUp(Piece.GetNumberOfCells()); }
  Bounds GetBounds() const override
  {
    Bounds bounds;
    Together([&] { bounds = FindBounds(Piece); });
    Combine(bounds);
    return bounds;
  }
  Range GetRange(const cont::Field& field) const override
  {
    return mpi::ComputeRange(Data, field.GetName(), field.GetAssociation())[0];
  }
  Range GetFiniteRange(const cont::Field& field) const override
  {
    Range range;
    Together([&] { range = FindRange(Piece, field); });
    Combine(range);
    return range;
  }
  /// A grid's shared points count once. A mesh's count for each piece that does not mark them as duplicates.
  MeshFacts GetFacts() const override
  {
    MeshFacts facts;
    Together([&] { facts = Describe(Piece, ClassifyOwnPoints(Data), cont::ClassifyCells(Piece)); });
    Combine(facts.Totals);
    facts.GhostPoints = AddUp(facts.GhostPoints);
    facts.GhostCells = AddUp(facts.GhostCells);
    for (FieldFacts& field : facts.Fields)
    {
      if (field.Association != "whole")
      {
        Combine(field.Values);
        std::for_each(field.ByComponent.begin(), field.ByComponent.end(),
                      Combine<filter::mesh_info::FieldSummary>);
      }
    }

    const Id3 extents = Data.GetExtents();
    facts.Dimensions = { extents[0], extents[1], extents[2] };
    std::erase_if(facts.Dimensions, [](Id points) { return points <= 1; });
    if (ReduceProduct(extents) > 0)
    {
      facts.GhostPoints = ReduceProduct(extents) - facts.Totals.Points;
    }
    return facts;
  }
  void Write(const std::string& path, const io::WriteOptions& how) const override
  {
    mpi::WriteDataSet(Data, path, how);
  }
  void Draw(Id frames,
            const LayerSource& source,
            const rendering::FrameSink& sink,
            const rendering::RenderOptions& how) const override
  {
    const auto shared = [&](Id frame)
    {
      std::vector<mpi::Layer> layers;
      for (const SubjectLayer& layer : source(frame))
      {
        layers.push_back({ dynamic_cast<const SharedSubject&>(*layer.Data).Data, layer.Shown });
      }
      return layers;
    };
    mpi::RenderSeries(MPI_COMM_WORLD, frames, shared, sink, how);
  }
  std::unique_ptr<Subject> Read(const io::BlockReader& blocks, const io::ReadOptions& how) const override
  {
    return std::make_unique<SharedSubject>(mpi::ReadDataSet(MPI_COMM_WORLD, blocks, how));
  }
  StepSink StartSeries(const std::string& path, const io::WriteOptions& how) const override
  {
    const auto writer =
      std::make_shared<mpi::SeriesWriter>(MPI_COMM_WORLD, path, how, io::SeriesMode::Replace);
    return { [=](const Subject& step, Float64 time)
             { writer->Add(dynamic_cast<const SharedSubject&>(step).Data, time); },
             [=] { writer->Commit(); } };
  }
  bool IsFirst() const override
  {
    int rank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    return rank == 0;
  }
  void Together(const std::function<void()>& work) const override { mpi::RunTogether(MPI_COMM_WORLD, work); }

private:
  DistributedDataSet Data;
};

void RunAsRank(Options options, bool isFirst)
{
  Report report;
  options.Threads = options.Threads > 0 ? options.Threads : CountOwnCores();
  mpi::RunTogether(MPI_COMM_WORLD,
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
  Process(options, report, SharedSubject(DistributedDataSet(MPI_COMM_WORLD, cont::DataSet())));
  report.Warnings = JoinWarnings(report.Warnings);
  mpi::RunTogether(MPI_COMM_WORLD, [&] { isFirst ? Print(report, options) : void(); });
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
    RunAsRank(options, rank == 0);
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
