// Each block counts in shared memory, which a worklet has no way to ask for, and adds to the totals once.
#pragma once

#include "../Common.h"

#include <vtkmlike/Atomic.h>

namespace vtkmlike::filter::internal
{

inline constexpr Id MaxSharedBins = 8192;
inline constexpr int HistogramThreads = 512;

/// A block must see fewer than 2^32 values.
template <typename Values, typename BinOf>
__global__ void __launch_bounds__(HistogramThreads)
  HistogramKernel(Values values, Id count, BinOf binOf, int bins, Id* totals)
{
  constexpr int loads = 8;
  __shared__ UInt32 counts[MaxSharedBins];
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
    AtomicAdd(totals + bin, counts[bin], MemoryOrder::Relaxed);
  }
}

} // namespace vtkmlike::filter::internal
