// The kernel for a worklet whose items are teams: a block is a team.
#pragma once

#include <vtkmlike/exec/internal/TaskStrided.h>

namespace vtkmlike::exec::cuda::internal
{

using namespace exec::internal;

inline namespace VTKMLIKE_BUILD
{

template <typename Call>
__device__ __forceinline__ typename Call::Item RunTeam(const Call& call, Id index)
{
  const ThreadIndices at{ index };
  auto item = call.Load(at);
  call.Compute(item, at);
  // No member is then still to load a field that is about to be stored.
  __syncthreads();
  if (threadIdx.x == 0)
  {
    call.Store(item, at);
  }
  return item;
}

template <typename Call>
__global__ void __launch_bounds__(Call::TeamSize)
  TeamKernel(const __grid_constant__ TaskStrided1D<Call> task, Id first)
{
  RunTeam(task.Call, first + blockIdx.x);
}

} // namespace VTKMLIKE_BUILD
} // namespace vtkmlike::exec::cuda::internal
