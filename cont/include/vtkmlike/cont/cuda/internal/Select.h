#pragma once

#include <vtkmlike/cont/cuda/internal/Cub.h>

#include <cub/device/device_select.cuh>

namespace vtkmlike::cont::cuda::internal
{

inline namespace VTKMLIKE_BUILD
{

template <typename Values, typename Stencil, typename Predicate>
Id Select(Launch& launch,
          const Values& values,
          const Stencil& stencil,
          const Predicate& predicate,
          typename Values::ValueType* output)
{
  const auto from = ArrayPortalToIteratorBegin(values);
  const auto flags = ArrayPortalToIteratorBegin(stencil);
  const Id count = values.GetNumberOfValues();
  Id* const kept = ResultOf<Id>(launch);
  RunCub(launch,
         [&](void* storage, std::size_t& bytes, cudaStream_t stream)
         {
           if constexpr (std::is_pointer_v<decltype(from)> && std::is_same_v<decltype(from), decltype(flags)>)
           {
             if (from == flags)
             {
               return cub::DeviceSelect::If(storage, bytes, from, output, kept, count, predicate, stream);
             }
           }
           return cub::DeviceSelect::FlaggedIf(storage, bytes, from, flags, output, kept, count, predicate,
                                               stream);
         });
  launch.Wait();
  return *kept;
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::cont::cuda::internal
