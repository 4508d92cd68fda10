// A ballot packs 32 comparisons of neighbouring voxels into a word.
#pragma once

#include "../FaceBits.h"
#include "Warps.h"

namespace vtkmlike::filter::internal
{

/// A row of sites is one longer than its voxels, so that of 2^n voxels has one word more than a power of two.
inline constexpr int FaceWordsPerWarp = 9;

/// A warp takes one of the `parts` parts of a row. Each voxel is loaded four times, of which the cache serves
/// three.
template <typename Bits>
__global__ void MarkFacesKernel(const __grid_constant__ VoxelLabels labels,
                                PointBits sites,
                                Id parts,
                                UInt32* words)
{
  const int lane = static_cast<int>(GetLane());
  const Id3 at = Unflatten(GetWarp(), parts, sites.Points[1]);
  if (at[2] >= sites.Points[2])
  {
    return;
  }
  const Id3 voxels = labels.Voxels;
  const Id column = at[0] * FaceWordsPerWarp;
  // MarkFaces' callers keep a row below 2^28 voxels.
  const int first = static_cast<int>(32 * column) + lane;
  const auto background = static_cast<Bits>(labels.Background);
  const auto loadRow = [&](int shift, Id j, Id k, Bits* loaded)
  {
    const auto width =
      static_cast<UInt32>(j >= 0 && j < voxels[1] && k >= 0 && k < voxels[2] ? voxels[0] : 0);
    const Bits* const from = static_cast<const Bits*>(labels.Data) + labels.Flatten({ first + shift, j, k });
    VTKMLIKE_UNROLL
    for (int i = 0; i < FaceWordsPerWarp; ++i)
    {
      loaded[i] = static_cast<UInt32>(first + shift + 32 * i) < width ? from[32 * i] : background;
    }
  };

  // All loads, then all ballots.
  Bits own[FaceWordsPerWarp];
  Bits others[3][FaceWordsPerWarp];
  loadRow(0, at[1], at[2], own);
  loadRow(-1, at[1], at[2], others[0]);
  loadRow(0, at[1] - 1, at[2], others[1]);
  loadRow(0, at[1], at[2] - 1, others[2]);
  const bool isPlain = labels.IsPlain();
  // Each of the first threads keeps one word of one axis.
  UInt32 kept = 0;
  VTKMLIKE_UNROLL
  for (int slot = 0; slot < 3 * FaceWordsPerWarp; ++slot)
  {
    const Bits a = own[slot % FaceWordsPerWarp];
    const Bits b = others[slot / FaceWordsPerWarp][slot % FaceWordsPerWarp];
    UInt32 word = __ballot_sync(~0U, a != b);
    if (word != 0 && !isPlain)
    {
      word = __ballot_sync(~0U, labels.AreDifferent(a, b));
    }
    kept = lane == slot ? word : kept;
  }
  if (const Id place = column + lane % FaceWordsPerWarp; lane < 3 * FaceWordsPerWarp && place < sites.Across)
  {
    words[lane / FaceWordsPerWarp * sites.GetCount() + place +
          sites.Across * (at[1] + sites.Points[1] * at[2])] = kept;
  }
}

} // namespace vtkmlike::filter::internal
