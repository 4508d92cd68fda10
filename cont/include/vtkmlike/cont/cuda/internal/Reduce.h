#pragma once

#include <vtkmlike/Macros.h>

#if VTKMLIKE_COMPILES_CUDA

#include <vtkmlike/cont/internal/algorithm/Map.h>
#include <vtkmlike/exec/cuda/internal/ReduceKernel.h>

namespace vtkmlike::cont::cuda::internal
{

inline namespace VTKMLIKE_BUILD
{

/// With a `target` on the GPU, the result goes there, and nothing is waited for or returned.
template <typename T, typename Portal, typename Op>
T Reduce(Launch& launch, const Leaves<T, Portal, Op>& leaves, Id count, T* target)
{
  using Shape = ReduceShape<T, Portal>;
  using Combine = cont::internal::Typed<T, Op>;
  const Id tiles = DivideUp(count, Shape::Tile);
  T* const results = tiles > 1 ? cont::internal::Scratch<T>(launch, tiles)
                               : (target != nullptr ? target : ResultOf<T>(launch));
  StartKernel(launch, ReduceKernel<T, Portal, Op, Combine>, static_cast<UInt32>(tiles), Shape::Threads,
              leaves, count, Combine{ leaves.Combine }, results);
  if (tiles > 1)
  {
    return Reduce(launch, Leaves<T, Addressed<T>, Op>{ { results }, leaves.Combine }, tiles, target);
  }
  if (target != nullptr)
  {
    return {};
  }
  launch.Wait();
  return *results;
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::cont::cuda::internal

#endif
