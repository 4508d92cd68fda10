#pragma once

#include <vtkmlike/Types.h>

namespace vtkmlike
{

struct VecTraitsTagSingleComponent
{
};
struct VecTraitsTagMultipleComponents
{
};
struct VecTraitsTagSizeStatic
{
};
struct VecTraitsTagSizeVariable
{
};

/// One interface to scalars and Vecs. A type without a specialisation counts as a single component.
template <typename T>
struct VecTraits
{
  using ComponentType = T;
  /// The component type at the bottom of nested Vecs.
  using BaseComponentType = T;
  using HasMultipleComponents = VecTraitsTagSingleComponent;
  using IsSizeStatic = VecTraitsTagSizeStatic;
  static constexpr IdComponent NUM_COMPONENTS = 1;

  template <typename U>
  using ReplaceComponentType = U;
  template <typename U>
  using ReplaceBaseComponentType = U;

  VTKMLIKE_EXEC_CONT static constexpr IdComponent GetNumberOfComponents(const T&) { return 1; }
  VTKMLIKE_EXEC_CONT static constexpr const T& GetComponent(const T& value, IdComponent) { return value; }
  VTKMLIKE_EXEC_CONT static constexpr T& GetComponent(T& value, IdComponent) { return value; }
  VTKMLIKE_EXEC_CONT static constexpr void SetComponent(T& value, IdComponent, const T& to) { value = to; }

  template <IdComponent Size>
  VTKMLIKE_EXEC_CONT static constexpr void CopyInto(const T& value, Vec<T, Size>& destination)
  {
    destination[0] = value;
  }
};

template <typename T, IdComponent N>
struct VecTraits<Vec<T, N>>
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

  VTKMLIKE_EXEC_CONT static constexpr IdComponent GetNumberOfComponents(const Vec<T, N>&) { return N; }
  VTKMLIKE_EXEC_CONT static constexpr const T& GetComponent(const Vec<T, N>& v, IdComponent i)
  {
    return v[i];
  }
  VTKMLIKE_EXEC_CONT static constexpr T& GetComponent(Vec<T, N>& v, IdComponent i) { return v[i]; }
  VTKMLIKE_EXEC_CONT static constexpr void SetComponent(Vec<T, N>& v, IdComponent i, const T& to)
  {
    v[i] = to;
  }

  template <IdComponent Size>
  VTKMLIKE_EXEC_CONT static constexpr void CopyInto(const Vec<T, N>& v, Vec<T, Size>& destination)
  {
    v.CopyInto(destination);
  }
};

template <typename T>
struct VecTraits<const T> : VecTraits<T>
{
};

} // namespace vtkmlike
