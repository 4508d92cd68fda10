// Stands in for CUDA's primitives in a source file that nvcc does not compile, so that each primitive can
// choose its device with a plain `if`. ResolveDevice refuses CUDA to such a file, so none is ever called.
#pragma once

#include <vtkmlike/Types.h>
#include <vtkmlike/internal/Build.h>

namespace vtkmlike::cont::cuda::internal
{

inline namespace VTKMLIKE_BUILD
{

template <IdComponent Rank = 0>
void RunTask(const auto&...)
{
  __builtin_trap();
}

void RunSharing(const auto&...)
{
  __builtin_trap();
}

template <typename T>
T Reduce(const auto&...)
{
  __builtin_trap();
}

template <bool IsInclusive, typename T>
T Scan(const auto&...)
{
  __builtin_trap();
}

Id Select(const auto&...)
{
  __builtin_trap();
}

void MergeSort(const auto&...)
{
  __builtin_trap();
}

} // namespace VTKMLIKE_BUILD
} // namespace vtkmlike::cont::cuda::internal
