#pragma once

#include <vtkmlike/UnaryPredicates.h>
#include <vtkmlike/cont/ArrayHandleConstant.h>
#include <vtkmlike/cont/ExecutionObjectBase.h>
#include <vtkmlike/cont/internal/algorithm/Bits.h>
#include <vtkmlike/cont/internal/algorithm/ByKey.h>
#include <vtkmlike/cont/internal/algorithm/Extreme.h>
#include <vtkmlike/cont/internal/algorithm/Search.h>
#include <vtkmlike/cont/internal/algorithm/Sort.h>

namespace vtkmlike::cont
{

template <typename T>
class Scalar;

namespace internal
{

/// The operator to call on the device: `given` itself, or what it prepares if it is an execution object.
template <typename Operator>
auto AsOperator([[maybe_unused]] Launch& launch, Operator& given)
{
  if constexpr (ExecutionObject<Operator>)
  {
    return given.PrepareForExecution(launch.GetDevice(), launch.GetToken());
  }
  else
  {
    return given;
  }
}

} // namespace internal

/// Declares the overload of an algorithm that has no leading device.
#define VTKMLIKE_ON_DEFAULT_DEVICE(Name)                                                                     \
  template <typename First, typename... Rest>                                                                \
    requires(!std::is_convertible_v<First, DeviceAdapterId>)                                                 \
  VTKMLIKE_PER_BUILD static auto Name(const First& first, const Rest&... rest)                               \
  {                                                                                                          \
    return Name(DeviceAdapterTagAny{}, first, rest...);                                                      \
  }

/// Parallel algorithms on arrays: copying, reducing, scanning, sorting, selecting and searching.
///
///     using vtkmlike::cont::Algorithm;
///     const auto values = vtkmlike::cont::make_ArrayHandle<int>({ 3, 1, 2 });
///     const int sum = Algorithm::Reduce(values, 0);  // 6
///     Algorithm::Sort(values);                       // 1, 2, 3
///     vtkmlike::cont::ArrayHandle<int> offsets;
///     Algorithm::ScanExclusive(values, offsets);     // 0, 1, 3
///
/// Every function may be called without its first argument, `device`, and then runs on the default device
/// (see RuntimeDeviceTracker). The arrays may be of any kind of ArrayHandle. These rules hold for all of
/// them:
///
/// - An output is resized to fit the result. One that cannot be resized, such as a view, must have that size
///   already.
/// - An output may overlap the inputs, which are read as they were before the call.
/// - Lengths that do not fit throw ErrorBadValue before anything is written.
/// - An operator is a functor whose `operator()` is const and marked `VTKMLIKE_EXEC`. A comparison or
///   predicate may also be an execution object that gives such a functor.
/// - Reducing or scanning real numbers into integers does not compile.
struct Algorithm
{
  /// Copies `input` to `output`, casting each value to the output's type.
  template <internal::Array In, internal::Array Out>
  VTKMLIKE_PER_BUILD static void Copy(DeviceAdapterId device, const In& input, const Out& output)
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::Copy");
    internal::Copy(launch, input, output);
  }
  VTKMLIKE_ON_DEFAULT_DEVICE(Copy)

  /// Copies, in order, each `input[i]` for which `predicate(stencil[i])` is true. By default those are the
  /// values whose stencil is not zero.
  template <internal::Array In,
            internal::Array Stencil,
            internal::Array Out,
            typename Predicate = NotZeroInitialized>
  VTKMLIKE_PER_BUILD static void CopyIf(DeviceAdapterId device,
                                        const In& input,
                                        const Stencil& stencil,
                                        const Out& output,
                                        Predicate predicate = {})
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::CopyIf");
    internal::Deliver(
      launch, internal::Select(launch, input, stencil, internal::AsOperator(launch, predicate)), output);
  }
  VTKMLIKE_ON_DEFAULT_DEVICE(CopyIf)

  /// Copies `count` values from index `start` of the input, or as many as there are, to the output from index
  /// `to`. The output keeps its other values and grows if it must. Returns false, and does nothing, if a
  /// number is negative or `start` is not in the input.
  template <internal::Array In, internal::Array Out>
  VTKMLIKE_PER_BUILD static bool CopySubRange(
    DeviceAdapterId device, const In& input, Id start, Id count, const Out& output, Id to = 0)
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::CopySubRange");
    return internal::CopySubRange(launch, input, start, count, output, to);
  }
  VTKMLIKE_ON_DEFAULT_DEVICE(CopySubRange)

  /// Resizes `output` to `count` values, and sets them all to `value`.
  template <internal::Array Out>
  VTKMLIKE_PER_BUILD static void Fill(DeviceAdapterId device,
                                      const Out& output,
                                      const typename Out::ValueType& value,
                                      Id count)
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::Fill");
    internal::Copy(launch, make_ArrayHandleConstant(value, count), output);
  }

  /// Sets all values of `output` to `value`.
  template <internal::Array Out>
  VTKMLIKE_PER_BUILD static void Fill(DeviceAdapterId device,
                                      const Out& output,
                                      const typename Out::ValueType& value)
  {
    Fill(device, output, value, output.GetNumberOfValues());
  }

  /// Fills an array on the default device, with or without a new size.
  template <internal::Array Out, typename... Count>
  VTKMLIKE_PER_BUILD static void Fill(const Out& output, const typename Out::ValueType& value, Count... count)
  {
    Fill(DeviceAdapterTagAny{}, output, value, count...);
  }

  /// Resizes a bit field to `count` bits, and fills it with a bool or a repeated unsigned word.
  template <typename Value>
  static void Fill(const BitField& bits, Value value, Id count)
  {
    bits.AllocateAndFill(count, value);
  }

  /// Fills a bit field with a bool or a repeated unsigned word.
  template <typename Value>
  static void Fill(const BitField& bits, Value value)
  {
    bits.Fill(value);
  }

  /// Fills a bit field, with or without a new size. `device` must exist, but the bits are set where the field
  /// is, or where it is next used.
  template <typename Value, typename... Count>
  static void Fill(DeviceAdapterId device, const BitField& bits, Value value, Count... count)
  {
    internal::ResolveDevice(device, DeviceAdapterTagSerial{}, true);
    Fill(bits, value, count...);
  }

  /// Computes `output[i] = op(input[i])`.
  template <internal::Array In, internal::Array Out, typename Op>
  VTKMLIKE_PER_BUILD static void Transform(DeviceAdapterId device, const In& input, const Out& output, Op op)
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::Transform");
    internal::Map(launch, op, output, input);
  }

  /// Computes `output[i] = op(first[i], second[i])`.
  template <internal::Array First, internal::Array Second, internal::Array Out, typename Op>
  VTKMLIKE_PER_BUILD static void Transform(
    DeviceAdapterId device, const First& first, const Second& second, const Out& output, Op op)
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::Transform");
    internal::RequireOneLength(launch, "the first input", first, "the second", second);
    internal::Map(launch, op, output, first, second);
  }
  VTKMLIKE_ON_DEFAULT_DEVICE(Transform)

  /// Combines all values with `op`, by default a sum, and returns `op(initial, result)` in the type of
  /// `initial`. With no values it returns `initial`. `op` must be associative, and its operands stay in
  /// order. Values are combined pairwise, in the same tree on every device and for any number of threads.
  template <internal::Array In, typename T, typename Op = Sum>
  VTKMLIKE_PER_BUILD static T Reduce(DeviceAdapterId device, const In& input, T initial, Op op = {})
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::Reduce");
    return internal::Reduce(launch, input, initial, op);
  }

  /// Reduces into a Scalar, without waiting for the device. With no values, `result` gets the identity of
  /// `op`.
  template <internal::Array In, typename T, typename Op = Sum>
  VTKMLIKE_PER_BUILD static void Reduce(DeviceAdapterId device,
                                        const In& input,
                                        const Scalar<T>& result,
                                        Op op = {})
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::Reduce");
    internal::ReduceTo(launch, input, result, result.template GetIdentity<Op>(), op);
  }
  VTKMLIKE_ON_DEFAULT_DEVICE(Reduce)

  /// Returns the index of the smallest number, and the lowest such index if there are several. NaN is
  /// ignored. If there is no other value, it returns -1.
  template <internal::Array In>
  VTKMLIKE_PER_BUILD static Id ArgMin(DeviceAdapterId device, const In& input)
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::ArgMin");
    return internal::FindExtreme<false>(launch, input);
  }
  VTKMLIKE_ON_DEFAULT_DEVICE(ArgMin)

  /// Returns the index of the largest number, by the same rules as ArgMin.
  template <internal::Array In>
  VTKMLIKE_PER_BUILD static Id ArgMax(DeviceAdapterId device, const In& input)
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::ArgMax");
    return internal::FindExtreme<true>(launch, input);
  }
  VTKMLIKE_ON_DEFAULT_DEVICE(ArgMax)

  /// Reduces each run of equal, adjacent keys: `keysOut` gets the run's key, and `valuesOut` its values
  /// combined with `op`. The values are combined in the same order on every device. To group all equal keys,
  /// call SortByKey first.
  template <internal::Array Keys,
            internal::Array In,
            internal::Array KeysOut,
            internal::Array Out,
            typename Op = Sum>
  VTKMLIKE_PER_BUILD static void ReduceByKey(DeviceAdapterId device,
                                             const Keys& keys,
                                             const In& values,
                                             const KeysOut& keysOut,
                                             const Out& valuesOut,
                                             Op op = {})
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::ReduceByKey");
    internal::ReduceByKey(launch, keys, values, keysOut, valuesOut, op);
  }
  VTKMLIKE_ON_DEFAULT_DEVICE(ReduceByKey)

  /// Makes output i the combination of the values up to and including i: by default, their running sum. It
  /// computes in the output's type, and returns the total, or zero if there are no values. `op` must be
  /// associative, and its operands stay in order.
  template <internal::Array In, internal::Array Out, typename Op = Sum>
  VTKMLIKE_PER_BUILD static typename Out::ValueType ScanInclusive(DeviceAdapterId device,
                                                                  const In& input,
                                                                  const Out& output,
                                                                  Op op = {})
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::ScanInclusive");
    return internal::Scan<internal::ScanKind::Inclusive>(launch, input, output, op, {});
  }

  /// Scans without waiting for the device, and puts the total in a Scalar.
  template <internal::Array In, internal::Array Out, typename T, typename Op = Sum>
  VTKMLIKE_PER_BUILD static void ScanInclusive(
    DeviceAdapterId device, const In& input, const Out& output, const Scalar<T>& total, Op op = {})
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::ScanInclusive");
    internal::ScanTo<true>(launch, input, output, total, op, T{});
  }
  VTKMLIKE_ON_DEFAULT_DEVICE(ScanInclusive)

  /// Makes output i the combination of `initial` and the values before i, and returns the total. It is
  /// otherwise like ScanInclusive.
  template <internal::Array In, internal::Array Out, typename Op = Sum>
  VTKMLIKE_PER_BUILD static typename Out::ValueType ScanExclusive(DeviceAdapterId device,
                                                                  const In& input,
                                                                  const Out& output,
                                                                  Op op = {},
                                                                  const typename Out::ValueType& initial = {})
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::ScanExclusive");
    return internal::Scan<internal::ScanKind::Exclusive>(launch, input, output, op, initial);
  }

  /// Scans without waiting for the device, and puts the total in a Scalar.
  template <internal::Array In, internal::Array Out, typename T, typename Op = Sum>
  VTKMLIKE_PER_BUILD static void ScanExclusive(DeviceAdapterId device,
                                               const In& input,
                                               const Out& output,
                                               const Scalar<T>& total,
                                               Op op = {},
                                               const typename Out::ValueType& initial = {})
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::ScanExclusive");
    internal::ScanTo<false>(launch, input, output, total, op, initial);
  }
  VTKMLIKE_ON_DEFAULT_DEVICE(ScanExclusive)

  /// Scans as ScanExclusive does, and appends the total as one more output value. This turns counts into
  /// offsets.
  template <internal::Array In, internal::Array Out, typename Op = Sum>
  VTKMLIKE_PER_BUILD static typename Out::ValueType ScanExtended(DeviceAdapterId device,
                                                                 const In& input,
                                                                 const Out& output,
                                                                 Op op = {},
                                                                 const typename Out::ValueType& initial = {})
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::ScanExtended");
    return internal::Scan<internal::ScanKind::Extended>(launch, input, output, op, initial);
  }
  VTKMLIKE_ON_DEFAULT_DEVICE(ScanExtended)

  /// Does an inclusive scan that starts again at each run of equal, adjacent keys.
  template <internal::Array Keys, internal::Array In, internal::Array Out, typename Op = Sum>
  VTKMLIKE_PER_BUILD static void ScanInclusiveByKey(
    DeviceAdapterId device, const Keys& keys, const In& values, const Out& output, Op op = {})
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::ScanInclusiveByKey");
    internal::ScanByKey<true>(launch, keys, values, output, op, {});
  }
  VTKMLIKE_ON_DEFAULT_DEVICE(ScanInclusiveByKey)

  /// Does an exclusive scan that starts again from `initial` at each run of equal, adjacent keys.
  template <internal::Array Keys, internal::Array In, internal::Array Out, typename Op = Sum>
  VTKMLIKE_PER_BUILD static void ScanExclusiveByKey(DeviceAdapterId device,
                                                    const Keys& keys,
                                                    const In& values,
                                                    const Out& output,
                                                    const typename Out::ValueType& initial = {},
                                                    Op op = {})
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::ScanExclusiveByKey");
    internal::ScanByKey<false>(launch, keys, values, output, op, initial);
  }
  VTKMLIKE_ON_DEFAULT_DEVICE(ScanExclusiveByKey)

  /// Sorts the values in place, by default in ascending order. The sort is stable. `less` must be a strict
  /// weak order; SortLess and SortGreater are, even with NaN, and are the fastest.
  template <internal::Array Values, typename Less = SortLess>
  VTKMLIKE_PER_BUILD static void Sort(DeviceAdapterId device, const Values& values, Less less = {})
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::Sort");
    internal::Sort(launch, values, internal::AsOperator(launch, less));
  }
  VTKMLIKE_ON_DEFAULT_DEVICE(Sort)

  /// Sorts the keys as Sort does, and moves each value with its key. Throws ErrorBadValue if the two arrays
  /// overlap.
  template <internal::Array Keys, internal::Array Values, typename Less = SortLess>
  VTKMLIKE_PER_BUILD static void SortByKey(DeviceAdapterId device,
                                           const Keys& keys,
                                           const Values& values,
                                           Less less = {})
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::SortByKey");
    internal::SortByKey(launch, keys, values, internal::AsOperator(launch, less));
  }
  VTKMLIKE_ON_DEFAULT_DEVICE(SortByKey)

  /// Keeps the first of each run of equal, adjacent values, and shrinks the array. To remove all duplicates,
  /// call Sort first.
  template <internal::Array Values, typename Equals = Equal>
  VTKMLIKE_PER_BUILD static void Unique(DeviceAdapterId device, const Values& values, Equals equals = {})
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::Unique");
    const auto starts =
      internal::FindRuns(launch, values, internal::AsOperator(launch, equals), values.GetNumberOfValues());
    internal::Deliver(launch, internal::Select(launch, values, starts, internal::Identity{}), values);
  }
  VTKMLIKE_ON_DEFAULT_DEVICE(Unique)

  /// Finds, for each of `values`, the first index at which it could be inserted into `sorted` without
  /// breaking the order.
  template <internal::Array Sorted, internal::Array In, internal::Array Out, typename Less = SortLess>
  VTKMLIKE_PER_BUILD static void LowerBounds(
    DeviceAdapterId device, const Sorted& sorted, const In& values, const Out& output, Less less = {})
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::LowerBounds");
    internal::Search<false>(launch, sorted, values, output, internal::AsOperator(launch, less));
  }

  /// Replaces each of `values` with its lower bound in `sorted`.
  template <internal::Array Sorted, internal::Array Values>
  VTKMLIKE_PER_BUILD static void LowerBounds(DeviceAdapterId device,
                                             const Sorted& sorted,
                                             const Values& values)
  {
    LowerBounds(device, sorted, values, values);
  }
  VTKMLIKE_ON_DEFAULT_DEVICE(LowerBounds)

  /// Finds, for each of `values`, the last index at which it could be inserted into `sorted` without breaking
  /// the order.
  template <internal::Array Sorted, internal::Array In, internal::Array Out, typename Less = SortLess>
  VTKMLIKE_PER_BUILD static void UpperBounds(
    DeviceAdapterId device, const Sorted& sorted, const In& values, const Out& output, Less less = {})
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::UpperBounds");
    internal::Search<true>(launch, sorted, values, output, internal::AsOperator(launch, less));
  }

  /// Replaces each of `values` with its upper bound in `sorted`.
  template <internal::Array Sorted, internal::Array Values>
  VTKMLIKE_PER_BUILD static void UpperBounds(DeviceAdapterId device,
                                             const Sorted& sorted,
                                             const Values& values)
  {
    UpperBounds(device, sorted, values, values);
  }
  VTKMLIKE_ON_DEFAULT_DEVICE(UpperBounds)

  /// Returns how many of the bits are 1.
  VTKMLIKE_PER_BUILD static Id CountSetBits(DeviceAdapterId device, const BitField& bits)
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::CountSetBits");
    return internal::CountSetBits(launch, bits);
  }
  VTKMLIKE_ON_DEFAULT_DEVICE(CountSetBits)

  /// Lists the indices of the bits that are 1, and returns how many there are. Despite the name, which is
  /// VTK-m's, they come in ascending order.
  template <internal::Array Out>
  VTKMLIKE_PER_BUILD static Id BitFieldToUnorderedSet(DeviceAdapterId device,
                                                      const BitField& bits,
                                                      const Out& indices)
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::BitFieldToUnorderedSet");
    internal::Deliver(launch, internal::FindSetBits(launch, bits), indices);
    return indices.GetNumberOfValues();
  }
  VTKMLIKE_ON_DEFAULT_DEVICE(BitFieldToUnorderedSet)

  /// Calls `functor(index)` once for each index from 0 to `count - 1`, in parallel. A functor that derives
  /// from exec::FunctorBase can raise errors, which behave as with Invoker.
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

  /// Schedules `count` calls on the default device.
  template <typename Functor>
  VTKMLIKE_PER_BUILD static void Schedule(const Functor& functor, Id count)
  {
    Schedule(DeviceAdapterTagAny{}, functor, count);
  }

  /// Schedules a call for each point of a grid, on the default device.
  template <typename Functor>
  VTKMLIKE_PER_BUILD static void Schedule(const Functor& functor, const Id3& dimensions)
  {
    Schedule(DeviceAdapterTagAny{}, functor, dimensions);
  }

  /// Waits for the calling thread's launches, and throws the first error that they raised.
  static void Synchronize(DeviceAdapterId device = DeviceAdapterTagAny{}) { internal::Synchronize(device); }
};

#undef VTKMLIKE_ON_DEFAULT_DEVICE

} // namespace vtkmlike::cont
