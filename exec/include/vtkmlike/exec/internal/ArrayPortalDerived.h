#pragma once

#include <vtkmlike/Types.h>
#include <vtkmlike/exec/internal/PortalConcepts.h>
#include <vtkmlike/exec/internal/PortalGuard.h>
#include <vtkmlike/internal/Tuple.h>

namespace vtkmlike::exec::internal
{

using vtkmlike::internal::At;
using vtkmlike::internal::Tuple;

template <typename Mapping, typename... Sources>
concept KeepsContiguous = (ContiguousPortal<Sources> && ...) &&
  requires(const Mapping& mapping, const Sources&... sources) { mapping.GetArray(sources...); };

template <typename Mapping>
concept UniformPoints = Mapping::IsUniform;

template <typename Mapping, bool Writable, typename Indices, typename... Sources>
class ArrayPortalDerivedOf;

/// The portal of a cont::ArrayHandleDerived: a mapping applied to the portals of its sources.
template <typename Mapping, bool Writable, std::size_t... Is, typename... Sources>
class ArrayPortalDerivedOf<Mapping, Writable, std::index_sequence<Is...>, Sources...> : PortalGuard
{
public:
  using ValueType = std::remove_cvref_t<decltype(std::declval<const Mapping&>().Get(
    Id{}, std::declval<const Sources&>()...))>;
  static constexpr bool IsComputed = (ComputedPortal<Sources> && ...);

  ArrayPortalDerivedOf() = default;

  ArrayPortalDerivedOf(const Mapping& mapping, Id count, const PortalGuard& guard, const Sources&... sources)
    : PortalGuard(guard)
    , Map(mapping)
    , Count(count)
    , Portals{ { sources }... }
  {
  }

  VTKMLIKE_INLINE Id GetNumberOfValues() const { return Count; }

  VTKMLIKE_INLINE ValueType Get(Id index) const
  {
    if (!Allows(index, Count))
    {
      return ValueType{};
    }
    return Map.Get(index, At<Is>(Portals)...);
  }

  /// Only the portal of a uniform grid's coordinates has this overload and the four functions after it.
  VTKMLIKE_INLINE ValueType Get(const Id3& point) const
    requires UniformPoints<Mapping>
  {
    return Get(point[0] + Map.Dimensions[0] * (point[1] + Map.Dimensions[1] * point[2]));
  }
  VTKMLIKE_INLINE Id3 GetRange3() const
    requires UniformPoints<Mapping>
  {
    return Map.Dimensions;
  }
  VTKMLIKE_INLINE Id3 GetDimensions() const
    requires UniformPoints<Mapping>
  {
    return Map.Dimensions;
  }
  VTKMLIKE_INLINE ValueType GetOrigin() const
    requires UniformPoints<Mapping>
  {
    return Map.Origin;
  }
  VTKMLIKE_INLINE ValueType GetSpacing() const
    requires UniformPoints<Mapping>
  {
    return Map.Spacing;
  }

  VTKMLIKE_INLINE void Set(Id index, const ValueType& value) const
    requires Writable
  {
    if (Allows(index, Count))
    {
      Map.Set(index, value, At<Is>(Portals)...);
    }
  }

  /// The first value's address, if the mapping leaves the values side by side.
  VTKMLIKE_INLINE auto* GetArray() const
    requires KeepsContiguous<Mapping, Sources...>
  {
    return Map.GetArray(At<Is>(Portals)...);
  }

private:
  Mapping Map;
  Id Count = 0;
  Tuple<Sources...> Portals;
};

template <typename Mapping, bool Writable, typename... Sources>
using ArrayPortalDerived =
  ArrayPortalDerivedOf<Mapping, Writable, std::index_sequence_for<Sources...>, Sources...>;

} // namespace vtkmlike::exec::internal
