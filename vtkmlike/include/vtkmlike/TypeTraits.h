#pragma once

#include <vtkmlike/VecTraits.h>

namespace vtkmlike
{

/// The `NumericTag` or `DimensionalityTag` of TypeTraits for a type that holds no numbers.
struct TypeTraitsUnknownTag
{
};
/// The `NumericTag` of TypeTraits for floating-point numbers and their Vecs.
struct TypeTraitsRealTag
{
};
/// The `NumericTag` of TypeTraits for integers and their Vecs.
struct TypeTraitsIntegerTag
{
};
/// The `DimensionalityTag` of TypeTraits for a single number.
struct TypeTraitsScalarTag
{
};
/// The `DimensionalityTag` of TypeTraits for a Vec or its like.
struct TypeTraitsVectorTag
{
};

/// What kind of number a type holds, as tags to overload on. A reference or a pointer stands for what it
/// refers to.
template <typename T>
struct TypeTraits
{
private:
  using Plain = std::remove_cv_t<std::remove_pointer_t<std::remove_cvref_t<T>>>;
  using Base = typename VecTraits<Plain>::BaseComponentType;

public:
  /// Real, Integer or Unknown, by the type at the bottom of nested Vecs.
  using NumericTag = std::conditional_t<
    std::is_floating_point_v<Base>,
    TypeTraitsRealTag,
    std::conditional_t<std::is_integral_v<Base>, TypeTraitsIntegerTag, TypeTraitsUnknownTag>>;
  /// Vector for a Vec or its like, Scalar for a number, and otherwise Unknown.
  using DimensionalityTag = std::conditional_t<
    !std::is_same_v<Base, Plain>,
    TypeTraitsVectorTag,
    std::conditional_t<internal::Scalar<Plain>, TypeTraitsScalarTag, TypeTraitsUnknownTag>>;

  /// `T{}`, which for a Vec has all components zero.
  VTKMLIKE_EXEC_CONT static constexpr Plain ZeroInitialization() { return Plain{}; }
};

} // namespace vtkmlike
