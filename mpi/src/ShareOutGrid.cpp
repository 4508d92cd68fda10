#include "ShareOutGrid.h"

#include "Assembly.h"

#include <algorithm>

namespace vtkmlike::mpi::internal
{

namespace
{

/// What is read is on the host, and is shared out there.
const DeviceChoice OnHost{ cont::DeviceAdapterTagSerial{}, cont::DeviceAdapterTagSerial{}, false };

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
    fields.push_back(kind.MakeField(values));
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

class GridSharer
{
public:
  using Reader = std::function<cont::DataSet(std::size_t)>;

  GridSharer(MPI_Comm communicator, std::string path, std::vector<Block> boxes, Reader read)
    : Communicator(communicator)
    , Path(std::move(path))
    , Boxes(std::move(boxes))
    , Read(std::move(read))
    , Result(LayOut(Decomposition(communicator, Enclose(Boxes))))
  {
  }

  Pieces Run()
  {
    const std::vector<Block> owned = TakeAll(Boxes.size() == 1);
    RunTogether(Communicator,
                [&]
                {
                  if (const std::vector<Block> gaps = FindGaps(Boxes); !gaps.empty())
                  {
                    throw io::ErrorIO(Path + ": the pieces leave a gap in the grid at " +
                                      SpellIndex(gaps[0].Start) + " from its first point.");
                  }
                });
    // Duplicates that no piece owns, as around a part of a larger grid, go under what the owners give.
    if (FindFirst(Communicator, !FindGaps(owned).empty()) >= 0)
    {
      TakeAll(true);
      TakeAll(false);
    }
    Result.Points = JoinGeometry(Communicator, Result.Extents, Shapes);
    RunTogether(Communicator, [&] { BuildPiece(owned); });
    return Result;
  }

private:
  static io::internal::Extent ToExtent(const Block& block) { return { block.Start, block.Extents }; }

  /// Rank 0 has the first piece.
  void Prepare(const cont::DataSet& piece)
  {
    Result.Place = SharePlace(Communicator, 0, piece, Boxes[0].Extents, Result.Extents);
    Fields = ShareFields(Communicator, 0, piece);
    WholeFields = ShareWholeFields(Communicator, Fields, piece);
    std::erase_if(Fields, [](const FieldKind& field) { return !field.IsPerItem(); });
    std::vector<Request> requests;
    requests.reserve(Result.Blocks.size());
    for (const Block& block : Result.Blocks)
    {
      requests.push_back({ static_cast<int>(requests.size()), block });
    }
    Values.emplace(Communicator, Result.Extents, Fields, requests, OnHost);
  }

  /// Reads every piece, and returns the boxes that were taken from them. Layers of duplicate cells may be out
  /// of date, so they are taken only if that is asked for.
  std::vector<Block> TakeAll(bool takesDuplicates)
  {
    std::vector<Block> taken;
    Shapes.clear();
    for (std::size_t first = 0; first < Boxes.size(); first += Result.Blocks.size())
    {
      const std::size_t own = first + ToSize(Result.Rank);
      const Block box = own < Boxes.size() ? Boxes[own] : Block{};
      cont::DataSet piece;
      RunTogether(Communicator, [&] { piece = box.IsEmpty() ? cont::DataSet{} : Read(own); });
      if (!Values)
      {
        Prepare(piece);
      }
      Block used;
      const auto inspect = [&]
      {
        if (box.IsEmpty())
        {
          return;
        }
        RequireFields(Fields, piece, !CellsOf(box, Result.Extents).IsEmpty(),
                      Path + ": the piece that starts at " + SpellIndex(box.Start));
        Shapes.push_back({ box, io::internal::FindGridShape(piece).value() });
        const cont::Field* const marks =
          takesDuplicates ? nullptr : piece.FindField(cont::Field::Role::Ghosts, Association::Cells);
        const auto [start, extents] = FindOwnedBox(marks, ToExtent(box), Result.Extents);
        used = { start, extents };
      };
      RunTogether(Communicator, inspect);
      const std::vector<Block> round = GatherAll(Communicator, used);
      Values->Take(round, piece, box);
      std::copy_if(round.begin(), round.end(), std::back_inserter(taken),
                   [](const Block& block) { return !block.IsEmpty(); });
    }
    return taken;
  }

  /// What the boxes leave out of this rank's block.
  std::vector<Block> FindGaps(std::vector<Block> boxes) const
  {
    const bool hasCellFields =
      std::any_of(Fields.begin(), Fields.end(),
                  [](const FieldKind& field) { return field.Of.Owner == Association::Cells; });
    const auto itemsOf = [&](const Block& box) { return hasCellFields ? CellsOf(box, Result.Extents) : box; };
    std::transform(boxes.begin(), boxes.end(), boxes.begin(), itemsOf);
    return Subtract(itemsOf(Result.GetBlock()), boxes);
  }

  void BuildPiece(const std::vector<Block>& owned)
  {
    std::vector<io::internal::Extent> boxes(owned.size());
    std::transform(owned.begin(), owned.end(), boxes.begin(), ToExtent);
    for (const cont::DataSet& own : Values->Build(Result.Points, false))
    {
      Result.Own = own;
      for (IdComponent index = 0; index < own.GetNumberOfFields(); ++index)
      {
        ClearSharedMarks(own.GetField(index), ToExtent(Result.GetBlock()), boxes, Result.Extents);
      }
    }
    for (const cont::Field& field : WholeFields)
    {
      Result.Own.AddField(field);
    }
  }

  MPI_Comm Communicator;
  std::string Path;
  std::vector<Block> Boxes;
  Reader Read;
  Pieces Result;
  std::optional<Assembly> Values;
  std::vector<FieldKind> Fields;
  std::vector<cont::Field> WholeFields;
  std::vector<PlacedShape> Shapes;
};

} // namespace

Pieces ShareOutGrid(MPI_Comm communicator,
                    const std::string& path,
                    const std::vector<Block>& boxes,
                    const std::function<cont::DataSet(std::size_t)>& read)
{
  return GridSharer(communicator, path, boxes, read).Run();
}

} // namespace vtkmlike::mpi::internal
