#pragma once

#include <vtkmlike/Types.h>
#include <vtkmlike/internal/Intrinsics.h>

namespace vtkmlike::exec::internal
{

/// Reads memory that the running launch does not write. Knowing that, nvcc merges repeated loads of one
/// address.
template <typename T>
VTKMLIKE_INLINE T LoadReadOnly(const T* address)
{
  if constexpr (vtkmlike::internal::IsVec<T>)
  {
    return vtkmlike::internal::GenerateVec<typename T::ComponentType, T::NUM_COMPONENTS>(
      [&](IdComponent i) { return LoadReadOnly(address->GetPointer() + i); });
  }
  else
  {
    return vtkmlike::internal::intrinsic::LoadReadOnly(address);
  }
}

using vtkmlike::internal::intrinsic::PrefetchOnGpu;

} // namespace vtkmlike::exec::internal
