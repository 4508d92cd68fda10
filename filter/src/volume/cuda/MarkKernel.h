// A ballot packs 32 coalesced loads into a word. With one thread a word, each load would touch 32 cache
// lines.
#pragma once

#include "../PointBits.h"
#include "Warps.h"

namespace vtkmlike::filter::internal
{

inline constexpr int WordsPerWarp = 16;

/// A warp takes one of the `parts` parts of a row, so that each load costs few instructions.
template <typename T>
__global__ void MarkKernel(
  AnyScalars values, PointBits shape, Id parts, T low, T high, UInt32* words, Flag::Pole hasNan)
{
  const int lane = static_cast<int>(GetLane());
  Id3 at = Unflatten(GetWarp(), parts, shape.Points[1]);
  if (at[2] >= shape.Points[2])
  {
    return;
  }
  if (GetWarp() == 0 && lane == 0)
  {
    words[shape.GetCount()] = 0;
  }
  at[0] *= WordsPerWarp;
  const int width = static_cast<int>(Min(shape.Points[0] - 32 * at[0], Id{ 32 * WordsPerWarp }));
  const Id point = shape.GetFirstPoint(at) + lane;

  // All loads, then all ballots.
  T loaded[WordsPerWarp] = {};
  VTKMLIKE_UNROLL
  for (int i = 0; i < WordsPerWarp; ++i)
  {
    if (32 * i < width - lane)
    {
      loaded[i] = values.GetAs<T>(point + 32 * i);
    }
  }
  UInt32 own = 0;
  bool isNan = false;
  VTKMLIKE_UNROLL
  for (int i = 0; i < WordsPerWarp; ++i)
  {
    const UInt32 word = __ballot_sync(~0U, 32 * i < width - lane && loaded[i] >= low && loaded[i] <= high);
    own = lane == i ? word : own;
    isNan = isNan || loaded[i] != loaded[i];
  }
  if (__any_sync(~0U, isNan) && lane == 0)
  {
    hasNan.Raise();
  }
  if (32 * lane < width)
  {
    words[at[0] + lane + shape.Across * (at[1] + shape.Points[1] * at[2])] = own;
  }
}

} // namespace vtkmlike::filter::internal
