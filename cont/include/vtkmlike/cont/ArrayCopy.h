#pragma once

#include <vtkmlike/cont/UnknownArrayHandle.h>
#include <vtkmlike/cont/internal/algorithm/Map.h>

namespace vtkmlike::cont
{

inline namespace VTKMLIKE_BUILD
{

/// Makes `destination` hold the values of `source`, cast to its type. Stored arrays of one type are copied
/// wherever the source is, and others on the default device.
template <internal::Array Source, internal::Array Destination>
void ArrayCopy(const Source& source, const Destination& destination)
{
  if constexpr (internal::BasicArray<Source> &&
                std::is_base_of_v<ArrayHandle<typename Source::ValueType>, Destination>)
  {
    destination.DeepCopyFrom(source);
  }
  else
  {
    internal::Step launch(internal::ResolveDevice(DeviceAdapterTagAny{}), "ArrayCopy");
    internal::Copy(launch, source, destination);
  }
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::cont
