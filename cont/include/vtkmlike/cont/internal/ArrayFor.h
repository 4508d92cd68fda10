#pragma once

#include <vtkmlike/cont/ArrayHandleCartesianProduct.h>
#include <vtkmlike/cont/ArrayHandleSOA.h>

namespace vtkmlike::cont::internal
{

/// A null pointer to the array of `T` that a tag in a list of storages stands for, or to void if there is
/// none.
template <typename T, typename Tag>
auto* ArrayFor()
{
  if constexpr (std::is_same_v<Tag, StorageTagSOA> || std::is_same_v<Tag, StorageTagCartesianProduct<>>)
  {
    using Axis = ArrayHandle<typename VecTraits<T>::ComponentType>;
    if constexpr (std::is_same_v<Tag, StorageTagSOA> && vtkmlike::internal::IsVec<T>)
    {
      return static_cast<ArrayHandleSOA<T>*>(nullptr);
    }
    else
    {
      constexpr bool fits = std::is_same_v<T, Vec<typename Axis::ValueType, 3>>;
      return static_cast<std::conditional_t<fits, ArrayHandleCartesianProduct<Axis, Axis, Axis>, void>*>(
        nullptr);
    }
  }
  else
  {
    constexpr bool fits = std::is_same_v<typename Tag::template Storage<T>::ReadPortal::ValueType, T>;
    return static_cast<std::conditional_t<fits, ArrayHandle<T, Tag>, void>*>(nullptr);
  }
}

} // namespace vtkmlike::cont::internal
