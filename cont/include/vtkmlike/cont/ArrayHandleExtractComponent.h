#pragma once

#include <vtkmlike/VecTraits.h>
#include <vtkmlike/cont/ArrayHandleDerived.h>

namespace vtkmlike::cont
{

namespace internal
{

struct ComponentMapping : ElementwiseMapping
{

  static constexpr bool WritesPart = true;
  IdComponent Component = 0;

  Id GetPart() const { return Component; }

  template <typename Portal>
  VTKMLIKE_EXEC_CONT auto Get(Id index, const Portal& source) const
  {
    return VecTraits<typename Portal::ValueType>::GetComponent(source.Get(index), Component);
  }

  template <typename Portal>
  VTKMLIKE_EXEC_CONT void Set(Id index, const auto& component, const Portal& source) const
  {
    using Traits = VecTraits<typename Portal::ValueType>;
    if constexpr (exec::internal::ContiguousPortal<Portal>)
    {
      // Touches no other component, which another argument may be writing.
      Traits::SetComponent(source.GetArray()[index], Component, component);
    }
    else
    {
      auto value = source.Get(index);
      Traits::SetComponent(value, Component, component);
      source.Set(index, value);
    }
  }
};

} // namespace internal

/// Presents one component of an array of Vecs as an array. Writing it leaves the other components as they
/// are.
template <typename Source>
class ArrayHandleExtractComponent : public ArrayHandleDerived<internal::ComponentMapping, Source>
{
public:
  using ArrayHandleDerived<internal::ComponentMapping, Source>::ArrayHandleDerived;

  /// Shares `source`. Throws ErrorBadValue if its values have no such component.
  ArrayHandleExtractComponent(const Source& source, IdComponent component)
    : ArrayHandleExtractComponent(internal::ComponentMapping{ {}, component }, source)
  {
    internal::RequireComponent(component, VecTraits<typename Source::ValueType>::NUM_COMPONENTS);
  }

  /// The array of whole Vecs.
  const Source& GetArray() const { return this->GetSource(); }

  /// Which component this is, counting from 0.
  IdComponent GetComponent() const { return this->GetMapping().Component; }
};

/// Makes an array of one component of `source`, which it shares. Throws ErrorBadValue if the values have no
/// such component.
template <typename Source>
ArrayHandleExtractComponent<Source> make_ArrayHandleExtractComponent(const Source& source,
                                                                     IdComponent component)
{
  return { source, component };
}

} // namespace vtkmlike::cont
