#pragma once

#include <vtkmlike/cont/ArrayHandleDerived.h>

namespace vtkmlike::cont
{

namespace internal
{

struct NoInverse
{
};

template <typename Functor, typename Inverse>
struct TransformMapping : ElementwiseMapping
{
  Functor Forward;
  Inverse Backward;

  VTKMLIKE_EXEC_CONT auto Get(Id index, const auto& source) const { return Forward(source.Get(index)); }

  template <typename Portal>
  VTKMLIKE_EXEC_CONT void Set(Id index, const auto& value, const Portal& source) const
    requires(!std::is_same_v<Inverse, NoInverse>)
  {
    source.Set(index, static_cast<typename Portal::ValueType>(Backward(value)));
  }
};

} // namespace internal

/// Presents another array through a functor: value i is `functor(source[i])`. With an inverse functor it can
/// also be written, and stores `inverse(value)`.
template <typename Source, typename Functor, typename Inverse = internal::NoInverse>
class ArrayHandleTransform : public ArrayHandleDerived<internal::TransformMapping<Functor, Inverse>, Source>
{
public:
  using ArrayHandleDerived<internal::TransformMapping<Functor, Inverse>, Source>::ArrayHandleDerived;

  /// Shares `source` and copies the functors.
  explicit ArrayHandleTransform(const Source& source,
                                const Functor& functor = {},
                                const Inverse& inverse = {})
    : ArrayHandleTransform(internal::TransformMapping<Functor, Inverse>{ {}, functor, inverse }, source)
  {
  }

  /// The source, whose own values are not transformed.
  const Source& GetTransformedArray() const { return this->GetSource(); }
  const Functor& GetFunctor() const { return this->GetMapping().Forward; }
  const Inverse& GetInverseFunctor() const { return this->GetMapping().Backward; }
};

/// Makes the array whose value i is `functor(source[i])`. It shares `source`, and copies the functors, which
/// are called at each access.
template <typename Source, typename Functor, typename Inverse = internal::NoInverse>
ArrayHandleTransform<Source, Functor, Inverse> make_ArrayHandleTransform(const Source& source,
                                                                         const Functor& functor,
                                                                         const Inverse& inverse = {})
{
  return ArrayHandleTransform<Source, Functor, Inverse>(source, functor, inverse);
}

} // namespace vtkmlike::cont
