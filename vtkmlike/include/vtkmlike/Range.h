#pragma once

#include <vtkmlike/VecTraits.h>
#include <vtkmlike/internal/MathConstants.h>
#include <vtkmlike/internal/MinMax.h>

namespace vtkmlike
{

/// A closed interval of real numbers. It starts empty and grows to include values; NaN is never included.
struct Range
{
  Float64 Min = Infinity64();
  Float64 Max = NegativeInfinity64();

  Range() = default;

  /// Ends in the wrong order make it empty.
  template <internal::Scalar T, internal::Scalar U>
  VTKMLIKE_EXEC_CONT constexpr Range(T min, U max)
    : Min(static_cast<Float64>(min))
    , Max(static_cast<Float64>(max))
  {
  }

  /// Whether it holds at least one value.
  VTKMLIKE_EXEC_CONT constexpr bool IsNonEmpty() const { return Min <= Max; }

  /// Whether the value is inside the range or at an end.
  template <internal::Scalar T>
  VTKMLIKE_EXEC_CONT constexpr bool Contains(T value) const
  {
    return Min <= static_cast<Float64>(value) && static_cast<Float64>(value) <= Max;
  }

  /// `Max - Min`, or zero if the range is empty.
  VTKMLIKE_EXEC_CONT constexpr Float64 Length() const { return Min < Max ? Max - Min : 0; }

  /// The midpoint, or NaN if the range is empty.
  VTKMLIKE_EXEC_CONT constexpr Float64 Center() const { return IsNonEmpty() ? Min / 2 + Max / 2 : Nan64(); }

  /// Grows just enough to hold the value or the range.
  template <internal::Scalar T>
  VTKMLIKE_EXEC_CONT constexpr void Include(T value)
  {
    Include(Range(value, value));
  }

  VTKMLIKE_EXEC_CONT constexpr void Include(const Range& other) { *this = Union(other); }

  /// The smallest range that holds both.
  VTKMLIKE_EXEC_CONT constexpr Range Union(const Range& other) const
  {
    if (!other.IsNonEmpty())
    {
      return *this;
    }
    return IsNonEmpty() ? Range(vtkmlike::Min(Min, other.Min), vtkmlike::Max(Max, other.Max)) : other;
  }

  /// The values that both hold.
  VTKMLIKE_EXEC_CONT constexpr Range Intersection(const Range& other) const
  {
    return { vtkmlike::Max(Min, other.Min), vtkmlike::Min(Max, other.Max) };
  }

  /// The union.
  VTKMLIKE_EXEC_CONT constexpr Range operator+(const Range& other) const { return Union(other); }

  /// Compares the ends, so two empty ranges may differ.
  VTKMLIKE_EXEC_CONT constexpr bool operator==(const Range& other) const
  {
    return Min == other.Min && Max == other.Max;
  }
};

/// Lets a Range be used as a Vec of Min and Max.
template <>
struct VecTraits<Range> : internal::FixedVecTraits<VecTraits<Range>, Range, Float64, 2>
{
  VTKMLIKE_EXEC_CONT static constexpr auto& GetComponent(auto&& range, IdComponent i)
  {
    return i == 0 ? range.Min : range.Max;
  }
};

/// Prints "[min..max]".
template <typename Char, typename Traits>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& stream, const Range& range)
{
  return stream << '[' << range.Min << ".." << range.Max << ']';
}

} // namespace vtkmlike
