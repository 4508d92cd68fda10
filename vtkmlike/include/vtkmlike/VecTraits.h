#pragma once

#include <vtkmlike/Types.h>

namespace vtkmlike
{

/// The `HasMultipleComponents` of VecTraits for a type with one component.
struct VecTraitsTagSingleComponent
{
};
/// The `HasMultipleComponents` of VecTraits for a type that may have several components.
struct VecTraitsTagMultipleComponents
{
};
/// The `IsSizeStatic` of VecTraits for a type whose number of components is known at compile time.
struct VecTraitsTagSizeStatic
{
};
/// The `IsSizeStatic` of VecTraits for a type whose number of components is known only at run time.
struct VecTraitsTagSizeVariable
{
};

/// One interface to the components of scalars, Vecs and their like, for code that takes any of them. A type
/// without a specialisation counts as a single component.
template <typename T>
struct VecTraits
{
  using ComponentType = T;
  /// The component type at the bottom of nested Vecs.
  using BaseComponentType = T;
  using HasMultipleComponents = VecTraitsTagSingleComponent;
  using IsSizeStatic = VecTraitsTagSizeStatic;
  static constexpr IdComponent NUM_COMPONENTS = 1;

  /// The same shape with components of `U`.
  template <typename U>
  using ReplaceComponentType = U;
  /// The same shape with `U` at the bottom of nested Vecs.
  template <typename U>
  using ReplaceBaseComponentType = U;

  VTKMLIKE_EXEC_CONT static constexpr IdComponent GetNumberOfComponents(const T&) { return 1; }
  /// One component. For a type with a single component, the index is ignored.
  VTKMLIKE_EXEC_CONT static constexpr const T& GetComponent(const T& value, IdComponent) { return value; }
  VTKMLIKE_EXEC_CONT static constexpr T& GetComponent(T& value, IdComponent) { return value; }
  VTKMLIKE_EXEC_CONT static constexpr void SetComponent(T& value, IdComponent, const T& to) { value = to; }

  template <IdComponent Size>
  VTKMLIKE_EXEC_CONT static constexpr void CopyInto(const T& value, Vec<T, Size>& destination)
  {
    destination[0] = value;
  }
};

namespace internal
{

/// The traits of a `V` that holds `N` values of `T` and nothing else. `Traits` has GetComponent.
template <typename Traits, typename V, typename T, IdComponent N>
struct FixedVecTraits
{
  using ComponentType = T;
  using BaseComponentType = typename VecTraits<T>::BaseComponentType;
  using HasMultipleComponents =
    std::conditional_t<N == 1, VecTraitsTagSingleComponent, VecTraitsTagMultipleComponents>;
  using IsSizeStatic = VecTraitsTagSizeStatic;
  static constexpr IdComponent NUM_COMPONENTS = N;

  template <typename U>
  using ReplaceComponentType = Vec<U, N>;
  template <typename U>
  using ReplaceBaseComponentType = Vec<typename VecTraits<T>::template ReplaceBaseComponentType<U>, N>;

  VTKMLIKE_EXEC_CONT static constexpr IdComponent GetNumberOfComponents(const V&) { return N; }
  VTKMLIKE_EXEC_CONT static constexpr void SetComponent(V& v, IdComponent i, const T& to)
  {
    Traits::GetComponent(v, i) = to;
  }

  template <IdComponent Size>
  VTKMLIKE_EXEC_CONT static constexpr void CopyInto(const V& v, Vec<T, Size>& destination)
  {
    for (IdComponent i = 0; i < N && i < Size; ++i)
    {
      destination[i] = Traits::GetComponent(v, i);
    }
  }
};

/// The traits of something like a Vec that may fetch its components, and knows their number only at run time.
template <typename V>
struct VariableVecTraits
{
  using ComponentType = typename V::ComponentType;
  using BaseComponentType = typename VecTraits<ComponentType>::BaseComponentType;
  using HasMultipleComponents = VecTraitsTagMultipleComponents;
  using IsSizeStatic = VecTraitsTagSizeVariable;

  VTKMLIKE_EXEC_CONT static IdComponent GetNumberOfComponents(const V& v)
  {
    return v.GetNumberOfComponents();
  }
  VTKMLIKE_EXEC_CONT static ComponentType GetComponent(const V& v, IdComponent i) { return v[i]; }
  VTKMLIKE_EXEC_CONT static void SetComponent(V& v, IdComponent i, const ComponentType& to) { v[i] = to; }

  template <IdComponent Size>
  VTKMLIKE_EXEC_CONT static void CopyInto(const V& v, Vec<ComponentType, Size>& destination)
  {
    v.CopyInto(destination);
  }
};

/// A type that has a fixed number of components, and is not its own.
template <typename T>
concept FixedVec = !std::is_pointer_v<T> && requires { VecTraits<T>::NUM_COMPONENTS; } &&
  !std::is_same_v<typename VecTraits<T>::ComponentType, std::remove_const_t<T>>;

/// How many scalars a value holds, through any nesting of Vecs.
template <typename T>
inline constexpr IdComponent FlatSize = 1;
template <FixedVec T>
inline constexpr IdComponent FlatSize<T> =
  VecTraits<T>::NUM_COMPONENTS * FlatSize<typename VecTraits<T>::ComponentType>;

/// One of those scalars, as a reference into `value`.
template <typename V>
VTKMLIKE_EXEC_CONT constexpr auto& FlatComponent(V&& value, [[maybe_unused]] IdComponent index)
{
  using T = std::remove_cvref_t<V>;
  if constexpr (FixedVec<T>)
  {
    constexpr IdComponent inner = FlatSize<typename VecTraits<T>::ComponentType>;
    return FlatComponent(VecTraits<T>::GetComponent(value, index / inner), index % inner);
  }
  else
  {
    return value;
  }
}

} // namespace internal

template <typename T, IdComponent N>
struct VecTraits<Vec<T, N>> : internal::FixedVecTraits<VecTraits<Vec<T, N>>, Vec<T, N>, T, N>
{
  VTKMLIKE_EXEC_CONT static constexpr const T& GetComponent(const Vec<T, N>& v, IdComponent i)
  {
    return v[i];
  }
  VTKMLIKE_EXEC_CONT static constexpr T& GetComponent(Vec<T, N>& v, IdComponent i) { return v[i]; }
};

template <typename V>
  requires(V::IsVariableVec && !std::is_const_v<V>)
struct VecTraits<V> : internal::VariableVecTraits<V>
{
};

template <typename T>
struct VecTraits<const T> : VecTraits<T>
{
};

template <typename T>
struct VecTraits<T&> : VecTraits<T>
{
};

/// A pointer stands for what it points to.
template <typename T>
  requires std::is_object_v<T>
struct VecTraits<T*> : VecTraits<T>
{
  using Pointee = VecTraits<T>;

  VTKMLIKE_EXEC_CONT static IdComponent GetNumberOfComponents(const T* v)
  {
    return Pointee::GetNumberOfComponents(*v);
  }
  VTKMLIKE_EXEC_CONT static decltype(auto) GetComponent(T* v, IdComponent i)
  {
    return Pointee::GetComponent(*v, i);
  }
  VTKMLIKE_EXEC_CONT static void SetComponent(T* v, IdComponent i, const typename Pointee::ComponentType& to)
  {
    Pointee::SetComponent(*v, i, to);
  }
  VTKMLIKE_EXEC_CONT static void CopyInto(const T* v, auto& destination)
  {
    Pointee::CopyInto(*v, destination);
  }
};

} // namespace vtkmlike
