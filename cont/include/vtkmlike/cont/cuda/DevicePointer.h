// Arrays over a caller's GPU memory, and the GPU addresses of arrays. Nothing here copies, or needs nvcc.
#pragma once

#include <vtkmlike/cont/ArrayHandle.h>
#include <vtkmlike/cont/cuda/ScopedStream.h>

namespace vtkmlike::cont::cuda
{

namespace internal
{

template <typename T>
ArrayHandle<T> Wrap(T* values, Id count, const ForeignOwner& owner)
{
  ForeignArray memory = cont::internal::DescribeBytes(values, count, sizeof(T), owner);
  memory.Space = ForeignSpace::Cuda;
  return cont::internal::Adopt<T>(memory, cont::internal::Tenure::Borrowed);
}

template <typename Portal>
auto* FirstAddress(const Portal& portal)
{
  // What the caller queues must be covered by the thread's next wait.
  GetStream();
  if constexpr (exec::internal::PitchedPortal<Portal>)
  {
    return portal.GetOrigin();
  }
  else
  {
    static_assert(
      exec::internal::ContiguousPortal<Portal>,
      "Only a stored array, a grid or a view of one has an address; use the Thrust iterators or a copy.");
    return portal.GetArray();
  }
}

} // namespace internal

/// An array that borrows `count` values in GPU memory, which must outlive it and the launches that use it.
/// Work that writes them must be finished, on the default stream, or on GetStream().
template <typename T>
ArrayHandle<T> WrapDevicePointer(T* values, Id count)
{
  return internal::Wrap(values, count, {});
}

/// Makes an array that owns `count` values in GPU memory. `deleter(values)` is called once no array or launch
/// uses the memory.
template <typename T, typename Deleter>
ArrayHandle<T> WrapDevicePointer(T* values, Id count, Deleter deleter)
{
  struct Deletion
  {
    T* Values;
    Deleter Delete;

    static void Run(void* erased)
    {
      auto* const deletion = static_cast<Deletion*>(erased);
      deletion->Delete(deletion->Values);
      delete deletion;
    }
  };
  return internal::Wrap(values, count, { new Deletion{ values, std::move(deleter) }, &Deletion::Run });
}

/// The GPU address of the first value, for work on GetStream() while `token` lasts. A grid's GetStrides()
/// says where its other values are.
template <cont::internal::Array A>
const typename A::ValueType* GetReadPointer(const A& array, Token& token)
{
  return internal::FirstAddress(array.PrepareForInput(DeviceAdapterTagCuda{}, token));
}

/// The GPU address of the first value, as GetReadPointer gives it, for changing the values in place.
template <cont::internal::Array A>
typename A::ValueType* GetWritePointer(const A& array, Token& token)
{
  return internal::FirstAddress(array.PrepareForInPlace(DeviceAdapterTagCuda{}, token));
}

} // namespace vtkmlike::cont::cuda
