// Copies between ordinary host memory and the GPU.
#pragma once

#include "../../memory/MemorySpace.h"

namespace vtkmlike::cont::internal::cuda
{

/// Queues a copy between any two kinds of memory that CUDA can reach.
void QueueCopy(const RowCopy& copy);

/// For rows that are not forward, which the driver cannot copy. Kernels must be able to reach both sides.
void QueueCopyByKernel(const RowCopy& copy);

/// Returns once the source has been read; the rest is asynchronous.
void Upload(const RowCopy& copy);

/// Throws the thread's first error, if it has one, and otherwise returns once the bytes have arrived.
void Download(const RowCopy& copy);

} // namespace vtkmlike::cont::internal::cuda
