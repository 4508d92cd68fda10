#pragma once

#include <vtkmlike/cont/cuda/internal/Scan.h>
#include <vtkmlike/cont/internal/algorithm/Reduce.h>

namespace vtkmlike::cont::internal
{

enum class ScanKind
{
  Inclusive,
  Exclusive,
  /// Exclusive, with the total as one more value.
  Extended
};

/// Scans of sums, compiled into the library. Signed integers have the same bits as unsigned ones.
template <OneOf<UInt32, UInt64> T>
VTKMLIKE_EXPORT T ScanSums(Launch& launch, ScanKind kind, const T* input, Id count, T* output, T initial);

inline namespace VTKMLIKE_BUILD
{

/// Scans at least one value and returns the total, which an exclusive scan also stores if the output has
/// room. With a `target` on the device, the total goes there, and a GPU is not waited for.
template <bool IsInclusive, typename T, typename In, typename Out, typename Op>
T ScanPortal(Launch& launch,
             const In& input,
             Id count,
             const Out& output,
             const Op& op,
             const T& initial,
             T* target = nullptr)
{
  if (launch.IsOnCuda())
  {
    return cont::cuda::internal::Scan<IsInclusive, T>(launch, input, count, output, op, initial, target);
  }
  constexpr Id tileSize = sizeof(T) <= 8 ? 32768 : 8192;
  const Id tiles = DivideUp(count, tileSize);
  T carry = initial;
  T total = initial;
  launch.RunTilesInOrder(tiles,
                         [&](Id tile, InTurn inTurn)
                         {
                           const Leaves<T, In, Op> values{ input, op };
                           const Out results = output;
                           const Typed<T, Op> combine{ op };
                           Id index = tile * tileSize;
                           const Id end = Min(index + tileSize, count);
                           const bool isFresh = IsInclusive && tile == 0;

                           // First this tile's sum, which the next tile is waiting for.
                           const T sum =
                             tile + 1 < tiles ? ReduceRange<T>(values, index, tileSize, combine) : initial;
                           T before = initial;
                           inTurn(
                             [&]
                             {
                               before = carry;
                               carry = isFresh || tile + 1 == tiles ? sum : combine(carry, sum);
                             });

                           T running = isFresh ? values.Get(0) : before;
                           if (isFresh)
                           {
                             results.Set(index++, running);
                           }
                           for (; index < end; ++index)
                           {
                             const T next = combine(running, values.Get(index));
                             results.Set(index, IsInclusive ? next : running);
                             running = next;
                           }
                           if (tile + 1 == tiles)
                           {
                             total = running;
                             if (results.GetNumberOfValues() > count)
                             {
                               results.Set(count, running);
                             }
                           }
                         });
  return target != nullptr ? *target = total : total;
}

/// Scans in the output's type, and returns the total. An inclusive scan uses `initial` only as the total of
/// an empty input.
template <ScanKind Kind, typename In, typename Out, typename Op>
ValueOf<Out> Scan(
  Launch& launch, const In& input, const Out& output, const Op& op, const ValueOf<Out>& initial)
{
  RequireRealOutput<In, Out>();
  launch.RequireImmediate("returns its total to the host");
  using T = ValueOf<Out>;
  const Id count = input.GetNumberOfValues();
  const Id length = Kind == ScanKind::Extended ? count + 1 : count;
  RequireRoom(launch, output, length);
  if (count == 0)
  {
    output.AllocateAndFill(length, initial);
    return initial;
  }
  const auto from = ToRead(
    launch, Apart(input, output, Kind == ScanKind::Extended ? Overlap::None : Overlap::ElementForElement));
  const auto to = ToWrite(launch, output, length);
  if constexpr (OneOf<T, Int32, UInt32, Int64, UInt64> && std::is_same_v<ValueOf<In>, T> &&
                std::is_same_v<Op, Sum> && exec::internal::ContiguousPortal<decltype(from)> &&
                exec::internal::ContiguousPortal<decltype(to)>)
  {
    using Bits = std::make_unsigned_t<T>;
    return static_cast<T>(ScanSums(launch, Kind, reinterpret_cast<const Bits*>(from.GetArray()), count,
                                   reinterpret_cast<Bits*>(to.GetArray()), static_cast<Bits>(initial)));
  }
  else
  {
    return ScanPortal<Kind == ScanKind::Inclusive>(launch, from, count, to, op, initial);
  }
}

/// The same, with the total going to the one value of `total`.
template <bool IsInclusive, typename In, typename Out, typename Op, typename T>
void ScanTo(Launch& launch,
            const In& input,
            const Out& output,
            const ArrayHandle<T>& total,
            const Op& op,
            const T& initial)
{
  RequireRealOutput<In, Out>();
  static_assert(std::is_same_v<T, ValueOf<Out>>, "A scan's total has the type of its output.");
  const Id count = input.GetNumberOfValues();
  RequireRoom(launch, output, count);
  if (count == 0)
  {
    output.Allocate(0);
    return total.AllocateAndFill(1, initial);
  }
  const auto from = ToRead(launch, Apart(input, output, Overlap::ElementForElement));
  const auto to = ToWrite(launch, output, count);
  T* const target = ToWrite(launch, total, 1).GetArray();
  launch.Perform([=](Launch& now) { ScanPortal<IsInclusive>(now, from, count, to, op, initial, target); });
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::cont::internal
