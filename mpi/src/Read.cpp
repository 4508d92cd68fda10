#include <vtkmlike/mpi/Files.h>

#include "Paths.h"
#include "RawVolume.h"
#include "ShareOutGrid.h"

#include <vtkmlike/cont/ErrorBadAllocation.h>
#include <vtkmlike/cont/ErrorBadValue.h>
#include <vtkmlike/cont/RuntimeDeviceTracker.h>
#include <vtkmlike/cont/internal/DataSetBuilder.h>

#include <algorithm>
#include <numeric>

namespace vtkmlike::mpi
{

namespace internal
{

namespace
{

Pieces ReadRawVolume(MPI_Comm communicator,
                     const std::string& path,
                     const io::internal::VolumeLayout& layout,
                     const io::ReadOptions& options)
{
  Pieces pieces = LayOut(Decomposition(communicator, layout.Points));
  pieces.Points.Place = layout.Place;
  pieces.Place.AnatomicalSpace = layout.AnatomicalSpace;
  const auto read = [&]
  {
    if (const Vec3f_64 end = layout.Place.Locate(layout.Points); end * 0 != Vec3f_64(0))
    {
      throw io::ErrorIO(path + ": the origin, the spacing and the directions must be finite.");
    }
    if (const Block block = pieces.GetBlock(); !block.IsEmpty())
    {
      pieces.Own = cont::internal::MakeGrid(block.Extents, "coordinates",
                                            pieces.Points.MakePoints(layout.Points, block));
      pieces.Own.AddField(io::internal::MakeVolumeField(ReadRawBlock(layout, block, options), layout));
    }
  };
  RunTogether(communicator, read);
  return pieces;
}

/// Gives `origins` the cuts of all ranks, so that all or none get the field of source cells. Returns how many
/// cells the earlier ranks' files have.
Id ShareCuts(MPI_Comm communicator, io::internal::CellOrigins& origins)
{
  // For each type: how many ranks cut it, the cells, and their parts.
  Id sums[256][3] = {};
  for (const auto& [type, count] : origins.Cuts)
  {
    sums[type][0] = 1;
    sums[type][1] = count.Cells;
    sums[type][2] = count.Parts;
  }
  Check(MPI_Allreduce(MPI_IN_PLACE, sums, 256 * 3, MPI_INT64_T, MPI_SUM, communicator));
  for (int type = 0; type < 256; ++type)
  {
    if (sums[type][0] > 0)
    {
      origins.Cuts[static_cast<UInt8>(type)] = { sums[type][1], sums[type][2] };
    }
  }
  const std::vector<Id> counts = GatherAll(communicator, origins.FileCells);
  return std::accumulate(counts.begin(), counts.begin() + RankIn(communicator), Id{ 0 });
}

Pieces ReadIndexed(MPI_Comm communicator, const std::string& path, const io::ReadOptions& options)
{
  std::vector<io::internal::IndexEntry> entries;
  RunTogether(communicator, [&] { entries = io::internal::ReadIndex(path); });
  RequireSame(communicator, "the contents of " + path, { std::ssize(entries) });

  std::vector<Id> used;
  Id3 start(Id{ 1 } << 62);
  for (Id index = 0; index < std::ssize(entries); ++index)
  {
    if (const auto& [source, box] = entries[ToSize(index)]; !source.empty() && ReduceProduct(box.Size) > 0)
    {
      used.push_back(index);
      start = Min(start, box.First);
    }
  }
  std::stable_partition(used.begin(), used.end(),
                        [&](Id index) { return entries[ToSize(index)].Box.First == start; });
  std::vector<Block> boxes(used.size());
  std::transform(used.begin(), used.end(), boxes.begin(),
                 [&](Id index) {
                   return Block{ entries[ToSize(index)].Box.First - start, entries[ToSize(index)].Box.Size };
                 });

  // A grid of one point has one vertex, as a mesh would.
  if (!boxes.empty() && Enclose(boxes) != Id3(1))
  {
    const std::size_t ranks = ToSize(SizeOf(communicator));
    std::size_t reported = 0;
    const auto read = [&](std::size_t index)
    {
      // A piece may be read again.
      if (options.OnProgress && index >= reported)
      {
        reported = index;
        options.OnProgress(static_cast<double>(index - index % ranks) / static_cast<double>(used.size()));
      }
      return io::internal::ReadPieces(path, used[index], used[index] + 1, { options.OnWarning });
    };
    return ShareOutGrid(communicator, path, boxes, read);
  }

  Pieces pieces{ Duplicate(communicator) };
  const auto border = [&](Id rank)
  { return (std::ssize(entries) * rank + SizeOf(communicator) - 1) / SizeOf(communicator); };
  const Id rank = RankIn(communicator);
  cont::DataSet piece;
  io::internal::CellOrigins origins;
  RunTogether(communicator,
              [&]
              { piece = io::internal::ReadPieces(path, border(rank), border(rank + 1), options, &origins); });
  const Id first = ShareCuts(communicator, origins);
  RunTogether(communicator,
              [&]
              {
                io::internal::AddSourceCells(piece, origins, first);
                const io::ReadOptions none;
                io::internal::ReportCuts(origins, rank == 0 ? options : none);
                const cont::ScopedRuntimeDeviceTracker scope(cont::DeviceAdapterTagSerial{});
                pieces.SetGhosted(piece);
              });
  return pieces;
}

Pieces ReadOnOneRank(MPI_Comm communicator,
                     const std::string& path,
                     const std::function<cont::DataSet()>& readAll,
                     const io::ReadOptions& options)
{
  cont::DataSet data;
  Block box;
  const auto read = [&]
  {
    data = readAll();
    const std::optional<io::internal::GridShape> shape = io::internal::FindGridShape(data);
    box.Extents = shape && data.GetNumberOfPoints() > 1 ? shape->Points : Id3(0);
    if (SizeOf(communicator) > 1)
    {
      io::internal::Warn(
        options.OnWarning,
        path + ": one rank reads all of it, since it is neither a raw volume nor an index of pieces.");
    }
  };
  RunOnRank(communicator, 0, read);
  Broadcast(communicator, 0, &box, sizeof(box));
  return box.IsEmpty()
    ? Pieces{ Duplicate(communicator), data }
    : ShareOutGrid(communicator, path, { box }, [&](std::size_t) { return std::exchange(data, {}); });
}

Pieces ReadAnyFile(MPI_Comm communicator, const std::string& path, const io::ReadOptions& options)
{
  if (IsIndex(path))
  {
    return ReadIndexed(communicator, path, options);
  }
  if (const io::FileFormat* const format = io::FindFileFormat(path); format != nullptr &&
      (format->Of == io::FileFormat::Family::Nrrd || format->Of == io::FileFormat::Family::MetaImage ||
       format->Of == io::FileFormat::Family::Nifti))
  {
    io::internal::VolumeLayout layout;
    std::vector<std::string> warnings;
    const auto keep = [&](const std::string& message) { warnings.push_back(message); };
    RunTogether(communicator, [&] { layout = io::internal::ReadVolumeLayout(path, keep); });
    const bool isRaw = layout.Form == io::internal::VolumeLayout::Encoding::Raw && !layout.IsScaled() &&
      ReduceProduct(layout.Points) > 1;
    RequireSame(communicator, "the contents of " + path, { isRaw });
    if (isRaw)
    {
      const auto warn = [&]
      {
        for (const std::string& warning : warnings)
        {
          io::internal::Warn(options.OnWarning, warning);
        }
      };
      RunOnRank(communicator, 0, warn);
      return ReadRawVolume(communicator, path, layout, options);
    }
  }
  return ReadOnOneRank(
    communicator, path, [&] { return io::ReadDataSet(path, options); }, options);
}

Pieces ReadBlocks(MPI_Comm communicator, const io::BlockReader& blocks, const io::ReadOptions& options)
{
  const std::vector<io::Block>& list = blocks.GetBlocks();
  RequireSame(communicator, "the blocks of " + blocks.GetPath(), { std::ssize(list) });
  const io::FileFormat* const format = list.size() == 1 ? io::FindFileFormat(list[0].Path) : nullptr;
  if (list.size() != 1 || (format != nullptr && format->Of == io::FileFormat::Family::Collection))
  {
    return ReadOnOneRank(
      communicator, blocks.GetPath(), [&] { return blocks.ReadJoined(options); }, options);
  }
  RequireSamePath(communicator, list[0].Path);
  Pieces pieces = ReadAnyFile(communicator, list[0].Path, options);
  for (const cont::Field& field : blocks.GetFields())
  {
    pieces.Own.AddField(field);
    if (pieces.Ghosted)
    {
      pieces.Ghosted->AddField(field);
    }
  }
  return pieces;
}

/// The caller's function, which also notes when it throws.
template <typename Argument>
std::function<void(Argument)> Watch(const std::function<void(Argument)>& function, bool& hasThrown)
{
  const auto watched = [&](Argument argument)
  {
    hasThrown = true;
    function(argument);
    hasThrown = false;
  };
  return function ? watched : function;
}

/// Runs `read`, which is collective, and makes its errors ErrorIO about the file.
DistributedDataSet ReadTogether(MPI_Comm communicator,
                                const std::string& path,
                                const io::ReadOptions& options,
                                const std::function<Pieces(const io::ReadOptions&)>& read)
{
  RequireSamePath(communicator, path);
  bool isCancelled = false;
  const io::ReadOptions watched{ Watch(options.OnWarning, isCancelled),
                                 Watch(options.OnProgress, isCancelled), Watch(options.OnCut, isCancelled) };
  try
  {
    DistributedDataSet data(read(watched));
    const auto finish = [&]
    {
      if (watched.OnProgress)
      {
        watched.OnProgress(1);
      }
    };
    RunTogether(communicator, finish);
    return data;
  }
  catch (const cont::ErrorBadAllocation& error)
  {
    throw io::ErrorIO(path + ": there is not enough memory to read it. " + error.GetMessage());
  }
  catch (const cont::ErrorBadValue& error)
  {
    if (FindFirst(communicator, isCancelled) >= 0)
    {
      throw;
    }
    throw io::ErrorIO(path + ": " + error.GetMessage());
  }
}

} // namespace

} // namespace internal

DistributedDataSet ReadDataSet(MPI_Comm communicator, const std::string& path, const io::ReadOptions& options)
{
  return internal::ReadTogether(communicator, path, options,
                                [&](const io::ReadOptions& watched)
                                { return internal::ReadAnyFile(communicator, path, watched); });
}

DistributedDataSet ReadDataSet(MPI_Comm communicator,
                               const io::BlockReader& blocks,
                               const io::ReadOptions& options)
{
  return internal::ReadTogether(communicator, blocks.GetPath(), options,
                                [&](const io::ReadOptions& watched)
                                { return internal::ReadBlocks(communicator, blocks, watched); });
}

} // namespace vtkmlike::mpi
