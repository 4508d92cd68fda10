// Which device a call runs on.
#pragma once

#include <vtkmlike/cont/DeviceAdapterTag.h>
#include <vtkmlike/cont/ErrorBadDevice.h>
#include <vtkmlike/internal/Build.h>

namespace vtkmlike::cont::internal
{

/// The first of these that is not Any: `requested`, the thread's forced device, the command line's,
/// `fallback`. Throws ErrorBadDevice if it does not exist, or is CUDA and the caller has no CUDA kernels.
VTKMLIKE_EXPORT DeviceAdapterId ResolveDevice(DeviceAdapterId requested,
                                              DeviceAdapterId fallback,
                                              bool hasCudaKernels);

/// The device for work that must run on the host: the thread's or the command line's choice if that is a host
/// device, and otherwise the fastest host device that was built.
VTKMLIKE_EXPORT DeviceAdapterId GetHostDevice();

/// Waits for what the calling thread has asked of `device`, or of any device, and throws its first error.
VTKMLIKE_EXPORT void Synchronize(DeviceAdapterId device);

/// Whether the calling thread's work on `device` is being recorded and not run: for a cont::Graph, or by a
/// capture of the caller's.
VTKMLIKE_EXPORT bool IsRecording(DeviceAdapterId device);

inline namespace VTKMLIKE_BUILD
{

/// A default template argument that puts the build's settings (see Build.h) into a function's symbol. It
/// serves where VTKMLIKE_PER_BUILD cannot: on a constructor, and under nvcc on a member template of a class
/// template.
struct ThisBuild;

/// The device for a kernel that is compiled in the calling file, with that file's default as the fallback.
inline DeviceAdapterId ResolveDevice(DeviceAdapterId requested)
{
  return internal::ResolveDevice(requested, VTKMLIKE_JOIN(DeviceAdapterTag, VTKMLIKE_DEFAULT_DEVICE){},
                                 vtkmlike::internal::HasCudaKernels);
}

/// For kernels that are compiled into the library, which any caller can run on CUDA.
inline DeviceAdapterId ResolveLibraryDevice(DeviceAdapterId requested)
{
  return internal::ResolveDevice(requested, VTKMLIKE_JOIN(DeviceAdapterTag, VTKMLIKE_DEFAULT_DEVICE){}, true);
}

} // namespace VTKMLIKE_BUILD
} // namespace vtkmlike::cont::internal
