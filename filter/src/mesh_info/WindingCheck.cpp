#include "WindingCheck.h"

#include "../Ghosts.h"
#include "../surface/Stitch.h"

#include <algorithm>

namespace vtkmlike::filter::internal
{

namespace
{

[[noreturn]] void Refuse(const std::string& neighbors, const std::string& merge)
{
  throw cont::ErrorFilterExecution("A flux needs a surface whose cells all face one way, but some " +
                                   neighbors + " are wound against each other. Merge " + merge +
                                   " and compute the surface's normals first, which rewinds them.");
}

} // namespace

WindingCheck::WindingCheck(Peers& peers, Id partitions)
  : Others(peers)
  , HasSeams(peers.Ranks > 1 || partitions > 1)
  , Hashes(static_cast<std::size_t>(peers.Ranks))
{
}

void WindingCheck::Add(const DataSet& partition, const UnknownArrayHandle& coordinates)
{
  const cont::CellSet& cells = partition.GetCellSet();
  // A grid's cells are all wound alike.
  if (cells.GetData().Rank > 0 && !HasSeams)
  {
    return;
  }
  const std::optional<ArrayHandle<Id>> counted =
    FindCellsWithout(partition, CellClassification::Ghost | CellClassification::Hidden);
  const StitchedSurface surface = Stitch(counted ? SelectCells(cells, *counted) : cells, coordinates);
  if (surface.HasMixedWinding)
  {
    Refuse("neighbours", "any repeated points");
  }
  if (HasSeams)
  {
    for (const UInt64 hash : HashBoundary(surface, coordinates))
    {
      Hashes[hash / 2 % Hashes.size()].push_back(hash);
    }
  }
}

void WindingCheck::CompareSeams() const
{
  std::vector<UInt64> hashes = Others.Exchange(Hashes);
  std::ranges::sort(hashes);
  for (auto first = hashes.begin(); first != hashes.end();)
  {
    const auto end = std::find_if(first, hashes.end(), [&](UInt64 hash) { return hash / 2 != *first / 2; });
    if (end - first == 2 && first[0] == first[1])
    {
      Refuse("pieces that touch", "the pieces and their repeated points in one process,");
    }
    first = end;
  }
}

} // namespace vtkmlike::filter::internal
