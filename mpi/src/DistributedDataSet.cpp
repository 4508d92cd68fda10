#include <vtkmlike/mpi/DistributedDataSet.h>

#include "Exchange.h"
#include "Pieces.h"

#include <vtkmlike/Math.h>
#include <vtkmlike/cont/ErrorBadValue.h>
#include <vtkmlike/cont/internal/DataSetBuilder.h>

#include <bit>

namespace vtkmlike::mpi
{

using namespace internal;

namespace
{

Pieces MakeUniform(const Decomposition& blocks, const Vec3f_64& origin, const Vec3f_64& spacing)
{
  std::vector<Id> bits;
  bool isFinite = true;
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    bits.insert(bits.end(), { std::bit_cast<Id>(origin[axis] + 0.0), std::bit_cast<Id>(spacing[axis]) });
    isFinite =
      isFinite && IsFinite(origin[axis] + spacing[axis] * static_cast<Float64>(blocks.GetExtents()[axis]));
  }
  RequireSame(blocks.GetCommunicator(), "the origin or the spacing of a grid", bits);
  if (!isFinite)
  {
    throw cont::ErrorBadValue("The origin and the spacing of a grid must be finite.");
  }
  Pieces pieces = LayOut(blocks);
  pieces.Points.Place = { origin, spacing };
  if (const Block block = pieces.GetBlock(); !block.IsEmpty())
  {
    pieces.Own =
      cont::internal::MakeGrid(block.Extents, "coordinates", pieces.Points.MakePoints(pieces.Extents, block));
  }
  return pieces;
}

/// Extents, if they are known, say which way a flat curvilinear piece lies.
Pieces AdoptGrid(MPI_Comm communicator,
                 const cont::DataSet& piece,
                 const Id3& start,
                 const std::optional<Id3>& extents)
{
  Pieces pieces{ .Communicator = Duplicate(communicator), .Rank = RankIn(communicator) };
  std::vector<PlacedShape> own;
  const auto describe = [&]
  {
    piece.CheckSizes();
    if (extents && piece.GetNumberOfPoints() != ReduceProduct(*extents))
    {
      throw cont::ErrorBadValue("Rank " + std::to_string(pieces.Rank) + " gave a piece of " +
                                std::to_string(piece.GetNumberOfPoints()) + " points for its block of " +
                                SpellExtents(*extents) + ".");
    }
    if (piece.GetNumberOfPoints() == 0)
    {
      return;
    }
    const std::optional<io::internal::GridShape> shape = io::internal::FindGridShape(piece);
    if (!shape || piece.GetNumberOfCoordinateSystems() == 0)
    {
      throw cont::ErrorBadValue("The piece of rank " + std::to_string(pieces.Rank) +
                                " is not a structured grid with coordinates.");
    }
    own.push_back(
      { { start, extents && !shape->Place && shape->Axes.empty() ? *extents : shape->Points }, *shape });
  };
  RunTogether(communicator, describe);

  pieces.Blocks = GatherAll(communicator, own.empty() ? Block{} : own[0].Box);
  pieces.Extents = Enclose(pieces.Blocks);
  std::vector<Block> cells;
  for (const Block& block : pieces.Blocks)
  {
    cells.push_back(CellsOf(block, pieces.Extents));
    if (cells.back().IsEmpty() && !block.IsEmpty())
    {
      throw cont::ErrorBadValue("The piece of rank " + std::to_string(cells.size() - 1) + " has " +
                                SpellExtents(block.Extents) + " points, and so no cell of a grid of " +
                                SpellExtents(pieces.Extents) + ".");
    }
  }
  RequireTiling(communicator, cells, "cell");
  pieces.Points = JoinGeometry(communicator, pieces.Extents, own);
  const int first = FindFirst(communicator, !own.empty() && start == Id3(0));
  pieces.Place = SharePlace(communicator, first, piece, pieces.GetBlock().Extents, pieces.Extents);
  RunTogether(communicator,
              [&]
              {
                pieces.Own = piece;
                if (!own.empty() && !pieces.Points.IsCurvilinear())
                {
                  pieces.Own.AddPointField(piece.GetCoordinateSystemName(),
                                           pieces.Points.MakePoints(pieces.Extents, own[0].Box));
                }
              });
  return pieces;
}

} // namespace

DistributedDataSet::DistributedDataSet(Pieces pieces)
{
  pieces.Settle();
  Shared = std::make_shared<Pieces>(std::move(pieces));
}

DistributedDataSet::DistributedDataSet(const Decomposition& blocks,
                                       const Vec3f_64& origin,
                                       const Vec3f_64& spacing)
  : DistributedDataSet(MakeUniform(blocks, origin, spacing))
{
}

DistributedDataSet::DistributedDataSet(MPI_Comm communicator, const cont::DataSet& piece, const Id3& start)
  : DistributedDataSet(AdoptGrid(communicator, piece, start, std::nullopt))
{
}

DistributedDataSet::DistributedDataSet(MPI_Comm communicator, const cont::DataSet& piece)
  : DistributedDataSet(Pieces{ Duplicate(communicator), piece })
{
}

void DistributedDataSet::AddPointField(const DeviceChoice& device,
                                       const std::string& name,
                                       const GhostedGrid& values,
                                       const cont::UnknownArrayHandle& model)
{
  Pieces pieces = *Shared;
  const Block block = pieces.GetBlock();
  std::optional<Exchange> exchange;
  Patch source;
  const Patch target = Patch::Dense({}, block.Extents);
  const auto plan = [&]
  {
    int likeness = MPI_UNEQUAL;
    MPI_Comm_compare(GetCommunicator(), values.Blocks.GetCommunicator(), &likeness);
    if (values.Blocks.GetExtents() != pieces.Extents || likeness != MPI_CONGRUENT)
    {
      throw cont::ErrorBadValue("The field \"" + name + "\" is a grid of " +
                                SpellExtents(values.Blocks.GetExtents()) +
                                " points, but the data set is not one of those extents over the same ranks.");
    }
    std::vector<Wish> wishes;
    wishes.reserve(pieces.Blocks.size());
    for (const Block& wanted : pieces.Blocks)
    {
      wishes.push_back({ static_cast<int>(wishes.size()), wanted, 0, Id3(0) });
    }
    exchange.emplace(GetCommunicator(), ListBlocks(values.Blocks), wishes, values.ValueBytes,
                     device.Resolve());
    source = Patch::Of(values.GetOwned());
    Place(target.Memory, CountOf(block) * values.ValueBytes, exchange->GetDevice());
    if (pieces.Own.GetCoordinateSystemIndex(name) == 0)
    {
      pieces.Points = {};
    }
    pieces.Own.AddPointField(name,
                             { target.Memory, model.GetErased().Scalar, model.GetNumberOfComponentsFlat() });
  };
  RunTogether(GetCommunicator(), plan);
  exchange->Run(source, { &target, 1 });
  *this = DistributedDataSet(std::move(pieces));
}

MPI_Comm DistributedDataSet::GetCommunicator() const
{
  return *Shared->Communicator;
}

const cont::DataSet& DistributedDataSet::GetPiece() const
{
  return Shared->Own;
}

void DistributedDataSet::SetPiece(const cont::DataSet& piece)
{
  const auto [start, extents] = GetBlock();
  *this = DistributedDataSet(Shared->IsGrid() ? AdoptGrid(GetCommunicator(), piece, start, extents)
                                              : Pieces{ Shared->Communicator, piece });
}

Block DistributedDataSet::GetBlock() const
{
  return Shared->GetBlock();
}

Id3 DistributedDataSet::GetExtents() const
{
  return Shared->Extents;
}

} // namespace vtkmlike::mpi
