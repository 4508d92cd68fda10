// Viskores, in the fastest of the settings that were tried.
#include "Harness.h"

#include <viskores/cont/Initialize.h>
#include <viskores/cont/RuntimeDeviceTracker.h>

#include <cuda_runtime.h>

void benchmarking::StartFramework(int& argc, char* argv[])
{
  viskores::cont::Initialize(argc, argv, viskores::cont::InitializeOptions::RequireDevice);
  viskores::cont::GetRuntimeDeviceTracker().SetThreadFriendlyMemAlloc(true);
  cudaMemPool_t pool = nullptr;
  unsigned long long threshold = ~0ULL;
  cudaDeviceGetDefaultMemPool(&pool, 0);
  cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &threshold);
}

void benchmarking::WaitForFramework()
{
  cudaDeviceSynchronize();
}
