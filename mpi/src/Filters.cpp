// Runs any filter as its Splitting declares. A mesh brings its own ghost cells. A grid's piece is filtered as
// it is, and what comes from one side of a shared face is then replaced from a slab round that face. Only a
// filter that makes cells and does not read slabs gets a copy of the piece, with layers added.
#include <vtkmlike/mpi/Filters.h>

#include "Assembly.h"
#include "RankPeers.h"

#include <vtkmlike/CellClassification.h>
#include <vtkmlike/cont/RuntimeDeviceTracker.h>
#include <vtkmlike/cont/internal/FieldAccess.h>
#include <vtkmlike/cont/internal/algorithm/Map.h>
#include <vtkmlike/filter/internal/Counted.h>

namespace vtkmlike::mpi::internal
{

namespace
{

using filter::Splitting;
using Slab = filter::Peers::Slab;

/// This rank's requests as data sets, with exact coordinates. Collective.
std::vector<cont::DataSet> FetchBoxes(const DeviceChoice& device,
                                      const Pieces& input,
                                      const std::vector<FieldKind>& fields,
                                      const std::vector<Request>& requests)
{
  const Assembly assembly(*input.Communicator, input.Extents, fields, requests, device);
  assembly.Take(input.Blocks, input.Own, input.GetBlock());
  std::vector<cont::DataSet> boxes;
  RunTogether(*input.Communicator, [&] { boxes = assembly.Build(input.Points, true); });
  for (cont::DataSet& box : boxes)
  {
    CopyWholeFields(input.Own, box);
  }
  return boxes;
}

Block AddLayers(const Pieces& input, const Block& block, Id layers)
{
  return Intersect(Grow(block, Id3(layers)), { Id3(0), input.Extents });
}

/// The points of `box` that are within `in` layers of a block's face on its inner side, or `out` on the
/// other.
Block NearFace(const Block& box, const Block& block, IdComponent axis, Id layer, Id in, Id out)
{
  const bool isLow = layer == block.Start[axis];
  return Restrict(box, axis, layer - (isLow ? out : in), layer + (isLow ? in : out) + 1);
}

/// The slab round each face that this rank's piece shares with another. Collective.
std::vector<Slab> FetchSlabs(const DeviceChoice& device, const filter::Filter& filter, const Pieces& input)
{
  const Splitting splitting = filter.GetSplitting();
  const Id layers = splitting.GhostLayers;
  std::vector<Request> requests;
  std::vector<Slab> slabs;
  for (int rank = 0; rank < std::ssize(input.Blocks); ++rank)
  {
    const Block& block = input.Blocks[ToSize(rank)];
    for (int face = 0; face < 6 && !block.IsEmpty(); ++face)
    {
      const IdComponent axis = face / 2;
      const Id layer = face % 2 == 0 ? block.Start[axis] : EndOf(block)[axis] - 1;
      if (layer == 0 || layer == input.Extents[axis] - 1)
      {
        continue;
      }
      requests.push_back(
        { rank, NearFace(AddLayers(input, block, layers), block, axis, layer, 2 * layers, layers) });
      if (rank == input.Rank)
      {
        slabs.push_back({ axis, layer - block.Start[axis], requests.back().Points.Start - block.Start });
      }
    }
  }
  std::vector<FieldKind> fields = input.Fields;
  std::erase_if(fields,
                [&](const FieldKind& field)
                {
                  return splitting.ReadsSlabs && field.Of.Coordinates < 0 &&
                    field.Name != filter.GetActiveFieldName() &&
                    !field.MakeField(field.MakeArray()).HasRole(cont::Field::Role::Ghosts);
                });
  auto slab = slabs.begin();
  for (const cont::DataSet& data : FetchBoxes(device, input, fields, requests))
  {
    slab++->Data = data;
  }
  return slabs;
}

/// Overwrites the new fields near a shared face with those of `better`, which the filter made of the slab.
void MendFace(const Slab& slab,
              const cont::DataSet& better,
              const Pieces& input,
              Id layers,
              cont::DataSet& result,
              cont::DeviceAdapterId device)
{
  const Block block = input.GetBlock();
  const Id layer = block.Start[slab.Axis] + slab.Layer;
  const Block thick = NearFace(AddLayers(input, block, layers), block, slab.Axis, layer, 2 * layers, layers);
  for (IdComponent index = 0; index < better.GetNumberOfFields(); ++index)
  {
    const cont::Field& field = better.GetField(index);
    bool isNew = field.IsPointField() || field.IsCellField();
    for (IdComponent old = 0; old < slab.Data.GetNumberOfFields(); ++old)
    {
      isNew = isNew && &slab.Data.GetField(old).GetData().GetErased() != &field.GetData().GetErased();
    }
    if (!isNew)
    {
      continue;
    }
    const auto itemsOf = [&](const Block& points)
    { return field.IsPointField() ? points : CellsOf(points, input.Extents); };
    const Block near = itemsOf(NearFace(block, block, slab.Axis, layer, layers, 0));
    cont::Field mended = result.GetField(field.GetName(), field.GetAssociation());
    mended.SetData(
      cont::internal::Convert(device, mended.GetData(), mended.GetData().NewInstanceBasic(), true));
    result.AddField(mended);
    const Patch from =
      AsPatch(field.GetData(), itemsOf(thick), device).Cut(near.Start - thick.Start, near.Extents);
    const Patch to =
      AsPatch(mended.GetData(), itemsOf(block), device).Cut(near.Start - block.Start, near.Extents);
    cont::internal::Step launch(device, "Mending a shared face");
    CopyPatch(launch, from, to, GetValueBytes(field.GetData()));
  }
}

/// Throws ErrorFilterExecution unless a mesh's piece has the layers, or lies apart from all others.
/// Collective.
void RequireGhosts(RankPeers& peers, const cont::DataSet& piece, Id layers)
{
  std::vector<Bounds> own;
  if (piece.GetNumberOfCells() > 0)
  {
    const Bounds everywhere{ Vec3f_64(NegativeInfinity64()), Vec3f_64(Infinity64()) };
    own.push_back(piece.GetNumberOfCoordinateSystems() > 0 ? piece.GetCoordinateSystem().GetBounds()
                                                           : everywhere);
  }
  const auto touches = [&](const Bounds& other)
  { return !own.empty() && other.Intersection(own[0]).IsNonEmpty(); };
  if (std::ranges::count_if(peers.Gather(own), touches) > 1 &&
      (layers > 1 || !filter::internal::HasDuplicates(piece)))
  {
    throw cont::ErrorFilterExecution(
      layers > 1 ? "This filter needs " + std::to_string(layers) + " layers of ghost cells; a mesh has one."
                 : "This filter needs a layer of ghost cells, but a piece of the mesh has no duplicates.");
  }
}

/// Throws ErrorFilterExecution if a result is not what its filter declares.
void RequireDeclared(const Splitting& splitting, const cont::DataSet& piece, const cont::DataSet& result)
{
  if (splitting.Gives == Splitting::Fields &&
      (result.GetNumberOfPoints() != piece.GetNumberOfPoints() ||
       result.GetNumberOfCells() != piece.GetNumberOfCells()))
  {
    throw cont::ErrorFilterExecution(
      "This filter declares Splitting::Fields, but changes the points or the cells.");
  }
  if (splitting.GhostLayers > 0 && piece.HasGhostCellField() && !result.HasGhostCellField() &&
      result.GetNumberOfCells() > 0)
  {
    throw cont::ErrorFilterExecution(
      "This filter declares ghost layers, but does not pass the cells' ghost marks on.");
  }
}

} // namespace

cont::DataSet FetchWithLayers(const DeviceChoice& device, const Pieces& input, Id layers)
{
  std::vector<Request> requests;
  requests.reserve(input.Blocks.size());
  for (const Block& block : input.Blocks)
  {
    requests.push_back({ static_cast<int>(requests.size()), AddLayers(input, block, layers) });
  }
  std::vector<cont::DataSet> boxes = FetchBoxes(device, input, input.Fields, requests);
  const auto mark = [&](cont::DataSet& data)
  {
    const Block cells = CellsOf(requests[ToSize(input.Rank)].Points, input.Extents);
    cont::ArrayHandle<UInt8> marks;
    marks.AllocateAndFill(CountOf(cells), 0);
    if (data.HasGhostCellField())
    {
      cont::ArrayCopy(data.GetGhostCellField().GetData(), marks);
    }
    UInt8* const bytes = marks.WritePortal().GetArray();
    for (const Block& rim : Subtract(cells, { CellsOf(input.GetBlock(), input.Extents) }))
    {
      for (Id index = 0; index < CountOf(rim); ++index)
      {
        const Id3 cell =
          rim.Start - cells.Start + exec::internal::Unflatten(index, rim.Extents[0], rim.Extents[1]);
        bytes[Dot(cell, exec::internal::DenseStrides(cells.Extents))] |= CellClassification::Ghost;
      }
    }
    data.SetGhostCellField(marks);
  };
  RunTogether(*input.Communicator, [&] { std::ranges::for_each(boxes, mark); });
  return boxes.empty() ? input.Own : boxes[0];
}

DistributedDataSet Run(const DeviceChoice& device, filter::Filter& filter, const DistributedDataSet& data)
{
  const Pieces& input = data.GetPieces();
  const Splitting splitting = filter.GetSplitting();
  const Splitting::Result gives = splitting.Gives;
  const Id layers = splitting.GhostLayers;
  const std::string& active = filter.GetActiveFieldName();
  RequireSame(*input.Communicator, "the active field of a filter, its kind or its ghost layers",
              { static_cast<Id>(cont::internal::HashBytes(0, active.data(), active.size())), gives, layers,
                splitting.ReadsSlabs });
  if (gives == Splitting::Refused)
  {
    throw cont::ErrorFilterExecution(
      "This filter cannot run on the pieces of a data set. One that can overrides GetSplitting.");
  }
  if (layers < 0 || layers > 1000)
  {
    throw cont::ErrorFilterExecution("With these options the filter needs " + std::to_string(layers) +
                                     " ghost layers, but a piece of a data set can have from 0 to 1000.");
  }

  RankPeers peers(input);
  std::optional<cont::DataSet> ghosted =
    gives == Splitting::Summary || gives == Splitting::Joint ? std::nullopt : input.Ghosted;
  if (layers > 0 && input.IsGrid() && gives == Splitting::Cells && !splitting.ReadsSlabs)
  {
    ghosted = FetchWithLayers(device, input, layers);
  }
  else if (layers > 0 && input.Blocks.size() > 1)
  {
    peers.Slabs = FetchSlabs(device, filter, input);
  }

  Pieces output = gives == Splitting::Fields ? input : Pieces{ input.Communicator };
  bool movesPoints = false;
  const auto work = [&]
  {
    const cont::DeviceAdapterId chosen = device.Resolve();
    const cont::ScopedRuntimeDeviceTracker scope(chosen);
    const bool isActive = input.IsActive() || (input.Ghosted && ghosted);
    const cont::DataSet piece =
      ghosted ? *ghosted : (isActive && gives != Splitting::Summary ? input.GetExactPiece() : input.Own);
    if (layers > 0 && !input.IsGrid() && !splitting.ReadsSlabs)
    {
      RequireGhosts(peers, piece, layers);
    }
    cont::PartitionedDataSet parts(std::vector(isActive ? 1 : 0, piece));
    const std::span<const Slab> slabs(peers.Slabs.data(),
                                      gives == Splitting::Fields ? peers.Slabs.size() : 0);
    std::ranges::for_each(slabs, [&](const Slab& slab) { parts.AppendPartition(slab.Data); });
    const cont::PartitionedDataSet results = filter.Execute(chosen, parts, peers);
    cont::DataSet& result = output.Own =
      results.GetNumberOfPartitions() > 0 ? results.GetPartition(0) : cont::DataSet{};
    RequireDeclared(splitting, piece, result);
    // A summary's global fields describe all ranks, so they replace those of this rank's partition.
    for (IdComponent index = 0; gives == Splitting::Summary && index < results.GetNumberOfFields(); ++index)
    {
      if (const cont::Field& field = results.GetField(index); field.GetAssociation() == Association::Global)
      {
        result.AddField(field.GetName(), Association::WholeDataSet, field.GetData());
      }
    }
    for (Id index = 0; index < std::ssize(slabs); ++index)
    {
      MendFace(slabs[ToSize(index)], results.GetPartition(index + 1), input, layers, result, chosen);
    }
    if (output.IsGrid() && result.GetNumberOfCoordinateSystems() > 0)
    {
      movesPoints = &result.GetCoordinateSystem().GetData().GetErased() !=
        &piece.GetCoordinateSystem().GetData().GetErased();
      result.AddField(movesPoints ? result.GetCoordinateSystem() : input.Own.GetCoordinateSystem());
    }
    // What the ghost cells give is right only if it needs no neighbours, so otherwise they are used up.
    if (ghosted || (layers > 0 && !input.IsGrid()))
    {
      output.SetGhosted(cont::DataSet(result));
      output.Ghosted = layers == 0 ? output.Ghosted : std::nullopt;
    }
    if (ghosted && !input.Own.HasGhostCellField() && result.HasGhostCellField())
    {
      result.RemoveField(result.GetGhostCellFieldName(), Association::Cells);
    }
  };
  peers.Run(work);

  if (output.IsGrid() && FindFirst(*input.Communicator, movesPoints) >= 0)
  {
    DistributedDataSet moved = data;
    moved.SetPiece(output.Own);
    return moved;
  }
  return DistributedDataSet(std::move(output));
}

std::vector<Range> FindRanges(const DeviceChoice& device,
                              const DistributedDataSet& data,
                              const std::string* name,
                              Association association)
{
  const Pieces& pieces = data.GetPieces();
  MPI_Comm communicator = *pieces.Communicator;
  std::vector<Range> own;
  const auto find = [&]
  {
    cont::internal::Step launch(device.Resolve(), "ComputeRange");
    const bool areCoordinates = name == nullptr || pieces.Own.GetCoordinateSystemIndex(*name) == 0;
    if (name == nullptr && pieces.Own.GetNumberOfPoints() == 0)
    {
      own.resize(3);
    }
    else if (pieces.Rank == pieces.Leader ||
             (pieces.IsActive() && (name == nullptr || pieces.Own.HasField(*name, association))))
    {
      const cont::DataSet piece = areCoordinates ? pieces.GetExactPiece() : pieces.Own;
      const cont::Field field =
        name == nullptr ? cont::Field(piece.GetCoordinateSystem()) : piece.GetField(*name, association);
      own = cont::internal::ComputeRanges(
        launch, filter::internal::SelectCounted(launch.GetDevice(), piece, field), false);
    }
  };
  RunTogether(communicator, find);

  std::vector<Range> ranges = own;
  Broadcast(communicator, pieces.Leader, ranges);
  own.resize(ranges.size());
  const std::vector<Range> all = RankPeers(pieces).Gather(own);
  for (std::size_t index = 0; index < all.size(); ++index)
  {
    ranges[index % ranges.size()].Include(all[index]);
  }
  return ranges;
}

} // namespace vtkmlike::mpi::internal
