// What the algorithms that call CUB share.
#pragma once

#include <vtkmlike/cont/internal/algorithm/Map.h>

#include <cub/version.cuh>

// Before CUDA 12.9, the entry points of CUB's scan or selection cut the number of values down to an int. The
// dispatchers behind them take any type of count, so those are called instead.
#define VTKMLIKE_CUB_COUNTS_WITH_INT (CUB_VERSION < 200800)

namespace vtkmlike::cont::cuda::internal
{

/// Calls `algorithm(storage, bytes, stream)` twice, as CUB wants: for the size of its storage, and to run.
template <typename Algorithm>
void RunCub(Launch& launch, const Algorithm& algorithm)
{
  const auto stream = static_cast<cudaStream_t>(launch.GetCudaStream());
  // Clear any error that the caller's own CUDA calls left, which CUB would report as its own. An error that
  // has broken the GPU is returned again by the next call.
  cudaGetLastError();
  std::size_t bytes = 0;
  CheckStart(launch, algorithm(nullptr, bytes, stream));
  CheckStart(launch,
             algorithm(cont::internal::Scratch<UInt8>(launch, static_cast<Id>(bytes) + 1), bytes, stream));
}

} // namespace vtkmlike::cont::cuda::internal
