// Makes a few outputs for each word of bits. They are first listed, in memory that stays near the processor,
// so that the real work has one item an output and writes in order.
#pragma once

#include "Common.h"

#if VTKMLIKE_COMPILES_CUDA
#include "cuda/ExpandKernel.h"
#endif

namespace vtkmlike::filter::internal
{

template <typename Visit>
VTKMLIKE_INLINE void ForEachBit(UInt32 bits, const Visit& visit)
{
  for (; bits != 0; bits &= bits - 1)
  {
    visit(FindFirstSetBit(bits) - 1);
  }
}

/// A word has the outputs from `starts[word]` to `starts[word + 1]`, at most 255, numbered from `starts[0]`.
/// `job.List(word, add)` calls `add(entry)` with an Id of its choice for each. `job.Make(output, entry,
/// part)` is then called for each of the `Job::Parts` parts of each output.
template <typename Job>
void Expand(Launch& launch, Id words, const Id* starts, const Job& job)
{
#if VTKMLIKE_COMPILES_CUDA
  if (launch.IsOnCuda())
  {
    return cont::cuda::internal::StartKernel(launch, ExpandKernel<Job>,
                                             static_cast<UInt32>(DivideUp(words, ExpandThreads)),
                                             ExpandThreads, job, starts, words);
  }
#endif
  launch.RunRanges(words,
                   [&](Id begin, Id end)
                   {
                     // Long enough that what List prefetches has arrived when Make reads it.
                     constexpr Id batch = 64;
                     const Job own = job;
                     Id entries[batch + 255];
                     for (Id word = begin; word < end;)
                     {
                       const Id first = starts[word] - starts[0];
                       Id count = 0;
                       for (; word < end && count < batch; ++word)
                       {
                         if (starts[word] != starts[word + 1])
                         {
                           own.List(word, [&](Id entry) { entries[count++] = entry; });
                         }
                       }
                       for (Id i = 0; i < count; ++i)
                       {
                         VTKMLIKE_UNROLL
                         for (int part = 0; part < Job::Parts; ++part)
                         {
                           own.Make(first + i, entries[i], part);
                         }
                       }
                     }
                   });
}

} // namespace vtkmlike::filter::internal
