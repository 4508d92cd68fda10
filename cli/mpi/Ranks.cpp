// The steps of a run, with each rank holding one piece of the data.
#include "Ranks.h"

#include "../Devices.h"
#include "../Printable.h"
#include "../Run.h"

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

constexpr const char* RunsAlone = " runs in one process. Start it without an MPI launcher, to write one "
                                  "file; it reads an index of pieces too.";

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
void RequireSupported(const Request& request)
{
  if (request.Chosen != nullptr && request.Chosen->NeedsWhole)
  {
    throw std::runtime_error(request.Name + RunsAlone);
  }
  if (!request.OutputPath.empty() && request.Does != Action::Render && !IsCsv(request.OutputPath) &&
      !WritesIndex(request) && io::FindFileFormat(request.OutputPath, io::FileFormat::Series) == nullptr)
  {
    throw std::runtime_error(request.OutputPath +
                             ": each rank writes its own piece, so this must be an index: " +
                             io::ListExtensions(io::FileFormat::Index) + ".");
  }
}

/// The ghost classes of a piece's points. The pieces of a grid share the points on their borders, and those
/// count as duplicates in all but the piece with the highest indices.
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

  SubjectPointer Apply(filter::Filter& filter) const override
  {
    if (filter.GetSplitting().Gives == filter::Splitting::Refused)
    {
      throw cont::ErrorFilterExecution(std::string("for these data and options, this") + RunsAlone);
    }
    return std::make_shared<SharedSubject>(mpi::Execute(filter, Data));
  }
  SubjectPointer WithFields(const cont::DataSet& piece) const override
  {
    DistributedDataSet changed = Data;
    changed.SetPiece(piece);
    return std::make_shared<SharedSubject>(changed);
  }
  cont::DataSet Reduce(filter::Reduction& filter) const override { return mpi::Execute(filter, Data); }
  Id CountPoints() const override { return AddUp(Piece.GetNumberOfPoints()); }
  Id CountCells() const override { return AddUp(Piece.GetNumberOfCells()); }
  Range Unite(const Range& own) const override
  {
    Range all = own;
    Combine(all);
    return all;
  }
  void Together(const std::function<void()>& work) const override { mpi::RunTogether(MPI_COMM_WORLD, work); }

  const DistributedDataSet Data;
};

const DistributedDataSet& GetShared(const Subject& data)
{
  return dynamic_cast<const SharedSubject&>(data).Data;
}

/// A grid's shared points count once. A mesh's count for each piece that does not mark them as duplicates.
MeshFacts DescribeAll(const Subject& data)
{
  MeshFacts facts;
  data.Together(
    [&]
    { facts = Describe(data.Piece, ClassifyOwnPoints(GetShared(data)), cont::ClassifyCells(data.Piece)); });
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

  const Id3 extents = GetShared(data).GetExtents();
  facts.Dimensions = { extents[0], extents[1], extents[2] };
  std::erase_if(facts.Dimensions, [](Id points) { return points <= 1; });
  if (ReduceProduct(extents) > 0)
  {
    facts.GhostPoints = ReduceProduct(extents) - facts.Totals.Points;
  }
  return facts;
}

class AllRanks : public Processes
{
public:
  /// Only the main thread may call MPI, so this waits until it is asked for.
  std::future<MeshFacts> StartDescribing(const SubjectPointer& data) const override
  {
    return std::async(std::launch::deferred, [data] { return DescribeAll(*data); });
  }
  void Write(const Subject& data, const std::string& path, const io::WriteOptions& how) const override
  {
    mpi::WriteDataSet(GetShared(data), path, how);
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
        layers.push_back({ GetShared(*layer.Data), layer.Shown });
      }
      return layers;
    };
    mpi::RenderSeries(MPI_COMM_WORLD, frames, shared, sink, how);
  }
  SubjectPointer Read(const io::BlockReader& blocks, const io::ReadOptions& how) const override
  {
    return std::make_shared<SharedSubject>(mpi::ReadDataSet(MPI_COMM_WORLD, blocks, how));
  }
  StepSink StartSeries(const std::string& path, const io::WriteOptions& how) const override
  {
    const auto writer =
      std::make_shared<mpi::SeriesWriter>(MPI_COMM_WORLD, path, how, io::SeriesMode::Replace);
    return { [=](const Subject& step, Float64 time) { writer->Add(GetShared(step), time); },
             [=] { writer->Commit(); } };
  }
  bool IsFirst() const override
  {
    int rank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    return rank == 0;
  }
  void Together(const std::function<void()>& work) const override { mpi::RunTogether(MPI_COMM_WORLD, work); }
};

void RunAsRank(Request request, bool isFirst)
{
  Report report;
  request.Threads = request.Threads > 0 ? request.Threads : CountOwnCores();
  mpi::RunTogether(MPI_COMM_WORLD,
                   [&]
                   {
                     RequireSupported(request);
                     if (isFirst)
                     {
                       RequireInputsSpared(request);
                     }
                     io::RemoveUnfinishedFilesOnSignals();
                     SelectDevice(request, report);
                   });
  report.Add("ranks", AddUp(1));
  Process(request, report, AllRanks());
  const std::vector<std::string> warnings = JoinWarnings(report.GetWarnings());
  mpi::RunTogether(MPI_COMM_WORLD,
                   [&]
                   {
                     if (isFirst)
                     {
                       Print(report, warnings, request);
                     }
                   });
}

} // namespace

bool CanRunOnRanks()
{
  return true;
}

int RunOnRanks(const Request& request, char*[])
{
  const mpi::Environment environment;
  if (AddUp(1) == 1 && !WritesIndex(request))
  {
    RunAlone(request);
    return 0;
  }
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  try
  {
    RunAsRank(request, rank == 0);
    return 0;
  }
  catch (const cont::Error& error)
  {
    // Every rank throws a cont::Error together. Any other exception is one rank's alone, and the destructor
    // of the Environment then ends the whole job.
    if (rank == 0)
    {
      PrintError(error.what());
    }
    return Failed;
  }
}

} // namespace vtkmlike::cli
