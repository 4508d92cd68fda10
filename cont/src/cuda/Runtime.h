// The GPU that this process uses, and the library's own stream.
#pragma once

#include "../Epoch.h"
#include "Cuda.h"

#include <cuda_runtime_api.h>

namespace vtkmlike::cont::internal::cuda
{

struct Runtime
{
  /// Starts CUDA.
  Runtime();

  /// The runtime, with its GPU made current on the calling thread.
  static Runtime& Get();

  int Instance;
  /// All threads share it outside a ScopedStream, so arrays that pass between them need no further ordering.
  cudaStream_t Stream = nullptr;
  cudaMemPool_t Pool = nullptr;
};

inline cudaStream_t Stream()
{
  return static_cast<cudaStream_t>(GetStream());
}

/// The calling thread's epoch, and MemorySpace::Settle for another thread's.
const std::shared_ptr<Epoch>& GetEpoch();
void Settle(Epoch& epoch);

} // namespace vtkmlike::cont::internal::cuda
