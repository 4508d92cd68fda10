#pragma once

#include <vtkmlike/cont/ArrayHandle.h>
#include <vtkmlike/cont/internal/RunCall.h>

namespace vtkmlike::cont
{

/// Parallel building blocks. Each takes an optional leading device.
struct Algorithm
{
  /// Calls `functor(index)` once for each index below `count`. Errors behave as with Invoker.
  template <typename Functor>
  VTKMLIKE_PER_BUILD static void Schedule(DeviceAdapterId device, const Functor& functor, Id count)
  {
    internal::Schedule(device, functor, internal::LinearRange{ count });
  }

  /// Calls `functor` once for each point of a grid: with its Id3 if it takes one, and otherwise its flat
  /// index.
  template <typename Functor>
  VTKMLIKE_PER_BUILD static void Schedule(DeviceAdapterId device,
                                          const Functor& functor,
                                          const Id3& dimensions)
  {
    internal::Schedule(device, functor, internal::GridRange<3>{ dimensions });
  }

  template <typename Functor>
  VTKMLIKE_PER_BUILD static void Schedule(const Functor& functor, Id count)
  {
    Schedule(DeviceAdapterTagAny{}, functor, count);
  }

  template <typename Functor>
  VTKMLIKE_PER_BUILD static void Schedule(const Functor& functor, const Id3& dimensions)
  {
    Schedule(DeviceAdapterTagAny{}, functor, dimensions);
  }

  /// Waits for the calling thread's launches, and throws the first error that they raised.
  static void Synchronize(DeviceAdapterId device = DeviceAdapterTagAny{}) { internal::Synchronize(device); }
};

} // namespace vtkmlike::cont
