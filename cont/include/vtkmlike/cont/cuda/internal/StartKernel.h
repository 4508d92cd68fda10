// Starts and measures the kernels that nvcc compiles. NamedKernel.h does the same for those that are compiled
// at run time, so the code that chooses a kernel and its shape serves both.
#pragma once

#include <vtkmlike/cont/internal/Launch.h>
#include <vtkmlike/internal/Build.h>

namespace vtkmlike::cont::cuda::internal
{

using cont::internal::Launch;

struct KernelTraits
{
  /// The blocks that the whole GPU runs at once.
  Id Resident;
  /// What each thread keeps outside its registers.
  std::size_t LocalBytes;
};

} // namespace vtkmlike::cont::cuda::internal

#ifdef __CUDACC__

/// The kernel `name<...>`, for StartKernel and MeasureKernel.
#define VTKMLIKE_KERNEL(name, ...) name<__VA_ARGS__>

namespace vtkmlike::cont::cuda::internal
{

inline void CheckStart(Launch& launch, cudaError_t status)
{
  if (status != cudaSuccess)
  {
    // Reported here, so it must not be found again by the next CUDA call.
    cudaGetLastError();
    launch.CheckCuda(status);
  }
}

inline namespace VTKMLIKE_BUILD
{

/// The call goes through the caller's copy of the CUDA runtime, which is the one that knows the kernel.
template <typename... Parameters>
void StartKernel(Launch& launch,
                 void (*kernel)(Parameters...),
                 dim3 blocks,
                 dim3 threads,
                 const std::type_identity_t<Parameters>&... arguments)
{
  const void* addresses[] = { &arguments... };
  const auto stream = static_cast<cudaStream_t>(launch.GetCudaStream());
  CheckStart(launch, cudaLaunchKernel(kernel, blocks, threads, const_cast<void**>(addresses), 0, stream));
}

template <typename... Parameters>
KernelTraits MeasureKernel(Launch& launch, void (*kernel)(Parameters...), int threads)
{
  cudaFuncAttributes attributes{};
  int device = 0;
  int processors = 0;
  int blocks = 0;
  CheckStart(launch, cudaFuncGetAttributes(&attributes, kernel));
  CheckStart(launch, cudaGetDevice(&device));
  CheckStart(launch, cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, device));
  CheckStart(launch, cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads, 0));
  return { Id{ processors } * (blocks > 0 ? blocks : 1), attributes.localSizeBytes };
}

} // namespace VTKMLIKE_BUILD
} // namespace vtkmlike::cont::cuda::internal

#endif
