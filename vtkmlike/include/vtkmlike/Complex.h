#pragma once

#include <vtkmlike/Math.h>

namespace vtkmlike
{

namespace internal
{

template <typename T>
concept ComplexNumber = requires(const T& z) { z.real() + z.imag(); };

} // namespace internal

/// A complex number that works in kernels, which std::complex does not. It is laid out as std::complex and
/// cuFFT's types are, and converts to and from any type with real() and imag().
template <typename T>
class alignas(2 * sizeof(T)) Complex
{
  static_assert(std::is_floating_point_v<T>, "A complex number's parts are float or double.");

public:
  using value_type = T;

  /// As with a scalar, `Complex z;` is uninitialised and `Complex z{};` is zero.
  Complex() = default;
  VTKMLIKE_EXEC_CONT constexpr Complex(T real, T imaginary = 0)
    : Real(real)
    , Imaginary(imaginary)
  {
  }

  /// Casts each part.
  template <internal::ComplexNumber Other>
  VTKMLIKE_EXEC_CONT constexpr Complex(const Other& other)
    : Complex(static_cast<T>(other.real()), static_cast<T>(other.imag()))
  {
  }

  /// Converts to std::complex or the like. It works only on the host.
  template <internal::ComplexNumber Other>
  constexpr explicit operator Other() const
  {
    return Other(Real, Imaginary);
  }

  VTKMLIKE_EXEC_CONT constexpr T real() const { return Real; }
  VTKMLIKE_EXEC_CONT constexpr T imag() const { return Imaginary; }

  VTKMLIKE_EXEC_CONT friend constexpr bool operator==(Complex a, Complex b)
  {
    return a.Real == b.Real && a.Imaginary == b.Imaginary;
  }
  VTKMLIKE_EXEC_CONT friend constexpr Complex operator-(Complex a) { return { -a.Real, -a.Imaginary }; }
  VTKMLIKE_EXEC_CONT friend constexpr Complex operator+(Complex a, Complex b)
  {
    return { a.Real + b.Real, a.Imaginary + b.Imaginary };
  }
  VTKMLIKE_EXEC_CONT friend constexpr Complex operator-(Complex a, Complex b)
  {
    return { a.Real - b.Real, a.Imaginary - b.Imaginary };
  }
  VTKMLIKE_EXEC_CONT friend constexpr Complex operator*(Complex a, T b)
  {
    return { a.Real * b, a.Imaginary * b };
  }
  VTKMLIKE_EXEC_CONT friend constexpr Complex operator*(T a, Complex b) { return b * a; }
  VTKMLIKE_EXEC_CONT friend constexpr Complex operator/(Complex a, T b)
  {
    return { a.Real / b, a.Imaginary / b };
  }

  /// The plain formula. Unlike std::complex, it does not recover infinities from NaN.
  VTKMLIKE_EXEC_CONT friend constexpr Complex operator*(Complex a, Complex b)
  {
    return { a.Real * b.Real - a.Imaginary * b.Imaginary, a.Real * b.Imaginary + a.Imaginary * b.Real };
  }

  VTKMLIKE_EXEC_CONT friend Complex operator/(Complex a, Complex b)
  {
    // Scaled, so that the squares neither overflow nor vanish.
    const T scale = Max(Abs(b.Real), Abs(b.Imaginary));
    const Complex unit = b / scale;
    return a / scale * Complex(unit.Real, -unit.Imaginary) /
      (unit.Real * unit.Real + unit.Imaginary * unit.Imaginary);
  }

  VTKMLIKE_EXEC_CONT Complex& operator+=(const auto& other) { return *this = *this + other; }
  VTKMLIKE_EXEC_CONT Complex& operator-=(const auto& other) { return *this = *this - other; }
  VTKMLIKE_EXEC_CONT Complex& operator*=(const auto& other) { return *this = *this * other; }
  VTKMLIKE_EXEC_CONT Complex& operator/=(const auto& other) { return *this = *this / other; }

private:
  T Real;
  T Imaginary;
};

/// `z` with its imaginary part negated.
template <typename T>
VTKMLIKE_EXEC_CONT constexpr Complex<T> Conjugate(const Complex<T>& z)
{
  return { z.real(), -z.imag() };
}

/// The distance from 0, with no overflow on the way.
template <typename T>
VTKMLIKE_EXEC_CONT T Abs(const Complex<T>& z)
{
  return std::hypot(z.real(), z.imag());
}

/// e to the power `z`.
template <typename T>
VTKMLIKE_EXEC_CONT Complex<T> Exp(const Complex<T>& z)
{
  return Exp(z.real()) * Complex<T>(Cos(z.imag()), Sin(z.imag()));
}

/// Prints "(real,imaginary)".
template <typename Char, typename Traits, typename T>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& stream, const Complex<T>& z)
{
  return stream << '(' << z.real() << ',' << z.imag() << ')';
}

} // namespace vtkmlike
