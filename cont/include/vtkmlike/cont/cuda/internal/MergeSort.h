#pragma once

#include <vtkmlike/Macros.h>

#if VTKMLIKE_COMPILES_CUDA

#include <vtkmlike/cont/cuda/internal/Cub.h>

#include <cub/device/device_merge_sort.cuh>

namespace vtkmlike::cont::cuda::internal
{

inline namespace VTKMLIKE_BUILD
{

template <typename T, typename Less>
void MergeSort(Launch& launch, T* values, Id count, const Less& less)
{
  RunCub(launch,
         [&](void* storage, std::size_t& bytes, cudaStream_t stream)
         { return cub::DeviceMergeSort::StableSortKeys(storage, bytes, values, count, less, stream); });
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::cont::cuda::internal

#endif
