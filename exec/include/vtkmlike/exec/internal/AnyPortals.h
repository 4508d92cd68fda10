// Portals on arrays whose type is known only at run time. They give and take doubles, or Vecs of doubles.
#pragma once

#include <vtkmlike/Math.h>
#include <vtkmlike/VecTraits.h>
#include <vtkmlike/exec/internal/AnyField.h>
#include <vtkmlike/exec/internal/PortalGuard.h>

#include <limits>

namespace vtkmlike::exec::internal
{

using vtkmlike::internal::FlatSize;
using vtkmlike::internal::GenerateVec;

template <typename Value, typename T>
struct Rebased
{
  using Type = T;
};

template <typename Component, IdComponent Size, typename T>
struct Rebased<Vec<Component, Size>, T>
{
  using Type = Vec<typename Rebased<Component, T>::Type, Size>;
};

/// A number or a Vec of the same shape as `Value`, whose numbers are of type `T`.
template <typename Value, typename T>
using WithNumbers = typename Rebased<Value, T>::Type;

/// The value whose number i, counted through any nesting of Vecs, is `get(first + i)`.
template <typename Value>
VTKMLIKE_INLINE Value FromFlat(const auto& get, IdComponent first = 0)
{
  if constexpr (std::is_arithmetic_v<Value>)
  {
    return get(first);
  }
  else
  {
    using Component = typename Value::ComponentType;
    return GenerateVec<Component, Value::NUM_COMPONENTS>(
      [&](IdComponent i) { return FromFlat<Component>(get, first + i * FlatSize<Component>); });
  }
}

/// The `To` that is nearest to a real number, or to each of a Vec. Halves round away from zero, and NaN gives
/// the integer 0.
template <typename To, typename Real>
VTKMLIKE_INLINE To Nearest(const Real& value)
{
  if constexpr (!std::is_arithmetic_v<To>)
  {
    using Component = typename To::ComponentType;
    return GenerateVec<Component, To::NUM_COMPONENTS>([&](IdComponent i)
                                                      { return Nearest<Component>(value[i]); });
  }
  else if constexpr (std::is_floating_point_v<To>)
  {
    return static_cast<To>(value);
  }
  else if constexpr (std::numeric_limits<To>::digits < std::numeric_limits<Real>::digits)
  {
    // Without a branch or a call, so that a host loop vectorises. Adding just under a half and truncating
    // rounds exactly.
    constexpr auto lowest = static_cast<Real>(std::numeric_limits<To>::lowest());
    constexpr auto highest = static_cast<Real>(std::numeric_limits<To>::max());
    constexpr Real nearlyHalf = Real{ 0.5 } - std::numeric_limits<Real>::epsilon() / 4;
    const Real number = value == value ? value : 0;
    const Real above = number > lowest ? number : lowest;
    const Real within = above < highest ? above : highest;
    return static_cast<To>(within + CopySign(nearlyHalf, within));
  }
  else
  {
    constexpr To lowest = std::numeric_limits<To>::lowest();
    constexpr To highest = std::numeric_limits<To>::max();
    const Real rounded = IsNan(value) ? 0 : Round(value);
    return rounded >= static_cast<Real>(highest)
      ? highest
      : (rounded <= static_cast<Real>(lowest) ? lowest : static_cast<To>(rounded));
  }
}

/// A field of any number of components.
template <typename Value>
struct AnyComponents
{
  using ValueType = Value;

  AnyScalars Parts[static_cast<std::size_t>(FlatSize<Value>)];

  VTKMLIKE_INLINE Value Get(Id index) const
  {
    return FromFlat<Value>([&](IdComponent i) { return Parts[i].Get(index); });
  }

  VTKMLIKE_INLINE auto WithType(const auto& use) const
  {
    return use([this](Id index) { return Get(index); });
  }
};

/// What reads a field of any type as `Value`s.
template <typename Value>
using AnyFieldOf =
  std::conditional_t<std::is_same_v<Value, Float64>,
                     AnyScalars,
                     std::conditional_t<std::is_same_v<Value, Vec3f_64>, AnyPoints, AnyComponents<Value>>>;

/// The portal of an input of any type. The checked build tests its indices against `Count`.
template <typename Value>
struct ArrayPortalAny
  : AnyFieldOf<Value>
  , PortalGuard
{
  Id Count = 0;

  VTKMLIKE_INLINE Id GetNumberOfValues() const { return Count; }

  VTKMLIKE_INLINE Value Get(Id index) const
  {
    return Allows(index, Count) ? AnyFieldOf<Value>::Get(index) : Value{};
  }
};

/// The values at a fixed number of ids. They share one branch on the type, so they stay in registers and
/// their loads overlap.
template <typename Value, typename Ids>
VTKMLIKE_INLINE Vec<Value, Ids::NUM_COMPONENTS> GetAll(const ArrayPortalAny<Value>& field, const Ids& ids)
{
  const auto read = [&](const auto& get)
  {
    return [&]<IdComponent... Is>(std::integer_sequence<IdComponent, Is...>)
    {
      return Vec<Value, Ids::NUM_COMPONENTS>{ (field.Allows(ids[Is], field.Count) ? get(ids[Is])
                                                                                  : Value{})... };
    }(std::make_integer_sequence<IdComponent, Ids::NUM_COMPONENTS>{});
  };
  return field.WithType(read);
}

/// The portal of an output of any type, which writes some consecutive components of each value of a stored
/// array.
template <typename Value>
struct ArrayPortalAnyOutput : PortalGuard
{
  using ValueType = Value;

  char* Data = nullptr;
  Id Count = 0;
  ScalarType Type = ScalarType::Float32;
  /// `Stride` is the number of components in the array, and `Width` how many of a `Value`'s first components
  /// are stored. If that is 0, the output is not wanted.
  IdComponent Stride = 0;
  IdComponent Width = 0;

  VTKMLIKE_INLINE Id GetNumberOfValues() const { return Count; }

  VTKMLIKE_INLINE void Set(Id index, const Value& value) const
  {
    if (Width == 0 || !Allows(index, Count))
    {
      return;
    }
    if (Type == ScalarType::Float32)
    {
      SetAs<Float32>(index, value);
    }
    else if (Type == ScalarType::Float64)
    {
      SetAs<Float64>(index, value);
    }
    else
    {
      ForEachNumber(value, [&](IdComponent i, Float64 x) { SetInteger(Data, index * Stride + i, Type, x); });
    }
  }

private:
  VTKMLIKE_INLINE void ForEachNumber(const Value& value, const auto& use) const
  {
    VTKMLIKE_UNROLL
    for (IdComponent i = 0; i < FlatSize<Value>; ++i)
    {
      if (i < Width)
      {
        use(i, vtkmlike::internal::FlatComponent(value, i));
      }
    }
  }

  template <typename Real>
  VTKMLIKE_INLINE void SetAs(Id index, const Value& value) const
  {
    using Stored = WithNumbers<Value, Real>;
    if (Stride == FlatSize<Value>)
    {
      return intrinsic::StoreBeside(reinterpret_cast<Stored*>(Data) + index, Nearest<Stored>(value));
    }
    Real* const first = reinterpret_cast<Real*>(Data) + index * Stride;
    ForEachNumber(value, [first](IdComponent i, Float64 x) { first[i] = static_cast<Real>(x); });
  }

  // Not inlined, since it is long and seldom used.
  VTKMLIKE_EXEC __attribute__((noinline)) static void SetInteger(char* data,
                                                                 Id at,
                                                                 ScalarType type,
                                                                 Float64 x)
  {
    const auto store = [&]<typename T>(T) { reinterpret_cast<T*>(data)[at] = Nearest<T>(x); };
    VTKMLIKE_SWITCH_ON_SCALAR(type, store)
  }
};

} // namespace vtkmlike::exec::internal
