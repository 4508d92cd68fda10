// Each block remembers the lanes that wrote and read it last, and a use in another lane waits for those.
#pragma once

#include "../../memory/Block.h"
#include "Queue.h"

namespace vtkmlike::cont::internal::cuda
{

/// Says that the block has just been allocated: on the current stream or, in a capture, at once.
void StartOnStream(Queue& queue, Block& block);

/// MemorySpace::Order, for the current stream. In a capture, the graph also becomes an owner of the block, or
/// in its place the list that Queue::Captured names.
void OrderOnStream(Queue& queue, Block& block, bool isWrite);

/// Makes `holder` an owner of the blocks, which are then not freed before its own last use has ended.
void Attach(Block& holder, std::vector<BlockPointer> blocks);

/// Puts the current stream past every use of a block that has no owner left, and with `mustWait` waits for
/// that. If a capture prevents it, returns false and keeps the block for DisposeOfDeferred.
bool OrderLastUse(Block& block, bool mustWait) noexcept;

/// Tries again to free the blocks that OrderLastUse kept, and those whose last owner was a graph.
void DisposeOfDeferred() noexcept;

/// MemorySpace::Settle, once the current stream has been ordered after the launches in question.
void Settle(Epoch& epoch);

} // namespace vtkmlike::cont::internal::cuda
