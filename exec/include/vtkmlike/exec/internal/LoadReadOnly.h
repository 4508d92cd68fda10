#pragma once

#include <vtkmlike/Types.h>
#include <vtkmlike/internal/Attributes.h>

namespace vtkmlike::exec::internal
{

/// Reads memory that the running launch does not write. Knowing that, nvcc merges repeated loads of one
/// address.
template <typename T>
VTKMLIKE_INLINE T LoadReadOnly(const T* address)
{
#ifdef __CUDA_ARCH__
  if constexpr (vtkmlike::internal::IsVec<T>)
  {
    return vtkmlike::internal::GenerateVec<typename T::ComponentType, T::NUM_COMPONENTS>(
      [&](IdComponent i) { return LoadReadOnly(address->GetPointer() + i); });
  }
  else if constexpr (std::is_arithmetic_v<T> && requires { __ldg(address); })
  {
    return __ldg(address);
  }
  else
#endif
  {
    return *address;
  }
}

/// Asks a GPU to bring memory into its level 2 cache.
VTKMLIKE_INLINE void PrefetchOnGpu([[maybe_unused]] const void* address)
{
#ifdef __CUDA_ARCH__
  asm volatile("prefetch.global.L2 [%0];" : : "l"(address));
#endif
}

} // namespace vtkmlike::exec::internal
