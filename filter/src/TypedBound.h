// Comparing a field's values with a number, in the field's own type.
#pragma once

#include "Worklets.h"

#include <vtkmlike/filter/ExactNumber.h>

namespace vtkmlike::filter::internal
{

struct TypedBound
{
  /// Unless the bound is wide, it is enough to compare the field's values with this, as doubles.
  Float64 Value;
  Float64 Rest = 0;
  /// Whether the field has 64-bit integers, and the bound is too large for doubles to tell them from it.
  bool IsWide;

  TypedBound(const ExactNumber& number, ScalarType type)
    : Value(number.GetNearest())
    , IsWide((type == ScalarType::Int64 || type == ScalarType::UInt64) && IsFinite(Value) &&
             Abs(Value) >= 0x1p52)
  {
    Rest = IsWide ? number.GetRest() : 0;
    // A bound beyond the floats stays as it is, so that 1e-300 still lies above zero.
    if (type == ScalarType::Float32 && Abs(Value) > 0x1p-150 && Abs(Value) < 0x1.ffffffp127)
    {
      Value = static_cast<Float32>(Value);
    }
  }

  /// How far a 64-bit integer is above the bound. The sign is exact, and so is a small result.
  VTKMLIKE_INLINE Float64 GetExcess(const AnyScalars& values, Id index) const
  {
    // A double holds either part.
    const auto bits = values.GetAs<UInt64>(index);
    const UInt64 low = bits & 0x7FF;
    const Float64 high = values.Type == ScalarType::Int64
      ? static_cast<Float64>(static_cast<Int64>(bits - low))
      : static_cast<Float64>(bits - low);
    return (high - Value) + (static_cast<Float64>(low) - Rest);
  }
};

/// A closed range, which NaN is not in.
struct TypedRange
{
  TypedBound Low;
  TypedBound High;

  TypedRange(const ExactNumber& low, const ExactNumber& high, ScalarType type)
    : Low(low, type)
    , High(high, type)
  {
  }

  bool IsWide() const { return Low.IsWide || High.IsWide; }

  VTKMLIKE_INLINE bool Contains(const AnyScalars& values, Id index) const
  {
    const Float64 value = values.Get(index);
    return (Low.IsWide ? Low.GetExcess(values, index) >= 0 : value >= Low.Value) &&
      (High.IsWide ? High.GetExcess(values, index) <= 0 : value <= High.Value);
  }
};

} // namespace vtkmlike::filter::internal
