#include <vtkmlike/mpi/Files.h>

#include "Assembly.h"
#include "GhostMarks.h"
#include "Paths.h"
#include "RawVolume.h"

#include <vtkmlike/cont/ErrorBadAllocation.h>
#include <vtkmlike/cont/ErrorBadValue.h>
#include <vtkmlike/cont/internal/DataSetBuilder.h>

#include <algorithm>

namespace vtkmlike::mpi
{

namespace internal
{

namespace
{

/// What is read is on the host, and is shared out there.
const DeviceChoice OnHost{ cont::DeviceAdapterTagSerial{}, cont::DeviceAdapterTagSerial{}, false };

Pieces ReadRawVolume(MPI_Comm communicator,
                     const std::string& path,
                     const io::internal::VolumeLayout& layout,
                     const io::ReadOptions& options)
{
  Pieces pieces = LayOut(Decomposition(communicator, layout.Points));
  pieces.Points.Place = layout.Place;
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
      pieces.Own.AddPointField("scalars", ReadRawBlock(layout, block, options));
    }
  };
  RunTogether(communicator, read);
  return pieces;
}

/// Rank 0's fields that belong to the whole data set. Collective.
std::vector<cont::Field> ShareWholeFields(MPI_Comm communicator,
                                          const std::vector<FieldKind>& kinds,
                                          const cont::DataSet& data)
{
  std::vector<cont::Field> fields;
  for (const FieldKind& kind : kinds)
  {
    if (kind.IsPerItem())
    {
      continue;
    }
    const bool isRoot = RankIn(communicator) == 0;
    cont::UnknownArrayHandle values =
      isRoot ? data.GetField(kind.Name, kind.Of.Owner).GetData() : kind.MakeArray();
    Id count = values.GetNumberOfValues();
    Broadcast(communicator, 0, &count, sizeof(count));
    void* bytes = nullptr;
    RunTogether(communicator,
                [&]
                {
                  values.Allocate(count, CopyFlag::On);
                  bytes =
                    values.GetErased().GetInterleaved()->Prepare(cont::internal::Access::ReadWrite, {}).Data;
                });
    Broadcast(communicator, 0, bytes, count * GetValueBytes(values));
    fields.emplace_back(kind.Name, kind.Of.Owner, values);
  }
  return fields;
}

void RequireFields(const std::vector<FieldKind>& wanted,
                   const cont::DataSet& piece,
                   bool hasCells,
                   const std::string& place)
{
  const std::vector<FieldKind> present = ListFields(piece);
  for (const FieldKind& field : wanted)
  {
    if (!field.Of.IsComputed && (hasCells || field.Of.Owner != Association::Cells) &&
        std::find(present.begin(), present.end(), field) == present.end())
    {
      throw io::ErrorIO(place + " has no array \"" + field.Name + "\" of " +
                        field.MakeArray().GetValueTypeName() + ", as the first piece has.");
    }
  }
}

/// Shares out a grid whose pieces have the points `boxes`, of which the first starts at (0, 0, 0). The ranks
/// take the pieces in turn, one each at a time, and pass their values on to the blocks that need them.
Pieces ShareOutGrid(MPI_Comm communicator,
                    const std::string& path,
                    const std::vector<Block>& boxes,
                    const std::function<cont::DataSet(std::size_t)>& read)
{
  Pieces pieces = LayOut(Decomposition(communicator, Enclose(boxes)));
  const std::size_t ranks = pieces.Blocks.size();
  std::optional<Assembly> assembly;
  std::vector<FieldKind> fields;
  std::vector<cont::Field> wholeFields;
  std::vector<PlacedShape> shapes;
  std::vector<Block> covered;
  for (std::size_t first = 0; first < boxes.size(); first += ranks)
  {
    const std::size_t own = first + ToSize(pieces.Rank);
    cont::DataSet piece;
    Block used;
    RunTogether(communicator, [&] { piece = own < boxes.size() ? read(own) : cont::DataSet{}; });
    if (!assembly)
    {
      fields = ShareFields(communicator, 0, piece);
      wholeFields = ShareWholeFields(communicator, fields, piece);
      std::erase_if(fields, [](const FieldKind& field) { return !field.IsPerItem(); });
      std::vector<Request> requests;
      requests.reserve(ranks);
      for (const Block& block : pieces.Blocks)
      {
        requests.push_back({ static_cast<int>(requests.size()), block });
      }
      assembly.emplace(communicator, pieces.Extents, fields, requests, OnHost);
    }
    RunTogether(communicator,
                [&]
                {
                  if (own < boxes.size())
                  {
                    RequireFields(fields, piece, !CellsOf(boxes[own], pieces.Extents).IsEmpty(),
                                  path + ": the piece that starts at " + SpellIndex(boxes[own].Start));
                    shapes.push_back({ boxes[own], io::internal::FindGridShape(piece).value() });
                    used = FindUnmarked(piece, boxes[own], pieces.Extents);
                  }
                });
    const std::vector<Block> round = GatherAll(communicator, used);
    assembly->Take(round, piece, own < boxes.size() ? boxes[own] : Block{});
    covered.insert(covered.end(), round.begin(), round.end());
  }

  const auto requireCover = [&]
  {
    const bool hasCellFields =
      std::any_of(fields.begin(), fields.end(),
                  [](const FieldKind& field) { return field.Of.Owner == Association::Cells; });
    const auto itemsOf = [&](const Block& box) { return hasCellFields ? CellsOf(box, pieces.Extents) : box; };
    std::transform(covered.begin(), covered.end(), covered.begin(), itemsOf);
    if (const std::vector<Block> gaps = Subtract(itemsOf(pieces.GetBlock()), covered); !gaps.empty())
    {
      throw io::ErrorIO(path + ": the pieces leave a gap in the grid at " + SpellIndex(gaps[0].Start) +
                        " from its first point.");
    }
  };
  RunTogether(communicator, requireCover);
  pieces.Points = JoinGeometry(communicator, pieces.Extents, shapes);
  RunTogether(communicator,
              [&]
              {
                for (const cont::DataSet& own : assembly->Build(pieces.Points, false))
                {
                  pieces.Own = own;
                  for (IdComponent index = 0; index < own.GetNumberOfFields(); ++index)
                  {
                    io::internal::ClearCopyMarks(own.GetField(index));
                  }
                }
                for (const cont::Field& field : wholeFields)
                {
                  pieces.Own.AddField(field);
                }
              });
  return pieces;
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
    const auto read = [&](std::size_t index)
    {
      if (options.OnProgress)
      {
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
  RunTogether(communicator,
              [&] {
                pieces.Own =
                  DropGhostCells(io::internal::ReadPieces(path, border(rank), border(rank + 1), options));
              });
  return pieces;
}

Pieces ReadOnOneRank(MPI_Comm communicator, const std::string& path, const io::ReadOptions& options)
{
  cont::DataSet data;
  Block box;
  const auto read = [&]
  {
    if (RankIn(communicator) != 0)
    {
      return;
    }
    data = io::ReadDataSet(path, options);
    const std::optional<io::internal::GridShape> shape = io::internal::FindGridShape(data);
    box.Extents = shape && data.GetNumberOfPoints() > 1 ? shape->Points : Id3(0);
    if (SizeOf(communicator) > 1)
    {
      io::internal::Warn(
        options.OnWarning,
        path + ": one rank reads all of it, since it is neither a raw volume nor an index of pieces.");
    }
  };
  RunTogether(communicator, read);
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
  if (const std::string extension = ExtensionOf(path);
      extension == ".nrrd" || extension == ".nhdr" || extension == ".mha" || extension == ".mhd")
  {
    io::internal::VolumeLayout layout;
    RunTogether(communicator, [&] { layout = io::internal::ReadVolumeLayout(path); });
    const bool isRaw =
      layout.Form == io::internal::VolumeLayout::Encoding::Raw && ReduceProduct(layout.Points) > 1;
    RequireSame(communicator, "the contents of " + path, { isRaw });
    if (isRaw)
    {
      return ReadRawVolume(communicator, path, layout, options);
    }
  }
  return ReadOnOneRank(communicator, path, options);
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

} // namespace

} // namespace internal

DistributedDataSet ReadDataSet(MPI_Comm communicator, const std::string& path, const io::ReadOptions& options)
{
  internal::RequireSamePath(communicator, path);
  bool isCancelled = false;
  const io::ReadOptions watched{ internal::Watch(options.OnWarning, isCancelled),
                                 internal::Watch(options.OnProgress, isCancelled) };
  try
  {
    DistributedDataSet data(internal::ReadAnyFile(communicator, path, watched));
    RunTogether(communicator, [&] { watched.OnProgress ? watched.OnProgress(1) : void(); });
    return data;
  }
  catch (const cont::ErrorBadAllocation& error)
  {
    throw io::ErrorIO(path + ": there is not enough memory to read it. " + error.GetMessage());
  }
  catch (const cont::ErrorBadValue& error)
  {
    if (internal::FindFirst(communicator, isCancelled) >= 0)
    {
      throw;
    }
    throw io::ErrorIO(path + ": " + error.GetMessage());
  }
}

} // namespace vtkmlike::mpi
