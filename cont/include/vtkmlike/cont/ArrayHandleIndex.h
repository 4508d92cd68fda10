#pragma once

#include <vtkmlike/cont/ArrayHandleDerived.h>

namespace vtkmlike::cont
{
namespace internal
{

struct IndexMapping
{
  Id Count = 0;

  Id GetNumberOfValues() const { return Count; }
  VTKMLIKE_EXEC_CONT static Id Get(Id index) { return index; }
};

} // namespace internal

/// The read-only array 0, 1, ..., count - 1.
class ArrayHandleIndex : public ArrayHandleDerived<internal::IndexMapping>
{
public:
  using ArrayHandleDerived::ArrayHandleDerived;

  /// Throws ErrorBadValue if `count` is negative.
  explicit ArrayHandleIndex(Id count)
    : ArrayHandleDerived(internal::IndexMapping{ count })
  {
  }
};

/// Makes the array 0, 1, ..., count - 1. Throws ErrorBadValue if `count` is negative.
inline ArrayHandleIndex make_ArrayHandleIndex(Id count)
{
  return ArrayHandleIndex(count);
}

} // namespace vtkmlike::cont
