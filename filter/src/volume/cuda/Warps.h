// Kernels whose item is a warp's work. Their warps never wait for each other.
#pragma once

#include "../Addresses.h"

namespace vtkmlike::filter::internal
{

inline constexpr int BlockWarps = 4;
inline constexpr int BlockThreads = 32 * BlockWarps;

__device__ inline Id GetWarp()
{
  return Id{ blockIdx.x } * BlockWarps + threadIdx.x / 32;
}

__device__ inline UInt32 GetLane()
{
  return threadIdx.x % 32;
}

/// The last block may have warps past `warps`.
template <typename... Parameters>
void StartWarps(Launch& launch,
                void (*kernel)(Parameters...),
                Id warps,
                const std::type_identity_t<Parameters>&... arguments)
{
  cont::cuda::internal::StartKernel(launch, kernel, static_cast<UInt32>(DivideUp(warps, BlockWarps)),
                                    BlockThreads, arguments...);
}

} // namespace vtkmlike::filter::internal
