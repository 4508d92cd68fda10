#pragma once

#include <vtkmlike/cont/internal/Devices.h>

namespace vtkmlike::rendering::internal
{
inline namespace VTKMLIKE_BUILD
{

/// The caller's default device. The kernels are in the library, so it may be CUDA in any source file.
inline cont::DeviceAdapterId GetCallersDevice()
{
  return cont::internal::ResolveLibraryDevice(cont::DeviceAdapterTagAny{});
}

} // namespace VTKMLIKE_BUILD
} // namespace vtkmlike::rendering::internal
