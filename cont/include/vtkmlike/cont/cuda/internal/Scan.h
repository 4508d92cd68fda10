#pragma once

#include <vtkmlike/Macros.h>

#if VTKMLIKE_COMPILES_CUDA

#include <vtkmlike/BinaryOperators.h>
#include <vtkmlike/cont/cuda/internal/Cub.h>

#include <cub/device/device_scan.cuh>

namespace vtkmlike::cont::cuda::internal
{

/// A portal, then one value whose content does not matter.
template <typename T, typename Portal>
struct ScanSource
{
  using ValueType = T;
  Portal Values;
  Id Count;

  VTKMLIKE_INLINE T Get(Id index) const
  {
    return static_cast<T>(Values.Get(index < Count ? index : Count - 1));
  }
};

/// Stores what the output has room for, and the last value as the total.
template <typename T, typename Portal>
struct ScanSink
{
  using ValueType = T;
  Portal Values;
  Id Last;
  T* Total;

  VTKMLIKE_INLINE void Set(Id index, const T& value) const
  {
    if (index < Values.GetNumberOfValues())
    {
      Values.Set(index, value);
    }
    if (index == Last)
    {
      *Total = value;
    }
  }
};

#if VTKMLIKE_CUB_COUNTS_WITH_INT
using CubSum = cub::Sum;

/// As cub::DeviceScan, for any number of values.
struct DeviceScan
{
  template <typename In, typename Out, typename Op>
  static cudaError_t InclusiveScan(
    void* storage, std::size_t& bytes, In in, Out out, Op op, Id count, cudaStream_t stream)
  {
    return cub::DispatchScan<In, Out, Op, cub::NullType, Id>::Dispatch(storage, bytes, in, out, op,
                                                                       cub::NullType{}, count, stream);
  }

  template <typename In, typename Out, typename Op, typename T>
  static cudaError_t ExclusiveScan(
    void* storage, std::size_t& bytes, In in, Out out, Op op, T initial, Id count, cudaStream_t stream)
  {
    using Initial = cub::detail::InputValue<T>;
    return cub::DispatchScan<In, Out, Op, Initial, Id>::Dispatch(storage, bytes, in, out, op,
                                                                 Initial(initial), count, stream);
  }
};
#else
using CubSum = ::cuda::std::plus<>;
using cub::DeviceScan;
#endif

inline namespace VTKMLIKE_BUILD
{

/// An exclusive scan runs one value past its input, which gives the total in the same pass. With a `target`
/// on the GPU, the total goes there, and nothing is waited for or returned.
template <bool IsInclusive, typename T, typename In, typename Out, typename Op>
T Scan(Launch& launch,
       const In& input,
       Id count,
       const Out& output,
       const Op& op,
       [[maybe_unused]] const T& initial,
       T* target)
{
  const Id length = IsInclusive ? count : count + 1;
  T* const total = target != nullptr ? target : ResultOf<T>(launch);
  const PortalIterator<ScanSource<T, In>> source({ input, count }, 0);
  const PortalIterator<ScanSink<T, Out>> sink({ output, length - 1, total }, 0);
  const auto combine = [&]
  {
    // CUB is tuned for the sum that it knows.
    if constexpr (std::is_same_v<Op, Sum> && std::is_arithmetic_v<T> && sizeof(T) >= 4)
    {
      return CubSum{};
    }
    else
    {
      return cont::internal::Typed<T, Op>{ op };
    }
  }();
  RunCub(launch,
         [&](void* storage, std::size_t& bytes, cudaStream_t stream)
         {
           if constexpr (IsInclusive)
           {
             return DeviceScan::InclusiveScan(storage, bytes, source, sink, combine, length, stream);
           }
           else
           {
             return DeviceScan::ExclusiveScan(storage, bytes, source, sink, combine, initial, length, stream);
           }
         });
  if (target != nullptr)
  {
    return {};
  }
  launch.Wait();
  return *total;
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::cont::cuda::internal

#endif
