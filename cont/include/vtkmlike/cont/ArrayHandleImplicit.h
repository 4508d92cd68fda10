#pragma once

#include <vtkmlike/cont/ArrayHandleDerived.h>

namespace vtkmlike::cont
{

namespace internal
{

template <typename Functor>
struct ImplicitMapping
{
  Functor Compute;
  Id Count = 0;

  Id GetNumberOfValues() const { return Count; }
  VTKMLIKE_EXEC_CONT auto Get(Id index) const { return Compute(index); }
};

} // namespace internal

/// The read-only array whose value i is `functor(i)`.
template <typename Functor>
class ArrayHandleImplicit : public ArrayHandleDerived<internal::ImplicitMapping<Functor>>
{
public:
  using ArrayHandleDerived<internal::ImplicitMapping<Functor>>::ArrayHandleDerived;

  /// Copies `functor`. Throws ErrorBadValue if `count` is negative.
  ArrayHandleImplicit(const Functor& functor, Id count)
    : ArrayHandleImplicit(internal::ImplicitMapping<Functor>{ functor, count })
  {
  }
};

/// Makes a read-only array of the values `functor(0)` to `functor(count - 1)`. The functor is copied, and is
/// called each time a value is read, on whichever device reads it.
template <typename Functor>
ArrayHandleImplicit<Functor> make_ArrayHandleImplicit(const Functor& functor, Id count)
{
  return { functor, count };
}

} // namespace vtkmlike::cont
