#include "StreamUses.h"

#include <vtkmlike/cont/ErrorBadDevice.h>
#include <vtkmlike/cont/ErrorBadValue.h>

#include <algorithm>

namespace vtkmlike::cont::internal::cuda
{

class StreamUses
{
public:
  struct Use
  {
    LanePointer In;
    /// Whether the lane wrote it, and may since have read it too.
    bool IsWrite = false;
  };

  /// At most one use for each lane: the last write, and the reads since.
  std::vector<Use> Uses;
  /// The number of the latest capture whose graph owns the block.
  unsigned long long Capture = 0;
  /// They go with the block, when the current stream has been put past its uses.
  std::vector<BlockPointer> Attached = {};
};

namespace
{

std::atomic<Block*> FirstDeferred{ nullptr };

/// Keeps a block for DisposeOfDeferred. It neither allocates nor calls CUDA, since it runs in a graph's
/// destructor, which may do neither.
void Defer(Block& block) noexcept
{
  block.NextDeferred = FirstDeferred;
  while (!FirstDeferred.compare_exchange_weak(block.NextDeferred, &block))
  {
  }
}

/// Keeps the block for as long as the graph, a copy of it or one of their launches lasts.
void GiveToGraph(Block& block, cudaGraph_t graph)
{
  const char* const what = "Recording an array in a graph";
  const auto release = [](void* owned)
  {
    if (auto* const freed = static_cast<Block*>(owned); freed->Disown())
    {
      Defer(*freed);
    }
  };
  cudaUserObject_t owner = nullptr;
  Check(cudaUserObjectCreate(&owner, &block, release, 1, cudaUserObjectNoDestructorSync), what);
  block.Retain();
  const cudaError_t status = cudaGraphRetainUserObject(graph, owner);
  Succeeds(cudaUserObjectRelease(owner));
  Check(status, what);
}

StreamUses& GetUses(Block& block)
{
  if (!block.Streams)
  {
    block.Streams = std::make_shared<StreamUses>(StreamUses{ .Uses = { { Lane::GetLibraryLane(), true } } });
  }
  return *block.Streams;
}

void Follow(Queue& queue, const LanePointer& earlier)
{
  if (earlier != queue.GetLane())
  {
    earlier->Precede(queue.GetLane()->GetStream(), queue.GetCapture());
  }
}

} // namespace

void StartOnStream(Queue& queue, Block& block)
{
  if (queue.GetCapture().IsOn)
  {
    block.Streams = std::make_shared<StreamUses>();
  }
  else if (!queue.IsOnLibraryLane())
  {
    block.Streams = std::make_shared<StreamUses>(StreamUses{ .Uses = { { queue.GetLane(), true } } });
  }
}

void OrderOnStream(Queue& queue, Block& block, bool isWrite)
{
  const Capture& capture = queue.GetCapture();
  if (!block.Streams && queue.IsOnLibraryLane() && !capture.IsOn)
  {
    return;
  }
  auto& uses = GetUses(block).Uses;
  const LanePointer& lane = queue.GetLane();
  const auto isOwn = [&](const StreamUses::Use& use) { return use.In == lane; };
  const bool isKnown = std::any_of(uses.begin(), uses.end(), isOwn);
  if (isKnown && !isWrite && !capture.IsOn)
  {
    return;
  }
  if (isKnown && uses.size() == 1 && !capture.IsOn)
  {
    uses.front().IsWrite = true;
    return;
  }

  const RelaxedCaptures relaxed(queue.GetRuntime().Calls);
  // Later uses will wait for this lane in place of those that it now follows. So it counts as having work,
  // even if nothing is launched in it.
  queue.UseStream();
  for (const StreamUses::Use& use : uses)
  {
    if (isWrite || use.IsWrite)
    {
      Follow(queue, use.In);
    }
  }
  if (!isKnown)
  {
    std::erase_if(uses, [](const StreamUses::Use& use) { return use.In->IsOver(); });
    uses.push_back({ lane, false });
  }
  if (isWrite)
  {
    std::find_if(uses.begin(), uses.end(), isOwn)->IsWrite = true;
    // A write replaces the earlier uses, unless it is only being captured and so has not run.
    std::erase_if(uses, [&](const StreamUses::Use& use) { return !capture.IsOn && !isOwn(use); });
  }
  if (capture.Graph != nullptr && block.Streams->Capture != capture.Number)
  {
    if (queue.Captured != nullptr)
    {
      queue.Captured->emplace_back(&block);
      block.Retain();
    }
    else
    {
      GiveToGraph(block, capture.Graph);
    }
    block.Streams->Capture = capture.Number;
  }
}

void Attach(Block& holder, std::vector<BlockPointer> blocks)
{
  auto& attached = GetUses(holder).Attached;
  attached.insert(attached.end(), std::move_iterator(blocks.begin()), std::move_iterator(blocks.end()));
}

bool OrderLastUse(Block& block, bool mustWait) noexcept
try
{
  const Visit queue;
  if (queue->GetCapture().IsOn)
  {
    Defer(block);
    return false;
  }
  if (block.Streams)
  {
    for (const StreamUses::Use& use : block.Streams->Uses)
    {
      Follow(*queue, use.In);
    }
  }
  else
  {
    Follow(*queue, Lane::GetLibraryLane());
  }
  if (mustWait)
  {
    queue->GetLane()->Wait();
  }
  return true;
}
catch (const ErrorBadDevice&)
{
  // The GPU is gone, and its work with it.
  return true;
}
catch (const ErrorExecution&)
{
  // It is broken, and runs nothing more.
  return true;
}
catch (const std::exception&)
{
  // Another stream's capture is in the way, or the heap has run out.
  Defer(block);
  return false;
}

void DisposeOfDeferred() noexcept
{
  if (FirstDeferred.load(std::memory_order_relaxed) == nullptr)
  {
    return;
  }
  for (Block* block = FirstDeferred.exchange(nullptr); block != nullptr;)
  {
    std::exchange(block, block->NextDeferred)->Dispose();
  }
}

void Settle(Epoch& epoch)
{
  if (!epoch.HasFailed())
  {
    // In a capture this waits for nothing, since the ordering has waited already.
    const Visit queue;
    queue->GetLane()->Wait();
    Mailbox::Collect(epoch);
  }
}

} // namespace vtkmlike::cont::internal::cuda
