// In a file of its own, so that a driver which must compile it first is done at once.
#include "Runtime.h"

namespace vtkmlike::cont::internal::cuda
{
namespace
{

__global__ void TrialKernel() {}

} // namespace

cudaError_t LoadTrialKernel()
{
  cudaFuncAttributes attributes = {};
  return cudaFuncGetAttributes(&attributes, TrialKernel);
}

} // namespace vtkmlike::cont::internal::cuda
