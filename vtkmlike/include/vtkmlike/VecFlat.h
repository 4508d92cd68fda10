#pragma once

#include <vtkmlike/TypeTraits.h>

namespace vtkmlike
{

namespace internal
{

template <typename T>
using Flattened = Vec<typename VecTraits<T>::BaseComponentType, FlatSize<T>>;

} // namespace internal

/// The scalars of a `T`, through any nesting of Vecs, as one Vec. It converts to and from `T`.
template <typename T>
class VecFlat : public internal::Flattened<T>
{
  using Flat = internal::Flattened<T>;

public:
  using Flat::Flat;

  VecFlat() = default;
  VTKMLIKE_EXEC_CONT VecFlat(const T& nested)
  {
    for (IdComponent i = 0; i < Flat::NUM_COMPONENTS; ++i)
    {
      (*this)[i] = internal::FlatComponent(nested, i);
    }
  }

  template <typename U>
    requires(std::is_same_v<U, T> && !std::is_same_v<T, Flat>)
  VTKMLIKE_EXEC_CONT operator U() const
  {
    T nested{};
    for (IdComponent i = 0; i < Flat::NUM_COMPONENTS; ++i)
    {
      internal::FlatComponent(nested, i) = (*this)[i];
    }
    return nested;
  }
};

template <typename T>
struct VecTraits<VecFlat<T>> : VecTraits<internal::Flattened<T>>
{
};

/// Copies a value's scalars, through any nesting of Vecs, into a VecFlat.
template <typename T>
VTKMLIKE_EXEC_CONT VecFlat<T> make_VecFlat(const T& nested)
{
  return VecFlat<T>(nested);
}

} // namespace vtkmlike
