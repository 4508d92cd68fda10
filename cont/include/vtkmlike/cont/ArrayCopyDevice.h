#pragma once

#include <vtkmlike/cont/ArrayCopy.h>

namespace vtkmlike::cont
{

inline namespace VTKMLIKE_BUILD
{

/// VTK-m's name for a copy that runs on the device. It calls ArrayCopy, which does that for any array.
template <internal::Array Source, internal::Array Destination>
void ArrayCopyDevice(const Source& source, const Destination& destination)
{
  ArrayCopy(source, destination);
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::cont
