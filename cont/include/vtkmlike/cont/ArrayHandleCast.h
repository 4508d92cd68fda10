#pragma once

#include <vtkmlike/cont/ArrayHandleDerived.h>

namespace vtkmlike::cont
{

namespace internal
{

template <typename T>
struct CastMapping : ElementwiseMapping
{
  VTKMLIKE_EXEC_CONT static T Get(Id index, const auto& source) { return static_cast<T>(source.Get(index)); }

  template <typename Portal>
  VTKMLIKE_EXEC_CONT static void Set(Id index, const T& value, const Portal& source)
  {
    source.Set(index, static_cast<typename Portal::ValueType>(value));
  }
};

} // namespace internal

/// Presents another array as values of type `T`, by applying `static_cast` to each value that is read or
/// written.
template <typename T, typename Source>
class ArrayHandleCast : public ArrayHandleDerived<internal::CastMapping<T>, Source>
{
public:
  using ArrayHandleDerived<internal::CastMapping<T>, Source>::ArrayHandleDerived;

  /// Shares `source`.
  ArrayHandleCast(const Source& source)
    : ArrayHandleCast(internal::CastMapping<T>{}, source)
  {
  }

  /// The array that holds the values, in their own type.
  const Source& GetSourceArray() const { return this->GetSource(); }
};

/// Makes an ArrayHandleCast that presents `source` as values of type `T`. It returns `source` itself if that
/// already holds `T`.
template <typename T, typename Source>
auto make_ArrayHandleCast(const Source& source, const T& = {})
{
  return std::conditional_t<std::is_same_v<T, typename Source::ValueType>, Source,
                            ArrayHandleCast<T, Source>>(source);
}

} // namespace vtkmlike::cont
