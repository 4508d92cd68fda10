#pragma once

#include <vtkmlike/Macros.h>

#if VTKMLIKE_COMPILES_CUDA

#include <vtkmlike/cont/cuda/internal/Cub.h>

#include <cub/device/device_select.cuh>

namespace vtkmlike::cont::cuda::internal
{

#if VTKMLIKE_CUB_COUNTS_WITH_INT
/// As cub::DeviceSelect, for any number of values.
struct DeviceSelect
{
  template <typename In, typename Flags, typename Out, typename Predicate>
  static cudaError_t FlaggedIf(void* storage,
                               std::size_t& bytes,
                               In in,
                               Flags flags,
                               Out out,
                               Id* kept,
                               Id count,
                               Predicate predicate,
                               cudaStream_t stream)
  {
    return cub::DispatchSelectIf<In, Flags, Out, Id*, Predicate, cub::NullType, Id, false>::Dispatch(
      storage, bytes, in, flags, out, kept, predicate, cub::NullType{}, count, stream);
  }

  template <typename In, typename Out, typename Predicate>
  static cudaError_t If(void* storage,
                        std::size_t& bytes,
                        In in,
                        Out out,
                        Id* kept,
                        Id count,
                        Predicate predicate,
                        cudaStream_t stream)
  {
    return FlaggedIf(storage, bytes, in, static_cast<cub::NullType*>(nullptr), out, kept, count, predicate,
                     stream);
  }
};
#else
using cub::DeviceSelect;
#endif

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
               return DeviceSelect::If(storage, bytes, from, output, kept, count, predicate, stream);
             }
           }
           return DeviceSelect::FlaggedIf(storage, bytes, from, flags, output, kept, count, predicate,
                                          stream);
         });
  launch.Wait();
  return *kept;
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::cont::cuda::internal

#endif
