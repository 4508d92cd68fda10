#pragma once

#include <vtkmlike/Types.h>
#include <vtkmlike/internal/Attributes.h>

namespace vtkmlike::exec::cuda::internal
{

/// The value whose every 32 bits are `map` of those of `value`, so that a warp can shuffle any type.
template <typename T, typename Map>
__device__ __forceinline__ T MapWords(const T& value, const Map& map)
{
  UInt32 words[(sizeof(T) + 3) / 4] = {};
  memcpy(words, &value, sizeof(T));
  VTKMLIKE_UNROLL
  for (UInt32& word : words)
  {
    word = map(word);
  }
  T mapped;
  memcpy(&mapped, words, sizeof(T));
  return mapped;
}

} // namespace vtkmlike::exec::cuda::internal
