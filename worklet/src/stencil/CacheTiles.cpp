#include "CachePass.h"

namespace vtkmlike::worklet::internal
{

namespace
{

/// About what a thread has of the level 2 cache.
constexpr Id ScratchBytes = Id{ 1 } << 20;

} // namespace

Id3 CountTiles(const CachePass& pass, Id threads)
{
  const Id3 extents = pass.Plan.End - pass.Plan.First;
  const Id3 overlap = pass.Radius * (2 * pass.Plan.Steps);
  const Id3 most = Max(extents / Max(2 * overlap, Id3(1)), Id3(1));
  const Id points = ScratchBytes / pass.CountBytes();
  const Id longest = Max(pass.Radius[1] > 0 ? points / (3 * overlap[1]) : points / 4, 2 * overlap[0] + 64);

  Id3 tiles(DivideUp(extents[0], longest), 1, 1);
  const Id rows = points / (DivideUp(extents[0], tiles[0]) + overlap[0]) - overlap[1];
  tiles[1] = DivideUp(extents[1], Max(rows, Max(overlap[1], Id{ 1 })));
  tiles[2] = DivideUp(extents[2], Id{ 1 } << 30);
  const auto getTime = [&](const Id3& counts)
  {
    const Id3 size(DivideUp(extents[0], counts[0]), DivideUp(extents[1], counts[1]),
                   DivideUp(extents[2], counts[2]));
    // A thread may be held up, and the others then wait for the last half of a tile.
    return (2 * DivideUp(ReduceProduct(counts), threads) + (threads > 1 ? 1 : 0)) *
      ReduceProduct(size + overlap / 2);
  };
  Id3 best = tiles;
  for (Id across = tiles[1]; across <= Max(tiles[1], Min(most[1], tiles[1] + threads)); ++across)
  {
    for (Id along = tiles[2]; along <= Min(most[2], DivideUp(8 * threads, tiles[0] * across)); ++along)
    {
      best = getTime({ tiles[0], across, along }) < getTime(best) ? Id3(tiles[0], across, along) : best;
    }
  }
  return best;
}

} // namespace vtkmlike::worklet::internal
