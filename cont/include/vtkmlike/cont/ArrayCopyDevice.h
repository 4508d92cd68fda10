#pragma once

#include <vtkmlike/cont/ArrayCopy.h>

namespace vtkmlike::cont
{

inline namespace VTKMLIKE_BUILD
{

/// ArrayCopy, which runs on the device for any array already.
template <internal::Array Source, internal::Array Destination>
void ArrayCopyDevice(const Source& source, const Destination& destination)
{
  ArrayCopy(source, destination);
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::cont
