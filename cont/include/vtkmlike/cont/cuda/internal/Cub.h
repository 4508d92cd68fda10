// What the algorithms that call CUB share.
#pragma once

#include <vtkmlike/cont/internal/algorithm/Map.h>

namespace vtkmlike::cont::cuda::internal
{

/// Calls `algorithm(storage, bytes, stream)` twice, as CUB wants: for the size of its storage, and to run.
template <typename Algorithm>
void RunCub(Launch& launch, const Algorithm& algorithm)
{
  const auto stream = static_cast<cudaStream_t>(launch.GetCudaStream());
  std::size_t bytes = 0;
  CheckStart(launch, algorithm(nullptr, bytes, stream));
  CheckStart(launch,
             algorithm(cont::internal::Scratch<UInt8>(launch, static_cast<Id>(bytes) + 1), bytes, stream));
}

} // namespace vtkmlike::cont::cuda::internal
