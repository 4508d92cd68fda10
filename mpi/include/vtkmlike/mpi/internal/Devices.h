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

/// For the caller's kernels.
inline DeviceChoice ChooseDevice(cont::DeviceAdapterId requested)
{
  return { requested, VTKMLIKE_JOIN(cont::DeviceAdapterTag, VTKMLIKE_DEFAULT_DEVICE){},
           vtkmlike::internal::HasCudaKernels };
}

/// For the library's.
inline DeviceChoice ChooseLibraryDevice()
{
  DeviceChoice choice = ChooseDevice(cont::DeviceAdapterTagAny{});
  choice.HasCudaKernels = true;
  return choice;
}

} // namespace VTKMLIKE_BUILD
} // namespace vtkmlike::mpi::internal
