#pragma once

#include <vtkmlike/cont/CoordinateSystem.h>
#include <vtkmlike/cont/DefaultTypes.h>
#include <vtkmlike/cont/UncertainArrayHandle.h>
#include <vtkmlike/cont/UncertainCellSet.h>

namespace vtkmlike::cont
{

inline namespace VTKMLIKE_BUILD
{

/// Calls `function(cast, arguments...)` with an array, a field's array or a cell set as what it is. Those of
/// unknown type are tried as each of DefaultTypes.h, and throw ErrorBadType if they are none. Coordinates of
/// any other kind are copied to doubles.
template <typename Object>
void CastAndCall(const Object& object, auto&& function, auto&&... arguments)
{
  if constexpr (requires { object.CastAndCall(function, arguments...); })
  {
    object.CastAndCall(function, arguments...);
  }
  else if constexpr (std::is_same_v<Object, CoordinateSystem>)
  {
    UnknownArrayHandle points = object.GetData();
    const auto isOf = [&]<typename... Tags>(List<Tags...>) { return (points.IsStorageType<Tags>() || ...); };
    if (!isOf(StorageListCommon{}) || !(points.IsValueType<Vec3f_32>() || points.IsValueType<Vec3f_64>()))
    {
      points = ArrayHandle<Vec3f_64>();
      points.DeepCopyFrom(object.GetData());
    }
    points.CastAndCallForTypes<TypeListFieldVec3, StorageListCommon>(function, arguments...);
  }
  else if constexpr (std::is_same_v<Object, Field>)
  {
    CastAndCall(object.GetData(), function, arguments...);
  }
  else if constexpr (std::is_same_v<Object, UnknownArrayHandle>)
  {
    object.template CastAndCallForTypes<VTKMLIKE_DEFAULT_TYPE_LIST, VTKMLIKE_DEFAULT_STORAGE_LIST>(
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

/// CastAndCall if the first argument is std::true_type, and nothing if it is std::false_type.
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
