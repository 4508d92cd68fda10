#pragma once

#include <vtkmlike/cont/CoordinateSystem.h>
#include <vtkmlike/cont/DefaultTypes.h>
#include <vtkmlike/cont/UncertainArrayHandle.h>
#include <vtkmlike/cont/UncertainCellSet.h>

namespace vtkmlike::cont
{

namespace internal
{
inline namespace VTKMLIKE_BUILD
{

/// Coordinates as they are if the default lists have their kind, and otherwise as stored doubles.
inline UnknownArrayHandle AsListedPoints(const UnknownArrayHandle& points)
{
  const auto isOf = [&]<typename... Tags>(List<Tags...>) { return (points.IsStorageType<Tags>() || ...); };
  if (isOf(StorageListCommon{}) && (points.IsValueType<Vec3f_32>() || points.IsValueType<Vec3f_64>()))
  {
    return points;
  }
  const ArrayHandle<Vec3f_64> stored;
  ArrayCopy(points, stored);
  return stored;
}

} // namespace VTKMLIKE_BUILD
} // namespace internal

inline namespace VTKMLIKE_BUILD
{

/// Calls `function(cast, arguments...)`, where `cast` is an array, a field's array or a cell set as its true
/// type.
///
/// An object of unknown type is tried as each type in the lists of DefaultTypes.h, and throws ErrorBadType if
/// it is none of them. Coordinates of a kind that is not in those lists are first copied to stored doubles.
/// The function is compiled for every type in the lists.
template <typename Object>
void CastAndCall(const Object& object, auto&& function, auto&&... arguments)
{
  if constexpr (requires { object.CastAndCall(function, arguments...); })
  {
    object.CastAndCall(function, arguments...);
  }
  else if constexpr (std::is_same_v<Object, CoordinateSystem>)
  {
    internal::AsListedPoints(object.GetData())
      .template CastAndCallForTypes<TypeListFieldVec3, StorageListCommon>(function, arguments...);
  }
  else if constexpr (std::is_same_v<Object, Field>)
  {
    CastAndCall(object.GetData(), function, arguments...);
  }
  else if constexpr (std::is_same_v<Object, UnknownArrayHandle>)
  {
    exec::internal::AnyPoints points;
    object.GetErased().GetAsPoints(points);
    const Object listed =
      points.Layout == exec::internal::AnyPoints::Kind::Explicit ? object : internal::AsListedPoints(object);
    listed.template CastAndCallForTypes<VTKMLIKE_DEFAULT_TYPE_LIST, VTKMLIKE_DEFAULT_STORAGE_LIST>(
      function, arguments...);
  }
  else if constexpr (std::is_same_v<Object, UnknownCellSet>)
  {
    object.template CastAndCallForTypes<VTKMLIKE_DEFAULT_CELL_SET_LIST>(function, arguments...);
  }
  else
  {
    function(object, arguments...);
  }
}

/// Calls CastAndCall if the first argument is `std::true_type`, and does nothing if it is `std::false_type`.
template <bool Calls>
void ConditionalCastAndCall(std::bool_constant<Calls>, [[maybe_unused]] auto&&... arguments)
{
  if constexpr (Calls)
  {
    CastAndCall(arguments...);
  }
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::cont
