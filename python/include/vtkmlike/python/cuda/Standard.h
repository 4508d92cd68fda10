// NVRTC has no standard library. This is as much of one as the kernels' headers use; the standard headers
// that they include are given to it empty.
#pragma once

#ifndef assert
#define assert(condition) static_cast<void>(0)
#endif

#define __builtin_huge_val() __builtin_bit_cast(double, 0x7FF0000000000000ULL)
#define __builtin_huge_valf() __builtin_bit_cast(float, 0x7F800000U)
#define __builtin_nan(text) __builtin_bit_cast(double, 0x7FF8000000000000ULL)
#define __builtin_nanf(text) __builtin_bit_cast(float, 0x7FC00000U)
#define __builtin_copysign(size, sign) ::copysign(size, sign)

#define INFINITY __builtin_huge_valf()
#define NAN __builtin_nanf("")
#define M_PI 3.14159265358979323846

using int8_t = signed char;
using int16_t = short;
using int32_t = int;
using int64_t = long;
using uint8_t = unsigned char;
using uint16_t = unsigned short;
using uint32_t = unsigned;
using uint64_t = unsigned long;

namespace std
{

using ::int16_t, ::int32_t, ::int64_t, ::int8_t, ::uint16_t, ::uint32_t, ::uint64_t, ::uint8_t;
using size_t = unsigned long;
using ptrdiff_t = long;
using uintptr_t = unsigned long;

using ::acos, ::acosh, ::asin, ::asinh, ::atan, ::atan2, ::atanh, ::cos, ::cosh, ::sin, ::sinh, ::tan, ::tanh;
using ::cbrt, ::exp, ::exp2, ::expm1, ::log, ::log10, ::log1p, ::log2, ::pow, ::sqrt;
using ::ceil, ::copysign, ::fabs, ::floor, ::fma, ::fmod, ::frexp, ::ldexp, ::modf, ::remainder, ::round,
  ::trunc;
using ::erf, ::erfc, ::fmax, ::fmin, ::hypot, ::rint;
using ::isfinite, ::isinf, ::isnan, ::signbit;

template <typename Char, typename Traits>
class basic_ostream;
template <typename First, typename Second>
struct pair;
struct random_access_iterator_tag;

template <typename T>
T&& declval();

template <typename T, T... Values>
struct integer_sequence
{
};

namespace detail
{

template <typename T>
struct Is
{
  using Type = T;
};

template <bool Condition, typename Then, typename Else>
struct Choose : Is<Then>
{
};
template <typename Then, typename Else>
struct Choose<false, Then, Else> : Is<Else>
{
};

/// The Type of `Name<pattern>` is T, and that of any other `Name<U>` is U.
#define VTKMLIKE_WITHOUT(Name, pattern)                                                                      \
  template <typename T>                                                                                      \
  struct Name : Is<T>                                                                                        \
  {                                                                                                          \
  };                                                                                                         \
  template <typename T>                                                                                      \
  struct Name<pattern> : Is<T>                                                                               \
  {                                                                                                          \
  };
VTKMLIKE_WITHOUT(NoConst, const T)
VTKMLIKE_WITHOUT(NoVolatile, volatile T)
VTKMLIKE_WITHOUT(NoPointer, T*)
VTKMLIKE_WITHOUT(NoLeftReference, T&)
VTKMLIKE_WITHOUT(NoRightReference, T&&)
#undef VTKMLIKE_WITHOUT

template <typename T, size_t Count, T... Values>
struct Counting : Counting<T, Count - 1, Count - 1, Values...>
{
};
template <typename T, T... Values>
struct Counting<T, 0, Values...> : Is<integer_sequence<T, Values...>>
{
};

} // namespace detail

template <typename T>
using type_identity_t = typename detail::Is<T>::Type;
template <bool Condition, typename Then, typename Else>
using conditional_t = typename detail::Choose<Condition, Then, Else>::Type;
template <typename T>
using remove_const_t = typename detail::NoConst<T>::Type;
template <typename T>
using remove_cv_t = typename detail::NoVolatile<remove_const_t<T>>::Type;
template <typename T>
using remove_pointer_t = typename detail::NoPointer<T>::Type;
template <typename T>
using remove_reference_t = typename detail::NoLeftReference<typename detail::NoRightReference<T>::Type>::Type;
template <typename T>
using remove_cvref_t = remove_cv_t<remove_reference_t<T>>;
template <typename A, typename B>
using common_type_t = remove_cvref_t<decltype(true ? declval<A>() : declval<B>())>;
template <typename T>
using make_signed_t = conditional_t<sizeof(T) <= 2,
                                    conditional_t<sizeof(T) == 1, signed char, short>,
                                    conditional_t<sizeof(T) == 4, int, long long>>;

template <size_t... Values>
using index_sequence = integer_sequence<size_t, Values...>;
template <typename T, T Count>
using make_integer_sequence = typename detail::Counting<T, Count>::Type;
template <typename... Types>
using index_sequence_for = make_integer_sequence<size_t, sizeof...(Types)>;

template <typename A, typename B>
inline constexpr bool is_same_v = false;
template <typename T>
inline constexpr bool is_same_v<T, T> = true;

namespace detail
{

template <typename T, typename... Types>
inline constexpr bool IsAmong = (is_same_v<remove_cv_t<T>, Types> || ...);

} // namespace detail

template <typename T>
inline constexpr bool is_void_v = detail::IsAmong<T, void>;
template <typename T>
inline constexpr bool is_floating_point_v = detail::IsAmong<T, float, double>;
template <typename T>
inline constexpr bool is_unsigned_v =
  detail::IsAmong<T, bool, unsigned char, unsigned short, unsigned, unsigned long, unsigned long long>;
template <typename T>
inline constexpr bool is_signed_v =
  is_floating_point_v<T> || detail::IsAmong<T, char, signed char, short, int, long, long long>;
template <typename T>
inline constexpr bool is_arithmetic_v = is_signed_v<T> || is_unsigned_v<T>;
template <typename T>
inline constexpr bool is_integral_v = is_arithmetic_v<T> && !is_floating_point_v<T>;
template <typename T>
inline constexpr bool is_const_v = !is_same_v<T, remove_const_t<T>>;
template <typename T>
inline constexpr bool is_pointer_v = !is_same_v<remove_cv_t<T>, remove_pointer_t<remove_cv_t<T>>>;
/// Only an object or void can be made const.
template <typename T>
inline constexpr bool is_object_v = is_const_v<const T> && !is_void_v<T>;
template <typename T, typename... Arguments>
inline constexpr bool is_constructible_v = __is_constructible(T, Arguments...);
template <typename From, typename To>
inline constexpr bool is_convertible_v = requires(void (*take)(To)) { take(declval<From>()); };
template <typename Function, typename... Arguments>
inline constexpr bool is_invocable_v = requires { declval<Function>()(declval<Arguments>()...); };

} // namespace std
