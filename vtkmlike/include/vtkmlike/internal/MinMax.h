// Min, Max and Clamp. Users get them from Math.h.
#pragma once

#include <vtkmlike/internal/Intrinsics.h>
#include <vtkmlike/internal/SortsBefore.h>

namespace vtkmlike
{
namespace internal
{

/// Whether `a` is the one to keep of two floats, when the smaller (or with `Larger`, the larger) is wanted.
/// NaN loses to any number and -0 is below +0, so the outcome does not depend on the operands' order.
template <bool Larger, typename T>
VTKMLIKE_EXEC_CONT constexpr bool KeepsFirst(const T& a, const T& b)
{
  if constexpr (std::is_floating_point_v<T>)
  {
    const bool isNegative = __builtin_copysign(1.0, static_cast<Float64>(a)) < 0;
    return (Larger ? b < a : a < b) || b != b || (a == b && isNegative != Larger);
  }
  else if constexpr (IsPair<T> || IsVec<T>)
  {
    return !SortsBefore<Larger>(b, a);
  }
  else
  {
    return !(Larger ? a < b : b < a);
  }
}

template <bool Larger, typename T>
VTKMLIKE_EXEC_CONT constexpr T Keep(const T& a, const T& b)
{
  if constexpr (std::is_floating_point_v<T>)
  {
    if (T kept = a; !__builtin_is_constant_evaluated() && intrinsic::TryKeep<Larger>(a, b, kept))
    {
      return kept;
    }
  }
  return KeepsFirst<Larger>(a, b) ? a : b;
}

} // namespace internal

/// The smaller of two values, or of two Vecs component by component. NaN is ignored unless both are NaN, and
/// -0 is below +0. Pairs are kept whole, and compared member by member: NaN loses to any number there too,
/// and the zeros are equal.
template <typename T>
VTKMLIKE_EXEC_CONT constexpr T Min(const T& a, const T& b)
{
  if constexpr (internal::IsVec<T>)
  {
    return internal::GenerateVec<typename T::ComponentType, T::NUM_COMPONENTS>([&](IdComponent i)
                                                                               { return Min(a[i], b[i]); });
  }
  else
  {
    return internal::Keep<false>(a, b);
  }
}

/// The larger value, by the same rules as Min.
template <typename T>
VTKMLIKE_EXEC_CONT constexpr T Max(const T& a, const T& b)
{
  if constexpr (internal::IsVec<T>)
  {
    return internal::GenerateVec<typename T::ComponentType, T::NUM_COMPONENTS>([&](IdComponent i)
                                                                               { return Max(a[i], b[i]); });
  }
  else
  {
    return internal::Keep<true>(a, b);
  }
}

/// The value from `low` to `high` that is nearest to `value`. NaN gives `low`.
template <typename T>
VTKMLIKE_EXEC_CONT constexpr T Clamp(const T& value,
                                     const std::type_identity_t<T>& low,
                                     const std::type_identity_t<T>& high)
{
  return Min(Max(value, low), high);
}

} // namespace vtkmlike
