// Constants. Users get them from Math.h.
#pragma once

#include <vtkmlike/VecTraits.h>

namespace vtkmlike
{
namespace internal
{

/// The floating-point type in which maths on a `T` is done: float stays float, other numbers become double.
template <typename T>
using RealFor = std::conditional_t<std::is_same_v<T, Float32>, Float32, Float64>;

inline constexpr Float64 PiValue = 3.14159265358979323846;

} // namespace internal

// Each defines Name<T = double>() and its float form Namef().
#define VTKMLIKE_ANGLE(Name, value)                                                                          \
  template <typename T = Float64>                                                                            \
  VTKMLIKE_EXEC_CONT constexpr internal::RealFor<T> Name()                                                   \
  {                                                                                                          \
    return static_cast<internal::RealFor<T>>(value);                                                         \
  }                                                                                                          \
  VTKMLIKE_EXEC_CONT constexpr Float32 Name##f()                                                             \
  {                                                                                                          \
    return Name<Float32>();                                                                                  \
  }

/// Two times pi.
/// @{
VTKMLIKE_ANGLE(TwoPi, 2 * internal::PiValue)
/// @}

/// The number pi. Like the other angles, it is a double unless `T` is float, and the name that ends in `f`
/// gives a float.
/// @{
VTKMLIKE_ANGLE(Pi, internal::PiValue)
/// @}

/// Pi divided by 2.
/// @{
VTKMLIKE_ANGLE(Pi_2, internal::PiValue / 2)
/// @}

/// Pi divided by 3.
/// @{
VTKMLIKE_ANGLE(Pi_3, internal::PiValue / 3)
/// @}

/// Pi divided by 4.
/// @{
VTKMLIKE_ANGLE(Pi_4, internal::PiValue / 4)
/// @}

/// Pi divided by 180, which turns degrees into radians.
/// @{
VTKMLIKE_ANGLE(Pi_180, internal::PiValue / 180)
/// @}

#undef VTKMLIKE_ANGLE

// Each defines Name32(), Name64() and Name<T>() for floating-point scalars and Vecs.
#define VTKMLIKE_SPECIAL_VALUE(Name, value32, value64)                                                       \
  VTKMLIKE_EXEC_CONT constexpr Float32 Name##32()                                                            \
  {                                                                                                          \
    return value32;                                                                                          \
  }                                                                                                          \
  VTKMLIKE_EXEC_CONT constexpr Float64 Name##64()                                                            \
  {                                                                                                          \
    return value64;                                                                                          \
  }                                                                                                          \
  template <typename T>                                                                                      \
  VTKMLIKE_EXEC_CONT constexpr T Name()                                                                      \
  {                                                                                                          \
    if constexpr (internal::IsVec<T>)                                                                        \
    {                                                                                                        \
      return T(Name<typename T::ComponentType>());                                                           \
    }                                                                                                        \
    else                                                                                                     \
    {                                                                                                        \
      static_assert(std::is_floating_point_v<T>, #Name " needs a floating-point type.");                     \
      return sizeof(T) == sizeof(Float32) ? static_cast<T>(value32) : static_cast<T>(value64);               \
    }                                                                                                        \
  }

/// A quiet NaN: as a float, as a double, or as a `T` that is either or a Vec of them.
/// @{
VTKMLIKE_SPECIAL_VALUE(Nan, __builtin_nanf(""), __builtin_nan(""))
/// @}

/// Plus infinity: as a float, as a double, or as a `T` that is either or a Vec of them.
/// @{
VTKMLIKE_SPECIAL_VALUE(Infinity, __builtin_huge_valf(), __builtin_huge_val())
/// @}

/// Minus infinity: as a float, as a double, or as a `T` that is either or a Vec of them.
/// @{
VTKMLIKE_SPECIAL_VALUE(NegativeInfinity, -__builtin_huge_valf(), -__builtin_huge_val())
/// @}

/// A tolerance for comparing computed values, well above the machine's epsilon: 1e-5 for floats, and 1e-9 for
/// doubles.
/// @{
VTKMLIKE_SPECIAL_VALUE(Epsilon, 1e-5F, 1e-9)
/// @}

#undef VTKMLIKE_SPECIAL_VALUE

} // namespace vtkmlike
