#pragma once

#include <vtkmlike/VecTraits.h>

namespace vtkmlike
{

/// What NumericTag and DimensionalityTag can be.
struct TypeTraitsUnknownTag
{
};
struct TypeTraitsRealTag
{
};
struct TypeTraitsIntegerTag
{
};
struct TypeTraitsScalarTag
{
};
struct TypeTraitsVectorTag
{
};

/// What kind of number a type holds, as tags to overload on.
template <typename T>
struct TypeTraits
{
private:
  using Base = typename VecTraits<T>::BaseComponentType;

public:
  /// Real, Integer or Unknown, by the type at the bottom of nested Vecs.
  using NumericTag = std::conditional_t<
    std::is_floating_point_v<Base>,
    TypeTraitsRealTag,
    std::conditional_t<std::is_integral_v<Base>, TypeTraitsIntegerTag, TypeTraitsUnknownTag>>;
  /// Vector for a Vec, Scalar for a number, and otherwise Unknown.
  using DimensionalityTag =
    std::conditional_t<internal::IsVec<std::remove_const_t<T>>,
                       TypeTraitsVectorTag,
                       std::conditional_t<internal::Scalar<T>, TypeTraitsScalarTag, TypeTraitsUnknownTag>>;

  /// `T{}`, which for a Vec has all components zero.
  VTKMLIKE_EXEC_CONT static constexpr std::remove_const_t<T> ZeroInitialization() { return T{}; }
};

} // namespace vtkmlike
