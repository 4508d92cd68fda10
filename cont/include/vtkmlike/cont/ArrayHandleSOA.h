#pragma once

#include <vtkmlike/cont/ArrayHandleCompositeVector.h>

namespace vtkmlike::cont
{

namespace internal
{

template <typename T, std::size_t>
using ArrayOfComponent = ArrayHandle<typename T::ComponentType>;

template <typename T, std::size_t... Is>
ArrayHandleDerived<CompositeMapping, ArrayOfComponent<T, Is>...> JoinComponents(
  const std::vector<ArrayOfComponent<T, 0>>& arrays, std::index_sequence<Is...>)
{
  // Not by the constructor that checks the lengths, since the components may be set one at a time.
  using Base = typename ArrayHandleDerived<CompositeMapping, ArrayOfComponent<T, Is>...>::Superclass;
  return Base(typename Base::StorageType{ {}, { { arrays.at(Is) }... } });
}

template <typename T>
using ComponentIndices = std::make_index_sequence<static_cast<std::size_t>(T::NUM_COMPONENTS)>;

template <typename T>
using SOABase = decltype(JoinComponents<T>({}, ComponentIndices<T>{}));

} // namespace internal

/// Stands for ArrayHandleSOA of any value type, in a list of storages or for
/// UnknownArrayHandle::IsStorageType.
struct StorageTagSOA
{
};

/// A stored ArrayHandle of Vecs that keeps each component in an array of its own: a structure of arrays.
template <typename T>
class ArrayHandleSOA : public internal::SOABase<T>
{
  using Base = internal::SOABase<T>;
  using Component = ArrayHandle<typename T::ComponentType>;

public:
  /// An empty array.
  ArrayHandleSOA() = default;

  /// Another handle to `array`.
  ArrayHandleSOA(const typename Base::Superclass& array)
    : Base(array)
  {
  }

  /// Shares one array for each component. Throws ErrorBadValue unless there are that many, of one length.
  ArrayHandleSOA(const std::vector<Component>& components) { Share(components); }
  ArrayHandleSOA(std::initializer_list<Component> components) { Share(components); }

  /// The array of one component, which it shares. Throws ErrorBadValue if there is no such component.
  Component GetArray(IdComponent component) const
  {
    return Split(internal::ComponentIndices<T>{})[Require(component)];
  }

  /// Makes this handle, but not its earlier copies, use `array` for one component.
  void SetArray(IdComponent component, const Component& array)
  {
    std::vector<Component> components = Split(internal::ComponentIndices<T>{});
    components[Require(component)] = array;
    Join(components);
  }

private:
  void Share(const auto& components)
  {
    if (components.size() != T::NUM_COMPONENTS)
    {
      internal::ThrowBadValue("{} arrays were given for {} components.",
                              { static_cast<Id>(components.size()), T::NUM_COMPONENTS });
    }
    Join(components);
    this->GetNumberOfValues();
  }

  static std::size_t Require(IdComponent component)
  {
    internal::RequireComponent(component, T::NUM_COMPONENTS);
    return static_cast<std::size_t>(component);
  }

  template <std::size_t... Is>
  std::vector<Component> Split(std::index_sequence<Is...>) const
  {
    return { this->template GetSource<Is>()... };
  }

  void Join(const std::vector<Component>& components)
  {
    Base::operator=(internal::JoinComponents<T>(components, internal::ComponentIndices<T>{}));
  }
};

/// Makes an ArrayHandleSOA that shares one array for each component of `T`.
template <typename T>
ArrayHandleSOA<T> make_ArrayHandleSOA(
  std::initializer_list<ArrayHandle<typename T::ComponentType>> components)
{
  return ArrayHandleSOA<T>(components);
}

/// Copies one vector for each component of `T`.
template <typename T, typename Vector = std::vector<typename T::ComponentType>>
  requires(!internal::Array<Vector>)
ArrayHandleSOA<T> make_ArrayHandleSOA(std::initializer_list<Vector> components)
{
  std::vector<ArrayHandle<typename T::ComponentType>> arrays;
  for (const Vector& component : components)
  {
    arrays.push_back(make_ArrayHandle(component, CopyFlag::On));
  }
  return ArrayHandleSOA<T>(arrays);
}

/// Copies or borrows one vector for each component. A temporary one is taken over.
template <typename First, typename... Rest>
auto make_ArrayHandleSOA(CopyFlag copy, First&& first, Rest&&... rest)
{
  using T = Vec<typename std::remove_cvref_t<First>::value_type, 1 + sizeof...(Rest)>;
  return ArrayHandleSOA<T>{ make_ArrayHandle(std::forward<First>(first), copy),
                            make_ArrayHandle(std::forward<Rest>(rest), copy)... };
}

/// Copies or borrows `count` values at one address for each component.
template <typename Component, typename... Rest>
auto make_ArrayHandleSOA(Id count, CopyFlag copy, Component* first, Rest*... rest)
{
  return ArrayHandleSOA<Vec<std::remove_const_t<Component>, 1 + sizeof...(Rest)>>{
    make_ArrayHandle(first, count, copy), make_ArrayHandle(rest, count, copy)...
  };
}

} // namespace vtkmlike::cont
