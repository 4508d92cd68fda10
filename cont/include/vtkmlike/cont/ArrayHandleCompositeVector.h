#pragma once

#include <vtkmlike/cont/ArrayHandleDerived.h>

namespace vtkmlike::cont
{

namespace internal
{

struct CompositeMapping : ElementwiseMapping
{

  VTKMLIKE_EXEC_CONT static auto Get(Id index, const auto&... sources)
  {
    return make_Vec(sources.Get(index)...);
  }

  VTKMLIKE_EXEC_CONT static void Set(Id index, const auto& value, const auto&... sources)
  {
    IdComponent component = 0;
    (sources.Set(index, value[component++]), ...);
  }

  static void Fill(const auto& value, Id begin, Id end, const auto&... sources)
  {
    IdComponent component = 0;
    (sources.Fill(value[component++], begin, end), ...);
  }
};

} // namespace internal

/// Presents several arrays of one length and type as one array of Vecs. Component c of value i is value i of
/// array c.
template <typename First, typename... Rest>
class ArrayHandleCompositeVector : public ArrayHandleDerived<internal::CompositeMapping, First, Rest...>
{
public:
  using ArrayHandleDerived<internal::CompositeMapping, First, Rest...>::ArrayHandleDerived;

  static_assert((std::is_same_v<typename First::ValueType, typename Rest::ValueType> && ...),
                "The components of a composite vector must have one value type; use make_ArrayHandleCast.");

  /// Shares the arrays. Throws ErrorBadValue if their lengths differ.
  explicit ArrayHandleCompositeVector(const First& first, const Rest&... rest)
    : ArrayHandleCompositeVector(internal::CompositeMapping{}, first, rest...)
  {
  }
};

/// Makes an array of Vecs that shares one array for each component. Throws ErrorBadValue if their lengths
/// differ.
template <typename... Sources>
ArrayHandleCompositeVector<Sources...> make_ArrayHandleCompositeVector(const Sources&... sources)
{
  return ArrayHandleCompositeVector<Sources...>(sources...);
}

} // namespace vtkmlike::cont
