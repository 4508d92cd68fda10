#pragma once

#include <vtkmlike/VecTraits.h>
#include <vtkmlike/cont/ArrayHandleDerived.h>

namespace vtkmlike::cont
{
namespace internal
{

template <typename T>
struct CountingMapping
{
  T Start{};
  T Step{};
  Id Count = 0;

  Id GetNumberOfValues() const { return Count; }
  UInt64 GetIdentity() const { return Hash(Hash(Hash(0, Start), Step), Count); }

  VTKMLIKE_EXEC_CONT T Get(Id index) const
  {
    return static_cast<T>(Start + Step * static_cast<typename VecTraits<T>::BaseComponentType>(index));
  }
};

} // namespace internal

/// The read-only array whose value i is `start + step * i`. `T` is a scalar or a Vec.
template <typename T>
class ArrayHandleCounting : public ArrayHandleDerived<internal::CountingMapping<T>>
{
public:
  using ArrayHandleDerived<internal::CountingMapping<T>>::ArrayHandleDerived;

  /// Throws ErrorBadValue if `count` is negative.
  ArrayHandleCounting(const T& start, const T& step, Id count)
    : ArrayHandleCounting(internal::CountingMapping<T>{ start, step, count })
  {
  }

  /// The value at index 0.
  T GetStart() const { return this->GetMapping().Start; }

  /// What each value adds to the one before it.
  T GetStep() const { return this->GetMapping().Step; }
};

/// Makes an array of `count` values that begin at `start` and are `step` apart. Throws ErrorBadValue if
/// `count` is negative.
template <typename T>
ArrayHandleCounting<T> make_ArrayHandleCounting(const T& start, const T& step, Id count)
{
  return { start, step, count };
}

} // namespace vtkmlike::cont
