#include <vtkmlike/mpi/internal/GhostedGrid.h>

#include "Exchange.h"

#include <vtkmlike/cont/ErrorBadValue.h>
#include <vtkmlike/cont/internal/GridPoints.h>
#include <vtkmlike/cont/internal/Throw.h>
#include <vtkmlike/exec/internal/Unflatten.h>

namespace vtkmlike::mpi::internal
{

namespace
{

constexpr Id WidestGhosts = Id{ 1 } << 20;

/// `value` along the axes that a grid has, and 0 along the others.
Id3 AlongAxes(IdComponent rank, Id value)
{
  return Id3(1, rank > 1, rank > 2) * value;
}

/// An empty grid, too, has the extent 1 along an axis that it lacks.
Id3 ExtentsOf(const Block& box, IdComponent rank)
{
  return Max(box.Extents, 1 - AlongAxes(rank, 1));
}

/// Asks for ghosts that may lie outside a periodic grid, with one wish for each period that they reach into.
void WishFor(const Block& ghosts, int rank, const Block& held, const Id3& whole, std::vector<Wish>& wishes)
{
  const Id3 first =
    (ghosts.Start - Id3(ghosts.Start[0] < 0, ghosts.Start[1] < 0, ghosts.Start[2] < 0) * (whole - 1)) / whole;
  const Id3 counts = (EndOf(ghosts) - 1 - first * whole) / whole + 1;
  for (Id period = 0; period < ReduceProduct(counts); ++period)
  {
    const Id3 shift = (first + exec::internal::Unflatten(period, counts[0], counts[1])) * whole;
    const Block part = Intersect(ghosts, { shift, whole });
    wishes.push_back({ rank, { part.Start - shift, part.Extents }, 0, part.Start - held.Start });
  }
}

} // namespace

GhostedGrid::GhostedGrid(
  const Decomposition& blocks, Id ghosts, Id valueBytes, IdComponent rank, const Buffer* adopted)
  : Blocks(blocks)
  , Ghosts(ghosts)
  , ValueBytes(valueBytes)
  , Values(valueBytes, rank)
  , Plan(std::make_shared<std::shared_ptr<Exchange>>())
{
  MPI_Comm communicator = blocks.GetCommunicator();
  RequireSame(communicator, "the ghost width or the type of a DistributedGrid", { ghosts, valueBytes, rank });
  if (ghosts < 0 || ghosts > WidestGhosts)
  {
    cont::internal::ThrowBadValue("The ghost width is {}, but must be from 0 to {}.",
                                  { ghosts, WidestGhosts });
  }
  if (!Values.CanTake(blocks.GetExtents()))
  {
    throw cont::ErrorBadValue("A grid of " + std::to_string(rank) + " dimensions cannot have " +
                              SpellExtents(blocks.GetExtents()) + " points.");
  }
  Held = FindHeld(RankIn(communicator));
  const auto allocate = [&]
  {
    if (adopted == nullptr || Held.IsEmpty())
    {
      return Values.Resize(ExtentsOf(Held, rank), CopyFlag::Off);
    }
    const Block all = Grow(blocks.GetBlock(), AlongAxes(rank, ghosts));
    if (adopted->GetNumberOfBytes() / valueBytes != cont::internal::CountGridPoints(all.Extents))
    {
      throw cont::ErrorBadValue("Rank " + std::to_string(RankIn(communicator)) + " gave an array of " +
                                std::to_string(adopted->GetNumberOfBytes() / valueBytes) +
                                " values, but its block and ghosts have " + SpellExtents(all.Extents) +
                                " points.");
    }
    Values.Memory = *adopted;
    Values.Memory.GetGrid() = Patch::Dense(*adopted, all.Extents).Layout;
    Values = Values.MakeView(GridCut::Box(Held.Start - all.Start, Held.Extents), rank);
  };
  RunTogether(communicator, allocate);
  Bytes = Values.Memory.GetNumberOfBytes();
}

Block GhostedGrid::FindHeld(int rank) const
{
  const Id3 layers = AlongAxes(Values.GetRank(), Ghosts);
  return Intersect(Grow(Blocks.GetBlock(rank), layers),
                   Grow({ Id3(0), Blocks.GetExtents() }, layers * Id3(Blocks.GetPeriodic())));
}

GridStorage GhostedGrid::GetHeld() const
{
  if (Values.Memory.GetNumberOfBytes() != Bytes)
  {
    throw cont::ErrorBadValue("The array that a DistributedGrid works in has been resized.");
  }
  return Values.MakeView(GridCut::Box(Id3(0), Values.GetExtents()), Values.GetRank());
}

GridStorage GhostedGrid::GetOwned() const
{
  const Block owned = Blocks.GetBlock();
  return GetHeld().MakeView(GridCut::Box(owned.Start - Held.Start, ExtentsOf(owned, Values.GetRank())),
                            Values.GetRank());
}

Exchange& GhostedGrid::GetExchange(cont::DeviceAdapterId device) const
{
  if (*Plan == nullptr || (*Plan)->GetDevice() != device || (*Plan)->IsSpoiled())
  {
    const std::vector<Block> owned = ListBlocks(Blocks);
    std::vector<Wish> wishes;
    for (int rank = 0; rank < std::ssize(owned); ++rank)
    {
      const Block held = FindHeld(rank);
      for (const Block& ghosts : Subtract(held, { owned[ToSize(rank)] }))
      {
        WishFor(ghosts, rank, held, Blocks.GetExtents(), wishes);
      }
    }
    *Plan = std::make_shared<Exchange>(Blocks.GetCommunicator(), owned, wishes, ValueBytes, device,
                                       cont::HostMemory::Pinned);
  }
  return **Plan;
}

void GhostedGrid::ExchangeGhosts(const DeviceChoice& device) const
{
  Exchange* exchange = nullptr;
  Patch owned;
  Patch held;
  RunTogether(Blocks.GetCommunicator(),
              [&]
              {
                owned = Patch::Of(GetOwned());
                held = Patch::Of(GetHeld());
                exchange = &GetExchange(device.Resolve());
              });
  exchange->Run(owned, { &held, 1 });
}

} // namespace vtkmlike::mpi::internal
