// A ballot packs 32 coalesced loads into a word. With one thread a word, each load would touch 32 cache
// lines.
#pragma once

#include "../PointBits.h"

namespace vtkmlike::filter::internal
{

inline constexpr int WordsPerWarp = 8;

template <typename T>
__global__ void MarkKernel(AnyScalars values, PointBits shape, T low, T high, UInt32* words)
{
  const UInt32 lane = threadIdx.x % 32;
  const Id first = (Id{ blockIdx.x } * blockDim.x + threadIdx.x) / 32 * WordsPerWarp;
  const Id count = Min(shape.GetCount() - first, Id{ WordsPerWarp });
  const Id3 at = shape.Locate(first);
  Id column = 32 * at[0];
  Id point = shape.GetFirstPoint(at) + lane;

  // All loads, then all ballots.
  T loaded[WordsPerWarp] = {};
  UInt32 exists = 0;
  VTKMLIKE_UNROLL
  for (int i = 0; i < WordsPerWarp; ++i)
  {
    const int width = static_cast<int>(Min(shape.Points[0] - column, Id{ 32 }));
    if (i < count && static_cast<int>(lane) < width)
    {
      loaded[i] = values.GetAs<T>(point);
      exists |= 1U << i;
    }
    point += width;
    column = column + width < shape.Points[0] ? column + width : 0;
  }
  UInt32 own = 0;
  VTKMLIKE_UNROLL
  for (int i = 0; i < WordsPerWarp; ++i)
  {
    const UInt32 word = __ballot_sync(~0U, (exists >> i & 1) != 0 && loaded[i] >= low && loaded[i] <= high);
    own = static_cast<int>(lane) == i ? word : own;
  }
  if (lane < count)
  {
    words[first + lane] = own;
  }
}

} // namespace vtkmlike::filter::internal
