// Stored arrays whose type is chosen at run time.
#pragma once

#include "FieldMaps.h"

namespace vtkmlike::filter::internal
{

template <std::size_t Bytes>
using UnsignedOfSize = std::conditional_t<(Bytes < 4),
                                          std::conditional_t<Bytes == 1, UInt8, UInt16>,
                                          std::conditional_t<Bytes == 4, UInt32, UInt64>>;

/// An empty output of doubles or floats.
inline UnknownArrayHandle NewReals(bool areDoubles, IdComponent components)
{
  return { cont::internal::Buffer(), areDoubles ? ScalarType::Float64 : ScalarType::Float32, components };
}

/// The memory of such an array, as values of `T`.
template <typename T>
ArrayHandle<T> ViewAs(const UnknownArrayHandle& stored)
{
  return ArrayHandle<T>(cont::internal::StorageBasic<T>{ *stored.GetErased().GetInterleaved() });
}

/// `count` points of doubles or floats, which `write` is given as an array of Vecs to fill.
UnknownArrayHandle MakePoints(bool areDoubles, Id count, const auto& write)
{
  UnknownArrayHandle points = NewReals(areDoubles, 3);
  points.Allocate(count);
  if (areDoubles)
  {
    write(ViewAs<Vec3f_64>(points));
  }
  else
  {
    write(ViewAs<Vec3f_32>(points));
  }
  return points;
}

} // namespace vtkmlike::filter::internal
