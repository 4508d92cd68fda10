// Operators for the algorithms. Mixed numbers are converted as the language would convert them.
#pragma once

#include <vtkmlike/internal/MinMax.h>

namespace vtkmlike
{

/// The functor `a + b`, for algorithms and reductions.
struct Sum
{
  template <typename T, typename U>
  VTKMLIKE_EXEC_CONT constexpr auto operator()(const T& a, const U& b) const
  {
    return internal::Promote<U>(a) + internal::Promote<T>(b);
  }
};

/// Another name for Sum.
using Add = Sum;

/// The functor `a - b`.
struct Subtract
{
  template <typename T, typename U>
  VTKMLIKE_EXEC_CONT constexpr auto operator()(const T& a, const U& b) const
  {
    return internal::Promote<U>(a) - internal::Promote<T>(b);
  }
};

/// The functor `a * b`.
struct Product
{
  template <typename T, typename U>
  VTKMLIKE_EXEC_CONT constexpr auto operator()(const T& a, const U& b) const
  {
    return internal::Promote<U>(a) * internal::Promote<T>(b);
  }
};

/// Another name for Product.
using Multiply = Product;

/// The functor `a / b`.
struct Divide
{
  template <typename T, typename U>
  VTKMLIKE_EXEC_CONT constexpr auto operator()(const T& a, const U& b) const
  {
    return internal::Promote<U>(a) / internal::Promote<T>(b);
  }
};

/// The functor `a & b`.
struct BitwiseAnd
{
  template <typename T, typename U>
  VTKMLIKE_EXEC_CONT constexpr auto operator()(const T& a, const U& b) const
  {
    return internal::Promote<U>(a) & internal::Promote<T>(b);
  }
};

/// The functor `a | b`.
struct BitwiseOr
{
  template <typename T, typename U>
  VTKMLIKE_EXEC_CONT constexpr auto operator()(const T& a, const U& b) const
  {
    return internal::Promote<U>(a) | internal::Promote<T>(b);
  }
};

/// The functor `a ^ b`.
struct BitwiseXor
{
  template <typename T, typename U>
  VTKMLIKE_EXEC_CONT constexpr auto operator()(const T& a, const U& b) const
  {
    return internal::Promote<U>(a) ^ internal::Promote<T>(b);
  }
};

/// The functor that gives the smaller of two values. NaN is ignored unless both are NaN, infinities are
/// ordinary values, and -0 is below +0. Unlike Min, it keeps a Vec whole, and compares Vecs as SortLess does.
struct Minimum
{
  template <typename T, typename U>
  VTKMLIKE_EXEC_CONT constexpr auto operator()(const T& a, const U& b) const
  {
    return internal::Keep<false>(static_cast<std::common_type_t<T, U>>(a),
                                 static_cast<std::common_type_t<T, U>>(b));
  }
};

/// The functor that gives the larger of two values, by the same rules as Minimum.
struct Maximum
{
  template <typename T, typename U>
  VTKMLIKE_EXEC_CONT constexpr auto operator()(const T& a, const U& b) const
  {
    return internal::Keep<true>(static_cast<std::common_type_t<T, U>>(a),
                                static_cast<std::common_type_t<T, U>>(b));
  }
};

/// The functor that finds both ends of a range in one reduction, as a `Vec<T, 2>`. It uses Min and Max, and
/// so treats Vecs component by component. Each operand is a value or an earlier result.
template <typename T>
struct MinAndMax
{
  VTKMLIKE_EXEC_CONT constexpr Vec<T, 2> operator()(const Vec<T, 2>& a) const { return a; }

  VTKMLIKE_EXEC_CONT constexpr Vec<T, 2> operator()(const Vec<T, 2>& a, const Vec<T, 2>& b) const
  {
    return { Min(a[0], b[0]), Max(a[1], b[1]) };
  }
};

} // namespace vtkmlike
