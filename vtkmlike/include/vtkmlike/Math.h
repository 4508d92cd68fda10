// Maths that works in kernels and on the host. Functions of one number also take a Vec and work on each
// component. Float arguments give float results; double and integer arguments give double.
#pragma once

#include <vtkmlike/TypeTraits.h>
#include <vtkmlike/internal/MathConstants.h>
#include <vtkmlike/internal/MinMax.h>

#include <cmath>

namespace vtkmlike
{

#define VTKMLIKE_ON_COMPONENTS(Name)                                                                         \
  template <typename T, IdComponent N>                                                                       \
  VTKMLIKE_EXEC_CONT auto Name(const Vec<T, N>& v)                                                           \
  {                                                                                                          \
    return internal::GenerateVec<decltype(Name(v[0])), N>([&](IdComponent i) { return Name(v[i]); });        \
  }

// `expression` is in terms of x, already converted to `Real`.
#define VTKMLIKE_UNARY(Name, expression)                                                                     \
  template <internal::Scalar T>                                                                              \
  VTKMLIKE_EXEC_CONT internal::RealFor<T> Name(T value)                                                      \
  {                                                                                                          \
    using Real = internal::RealFor<T>;                                                                       \
    const auto x = static_cast<Real>(value);                                                                 \
    return expression;                                                                                       \
  }                                                                                                          \
  VTKMLIKE_ON_COMPONENTS(Name)

/// The sine of an angle in radians. Like Sqrt, it also takes a Vec.
VTKMLIKE_UNARY(Sin, std::sin(x))
/// The cosine of an angle in radians.
VTKMLIKE_UNARY(Cos, std::cos(x))
/// The tangent of an angle in radians.
VTKMLIKE_UNARY(Tan, std::tan(x))
/// The arc sine, in radians from -pi/2 to pi/2.
VTKMLIKE_UNARY(ASin, std::asin(x))
/// The arc cosine, in radians from 0 to pi.
VTKMLIKE_UNARY(ACos, std::acos(x))
/// The arc tangent, in radians from -pi/2 to pi/2.
VTKMLIKE_UNARY(ATan, std::atan(x))
/// The hyperbolic sine.
VTKMLIKE_UNARY(SinH, std::sinh(x))
/// The hyperbolic cosine.
VTKMLIKE_UNARY(CosH, std::cosh(x))
/// The hyperbolic tangent.
VTKMLIKE_UNARY(TanH, std::tanh(x))
/// The inverse hyperbolic sine.
VTKMLIKE_UNARY(ASinH, std::asinh(x))
/// The inverse hyperbolic cosine.
VTKMLIKE_UNARY(ACosH, std::acosh(x))
/// The inverse hyperbolic tangent.
VTKMLIKE_UNARY(ATanH, std::atanh(x))
/// The square root. As with all these functions of one number, a float gives a float, a double or an integer
/// gives a double, and a Vec is done component by component.
VTKMLIKE_UNARY(Sqrt, std::sqrt(x))
/// One over the square root. It divides, since CUDA's rsqrt would round differently from the host.
VTKMLIKE_UNARY(RSqrt, 1 / std::sqrt(x))
/// The cube root.
VTKMLIKE_UNARY(Cbrt, std::cbrt(x))
/// One over the cube root.
VTKMLIKE_UNARY(RCbrt, 1 / std::cbrt(x))
/// e to the power of the value.
VTKMLIKE_UNARY(Exp, std::exp(x))
/// 2 to the power of the value.
VTKMLIKE_UNARY(Exp2, std::exp2(x))
/// 10 to the power of the value.
VTKMLIKE_UNARY(Exp10, std::pow(Real{ 10 }, x))
/// `Exp(value) - 1`, which stays accurate near 0.
VTKMLIKE_UNARY(ExpM1, std::expm1(x))
/// The natural logarithm.
VTKMLIKE_UNARY(Log, std::log(x))
/// The logarithm to base 2.
VTKMLIKE_UNARY(Log2, std::log2(x))
/// The logarithm to base 10.
VTKMLIKE_UNARY(Log10, std::log10(x))
/// `Log(1 + value)`, which stays accurate near 0.
VTKMLIKE_UNARY(Log1P, std::log1p(x))
/// The least whole number that is not below the value, as a float or double.
VTKMLIKE_UNARY(Ceil, std::ceil(x))
/// The greatest whole number that is not above the value, as a float or double.
VTKMLIKE_UNARY(Floor, std::floor(x))
/// The nearest whole number, as a float or double. Halves round away from zero.
VTKMLIKE_UNARY(Round, std::round(x))

/// The absolute value, in the argument's own type.
template <internal::Scalar T>
VTKMLIKE_EXEC_CONT T Abs(T x)
{
  if constexpr (std::is_floating_point_v<T>)
  {
    return std::fabs(x);
  }
  else if constexpr (std::is_signed_v<T>)
  {
    return static_cast<T>(x < 0 ? -x : x);
  }
  else
  {
    return x;
  }
}
VTKMLIKE_ON_COMPONENTS(Abs)

#define VTKMLIKE_BINARY(Name, function)                                                                      \
  template <internal::Scalar T, internal::Scalar U>                                                          \
  VTKMLIKE_EXEC_CONT auto Name(T x, U y)                                                                     \
  {                                                                                                          \
    using Real = internal::RealFor<std::common_type_t<T, U>>;                                                \
    return function(static_cast<Real>(x), static_cast<Real>(y));                                             \
  }                                                                                                          \
  template <typename T, IdComponent N>                                                                       \
  VTKMLIKE_EXEC_CONT auto Name(const Vec<T, N>& x, const Vec<T, N>& y)                                       \
  {                                                                                                          \
    return internal::GenerateVec<decltype(Name(x[0], y[0])), N>([&](IdComponent i)                           \
                                                                { return Name(x[i], y[i]); });               \
  }

/// The angle whose tangent is the first argument over the second, in radians from -pi to pi, as `std::atan2`.
VTKMLIKE_BINARY(ATan2, std::atan2)
/// `x` to the power `y`. Like ATan2, FMod, Remainder and CopySign, it also takes two Vecs of one type.
VTKMLIKE_BINARY(Pow, std::pow)
/// The remainder of `x / y` when the quotient is rounded towards zero. It has the sign of `x`.
VTKMLIKE_BINARY(FMod, std::fmod)
/// The remainder of `x / y` when the quotient is rounded to the nearest integer. It may have either sign.
VTKMLIKE_BINARY(Remainder, std::remainder)
/// The magnitude of `x` with the sign of `y`.
VTKMLIKE_BINARY(CopySign, std::copysign)

#define VTKMLIKE_TEST(Name, function)                                                                        \
  template <internal::Scalar T>                                                                              \
  VTKMLIKE_EXEC_CONT bool Name(T x)                                                                          \
  {                                                                                                          \
    return function(static_cast<internal::RealFor<T>>(x));                                                   \
  }

/// Whether a number is NaN.
VTKMLIKE_TEST(IsNan, std::isnan)
/// Whether a number is plus or minus infinity.
VTKMLIKE_TEST(IsInf, std::isinf)
/// Whether a number is neither infinite nor NaN.
VTKMLIKE_TEST(IsFinite, std::isfinite)
/// Whether a number's sign bit is set, which it also is in -0.
VTKMLIKE_TEST(IsNegative, std::signbit)

#undef VTKMLIKE_TEST
#undef VTKMLIKE_BINARY
#undef VTKMLIKE_UNARY
#undef VTKMLIKE_ON_COMPONENTS

/// 1 if the sign bit is set, and otherwise 0.
template <internal::Scalar T>
VTKMLIKE_EXEC_CONT Int32 SignBit(T x)
{
  return IsNegative(x) ? 1 : 0;
}

/// Returns `Remainder(numerator, denominator)`, and sets `quotient` to the integer that is nearest to their
/// ratio.
template <typename T, typename Quotient>
VTKMLIKE_EXEC_CONT T RemainderQuotient(T numerator, T denominator, Quotient& quotient)
{
  const T remainder = Remainder(numerator, denominator);
  quotient = static_cast<Quotient>(Round((numerator - remainder) / denominator));
  return remainder;
}

/// The fractional part of `x`. `integral` gets the rest; both have the sign of `x`.
template <typename T>
VTKMLIKE_EXEC_CONT T ModF(T x, T& integral)
{
  return std::modf(x, &integral);
}

/// Splits `x` into a fraction in [0.5, 1), which it returns, and a power of two.
template <typename T>
VTKMLIKE_EXEC_CONT T Frexp(T x, Int32* exponent)
{
  return std::frexp(x, exponent);
}

/// `x` times two to the power `exponent`.
template <typename T>
VTKMLIKE_EXEC_CONT T Ldexp(T x, Int32 exponent)
{
  return std::ldexp(x, exponent);
}

/// `a * b - c * d`, accurate to 1.5 units in the last place even when the products nearly cancel (Kahan's
/// method).
template <typename T>
VTKMLIKE_EXEC_CONT T DifferenceOfProducts(T a, T b, T c, T d)
{
  if constexpr (std::is_floating_point_v<T>)
  {
    const T rounded = c * d;
    return std::fma(a, b, -rounded) + std::fma(-c, d, rounded);
  }
  else
  {
    return static_cast<T>(a * b - c * d);
  }
}

/// The real roots of `a * x * x + b * x + c`, the smaller first. A double or linear root is given twice. If
/// there is no root, both are NaN.
template <typename T>
VTKMLIKE_EXEC_CONT Vec<T, 2> QuadraticRoots(T a, T b, T c)
{
  if (a == 0)
  {
    return b != 0 ? -c / b : (c == 0 ? T{ 0 } : Nan<T>());
  }
  // Adding like signs avoids cancellation; the second root follows from the roots' product.
  const T q = -(b + CopySign(Sqrt(DifferenceOfProducts(b, b, 4 * a, c)), b)) / 2;
  return { Min(q / a, c / q), Max(q / a, c / q) };
}

/// How many representable values apart two floats are. The largest UInt64 if either is not finite.
template <typename T>
  requires std::is_same_v<T, Float32> || std::is_same_v<T, Float64>
VTKMLIKE_EXEC_CONT UInt64 FloatDistance(T x, T y)
{
  if (!IsFinite(x) || !IsFinite(y))
  {
    return ~UInt64{ 0 };
  }
  using Bits = std::conditional_t<sizeof(T) == 4, UInt32, UInt64>;
  const UInt64 stepsX = __builtin_bit_cast(Bits, Abs(x));
  const UInt64 stepsY = __builtin_bit_cast(Bits, Abs(y));
  return IsNegative(x) == IsNegative(y) ? Max(stepsX, stepsY) - Min(stepsX, stepsY) : stepsX + stepsY;
}

/// The number of bits that are 1.
template <typename Word>
  requires std::is_unsigned_v<Word>
VTKMLIKE_EXEC_CONT Int32 CountSetBits(Word word)
{
  return internal::intrinsic::CountSetBits(word);
}

/// The position of the lowest bit that is 1, counting from 1. Zero if there is none.
template <typename Word>
  requires std::is_unsigned_v<Word>
VTKMLIKE_EXEC_CONT Int32 FindFirstSetBit(Word word)
{
  return internal::intrinsic::FindFirstSetBit(word);
}

} // namespace vtkmlike
