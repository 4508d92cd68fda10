#pragma once

#include <vtkmlike/cont/ArrayHandleDerived.h>

namespace vtkmlike::cont
{

namespace internal
{

struct ReverseMapping : ElementwiseMapping
{

  static SourceItems GetSourceItems(Id size) { return { size - 1, -1, 1 }; }

  VTKMLIKE_EXEC_CONT static auto Get(Id index, const auto& source)
  {
    return source.Get(source.GetNumberOfValues() - 1 - index);
  }

  VTKMLIKE_EXEC_CONT static void Set(Id index, const auto& value, const auto& source)
  {
    source.Set(source.GetNumberOfValues() - 1 - index, value);
  }
};

} // namespace internal

/// Presents another array from its last value to its first. Resizing it resizes the source, at the source's
/// end.
template <typename Source>
class ArrayHandleReverse : public ArrayHandleDerived<internal::ReverseMapping, Source>
{
public:
  using ArrayHandleDerived<internal::ReverseMapping, Source>::ArrayHandleDerived;

  /// Shares `source`.
  explicit ArrayHandleReverse(const Source& source)
    : ArrayHandleReverse(internal::ReverseMapping{}, source)
  {
  }

  /// The values in their own order.
  const Source& GetSourceArray() const { return this->GetSource(); }
};

/// Makes an array of the values of `source` in reverse order. It shares `source`.
template <typename Source>
ArrayHandleReverse<Source> make_ArrayHandleReverse(const Source& source)
{
  return ArrayHandleReverse<Source>(source);
}

} // namespace vtkmlike::cont
