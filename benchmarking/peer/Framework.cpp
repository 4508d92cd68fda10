// Viskores, in the fastest of the settings that were tried.
#include "Harness.h"

#include <viskores/cont/Initialize.h>
#include <viskores/cont/RuntimeDeviceTracker.h>

#ifdef __CUDACC__
#include <cuda_runtime.h>
#endif

void benchmarking::StartFramework(int& argc, char* argv[])
{
  viskores::cont::Initialize(argc, argv, viskores::cont::InitializeOptions::RequireDevice);
#ifdef __CUDACC__
  viskores::cont::GetRuntimeDeviceTracker().SetThreadFriendlyMemAlloc(true);
  cudaMemPool_t pool = nullptr;
  unsigned long long threshold = ~0ULL;
  cudaDeviceGetDefaultMemPool(&pool, 0);
  cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &threshold);
#endif
}

void benchmarking::WaitForFramework()
{
#ifdef __CUDACC__
  cudaDeviceSynchronize();
#endif
}
