#pragma once

#include <vtkmlike/cont/ArrayHandleDerived.h>

namespace vtkmlike::cont
{

namespace internal
{

template <IdComponent Size>
struct GroupMapping
{
  static Id GetNumberOfValues(Id size)
  {
    if (size % Size != 0)
    {
      ThrowBadValue("An array of {} values cannot be cut into groups of {}.", { size, Size });
    }
    return size / Size;
  }

  static Id GetSourceSize(Id size) { return CountBytes(size, Size); }
  static SourceItems GetSourceItems(Id) { return { 0, Size, Size }; }

  template <typename Portal>
  VTKMLIKE_EXEC_CONT static auto Get(Id index, const Portal& source)
  {
    return vtkmlike::internal::GenerateVec<typename Portal::ValueType, Size>(
      [&](IdComponent i) { return source.Get(index * Size + i); });
  }

  VTKMLIKE_EXEC_CONT static void Set(Id index, const auto& group, const auto& source)
  {
    for (IdComponent i = 0; i < Size; ++i)
    {
      source.Set(index * Size + i, group[i]);
    }
  }
};

} // namespace internal

/// Presents each `Size` consecutive values of another array as one Vec.
template <typename Source, IdComponent Size>
class ArrayHandleGroupVec : public ArrayHandleDerived<internal::GroupMapping<Size>, Source>
{
public:
  using ArrayHandleDerived<internal::GroupMapping<Size>, Source>::ArrayHandleDerived;
  using ComponentType = typename Source::ValueType;

  /// Shares `source`. Throws ErrorBadValue unless `Size` divides its length.
  ArrayHandleGroupVec(const Source& source)
    : ArrayHandleGroupVec(internal::GroupMapping<Size>{}, source)
  {
  }

  /// The ungrouped values.
  const Source& GetComponentsArray() const { return this->GetSource(); }
};

/// Makes an array of Vecs of `Size` consecutive values of `source`, which it shares. Throws ErrorBadValue
/// unless `Size` divides its length.
template <IdComponent Size, typename Source>
ArrayHandleGroupVec<Source, Size> make_ArrayHandleGroupVec(const Source& source)
{
  return ArrayHandleGroupVec<Source, Size>(source);
}

} // namespace vtkmlike::cont
