#pragma once

#include <vtkmlike/VecFromPortal.h>
#include <vtkmlike/cont/ArrayHandleDerived.h>

namespace vtkmlike::cont
{

namespace internal
{

struct VariableGroupMapping
{
  static constexpr std::size_t IndexSources = 1;

  static Id GetNumberOfValues(Id offsets, Id) { return offsets > 0 ? offsets - 1 : 0; }

  template <typename Portal>
  VTKMLIKE_EXEC_CONT static VecFromPortal<Portal> Get(Id index, const auto& offsets, const Portal& components)
  {
    const Id first = offsets.Get(index);
    return { components, static_cast<IdComponent>(offsets.Get(index + 1) - first), first };
  }

  VTKMLIKE_EXEC_CONT static void Set(Id index, const auto& group, const auto& offsets, const auto& components)
  {
    const auto target = Get(index, offsets, components);
    for (IdComponent i = 0; i < target.GetNumberOfComponents() && i < group.GetNumberOfComponents(); ++i)
    {
      target[i] = group[i];
    }
  }
};

} // namespace internal

/// Presents another array as groups of varying size. Value i is a VecFromPortal of the components from
/// `offsets[i]` up to `offsets[i + 1]`. To use it as an output, first resize the components to the last
/// offset. ConvertNumComponentsToOffsets makes the offsets.
template <typename Components, typename Offsets>
class ArrayHandleGroupVecVariable
  : public ArrayHandleDerived<internal::VariableGroupMapping, Offsets, Components>
{
public:
  using ArrayHandleDerived<internal::VariableGroupMapping, Offsets, Components>::ArrayHandleDerived;
  using ComponentType = typename Components::ValueType;

  /// Shares both arrays. The offsets are not checked.
  ArrayHandleGroupVecVariable(const Components& components, const Offsets& offsets)
    : ArrayHandleGroupVecVariable(internal::VariableGroupMapping{}, offsets, components)
  {
  }

  /// Where each group starts, and then where the last ends.
  const Offsets& GetOffsetsArray() const { return this->template GetSource<0>(); }

  /// The ungrouped values.
  const Components& GetComponentsArray() const { return this->template GetSource<1>(); }
};

/// Makes an array of groups of varying size, which shares both arrays. There is one offset more than there
/// are groups.
template <typename Components, typename Offsets>
ArrayHandleGroupVecVariable<Components, Offsets> make_ArrayHandleGroupVecVariable(
  const Components& components, const Offsets& offsets)
{
  return { components, offsets };
}

} // namespace vtkmlike::cont
