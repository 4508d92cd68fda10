// A warp counts a group, one word a thread, and sums the counts by shuffles.
#pragma once

#include "Warps.h"

namespace vtkmlike::filter::internal
{

template <typename Counts>
__global__ void TallyKernel(const __grid_constant__ Counts counts)
{
  const Id group = GetWarp();
  if (group >= counts.Groups)
  {
    return;
  }
  const Id word = 32 * group + GetLane();
  const auto own = counts.Get(word);
  auto sum = own;
  VTKMLIKE_UNROLL
  for (UInt32 distance = 1; distance < 32; distance *= 2)
  {
    const auto before = __shfl_up_sync(~0U, sum, distance);
    sum += GetLane() >= distance ? before : 0;
  }
  counts.SetStart(word, sum - own);
  if (GetLane() == 31)
  {
    counts.SetTotal(group, sum);
  }
}

} // namespace vtkmlike::filter::internal
