#pragma once

#include <vtkmlike/Math.h>
#include <vtkmlike/Range.h>
#include <vtkmlike/cont/ArrayHandleTransform.h>
#include <vtkmlike/cont/internal/FieldAccess.h>
#include <vtkmlike/cont/internal/algorithm/Reduce.h>
#include <vtkmlike/exec/internal/SumOfSquares.h>

namespace vtkmlike::cont
{

namespace internal
{

/// A value's scalars side by side, or with `IsMagnitude` its length, and NaN for those that are left out.
template <bool IsMagnitude>
struct RangeSample
{
  bool FiniteOnly;

  template <typename T>
  VTKMLIKE_INLINE auto operator()(const T& value) const
  {
    using vtkmlike::internal::FlatComponent;
    using Flat = Vec<typename VecTraits<T>::BaseComponentType, vtkmlike::internal::FlatSize<T>>;
    const auto flat = vtkmlike::internal::GenerateVec<typename Flat::ComponentType, Flat::NUM_COMPONENTS>(
      [&](IdComponent i) { return FlatComponent(value, i); });
    if constexpr (IsMagnitude)
    {
      const auto get = [&](IdComponent i) { return static_cast<Float64>(flat[i]); };
      return Filter(Vec<Float64, 1>(exec::internal::MeasureLength(Flat::NUM_COMPONENTS, get)));
    }
    else
    {
      return Filter(flat);
    }
  }

  template <typename T, IdComponent N>
  VTKMLIKE_INLINE Vec<T, N> Filter(Vec<T, N> scalars) const
  {
    if constexpr (std::is_floating_point_v<T>)
    {
      for (IdComponent i = 0; i < N; ++i)
      {
        scalars[i] = FiniteOnly && IsInf(scalars[i]) ? Nan<T>() : scalars[i];
      }
    }
    return scalars;
  }
};

inline namespace VTKMLIKE_BUILD
{

template <bool IsMagnitude, typename In>
std::vector<Range> ComputeRanges(Launch& launch, const In& input, bool finiteOnly)
{
  const auto samples = make_ArrayHandleTransform(input, RangeSample<IsMagnitude>{ finiteOnly });
  using Sample = ValueOf<decltype(samples)>;
  std::vector<Range> ranges(Sample::NUM_COMPONENTS);
  if (const Id count = input.GetNumberOfValues(); count > 0)
  {
    const auto ends =
      ReducePortal<Vec<Sample, 2>>(launch, ToRead(launch, samples), count, MinAndMax<Sample>{});
    IdComponent component = 0;
    for (Range& range : ranges)
    {
      range.Include(Range(ends[0][component], ends[1][component]));
      ++component;
    }
  }
  return ranges;
}

} // namespace VTKMLIKE_BUILD

} // namespace internal

inline namespace VTKMLIKE_BUILD
{

/// Computes the smallest and largest value of each component of an array, and returns one Range for each. NaN
/// is always left out, and infinities too if `finiteOnly` is set. If no value is left, the range is empty.
template <internal::Array In>
ArrayHandle<Range> ArrayRangeCompute(const In& input,
                                     bool finiteOnly = false,
                                     DeviceAdapterId device = DeviceAdapterTagAny{})
{
  internal::Step launch(internal::ResolveDevice(device), "ArrayRangeCompute");
  return make_ArrayHandleMove(internal::ComputeRanges<false>(launch, input, finiteOnly));
}

/// Computes the range of the values' Euclidean lengths. It leaves out the same values as ArrayRangeCompute.
template <internal::Array In>
Range ArrayRangeComputeMagnitude(const In& input,
                                 bool finiteOnly = false,
                                 DeviceAdapterId device = DeviceAdapterTagAny{})
{
  internal::Step launch(internal::ResolveDevice(device), "ArrayRangeComputeMagnitude");
  return internal::ComputeRanges<true>(launch, input, finiteOnly).front();
}

/// Computes the ranges of an array of unknown type, over the values whose `mask` is not 0. An empty mask
/// keeps all values; one of another length than the array throws ErrorBadValue.
inline ArrayHandle<Range> ArrayRangeCompute(const UnknownArrayHandle& input,
                                            const ArrayHandle<UInt8>& mask,
                                            bool finiteOnly = false,
                                            DeviceAdapterId device = DeviceAdapterTagAny{})
{
  internal::Step launch(internal::ResolveLibraryDevice(device), "ArrayRangeCompute");
  return make_ArrayHandleMove(internal::ComputeRanges(launch, input, finiteOnly, mask));
}

/// Computes the range of the lengths in an array of unknown type, over the values whose `mask` is not 0.
inline Range ArrayRangeComputeMagnitude(const UnknownArrayHandle& input,
                                        const ArrayHandle<UInt8>& mask,
                                        bool finiteOnly = false,
                                        DeviceAdapterId device = DeviceAdapterTagAny{})
{
  internal::Step launch(internal::ResolveLibraryDevice(device), "ArrayRangeComputeMagnitude");
  return internal::ComputeMagnitudeRange(launch, input, finiteOnly, mask);
}

/// Computes the ranges of an array of unknown type.
inline ArrayHandle<Range> ArrayRangeCompute(const UnknownArrayHandle& input,
                                            bool finiteOnly = false,
                                            DeviceAdapterId device = DeviceAdapterTagAny{})
{
  return ArrayRangeCompute(input, ArrayHandle<UInt8>(), finiteOnly, device);
}

/// Computes the range of the lengths in an array of unknown type.
inline Range ArrayRangeComputeMagnitude(const UnknownArrayHandle& input,
                                        bool finiteOnly = false,
                                        DeviceAdapterId device = DeviceAdapterTagAny{})
{
  return ArrayRangeComputeMagnitude(input, ArrayHandle<UInt8>(), finiteOnly, device);
}

/// Computes the ranges on `device`, with infinities kept.
ArrayHandle<Range> ArrayRangeCompute(const auto& input, DeviceAdapterId device)
{
  return ArrayRangeCompute(input, false, device);
}

/// Computes the range of the lengths on `device`, with infinities kept.
Range ArrayRangeComputeMagnitude(const auto& input, DeviceAdapterId device)
{
  return ArrayRangeComputeMagnitude(input, false, device);
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::cont
