// A block lists its words' outputs in shared memory, which a worklet has no way to ask for. A list in global
// memory takes as long to write as the outputs do, because neighbouring threads write far apart.
#pragma once

#include "../Common.h"

namespace vtkmlike::filter::internal
{

inline constexpr int ExpandThreads = 256;

template <typename Job>
__global__ void __launch_bounds__(ExpandThreads) ExpandKernel(Job job, const Id* starts, Id words)
{
  constexpr UInt32 window = 2048;
  __shared__ Id entries[window];
  const Id first = Id{ blockIdx.x } * ExpandThreads;
  const Id word = first + threadIdx.x;
  const Id base = starts[first];
  const auto startOf = [&](Id at) { return static_cast<UInt32>(starts[Min(at, words)] - base); };
  const UInt32 begin = startOf(word);
  const UInt32 end = startOf(word + 1);
  const UInt32 total = startOf(first + ExpandThreads);
  const Id output = base - starts[0];

  for (UInt32 done = 0; done < total; done += window)
  {
    if (Max(begin, done) < Min(end, done + window))
    {
      // Before the window it wraps around, and so is past it.
      UInt32 at = begin - done;
      job.List(word,
               [&](Id entry)
               {
                 if (at < window)
                 {
                   entries[at] = entry;
                 }
                 ++at;
               });
    }
    __syncthreads();
    const UInt32 items = Min(total - done, +window) * Job::Parts;
    for (UInt32 item = threadIdx.x; item < items; item += ExpandThreads)
    {
      job.Make(output + (done + item / Job::Parts), entries[item / Job::Parts],
               static_cast<int>(item % Job::Parts));
    }
    __syncthreads();
  }
}

} // namespace vtkmlike::filter::internal
