#pragma once

#include <vtkmlike/Types.h>

namespace testing
{

/// Keeps a GPU thread busy, and then makes it read memory afresh.
VTKMLIKE_EXEC inline void Spin([[maybe_unused]] vtkmlike::Id cycles)
{
#ifdef __CUDA_ARCH__
  for (const vtkmlike::Id start = clock64(); clock64() - start < cycles;)
  {
  }
  __threadfence();
#endif
}

} // namespace testing
