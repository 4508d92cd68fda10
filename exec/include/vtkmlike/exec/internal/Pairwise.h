// The one tree by which every device reduces: neighbours are combined in pairs, then those results in pairs,
// and so on; a value with no right neighbour moves up as it is. The tree of any aligned run of 2^k values is
// part of the whole tree, so a device may cut the work into any such runs and still get the same bits.
#pragma once

#include <vtkmlike/Types.h>
#include <vtkmlike/internal/Attributes.h>

namespace vtkmlike::exec::internal
{

/// Reduces those of the `Size` values from `first` that are before `end`, of which there is at least one.
template <int Size, typename Index, typename Values, typename Op>
VTKMLIKE_INLINE auto Pairwise(const Values& values, Index first, Index end, const Op& op)
{
  if constexpr (Size == 1)
  {
    return values.Get(first);
  }
  else
  {
    const auto left = Pairwise<Size / 2>(values, first, end, op);
    return first + Size / 2 < end ? op(left, Pairwise<Size / 2>(values, first + Size / 2, end, op)) : left;
  }
}

/// The least that a portal needs, over the values at an address.
template <typename T>
struct Addressed
{
  using ValueType = T;
  const T* Values;

  VTKMLIKE_INLINE T Get(Id index) const { return Values[index]; }
  VTKMLIKE_INLINE const T* GetArray() const { return Values; }
};

/// A portal's values as the type `T` in which they are accumulated: by a cast, or else by the operator's
/// unary form.
template <typename T, typename Portal, typename Op>
struct Leaves
{
  Portal Values;
  Op Combine;

  VTKMLIKE_INLINE T Convert(const typename Portal::ValueType& value) const
  {
    if constexpr (requires { static_cast<T>(value); })
    {
      return static_cast<T>(value);
    }
    else
    {
      return Combine(value);
    }
  }

  VTKMLIKE_INLINE T Get(Id index) const { return Convert(Values.Get(index)); }
};

} // namespace vtkmlike::exec::internal
