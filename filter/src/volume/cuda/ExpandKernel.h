// A warp lists its group's outputs in shared memory, which a worklet has no way to ask for. A list in global
// memory takes as long to write as the outputs do, because neighbouring threads write far apart.
#pragma once

#include "../Tally.h"
#include "Warps.h"

#include <algorithm>

namespace vtkmlike::filter::internal
{

/// This warp's room for one value of each thread.
template <std::size_t Bytes>
__device__ void* GetStage()
{
  __shared__ uint4 stages[BlockWarps][2 * Bytes];
  return stages[threadIdx.x / 32];
}

/// Writes the values of a warp's first `Count` threads, from index `First` on.
struct StoreTogether
{
  Id First;
  UInt32 Count;

  __device__ Id GetIndex() const { return First + GetLane(); }

  template <typename T>
  __device__ void operator()(T* array, const std::type_identity_t<T>& value) const
  {
    using Unit = std::conditional_t<alignof(T) == 16, uint4, std::conditional_t<alignof(T) == 8, Id, int>>;
    if constexpr (sizeof(T) <= sizeof(Unit))
    {
      if (GetLane() < Count)
      {
        array[GetIndex()] = value;
      }
    }
    else
    {
      // Stored from registers, each instruction would write a part of every thread's memory sectors.
      constexpr UInt32 units = sizeof(T) / sizeof(Unit);
      auto* const from = static_cast<Unit*>(GetStage<(sizeof(T) > 24 ? sizeof(T) : 24)>());
      Unit* const to = reinterpret_cast<Unit*>(array + First);
      reinterpret_cast<T*>(from)[GetLane()] = value;
      __syncwarp();
      VTKMLIKE_UNROLL
      for (UInt32 unit = GetLane(), round = 0; round < units; unit += 32, ++round)
      {
        if (unit < Count * units)
        {
          to[unit] = from[unit];
        }
      }
      __syncwarp();
    }
  }
};

template <typename Job>
struct alignas(16) GroupList
{
  static constexpr UInt32 Window = 384;

  typename Job::Context Contexts[GroupWords];
  UInt32 Entries[Window];
};

template <typename Job>
__device__ __forceinline__ void ExpandGroup(const Job& job, Id group, void* memory)
{
  constexpr UInt32 window = GroupList<Job>::Window;
  auto& list = *static_cast<GroupList<Job>*>(memory);
  const UInt32 lane = GetLane();
  const Id word = GroupWords * group + lane;
  const Id first = job.Starts.GetGroupStart(group);
  const auto total = static_cast<UInt32>(job.Starts.GetGroupStart(group + 1) - first);
  const UInt32 begin = job.Starts.Within[word];
  const UInt32 next = __shfl_down_sync(~0U, begin, 1);
  const UInt32 end = lane < 31 ? next : total;

  for (UInt32 done = 0; done < total; done += window)
  {
    if (Max(begin, done) < Min(end, done + window))
    {
      // Before the window it wraps around, and so is past it.
      UInt32 at = begin - done;
      job.List(word, list.Contexts[lane],
               [&](UInt32 entry)
               {
                 if (at < window)
                 {
                   list.Entries[at] = entry * GroupWords + lane;
                 }
                 ++at;
               });
    }
    __syncwarp();
    const UInt32 listed = Min(total - done, +window);
#pragma unroll 1
    for (UInt32 made = 0; made < listed; made += 32)
    {
      // Spare threads repeat the last output, since all take part in storing.
      const UInt32 entry = list.Entries[Min(made + lane, listed - 1)];
      job.Make(list.Contexts[entry % GroupWords], entry / GroupWords,
               StoreTogether{ first + (done + made), listed - made });
    }
    __syncwarp();
  }
}

/// A warp does each job in turn. Jobs that wait for memory thereby overlap with those that compute.
template <typename... Jobs>
struct InTurns : Jobs...
{
  static constexpr std::size_t ListBytes = std::max({ sizeof(GroupList<Jobs>)... });

  __device__ void operator()(Id group, void* memory) const { (ExpandGroup<Jobs>(*this, group, memory), ...); }
};

/// With more blocks on a multiprocessor there would be too few registers, and spilling them costs far more.
template <typename Jobs>
__global__ void __launch_bounds__(BlockThreads, 32 / BlockWarps)
  ExpandKernel(const __grid_constant__ Jobs jobs, Id groups)
{
  __shared__ uint4 lists[BlockWarps][Jobs::ListBytes / sizeof(uint4)];
  if (GetWarp() < groups)
  {
    jobs(GetWarp(), lists[threadIdx.x / 32]);
  }
}

} // namespace vtkmlike::filter::internal
