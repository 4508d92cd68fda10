// Each block counts in shared memory, which a worklet has no way to ask for, and adds to the totals once.
#pragma once

#include "../Common.h"

namespace vtkmlike::filter::internal
{

inline constexpr Id MaxSharedBins = 8192;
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

  for (Id first = Id{ blockIdx.x } * HistogramThreads * loads + thread; first < count;
       first += Id{ gridDim.x } * HistogramThreads * loads)
  {
    decltype(values.Get(0)) loaded[loads];
    VTKMLIKE_UNROLL
    for (int i = 0; i < loads; ++i)
    {
      loaded[i] = first + i * HistogramThreads < count ? values.Get(first + i * HistogramThreads) : Nan32();
    }
    VTKMLIKE_UNROLL
    for (int i = 0; i < loads; ++i)
    {
      if (!IsNan(loaded[i]))
      {
        atomicAdd(counts + binOf(loaded[i]), 1U);
      }
    }
  }

  __syncthreads();
  for (int bin = thread; bin < bins; bin += HistogramThreads)
  {
    totals.Add(bin, counts[bin]);
  }
}

} // namespace vtkmlike::filter::internal
