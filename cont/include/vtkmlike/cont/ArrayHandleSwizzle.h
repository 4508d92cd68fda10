#pragma once

#include <vtkmlike/cont/ArrayHandleDerived.h>

namespace vtkmlike::cont
{

namespace internal
{

template <IdComponent Size>
struct SwizzleMapping : ElementwiseMapping
{
  Vec<IdComponent, Size> From;

  template <typename Portal>
  VTKMLIKE_EXEC_CONT auto Get(Id index, const Portal& source) const
  {
    const auto whole = source.Get(index);
    return vtkmlike::internal::GenerateVec<typename Portal::ValueType::ComponentType, Size>(
      [&](IdComponent i) { return whole[From[i]]; });
  }

  template <typename Portal>
  VTKMLIKE_EXEC_CONT void Set(Id index, const auto& value, const Portal& source) const
  {
    typename Portal::ValueType whole{};
    for (IdComponent i = 0; i < Size; ++i)
    {
      whole[From[i]] = value[i];
    }
    source.Set(index, whole);
  }
};

} // namespace internal

/// Presents some components of an array of Vecs, in a chosen order. Writing a value sets the source's other
/// components to zero.
template <typename Source, IdComponent Size>
class ArrayHandleSwizzle : public ArrayHandleDerived<internal::SwizzleMapping<Size>, Source>
{
public:
  using ArrayHandleDerived<internal::SwizzleMapping<Size>, Source>::ArrayHandleDerived;
  using MapType = Vec<IdComponent, Size>;

  /// Shares `source`, whose component `map[i]` becomes component i. Throws ErrorBadValue if it has no such
  /// component.
  ArrayHandleSwizzle(const Source& source, const MapType& map)
    : ArrayHandleSwizzle(internal::SwizzleMapping<Size>{ {}, map }, source)
  {
    for (IdComponent i = 0; i < Size; ++i)
    {
      internal::RequireComponent(map[i], Source::ValueType::NUM_COMPONENTS);
    }
  }
};

/// Makes an ArrayHandleSwizzle whose component i is component `map[i]` of `source`.
template <typename Source, IdComponent Size>
ArrayHandleSwizzle<Source, Size> make_ArrayHandleSwizzle(const Source& source,
                                                         const Vec<IdComponent, Size>& map)
{
  return { source, map };
}

/// Makes an ArrayHandleSwizzle from the numbers of the components, given one by one.
template <typename Source, typename... Rest>
auto make_ArrayHandleSwizzle(const Source& source, IdComponent first, Rest... rest)
{
  return make_ArrayHandleSwizzle(source, make_Vec(first, rest...));
}

} // namespace vtkmlike::cont
