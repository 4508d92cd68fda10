#pragma once

#include <vtkmlike/VecFromPortal.h>
#include <vtkmlike/cont/ArrayHandleBasic.h>
#include <vtkmlike/cont/ArrayHandleDerived.h>
#include <vtkmlike/cont/ErrorBadType.h>

namespace vtkmlike::cont
{

namespace internal
{

struct RuntimeGroupMapping
{
  IdComponent Size = 1;

  Id GetNumberOfValues(Id size) const
  {
    if (Size < 1 || size % Size != 0)
    {
      ThrowBadValue("An array of {} values cannot be cut into groups of {}.", { size, Size });
    }
    return size / Size;
  }

  Id GetSourceSize(Id size) const { return CountBytes(size, static_cast<std::size_t>(Size)); }
  SourceItems GetSourceItems(Id) const { return { 0, Size, Size }; }

  template <typename Portal>
  VTKMLIKE_EXEC_CONT VecFromPortal<Portal> Get(Id index, const Portal& source) const
  {
    return { source, Size, index * Size };
  }

  VTKMLIKE_EXEC_CONT void Set(Id index, const auto& group, const auto& source) const
  {
    for (IdComponent i = 0; i < Size && i < group.GetNumberOfComponents(); ++i)
    {
      source.Set(index * Size + i, group[i]);
    }
  }
};

template <typename T>
using RuntimeGroups = ArrayHandleDerived<RuntimeGroupMapping, ArrayHandle<T>>;

/// The same memory, as values of another type.
template <typename To, typename From>
ArrayHandle<To> Reinterpret(const ArrayHandle<From>& array)
{
  return ArrayHandle<To>(StorageBasic<To>{ array.GetStorage().Memory });
}

} // namespace internal

/// A stored ArrayHandle of Vecs whose number of components is known only at run time. Its values are
/// VecFromPortals. An UnknownArrayHandle does not tell it from an ordinary array of Vecs of that size, and
/// gives either as the other.
template <typename T>
class ArrayHandleRuntimeVec : public internal::RuntimeGroups<T>
{
public:
  using ArrayHandleDerived<internal::RuntimeGroupMapping, ArrayHandle<T>>::ArrayHandleDerived;
  using ComponentType = T;

  ArrayHandleRuntimeVec() = default;

  /// Shares `flat`. Throws ErrorBadValue unless `components` divides its length.
  ArrayHandleRuntimeVec(IdComponent components, const ArrayHandle<T>& flat = {})
    : internal::RuntimeGroups<T>(internal::RuntimeGroupMapping{ components }, flat)
  {
  }

  /// How many values of type `T` make one Vec.
  IdComponent GetNumberOfComponents() const { return this->GetMapping().Size; }

  /// How many numbers one Vec holds, counting those within `T`.
  IdComponent GetNumberOfComponentsFlat() const
  {
    return GetNumberOfComponents() * vtkmlike::internal::FlatSize<T>;
  }

  /// The components, one value after another.
  ArrayHandleBasic<T> GetComponentsArray() const { return this->GetSource(); }

  /// The same memory as an ordinary array. Throws ErrorBadType unless its values have as many components.
  template <typename Array>
  Array AsArrayHandleBasic() const
  {
    using Value = typename Array::ValueType;
    static_assert(
      std::is_same_v<typename VecTraits<Value>::BaseComponentType, typename VecTraits<T>::BaseComponentType>,
      "The two arrays must hold the same type of number.");
    if (vtkmlike::internal::FlatSize<Value> != GetNumberOfComponentsFlat())
    {
      throw ErrorBadType("The array has " + std::to_string(GetNumberOfComponentsFlat()) +
                         " components, but " + std::to_string(vtkmlike::internal::FlatSize<Value>) +
                         " were asked for.");
    }
    return internal::Reinterpret<Value>(this->GetSource());
  }

  template <typename Value>
  void AsArrayHandleBasic(ArrayHandle<Value>& array) const
  {
    array = AsArrayHandleBasic<ArrayHandle<Value>>();
  }
};

/// Makes an ArrayHandleRuntimeVec that shares `values`, and groups each `count` of them into one value. If
/// they are Vecs, they are taken apart into their numbers.
template <typename T>
auto make_ArrayHandleRuntimeVec(IdComponent count, const ArrayHandle<T>& values = {})
{
  using Number = typename VecTraits<T>::BaseComponentType;
  return ArrayHandleRuntimeVec<Number>(count * vtkmlike::internal::FlatSize<T>,
                                       internal::Reinterpret<Number>(values));
}

/// Presents an array of numbers or Vecs as an ArrayHandleRuntimeVec with the same values.
template <typename T>
auto make_ArrayHandleRuntimeVec(const ArrayHandle<T>& values)
{
  return make_ArrayHandleRuntimeVec(1, values);
}

/// Groups each `count` values of the array that make_ArrayHandle makes from the other arguments.
template <typename... Arguments>
  requires(sizeof...(Arguments) > 1)
auto make_ArrayHandleRuntimeVec(IdComponent count, Arguments&&... arguments)
{
  return make_ArrayHandleRuntimeVec(count, make_ArrayHandle(std::forward<Arguments>(arguments)...));
}

/// Groups each `count` values of the array that make_ArrayHandleMove makes from the other arguments.
template <typename... Arguments>
auto make_ArrayHandleRuntimeVecMove(IdComponent count, Arguments&&... arguments)
{
  return make_ArrayHandleRuntimeVec(count, make_ArrayHandleMove(std::forward<Arguments>(arguments)...));
}

} // namespace vtkmlike::cont
