#include "Boxes.h"

#include "Ranks.h"

#include <vtkmlike/cont/ErrorBadValue.h>
#include <vtkmlike/cont/internal/GridPoints.h>

namespace vtkmlike::mpi::internal
{

Block Between(const Id3& start, const Id3& end)
{
  const Block box{ start, end - start };
  return box.IsEmpty() ? Block{} : box;
}

Block Intersect(const Block& a, const Block& b)
{
  return Between(Max(a.Start, b.Start), Min(EndOf(a), EndOf(b)));
}

Block Grow(const Block& box, const Id3& layers)
{
  return box.IsEmpty() ? Block{} : Between(box.Start - layers, EndOf(box) + layers);
}

Block Restrict(const Block& box, IdComponent axis, Id first, Id end)
{
  Block layers = box;
  layers.Start[axis] = first;
  layers.Extents[axis] = end - first;
  return Intersect(box, layers);
}

std::vector<Block> Subtract(const Block& box, const std::vector<Block>& holes)
{
  std::vector<Block> left(box.IsEmpty() ? 0 : 1, box);
  for (const Block& hole : holes)
  {
    for (Block part : std::exchange(left, {}))
    {
      if (Intersect(part, hole).IsEmpty())
      {
        left.push_back(part);
        continue;
      }
      for (IdComponent axis = 2; axis >= 0; --axis)
      {
        left.push_back(Restrict(part, axis, part.Start[axis], hole.Start[axis]));
        left.push_back(Restrict(part, axis, EndOf(hole)[axis], EndOf(part)[axis]));
        part = Restrict(part, axis, hole.Start[axis], EndOf(hole)[axis]);
      }
    }
    std::erase(left, Block{});
  }
  return left;
}

Block CellsOf(const Block& points, const Id3& whole)
{
  return Between(points.Start, EndOf(points) - Clamp(whole - 1, Id3(0), Id3(1)));
}

Block PointsOf(const Block& cells, const Id3& whole)
{
  return cells.IsEmpty() ? Block{} : Between(cells.Start, EndOf(cells) + Clamp(whole - 1, Id3(0), Id3(1)));
}

Id3 Enclose(const std::vector<Block>& boxes)
{
  constexpr Id limit = Id{ 1 } << 60;
  Id3 end(0);
  for (std::size_t rank = 0; rank < boxes.size(); ++rank)
  {
    const auto [start, extents] = boxes[rank];
    if (Clamp(start, Id3(0), Id3(limit)) != start || Clamp(extents, Id3(0), Id3(limit)) != extents)
    {
      throw cont::ErrorBadValue("Rank " + std::to_string(rank) + " has a block of " + SpellExtents(extents) +
                                " points from " + SpellIndex(start) +
                                ", but each number must be from 0 to 2^60.");
    }
    end = boxes[rank].IsEmpty() ? end : Max(end, start + extents);
  }
  if (cont::internal::CountGridPoints(end) == 0)
  {
    throw cont::ErrorBadValue("A grid needs points, but every rank's block is empty.");
  }
  return end;
}

void RequireTiling(MPI_Comm communicator, const std::vector<Block>& boxes, const std::string& item)
{
  const std::size_t own = ToSize(RankIn(communicator));
  RunTogether(communicator,
              [&]
              {
                for (std::size_t other = own + 1; other < boxes.size(); ++other)
                {
                  if (const Block both = Intersect(boxes[own], boxes[other]); !both.IsEmpty())
                  {
                    throw cont::ErrorBadValue("Ranks " + std::to_string(own) + " and " +
                                              std::to_string(other) + " both have the " + item + " " +
                                              SpellIndex(both.Start) + ".");
                  }
                }
              });
  const Block whole{ Id3(0), Enclose(boxes) };
  Id count = 0;
  for (const Block& box : boxes)
  {
    count += CountOf(box);
  }
  if (count < CountOf(whole))
  {
    throw cont::ErrorBadValue("No rank has the " + item + " " + SpellIndex(Subtract(whole, boxes)[0].Start) +
                              ".");
  }
}

std::vector<Block> ListBlocks(const Decomposition& blocks)
{
  std::vector<Block> all(ToSize(SizeOf(blocks.GetCommunicator())));
  for (std::size_t rank = 0; rank < all.size(); ++rank)
  {
    all[rank] = blocks.GetBlock(static_cast<int>(rank));
  }
  return all;
}

std::string SpellIndex(const Id3& index)
{
  return std::string("(").append(std::to_string(index[0])) + ", " + std::to_string(index[1]) + ", " +
    std::to_string(index[2]) + ")";
}

std::string SpellExtents(const Id3& extents)
{
  return std::to_string(extents[0]) + " x " + std::to_string(extents[1]) + " x " + std::to_string(extents[2]);
}

} // namespace vtkmlike::mpi::internal
