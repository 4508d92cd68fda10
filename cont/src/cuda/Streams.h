// Callers' streams. Each scope on one is a lane, and each block remembers the lanes that wrote and read it
// last. A use in another lane waits for those through an event. The library's own stream is the null lane.
#pragma once

#include "../Block.h"
#include "Runtime.h"

namespace vtkmlike::cont::internal::cuda
{

/// The stream of the calling thread's innermost scope, or else the library's.
cudaStream_t GetCurrentStream();

/// Says that the current stream has just allocated the block.
void StartOnStream(Block& block);

/// MemorySpace::Order, for the current stream.
void OrderOnStream(Block& block, bool isWrite);

/// Returns a stream that is past every use of the block. Errors are dropped, since a destructor calls it.
cudaStream_t OrderLastUse(Block& block) noexcept;

/// Waits for the library's stream and for all lanes that the calling thread has used.
cudaError_t SynchronizeLanes() noexcept;

} // namespace vtkmlike::cont::internal::cuda
