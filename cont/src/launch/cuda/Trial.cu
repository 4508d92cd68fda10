// An empty kernel, whose loading shows whether the GPU can run the library's code. It has a file to itself so
// that a driver which must first compile it from PTX has little to do.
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
