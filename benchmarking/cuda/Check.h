#pragma once

#include <cuda_runtime.h>

#include <stdexcept>

namespace benchmarking
{

inline void Check(cudaError_t status)
{
  if (status != cudaSuccess)
  {
    throw std::runtime_error(cudaGetErrorString(status));
  }
}

/// A baseline runs on the default stream, which the framework's wait does not cover.
inline void Finish()
{
  Check(cudaGetLastError());
  Check(cudaStreamSynchronize(nullptr));
}

} // namespace benchmarking
