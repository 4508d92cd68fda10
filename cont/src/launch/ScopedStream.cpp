#include "cuda/Cuda.h"
#include <vtkmlike/cont/cuda/ScopedStream.h>

namespace vtkmlike::cont::cuda
{

ScopedStream::ScopedStream(CUstream_st* stream)
{
  cont::internal::cuda::PushStream(stream, false);
}

ScopedStream::ScopedStream()
{
  cont::internal::cuda::PushStream(nullptr, true);
}

ScopedStream::~ScopedStream()
{
  cont::internal::cuda::PopStream();
}

CUstream_st* GetStream()
{
  return static_cast<CUstream_st*>(cont::internal::cuda::ShareStream());
}

int GetDeviceInstance()
{
  return cont::internal::cuda::GetInstance();
}

} // namespace vtkmlike::cont::cuda
