// Stored arrays whose type is chosen at run time.
#pragma once

#include "FieldMaps.h"

namespace vtkmlike::filter::internal
{

/// An empty output of doubles or floats.
inline UnknownArrayHandle NewReals(bool areDoubles, IdComponent components)
{
  return { cont::internal::Buffer(), areDoubles ? ScalarType::Float64 : ScalarType::Float32, components };
}

/// The values in that type, side by side. It shares the array if they are so already.
inline UnknownArrayHandle StoreAs(ScalarType type, const UnknownArrayHandle& values)
{
  const UnknownArrayHandle target(cont::internal::Buffer(), type, values.GetNumberOfComponentsFlat());
  return cont::internal::Convert(Invoke.GetDevice(), values, target, true);
}

/// The memory of such an array, as values of `T`.
template <typename T>
ArrayHandle<T> ViewAs(const UnknownArrayHandle& stored)
{
  return ArrayHandle<T>(cont::internal::StorageBasic<T>{ *stored.GetErased().GetInterleaved() });
}

} // namespace vtkmlike::filter::internal
