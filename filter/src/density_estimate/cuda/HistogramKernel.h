// Each block counts in shared memory, which a worklet has no way to ask for, and adds to the totals once.
#pragma once

#include "../../Worklets.h"

namespace vtkmlike::filter::internal
{

inline constexpr Id MaxSharedBins = 8192;

#if VTKMLIKE_COMPILES_CUDA
inline constexpr int HistogramThreads = 512;

/// A block must see fewer than 2^32 values. Those outside the range are counted in a bin past the last.
template <typename Values, typename BinOf, typename Totals>
__global__ void __launch_bounds__(HistogramThreads)
  HistogramKernel(Values values, Id count, BinOf binOf, Totals totals)
{
  constexpr int loads = 8;
  __shared__ UInt32 counts[MaxSharedBins + 1];
  const int bins = static_cast<int>(totals.Bins) + 1;
  const int thread = static_cast<int>(threadIdx.x);
  for (int bin = thread; bin < bins; bin += HistogramThreads)
  {
    counts[bin] = 0;
  }
  __syncthreads();

  UInt32 outside = 0;
  for (Id first = Id{ blockIdx.x } * HistogramThreads * loads + thread; first < count;
       first += Id{ gridDim.x } * HistogramThreads * loads)
  {
    decltype(values.Get(0)) loaded[loads];
    const int left = static_cast<int>(Min(count - first, Id{ HistogramThreads } * loads));
    VTKMLIKE_UNROLL
    for (int i = 0; i < loads; ++i)
    {
      loaded[i] = i * HistogramThreads < left ? values.Get(first + i * HistogramThreads) : Nan32();
    }
    VTKMLIKE_UNROLL
    for (int i = 0; i < loads; ++i)
    {
      if (binOf.Contains(loaded[i]))
      {
        atomicAdd(counts + binOf.FindWithin(loaded[i]), 1U);
      }
      else
      {
        outside += loaded[i] == loaded[i] ? 1 : 0;
      }
    }
  }
  if (outside != 0)
  {
    atomicAdd(counts + bins - 1, outside);
  }

  __syncthreads();
  for (int bin = thread; bin < bins; bin += HistogramThreads)
  {
    if (counts[bin] != 0)
    {
      totals.Add(bin, counts[bin]);
    }
  }
}

template <typename Values, typename BinOf, typename Totals>
void CountInBlocks(
  cont::internal::Launch& launch, const Values& values, Id count, const BinOf& binOf, const Totals& totals)
{
  // Enough blocks to fill a large card, but each with many more values than the bins that it must add up.
  const Id share =
    Clamp(count / 512, Max(16 * totals.Bins, Id{ 8 } * HistogramThreads), Id{ 256 } * HistogramThreads);
  const auto blocks = static_cast<UInt32>(cont::internal::DivideUp(count, share));
  cont::cuda::internal::StartKernel(launch, HistogramKernel<Values, BinOf, Totals>, blocks, HistogramThreads,
                                    values, count, binOf, totals);
}
#else
void CountInBlocks(const auto&...) {}
#endif

} // namespace vtkmlike::filter::internal
