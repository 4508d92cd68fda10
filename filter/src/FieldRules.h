// Filling a new field of any type by a rule, which is given each number of the output and the input's
// component.
#pragma once

#include "Common.h"

#include <algorithm>
#include <limits>

namespace vtkmlike::filter::internal
{

template <typename T>
VTKMLIKE_INLINE void Store(char* address, Float64 value)
{
  if constexpr (std::is_integral_v<T>)
  {
    constexpr T highest = std::numeric_limits<T>::max();
    constexpr T lowest = std::numeric_limits<T>::lowest();
    const Float64 rounded = IsNan(value) ? 0 : Round(value);
    *reinterpret_cast<T*>(address) = rounded >= static_cast<Float64>(highest)
      ? highest
      : (rounded <= static_cast<Float64>(lowest) ? lowest : static_cast<T>(rounded));
  }
  else
  {
    *reinterpret_cast<T*>(address) = static_cast<T>(value);
  }
}

VTKMLIKE_EXEC __attribute__((noinline)) inline void StoreInteger(char* address,
                                                                 Float64 value,
                                                                 ScalarType type)
{
  switch (type)
  {
    case ScalarType::Int8:
      return Store<Int8>(address, value);
    case ScalarType::UInt8:
      return Store<UInt8>(address, value);
    case ScalarType::Int16:
      return Store<Int16>(address, value);
    case ScalarType::UInt16:
      return Store<UInt16>(address, value);
    case ScalarType::Int32:
      return Store<Int32>(address, value);
    case ScalarType::UInt32:
      return Store<UInt32>(address, value);
    case ScalarType::Int64:
      return Store<Int64>(address, value);
    default:
      return Store<UInt64>(address, value);
  }
}

/// One number of the output.
struct Slot
{
  char* Address;
  Id Size;
  const AnyScalars& In;

  VTKMLIKE_INLINE void Set(Float64 value) const
  {
    In.Type == ScalarType::Float32 ? Store<Float32>(Address, value)
                                   : (In.Type == ScalarType::Float64 ? Store<Float64>(Address, value)
                                                                     : StoreInteger(Address, value, In.Type));
  }

  /// Bit for bit.
  VTKMLIKE_INLINE void Copy(Id index) const
  {
    const auto copy = [&](auto zero)
    { *reinterpret_cast<decltype(zero)*>(Address) = In.GetAs<decltype(zero)>(index); };
    Size == 4 ? copy(UInt32{}) : (Size == 8 ? copy(UInt64{}) : (Size == 1 ? copy(UInt8{}) : copy(UInt16{})));
  }
};

/// Calls `rule(index, slot)` for a few components at a time.
template <typename Rule>
struct ApplyRule
{
  static constexpr Id Batch = 4;

  Rule Fill;
  AnyScalars In[Batch];
  Id Count;
  char* Out;
  Id Size;
  Id Stride;

  VTKMLIKE_EXEC void operator()(Id index) const
  {
    for (Id i = 0; i < Count; ++i)
    {
      Fill(index, Slot{ Out + index * Stride + i * Size, Size, In[i] });
    }
  }
};

template <typename Rule>
UnknownArrayHandle Apply(Launch& launch, const UnknownArrayHandle& field, Id count, const Rule& rule)
{
  const std::vector<AnyScalars> components = ReadComponents(launch, field);
  const UnknownArrayHandle result = field.NewInstanceBasic();
  const Id size = SizeOf(field.GetErased().Scalar);
  auto* const out = static_cast<char*>(WriteValues(launch, result, count));
  for (Id first = 0; first < std::ssize(components) && count > 0; first += ApplyRule<Rule>::Batch)
  {
    ApplyRule<Rule> apply{ rule,
                           {},
                           Min<Id>(std::ssize(components) - first, +ApplyRule<Rule>::Batch),
                           out + first * size,
                           size,
                           size * std::ssize(components) };
    std::copy_n(components.begin() + first, apply.Count, apply.In);
    ForEach(launch, count, apply);
  }
  return result;
}

} // namespace vtkmlike::filter::internal
