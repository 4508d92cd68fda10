// Vec and its arithmetic. Users get them from Types.h.
#pragma once

#include <vtkmlike/Macros.h>
#include <vtkmlike/internal/Scalars.h>

#include <initializer_list>
#include <iosfwd>
#include <type_traits>

namespace vtkmlike
{

template <typename T, IdComponent Size>
class Vec;

namespace internal
{

template <typename T>
inline constexpr bool IsVec = false;

template <typename T, IdComponent Size>
inline constexpr bool IsVec<Vec<T, Size>> = true;

/// The Vec whose component `i` is `make(i)`, cast to `T`.
template <typename T, IdComponent Size, typename Make>
VTKMLIKE_EXEC_CONT constexpr Vec<T, Size> GenerateVec(Make make)
{
  if constexpr (Size == 3)
  {
    // GCC vectorises a loop of three as two and one, through the stack, where a wide load of narrow stores
    // stalls.
    return { static_cast<T>(make(0)), static_cast<T>(make(1)), static_cast<T>(make(2)) };
  }
  else
  {
    Vec<T, Size> result{};
    for (IdComponent i = 0; i < Size; ++i)
    {
      result[i] = static_cast<T>(make(i));
    }
    return result;
  }
}

} // namespace internal

/// A short vector of `Size` values of type `T`, laid out as a C array, for kernels and the host. The
/// operators `+`, `-`, `*` and `/` work component by component, between two Vecs or a Vec and a number. As
/// with a number, `Vec v;` is uninitialised and `Vec v{};` is zero. Common ones have short names, such as Id3
/// and Vec3f_64.
template <typename T, IdComponent Size>
class Vec
{
  static_assert(Size > 0, "A Vec needs at least one component.");

public:
  using ComponentType = T;
  static constexpr IdComponent NUM_COMPONENTS = Size;

  Vec() = default;

  /// Sets every component to `value`.
  VTKMLIKE_EXEC_CONT constexpr Vec(const T& value)
    : Components{}
  {
    for (T& component : Components)
    {
      component = value;
    }
  }

  // The constructors for two to four components are not templates, so that each can be given in braces.
  VTKMLIKE_EXEC_CONT constexpr Vec(const T& x, const T& y)
    requires(Size == 2)
    : Components{ x, y }
  {
  }

  VTKMLIKE_EXEC_CONT constexpr Vec(const T& x, const T& y, const T& z)
    requires(Size == 3)
    : Components{ x, y, z }
  {
  }

  VTKMLIKE_EXEC_CONT constexpr Vec(const T& x, const T& y, const T& z, const T& w)
    requires(Size == 4)
    : Components{ x, y, z, w }
  {
  }

  template <typename... Ts>
    requires(Size > 4 && sizeof...(Ts) == Size)
  VTKMLIKE_EXEC_CONT constexpr Vec(const Ts&... values)
    : Components{ static_cast<T>(values)... }
  {
  }

  /// For more than four Vecs, each in braces. One alone is repeated; otherwise those left out are zero.
  VTKMLIKE_EXEC_CONT constexpr Vec(std::initializer_list<T> values)
    requires(Size > 4 && internal::IsVec<T>)
    : Components{}
  {
    const auto given = static_cast<IdComponent>(values.size());
    for (IdComponent i = 0; i < Size && (given == 1 || i < given); ++i)
    {
      Components[i] = values.begin()[given == 1 ? 0 : i];
    }
  }

  /// Casts each component.
  template <typename U>
    requires(!std::is_same_v<Vec<U, Size>, T> && std::is_constructible_v<T, const U&>)
  VTKMLIKE_EXEC_CONT constexpr Vec(const Vec<U, Size>& other)
    : Vec(internal::GenerateVec<T, Size>([&](IdComponent i) { return other[i]; }))
  {
  }

  VTKMLIKE_EXEC_CONT static constexpr IdComponent GetNumberOfComponents() { return Size; }

  /// The index is not checked.
  VTKMLIKE_EXEC_CONT constexpr const T& operator[](IdComponent index) const { return Components[index]; }
  VTKMLIKE_EXEC_CONT constexpr T& operator[](IdComponent index) { return Components[index]; }

  /// The first component's address. The others follow it.
  VTKMLIKE_EXEC_CONT constexpr const T* GetPointer() const { return Components; }
  VTKMLIKE_EXEC_CONT constexpr T* GetPointer() { return Components; }

  /// Casts into `destination` as many leading components as both have.
  template <typename U, IdComponent OtherSize>
  VTKMLIKE_EXEC_CONT constexpr void CopyInto(Vec<U, OtherSize>& destination) const
  {
    for (IdComponent i = 0; i < Size && i < OtherSize; ++i)
    {
      destination[i] = static_cast<U>(Components[i]);
    }
  }

  VTKMLIKE_EXEC_CONT friend constexpr bool operator==(const Vec& a, const Vec& b)
  {
    bool equal = true;
    for (IdComponent i = 0; i < Size; ++i)
    {
      equal = equal && a[i] == b[i];
    }
    return equal;
  }

  /// Lexicographic order.
  VTKMLIKE_EXEC_CONT friend constexpr bool operator<(const Vec& a, const Vec& b)
  {
    for (IdComponent i = 0; i + 1 < Size; ++i)
    {
      if (a[i] < b[i] || b[i] < a[i])
      {
        return a[i] < b[i];
      }
    }
    return a[Size - 1] < b[Size - 1];
  }

private:
  T Components[static_cast<std::size_t>(Size)];
};

namespace internal
{

template <typename T>
concept Scalar = std::is_arithmetic_v<T>;

/// What can be combined with each component of a `Vec<T, N>`: a number, or one component of a nested Vec.
template <typename S, typename T>
concept ComponentOperand = Scalar<S> || std::is_same_v<S, T>;

/// `value` as the language would convert it for arithmetic with an `Other`, without the warning.
template <typename Other, typename T>
VTKMLIKE_EXEC_CONT constexpr auto Promote(const T& value)
{
  if constexpr (Scalar<T> && Scalar<Other>)
  {
    return static_cast<decltype(T{} + Other{})>(value);
  }
  else
  {
    return value;
  }
}

} // namespace internal

// Defines the operator for two Vecs, for a Vec and a number in either order, and its assigning form.
#define VTKMLIKE_VEC_OPERATOR(op, assign)                                                                    \
  template <typename T, IdComponent N>                                                                       \
  VTKMLIKE_EXEC_CONT constexpr Vec<T, N> operator op(const Vec<T, N>& a, const Vec<T, N>& b)                 \
  {                                                                                                          \
    return internal::GenerateVec<T, N>([&](IdComponent i) { return a[i] op b[i]; });                         \
  }                                                                                                          \
  template <typename T, IdComponent N, internal::ComponentOperand<T> S>                                      \
  VTKMLIKE_EXEC_CONT constexpr Vec<T, N> operator op(const Vec<T, N>& a, const S& b)                         \
  {                                                                                                          \
    return internal::GenerateVec<T, N>([&](IdComponent i)                                                    \
                                       { return internal::Promote<S>(a[i]) op internal::Promote<T>(b); });   \
  }                                                                                                          \
  template <typename T, IdComponent N, internal::ComponentOperand<T> S>                                      \
  VTKMLIKE_EXEC_CONT constexpr Vec<T, N> operator op(const S& a, const Vec<T, N>& b)                         \
  {                                                                                                          \
    return internal::GenerateVec<T, N>([&](IdComponent i)                                                    \
                                       { return internal::Promote<T>(a) op internal::Promote<S>(b[i]); });   \
  }                                                                                                          \
  template <typename T, IdComponent N, typename Other>                                                       \
  VTKMLIKE_EXEC_CONT constexpr Vec<T, N>& operator assign(Vec<T, N>& a, const Other& b)                      \
  {                                                                                                          \
    if constexpr (internal::ComponentOperand<Other, T>)                                                      \
    {                                                                                                        \
      return a = a op b;                                                                                     \
    }                                                                                                        \
    else                                                                                                     \
    {                                                                                                        \
      return a = a op Vec<T, N>(b);                                                                          \
    }                                                                                                        \
  }

/// Adds component by component. Either operand may instead be a number, and the result has the Vec's type.
/// @{
VTKMLIKE_VEC_OPERATOR(+, +=)
/// @}

/// Subtracts component by component. Either operand may instead be a number.
/// @{
VTKMLIKE_VEC_OPERATOR(-, -=)
/// @}

/// Multiplies component by component. Either operand may instead be a number. See also Dot and Cross.
/// @{
VTKMLIKE_VEC_OPERATOR(*, *=)
/// @}

/// Divides component by component. Either operand may instead be a number.
/// @{
VTKMLIKE_VEC_OPERATOR(/, /=)
/// @}

#undef VTKMLIKE_VEC_OPERATOR

/// Negates each component.
template <typename T, IdComponent N>
VTKMLIKE_EXEC_CONT constexpr Vec<T, N> operator-(const Vec<T, N>& v)
{
  return internal::GenerateVec<T, N>([&](IdComponent i) { return -v[i]; });
}

/// A Vec of the arguments, with the type of the first.
template <typename T, typename... Ts>
VTKMLIKE_EXEC_CONT constexpr auto make_Vec(const T& first, const Ts&... rest)
{
  return Vec<T, static_cast<IdComponent>(1 + sizeof...(Ts))>(first, static_cast<T>(rest)...);
}

/// The product of two scalars. Small integers are promoted to int.
template <internal::Scalar T>
VTKMLIKE_EXEC_CONT constexpr auto Dot(T a, T b)
{
  return a * b;
}

/// The dot product, summed from the first component to the last. Small integers are promoted to int.
template <typename T, IdComponent N>
VTKMLIKE_EXEC_CONT constexpr auto Dot(const Vec<T, N>& a, const Vec<T, N>& b)
{
  auto sum = a[0] * b[0];
  for (IdComponent i = 1; i < N; ++i)
  {
    sum += a[i] * b[i];
  }
  return sum;
}

/// The sum of the components, from first to last.
template <typename T, IdComponent N>
VTKMLIKE_EXEC_CONT constexpr T ReduceSum(const Vec<T, N>& v)
{
  T sum = v[0];
  for (IdComponent i = 1; i < N; ++i)
  {
    sum = static_cast<T>(sum + v[i]);
  }
  return sum;
}

/// The product of the components, from first to last.
template <typename T, IdComponent N>
VTKMLIKE_EXEC_CONT constexpr T ReduceProduct(const Vec<T, N>& v)
{
  T product = v[0];
  for (IdComponent i = 1; i < N; ++i)
  {
    product = static_cast<T>(product * v[i]);
  }
  return product;
}

/// Prints "[x,y,z]", with bytes as numbers.
template <typename Char, typename Traits, typename T, IdComponent N>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& stream, const Vec<T, N>& v)
{
  for (IdComponent i = 0; i < N; ++i)
  {
    stream << (i == 0 ? '[' : ',') << internal::Promote<T>(v[i]);
  }
  return stream << ']';
}

} // namespace vtkmlike
