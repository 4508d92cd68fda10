// Makes a few outputs for each word of bits. They are first listed, in memory that stays near the processor,
// so that the real work has one item an output and writes in order.
#pragma once

#include "Tally.h"

#if VTKMLIKE_COMPILES_CUDA
#include "cuda/ExpandKernel.h"
#endif

#include <algorithm>

namespace vtkmlike::filter::internal
{

template <typename Visit>
VTKMLIKE_INLINE void ForEachBit(UInt32 bits, const Visit& visit)
{
  for (; bits != 0; bits &= bits - 1)
  {
    visit(static_cast<UInt32>(FindFirstSetBit(bits) - 1));
  }
}

/// A hexahedron's points, which may be stored 16 bytes at a time.
template <typename T>
struct alignas(16) Hexahedron
{
  Vec<T, 8> Points;
};

/// `first(row)` is the first end of the edge along x in row j + 2k. The other end has the next id.
VTKMLIKE_INLINE void StoreHexahedron(const auto& store, const MutableIdPointer& cells, const auto& first)
{
  const Id ids[] = { first(0U), first(1U), first(2U), first(3U) };
  const auto storeAs = [&]<typename T>(T)
  {
    store(cells.As<Hexahedron<T>>(),
          { { ids[0], ids[0] + 1, ids[1] + 1, ids[1], ids[2], ids[2] + 1, ids[3] + 1, ids[3] } });
  };
  return cells.IsNarrow ? storeAs(Int32{}) : storeAs(Id{});
}

struct StoreAlone
{
  Id Index;

  VTKMLIKE_INLINE Id GetIndex() const { return Index; }

  template <typename T>
  VTKMLIKE_INLINE void operator()(T* array, const std::type_identity_t<T>& value) const
  {
    array[Index] = value;
  }
};

template <typename Job>
void ExpandGroups(const Job& shared, Id begin, Id end)
{
  const Job job = shared;
  const WordStarts& starts = job.Starts;
  typename Job::Context contexts[GroupWords];
  UInt32 entries[GroupWords * 255];
  for (Id group = begin; group < end; ++group)
  {
    const Id first = starts.GetGroupStart(group);
    const Id total = starts.GetGroupStart(group + 1) - first;
    const UInt16* const within = starts.Within + GroupWords * group;
    Id count = 0;
    for (UInt32 word = 0; word < GroupWords && count < total; ++word)
    {
      if (word == GroupWords - 1 || within[word + 1] != count)
      {
        job.List(GroupWords * group + word, contexts[word],
                 [&](UInt32 entry) { entries[count++] = entry * GroupWords + word; });
      }
    }
    for (Id i = 0; i < count; ++i)
    {
      job.Make(contexts[entries[i] % GroupWords], entries[i] / GroupWords, StoreAlone{ first + i });
    }
  }
}

/// A job's `Starts` number its outputs. For each word that has any, `job.List(word, context, add)` puts what
/// they share in a `Job::Context`, and calls `add(entry)` with up to 27 bits for each. `job.Make(context,
/// entry, store)` is then called for each, and writes by `store(array, value)`, at `store.GetIndex()`. Which
/// arrays it stores to must not depend on the entry. The jobs are over the same words, and run in any order.
template <typename... Jobs>
void Expand(Launch& launch, const Jobs&... jobs)
{
  const Id groups = std::max({ jobs.Starts.Groups... });
#if VTKMLIKE_COMPILES_CUDA
  if (launch.IsOnCuda())
  {
    return StartWarps(launch, ExpandKernel<InTurns<Jobs...>>, groups, { jobs... }, groups);
  }
#endif
  RunRangesWidely(launch, groups, [&](Id begin, Id end) { (ExpandGroups(jobs, begin, end), ...); });
}

} // namespace vtkmlike::filter::internal
