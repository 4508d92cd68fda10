#pragma once

#include <vtkmlike/BinaryOperators.h>
#include <vtkmlike/cont/cuda/internal/Reduce.h>
#include <vtkmlike/cont/internal/algorithm/Map.h>
#include <vtkmlike/exec/internal/Pairwise.h>

namespace vtkmlike::cont::internal
{

using exec::internal::Addressed;
using exec::internal::Leaves;

template <typename T, typename... Ts>
concept OneOf = (std::is_same_v<T, Ts> || ...);

template <typename T>
concept CommonNumber = OneOf<T, Int32, UInt32, Int64, UInt64, Float32, Float64>;

/// Whether casting `From` to `To` would cut the fraction off a real number.
template <typename From, typename To>
constexpr bool Truncates()
{
  using vtkmlike::internal::IsPair;
  using vtkmlike::internal::IsVec;
  if constexpr (IsVec<From>)
  {
    return Truncates<typename From::ComponentType, To>();
  }
  else if constexpr (IsVec<To>)
  {
    return Truncates<From, typename To::ComponentType>();
  }
  else if constexpr (IsPair<From> && IsPair<To>)
  {
    return Truncates<typename From::first_type, typename To::first_type>() ||
      Truncates<typename From::second_type, typename To::second_type>();
  }
  else
  {
    return std::is_floating_point_v<From> && std::is_integral_v<To> && !std::is_same_v<To, bool>;
  }
}

/// For the algorithms that accumulate in their output's type.
template <typename In, typename Out>
constexpr void RequireRealOutput()
{
  static_assert(!Truncates<ValueOf<In>, ValueOf<Out>>(),
                "Real values would be cut to integers, the type of the output; use an output of reals, or "
                "cast the values with make_ArrayHandleCast.");
}

/// The sum of at least one value, compiled into the library.
template <CommonNumber T>
VTKMLIKE_EXPORT T SumOf(Launch& launch, const T* values, Id count);

inline namespace VTKMLIKE_BUILD
{

/// Reduces `Size` values, which is a power of 4, two levels of the tree at a time, in loops that vectorise.
template <Id Size, typename Values, typename Op>
auto ReduceInLoops(const Values& values, Id first, const Op& op)
{
  using exec::internal::Pairwise;
  if constexpr (Size == 16)
  {
    return Pairwise<16>(values, first, first + 16, op);
  }
  else
  {
    using T = decltype(values.Get(first));
    T quarters[static_cast<std::size_t>(Size / 4)];
    for (Id i = 0; i < Size / 4; ++i)
    {
      quarters[i] = Pairwise<4>(values, first + 4 * i, first + 4 * i + 4, op);
    }
    return ReduceInLoops<Size / 4>(Addressed<T>{ quarters }, 0, op);
  }
}

/// Reduces 256 values. Longer runs would leave the memory idle while their upper levels are worked through.
template <typename T, typename Values, typename Op>
VTKMLIKE_FLATTEN __attribute__((noinline)) T ReduceRun(const Values& shared, Id first, const Op& op)
{
  const exec::internal::LocalTask<Values> values = shared;
  if constexpr (requires { values.Values.GetArray(); })
  {
    // The processor's own prefetching pauses while the upper levels run.
    const auto ahead = reinterpret_cast<std::uintptr_t>(values.Values.GetArray() + first) + 4096;
    for (std::size_t offset = 0; offset < 256 * sizeof(*values.Values.GetArray()); offset += 64)
    {
      __builtin_prefetch(__builtin_bit_cast(const void*, ahead + offset));
    }
  }
  return ReduceInLoops<256>(values, first, op);
}

/// Reduces at least one value on the calling thread.
template <typename T, typename Values, typename Op>
T ReduceRange(const Values& values, Id first, Id count, const Op& op)
{
  if (count == 1)
  {
    return values.Get(first);
  }
  if (count == 256)
  {
    return ReduceRun<T>(values, first, op);
  }
  const Id half = Id{ 1 } << (63 - __builtin_clzll(static_cast<UInt64>(count - 1)));
  const T left = ReduceRange<T>(values, first, half, op);
  return op(left, ReduceRange<T>(values, first + half, count - half, op));
}

/// Reduces at least one value, in the type `T`. With a `target` on the device, the result goes there, and a
/// GPU is not waited for.
template <typename T, typename Portal, typename Op>
T ReducePortal(Launch& launch, const Portal& portal, Id count, const Op& op, T* target = nullptr)
{
  static_assert(!Truncates<typename Portal::ValueType, T>(),
                "Real values would be cut to integers, the type of the initial value; write 0.0 for 0, or "
                "cast the values with make_ArrayHandleCast.");
  const Leaves<T, Portal, Op> leaves{ portal, op };
  if (launch.IsOnCuda())
  {
    return cont::cuda::internal::Reduce<T>(launch, leaves, count, target);
  }
  // Large values take long to combine, so fewer of them are worth a thread.
  const Id tileSize = (count >= Id{ 1 } << 24 ? Id{ 1 } << 18 : Id{ 1 } << 15) / (sizeof(T) > 32 ? 16 : 1);
  const Id tiles = DivideUp(count, tileSize);
  const Typed<T, Op> combine{ op };
  T only{};
  T* const sums = tiles > 1 ? Scratch<T>(launch, tiles) : &only;
  launch.RunTiles(tiles,
                  [&](Id tile) {
                    sums[tile] = ReduceRange<T>(leaves, tile * tileSize,
                                                Min(tileSize, count - tile * tileSize), combine);
                  });
  const T total = ReduceRange<T>(Addressed<T>{ sums }, 0, tiles, combine);
  return target != nullptr ? *target = total : total;
}

template <typename In, typename T, typename Op>
T Reduce(Launch& launch, const In& input, const T& initial, const Op& op)
{
  launch.RequireImmediate("returns its result to the host");
  const Id count = input.GetNumberOfValues();
  const auto portal = ToRead(launch, input);
  const Typed<T, Op> combine{ op };
  if (count == 0)
  {
    return initial;
  }
  if constexpr (CommonNumber<T> && std::is_same_v<ValueOf<In>, T> && std::is_same_v<Op, Sum> &&
                exec::internal::ContiguousPortal<decltype(portal)>)
  {
    return combine(initial, SumOf(launch, portal.GetArray(), count));
  }
  else
  {
    return combine(initial, ReducePortal<T>(launch, portal, count, op));
  }
}

/// The same into the one value of `result`, which is `identity` if there are no values.
template <typename In, typename T, typename Op>
void ReduceTo(Launch& launch, const In& input, const ArrayHandle<T>& result, const T& identity, const Op& op)
{
  const Id count = input.GetNumberOfValues();
  if (count == 0)
  {
    return result.AllocateAndFill(1, identity);
  }
  const auto portal = ToRead(launch, input);
  T* const target = ToWrite(launch, result, 1).GetArray();
  launch.Perform([=](Launch& now) { ReducePortal<T>(now, portal, count, op, target); });
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::cont::internal
