// Lengths, directions and projections of Vecs.
#pragma once

#include <vtkmlike/Math.h>

namespace vtkmlike
{

/// Linear interpolation, which is exactly `a` at weight 0 and exactly `b` at weight 1. A Vec of weights has
/// one for each component.
template <typename T, typename Weight>
VTKMLIKE_EXEC_CONT T Lerp(const T& a, const T& b, const Weight& weight)
{
  if constexpr (!internal::IsVec<T>)
  {
    const auto w = internal::Promote<T>(weight);
    return static_cast<T>((1 - w) * internal::Promote<Weight>(a) + w * internal::Promote<Weight>(b));
  }
  else
  {
    return internal::GenerateVec<typename T::ComponentType, T::NUM_COMPONENTS>(
      [&](IdComponent i) { return Lerp(a[i], b[i], VecTraits<Weight>::GetComponent(weight, i)); });
  }
}

/// The squared length of a Vec or scalar: a float for floats, and otherwise a double.
template <typename T>
VTKMLIKE_EXEC_CONT auto MagnitudeSquared(const T& value)
{
  using Traits = VecTraits<T>;
  using Real =
    typename Traits::template ReplaceComponentType<internal::RealFor<typename Traits::ComponentType>>;
  const auto real = static_cast<Real>(value);
  return Dot(real, real);
}

/// The length of a Vec, or the absolute value of a scalar.
template <typename T>
VTKMLIKE_EXEC_CONT auto Magnitude(const T& value)
{
  if constexpr (internal::IsVec<T>)
  {
    return Sqrt(MagnitudeSquared(value));
  }
  else
  {
    return Abs(static_cast<internal::RealFor<T>>(value));
  }
}

/// One over the Magnitude.
template <typename T>
VTKMLIKE_EXEC_CONT auto RMagnitude(const T& value)
{
  return 1 / Magnitude(value);
}

/// `value` scaled to length 1. A zero vector gives NaNs.
template <typename T>
VTKMLIKE_EXEC_CONT T Normal(const T& value)
{
  return static_cast<T>(value / Magnitude(value));
}

/// Scales `value` to length 1 in place.
template <typename T>
VTKMLIKE_EXEC_CONT void Normalize(T& value)
{
  value = Normal(value);
}

/// The right-handed cross product: in float for floats, and otherwise in double.
template <typename T>
VTKMLIKE_EXEC_CONT Vec<internal::RealFor<T>, 3> Cross(const Vec<T, 3>& x, const Vec<T, 3>& y)
{
  const Vec<internal::RealFor<T>, 3> a = x;
  const Vec<internal::RealFor<T>, 3> b = y;
  return { a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0] };
}

/// The normal of a counter-clockwise triangle. Its length is twice the area.
template <typename T>
VTKMLIKE_EXEC_CONT auto TriangleNormal(const Vec<T, 3>& a, const Vec<T, 3>& b, const Vec<T, 3>& c)
{
  using Real3 = Vec<internal::RealFor<T>, 3>;
  return Cross(Real3(b) - Real3(a), Real3(c) - Real3(a));
}

/// The length of `v`'s projection on `axis`, in units of the axis' length, with its sign.
template <typename T, IdComponent N>
VTKMLIKE_EXEC_CONT T ProjectedDistance(const Vec<T, N>& v, const Vec<T, N>& axis)
{
  return static_cast<T>(Dot(v, axis) / Dot(axis, axis));
}

/// The part of `v` that lies along `axis`.
template <typename T, IdComponent N>
VTKMLIKE_EXEC_CONT Vec<T, N> Project(const Vec<T, N>& v, const Vec<T, N>& axis)
{
  return ProjectedDistance(v, axis) * axis;
}

/// Makes an orthonormal basis of the inputs' span, and returns its size. The basis fills the front of
/// `outputs`, and the rest are zero. An input adds nothing if its part outside the basis so far is no longer
/// than `tolerance`.
template <typename T, IdComponent N>
VTKMLIKE_EXEC_CONT int Orthonormalize(const Vec<Vec<T, N>, N>& inputs,
                                      Vec<Vec<T, N>, N>& outputs,
                                      T tolerance = static_cast<T>(1e-6))
{
  Vec<Vec<T, N>, N> basis{};
  IdComponent rank = 0;
  for (IdComponent i = 0; i < N; ++i)
  {
    Vec<T, N> rest = inputs[i];
    for (IdComponent known = 0; known < rank; ++known)
    {
      rest -= Dot(rest, basis[known]) * basis[known];
    }
    if (Magnitude(rest) > tolerance)
    {
      basis[rank++] = Normal(rest);
    }
  }
  outputs = basis;
  return rank;
}

} // namespace vtkmlike
