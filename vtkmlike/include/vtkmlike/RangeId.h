#pragma once

#include <vtkmlike/Types.h>

namespace vtkmlike
{

/// The indices from Min up to, but not including, Max. It starts empty.
struct RangeId
{
  Id Min = 0;
  Id Max = 0;

  RangeId() = default;
  VTKMLIKE_EXEC_CONT constexpr RangeId(Id min, Id max)
    : Min(min)
    , Max(max)
  {
  }

  VTKMLIKE_EXEC_CONT constexpr bool IsNonEmpty() const { return Min < Max; }
  VTKMLIKE_EXEC_CONT constexpr bool Contains(Id index) const { return Min <= index && index < Max; }

  /// `Max - Min`, which is negative if the ends are in the wrong order.
  VTKMLIKE_EXEC_CONT constexpr Id Length() const { return Max - Min; }
  /// The midpoint, rounded towards 0.
  VTKMLIKE_EXEC_CONT constexpr Id Center() const { return (Min + Max) / 2; }

  /// Grows just enough to hold the index or the range.
  VTKMLIKE_EXEC_CONT constexpr void Include(Id index) { Include({ index, index + 1 }); }
  VTKMLIKE_EXEC_CONT constexpr void Include(const RangeId& other) { *this = Union(other); }

  /// The smallest range that holds the indices of both. `+` gives the same.
  VTKMLIKE_EXEC_CONT constexpr RangeId Union(const RangeId& other) const
  {
    if (!IsNonEmpty() || !other.IsNonEmpty())
    {
      return other.IsNonEmpty() ? other : *this;
    }
    return { Min < other.Min ? Min : other.Min, Max > other.Max ? Max : other.Max };
  }
  VTKMLIKE_EXEC_CONT constexpr RangeId operator+(const RangeId& other) const { return Union(other); }

  /// Compares the ends, so two empty ranges may differ.
  VTKMLIKE_EXEC_CONT constexpr bool operator==(const RangeId& other) const
  {
    return Min == other.Min && Max == other.Max;
  }
};

/// Prints "[min..max)".
template <typename Char, typename Traits>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& stream, const RangeId& range)
{
  return stream << '[' << range.Min << ".." << range.Max << ')';
}

} // namespace vtkmlike
