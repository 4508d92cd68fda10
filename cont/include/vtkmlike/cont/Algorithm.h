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

#define VTKMLIKE_ON_DEFAULT_DEVICE(Name)                                                                     \
  template <typename First, typename... Rest>                                                                \
    requires(!std::is_convertible_v<First, DeviceAdapterId>)                                                 \
  VTKMLIKE_PER_BUILD static auto Name(const First& first, const Rest&... rest)                               \
  {                                                                                                          \
    return Name(DeviceAdapterTagAny{}, first, rest...);                                                      \
  }

/// Parallel building blocks, over stored and derived arrays. Each may be called without its leading device.
///
/// An output is resized to the result; one that cannot be, such as a view, must have that size. It may
/// overlap the inputs, which are read as they were before the call. Lengths that do not fit throw
/// ErrorBadValue before anything is written. Reducing or scanning reals into integers does not compile. A
/// comparison or predicate may be an execution object that gives one.
struct Algorithm
{
  /// Casts each value to the output's type.
  template <internal::Array In, internal::Array Out>
  VTKMLIKE_PER_BUILD static void Copy(DeviceAdapterId device, const In& input, const Out& output)
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::Copy");
    internal::Copy(launch, input, output);
  }
  VTKMLIKE_ON_DEFAULT_DEVICE(Copy)

  /// Copies, in order, the values whose `stencil` value passes `predicate`.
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

  /// Copies `count` values from `start`, or as many as there are, to `output` from `to`. The output keeps its
  /// other values and grows if it must. Returns false, and does nothing, if a number is negative or `start`
  /// is not in the input.
  template <internal::Array In, internal::Array Out>
  VTKMLIKE_PER_BUILD static bool CopySubRange(
    DeviceAdapterId device, const In& input, Id start, Id count, const Out& output, Id to = 0)
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::CopySubRange");
    return internal::CopySubRange(launch, input, start, count, output, to);
  }
  VTKMLIKE_ON_DEFAULT_DEVICE(CopySubRange)

  /// Resizes to `count` values, if that is given, and sets them all.
  template <internal::Array Out>
  VTKMLIKE_PER_BUILD static void Fill(DeviceAdapterId device,
                                      const Out& output,
                                      const typename Out::ValueType& value,
                                      Id count)
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::Fill");
    internal::Copy(launch, make_ArrayHandleConstant(value, count), output);
  }

  template <internal::Array Out>
  VTKMLIKE_PER_BUILD static void Fill(DeviceAdapterId device,
                                      const Out& output,
                                      const typename Out::ValueType& value)
  {
    Fill(device, output, value, output.GetNumberOfValues());
  }

  template <internal::Array Out, typename... Count>
  VTKMLIKE_PER_BUILD static void Fill(const Out& output, const typename Out::ValueType& value, Count... count)
  {
    Fill(DeviceAdapterTagAny{}, output, value, count...);
  }

  /// The same for a bit field, with a bool or an unsigned word. The bits are set wherever they are next used.
  template <typename Value>
  static void Fill(const BitField& bits, Value value, Id count)
  {
    bits.AllocateAndFill(count, value);
  }

  template <typename Value>
  static void Fill(const BitField& bits, Value value)
  {
    bits.Fill(value);
  }

  template <typename Value, typename... Count>
  static void Fill(DeviceAdapterId device, const BitField& bits, Value value, Count... count)
  {
    internal::ResolveDevice(device, DeviceAdapterTagSerial{}, true);
    Fill(bits, value, count...);
  }

  /// `output[i] = op(input[i])`.
  template <internal::Array In, internal::Array Out, typename Op>
  VTKMLIKE_PER_BUILD static void Transform(DeviceAdapterId device, const In& input, const Out& output, Op op)
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::Transform");
    internal::Map(launch, op, output, input);
  }

  /// `output[i] = op(first[i], second[i])`.
  template <internal::Array First, internal::Array Second, internal::Array Out, typename Op>
  VTKMLIKE_PER_BUILD static void Transform(
    DeviceAdapterId device, const First& first, const Second& second, const Out& output, Op op)
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::Transform");
    internal::RequireOneLength(launch, "the first input", first, "the second", second);
    internal::Map(launch, op, output, first, second);
  }
  VTKMLIKE_ON_DEFAULT_DEVICE(Transform)

  /// `op(initial, all the values combined)`, in the type of `initial`. `op` must be associative; its operands
  /// stay in order. Values are combined pairwise, so the result has the same bits on every device.
  template <internal::Array In, typename T, typename Op = Sum>
  VTKMLIKE_PER_BUILD static T Reduce(DeviceAdapterId device, const In& input, T initial, Op op = {})
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::Reduce");
    return internal::Reduce(launch, input, initial, op);
  }

  /// The same without a wait, into a Scalar. With no values that gets the identity of `op`.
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

  /// The index of the smallest or largest number, and the lowest such index if there are several. NaN is
  /// ignored, and with no other value they give -1.
  template <internal::Array In>
  VTKMLIKE_PER_BUILD static Id ArgMin(DeviceAdapterId device, const In& input)
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::ArgMin");
    return internal::FindExtreme<false>(launch, input);
  }
  VTKMLIKE_ON_DEFAULT_DEVICE(ArgMin)

  template <internal::Array In>
  VTKMLIKE_PER_BUILD static Id ArgMax(DeviceAdapterId device, const In& input)
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::ArgMax");
    return internal::FindExtreme<true>(launch, input);
  }
  VTKMLIKE_ON_DEFAULT_DEVICE(ArgMax)

  /// For each run of equal keys, its key and its values combined, with the same bits on every device.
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

  /// Output i is the values up to and including i combined, in the output's type. Returns the total, or zero
  /// if there are no values. `op` must be associative; its operands stay in order.
  template <internal::Array In, internal::Array Out, typename Op = Sum>
  VTKMLIKE_PER_BUILD static typename Out::ValueType ScanInclusive(DeviceAdapterId device,
                                                                  const In& input,
                                                                  const Out& output,
                                                                  Op op = {})
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::ScanInclusive");
    return internal::Scan<internal::ScanKind::Inclusive>(launch, input, output, op, {});
  }

  /// The same without a wait. The total goes to a Scalar.
  template <internal::Array In, internal::Array Out, typename T, typename Op = Sum>
  VTKMLIKE_PER_BUILD static void ScanInclusive(
    DeviceAdapterId device, const In& input, const Out& output, const Scalar<T>& total, Op op = {})
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::ScanInclusive");
    internal::ScanTo<true>(launch, input, output, total, op, T{});
  }
  VTKMLIKE_ON_DEFAULT_DEVICE(ScanInclusive)

  /// Output i is `initial` and the values before i combined. Returns the total.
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

  /// The same without a wait. The total goes to a Scalar.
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

  /// As ScanExclusive, with the total as one more output value.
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

  /// A scan that starts again at each run of equal keys.
  template <internal::Array Keys, internal::Array In, internal::Array Out, typename Op = Sum>
  VTKMLIKE_PER_BUILD static void ScanInclusiveByKey(
    DeviceAdapterId device, const Keys& keys, const In& values, const Out& output, Op op = {})
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::ScanInclusiveByKey");
    internal::ScanByKey<true>(launch, keys, values, output, op, {});
  }
  VTKMLIKE_ON_DEFAULT_DEVICE(ScanInclusiveByKey)

  /// The same, with each run starting from `initial` and each output leaving out its own value.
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

  /// A stable sort. `less` must be a strict weak order; SortLess and SortGreater are, even with NaN, and are
  /// fastest.
  template <internal::Array Values, typename Less = SortLess>
  VTKMLIKE_PER_BUILD static void Sort(DeviceAdapterId device, const Values& values, Less less = {})
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::Sort");
    internal::Sort(launch, values, internal::AsOperator(launch, less));
  }
  VTKMLIKE_ON_DEFAULT_DEVICE(Sort)

  /// Sorts the keys, and moves each value with its key.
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

  /// Keeps the first of each run of equal values.
  template <internal::Array Values, typename Equals = Equal>
  VTKMLIKE_PER_BUILD static void Unique(DeviceAdapterId device, const Values& values, Equals equals = {})
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::Unique");
    const auto starts =
      internal::FindRuns(launch, values, internal::AsOperator(launch, equals), values.GetNumberOfValues());
    internal::Deliver(launch, internal::Select(launch, values, starts, internal::Identity{}), values);
  }
  VTKMLIKE_ON_DEFAULT_DEVICE(Unique)

  /// For each of `values`, the first index at which it could be put into `sorted` and leave that in order.
  template <internal::Array Sorted, internal::Array In, internal::Array Out, typename Less = SortLess>
  VTKMLIKE_PER_BUILD static void LowerBounds(
    DeviceAdapterId device, const Sorted& sorted, const In& values, const Out& output, Less less = {})
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::LowerBounds");
    internal::Search<false>(launch, sorted, values, output, internal::AsOperator(launch, less));
  }

  /// The same, in place.
  template <internal::Array Sorted, internal::Array Values>
  VTKMLIKE_PER_BUILD static void LowerBounds(DeviceAdapterId device,
                                             const Sorted& sorted,
                                             const Values& values)
  {
    LowerBounds(device, sorted, values, values);
  }
  VTKMLIKE_ON_DEFAULT_DEVICE(LowerBounds)

  /// For each of `values`, the last index at which it could be put into `sorted` and leave that in order.
  template <internal::Array Sorted, internal::Array In, internal::Array Out, typename Less = SortLess>
  VTKMLIKE_PER_BUILD static void UpperBounds(
    DeviceAdapterId device, const Sorted& sorted, const In& values, const Out& output, Less less = {})
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::UpperBounds");
    internal::Search<true>(launch, sorted, values, output, internal::AsOperator(launch, less));
  }

  /// The same, in place.
  template <internal::Array Sorted, internal::Array Values>
  VTKMLIKE_PER_BUILD static void UpperBounds(DeviceAdapterId device,
                                             const Sorted& sorted,
                                             const Values& values)
  {
    UpperBounds(device, sorted, values, values);
  }
  VTKMLIKE_ON_DEFAULT_DEVICE(UpperBounds)

  /// How many of the bits are 1.
  VTKMLIKE_PER_BUILD static Id CountSetBits(DeviceAdapterId device, const BitField& bits)
  {
    internal::Step launch(internal::ResolveDevice(device), "Algorithm::CountSetBits");
    return internal::CountSetBits(launch, bits);
  }
  VTKMLIKE_ON_DEFAULT_DEVICE(CountSetBits)

  /// The indices of the set bits, which come in ascending order. Returns how many there are.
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

  /// The same two, on the default device.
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

#undef VTKMLIKE_ON_DEFAULT_DEVICE

} // namespace vtkmlike::cont
