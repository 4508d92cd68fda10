#pragma once

#include <vtkmlike/cont/internal/Devices.h>

namespace vtkmlike::mpi::internal
{

/// The arguments of ResolveDevice. It may throw on some ranks only, so it is called where that is shared.
struct DeviceChoice
{
  cont::DeviceAdapterId Requested;
  cont::DeviceAdapterId Fallback;
  bool HasCudaKernels;

  cont::DeviceAdapterId Resolve() const
  {
    return cont::internal::ResolveDevice(Requested, Fallback, HasCudaKernels);
  }
};

inline namespace VTKMLIKE_BUILD
{

/// The choice for kernels that are compiled in the caller's file.
inline DeviceChoice ChooseDevice(cont::DeviceAdapterId requested)
{
  return { requested, VTKMLIKE_JOIN(cont::DeviceAdapterTag, VTKMLIKE_DEFAULT_DEVICE){},
           vtkmlike::internal::HasCudaKernels };
}

/// The choice for the library's kernels, which exist for every device.
inline DeviceChoice ChooseLibraryDevice()
{
  DeviceChoice choice = ChooseDevice(cont::DeviceAdapterTagAny{});
  choice.HasCudaKernels = true;
  return choice;
}

} // namespace VTKMLIKE_BUILD
} // namespace vtkmlike::mpi::internal
