// Thrust iterators over any array. Only nvcc sees them.
#pragma once

#include <vtkmlike/cont/ArrayHandle.h>
#include <vtkmlike/cont/cuda/ScopedStream.h>

#ifdef __CUDACC__

#include <thrust/device_ptr.h>
#include <thrust/iterator/iterator_categories.h>

namespace vtkmlike::cont::cuda
{

namespace internal
{

template <typename Portal>
auto ToThrust(const Portal& portal)
{
  // What the caller queues must be covered by the thread's next wait.
  GetStream();
  if constexpr (exec::internal::ContiguousPortal<Portal>)
  {
    return thrust::device_pointer_cast(portal.GetArray());
  }
  else
  {
    return exec::internal::PortalIterator<Portal, thrust::random_access_device_iterator_tag>(portal, 0);
  }
}

} // namespace internal

/// An iterator to the first value, for Thrust calls on GetStream() while `token` lasts. Add the array's size
/// for the end.
template <cont::internal::Array A>
auto GetReadIterator(const A& array, Token& token)
{
  return internal::ToThrust(array.PrepareForInput(DeviceAdapterTagCuda{}, token));
}

/// An iterator as GetReadIterator gives, for changing the values in place.
template <cont::internal::Array A>
auto GetWriteIterator(const A& array, Token& token)
{
  return internal::ToThrust(array.PrepareForInPlace(DeviceAdapterTagCuda{}, token));
}

} // namespace vtkmlike::cont::cuda

#endif
