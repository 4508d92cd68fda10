// What the text of a Python worklet can use without an #include. Both compilers read this.
#pragma once

#include <vtkmlike/Atomic.h>
#include <vtkmlike/VectorAnalysis.h>
#include <vtkmlike/exec/FunctorBase.h>
#include <vtkmlike/python/Elementary.h>
#include <vtkmlike/python/Portals.h>

/// The text is compiled in here.
namespace vtkmlike::user
{

// NumPy's names.
using int8 = Int8;
using int16 = Int16;
using int32 = Int32;
using int64 = Int64;
using uint8 = UInt8;
using uint16 = UInt16;
using uint32 = UInt32;
using uint64 = UInt64;
using float32 = Float32;
using float64 = Float64;

// C's names. These hide the host's and the GPU's own functions, which differ in their overloads and their
// rounding. The result has the type that Math.h would give it.
#define VTKMLIKE_WORD(name, Function, value)                                                                 \
  template <typename... Numbers>                                                                             \
  VTKMLIKE_INLINE auto name(Numbers... x)->decltype(vtkmlike::Function(x...))                                \
  {                                                                                                          \
    return static_cast<decltype(vtkmlike::Function(x...))>(value);                                           \
  }
#define VTKMLIKE_PLAIN(name, Function) VTKMLIKE_WORD(name, Function, vtkmlike::Function(x...))
#define VTKMLIKE_ELEMENTARY(name, Function)                                                                  \
  VTKMLIKE_WORD(name, Function, filter::internal::elementary::Function(x...))

VTKMLIKE_PLAIN(abs, Abs)
VTKMLIKE_PLAIN(ceil, Ceil)
VTKMLIKE_PLAIN(copysign, CopySign)
VTKMLIKE_PLAIN(expm1, ExpM1)
VTKMLIKE_PLAIN(fabs, Abs)
VTKMLIKE_PLAIN(floor, Floor)
VTKMLIKE_PLAIN(fmod, FMod)
VTKMLIKE_PLAIN(isfinite, IsFinite)
VTKMLIKE_PLAIN(isinf, IsInf)
VTKMLIKE_PLAIN(isnan, IsNan)
VTKMLIKE_PLAIN(log1p, Log1P)
VTKMLIKE_PLAIN(remainder, Remainder)
VTKMLIKE_PLAIN(round, Round)
VTKMLIKE_PLAIN(rsqrt, RSqrt)
VTKMLIKE_PLAIN(signbit, IsNegative)
VTKMLIKE_PLAIN(sqrt, Sqrt)

VTKMLIKE_ELEMENTARY(acos, ACos)
VTKMLIKE_ELEMENTARY(acosh, ACosH)
VTKMLIKE_ELEMENTARY(asin, ASin)
VTKMLIKE_ELEMENTARY(asinh, ASinH)
VTKMLIKE_ELEMENTARY(atan2, ATan2)
VTKMLIKE_ELEMENTARY(atanh, ATanH)
VTKMLIKE_ELEMENTARY(cbrt, Cbrt)
VTKMLIKE_ELEMENTARY(cos, Cos)
VTKMLIKE_ELEMENTARY(cosh, CosH)
VTKMLIKE_ELEMENTARY(exp, Exp)
VTKMLIKE_ELEMENTARY(log, Log)
VTKMLIKE_ELEMENTARY(log10, Log10)
VTKMLIKE_ELEMENTARY(log2, Log2)
VTKMLIKE_ELEMENTARY(pow, Pow)
VTKMLIKE_ELEMENTARY(sin, Sin)
VTKMLIKE_ELEMENTARY(sinh, SinH)
VTKMLIKE_ELEMENTARY(tanh, TanH)
VTKMLIKE_WORD(atan, ATan, filter::internal::elementary::ATan2(x..., 1))
VTKMLIKE_WORD(exp2, Exp2, filter::internal::elementary::Pow(2, x...))
VTKMLIKE_WORD(tan, Tan, filter::internal::elementary::Tan(filter::internal::elementary::Reduce(x...)))

#undef VTKMLIKE_ELEMENTARY
#undef VTKMLIKE_PLAIN
#undef VTKMLIKE_WORD

// Without these the host would take a float as a double.
using std::erf, std::erfc, std::fma, std::fmax, std::fmin, std::hypot, std::ldexp, std::rint, std::trunc;

template <typename A, typename B>
VTKMLIKE_INLINE auto min(A a, B b)
{
  using Both = std::common_type_t<A, B>;
  return Min(static_cast<Both>(a), static_cast<Both>(b));
}

template <typename A, typename B>
VTKMLIKE_INLINE auto max(A a, B b)
{
  using Both = std::common_type_t<A, B>;
  return Max(static_cast<Both>(a), static_cast<Both>(b));
}

} // namespace vtkmlike::user
