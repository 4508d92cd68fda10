// The driver moves ordinary memory through a staging buffer with one thread, and pinning the memory instead
// costs more than the copy. So large copies go through pinned buffers of our own: many threads fill or drain
// one while the other is on the bus.
#include "Transfer.h"

#include "../../memory/Lifetime.h"
#include "../Tiles.h"
#include "Queue.h"

#include <vtkmlike/cont/internal/FaultInjection.h>

#include <algorithm>
#include <mutex>

namespace vtkmlike::cont::internal::cuda
{
namespace
{

constexpr Id StageBytes = Id{ 16 } << 20;
constexpr Id SmallestStagedBytes = Id{ 2 } << 20;
constexpr const char* What = "Copying an array";

struct Stage
{
  std::byte* Data = nullptr;
  /// Passes when the GPU has finished with the data.
  cudaEvent_t Done = nullptr;
};

struct Staging
{
  std::mutex Mutex;
  Stage Stages[2];

  /// The stage for a piece, once its last use is over.
  Stage& Acquire(Id piece)
  {
    Stage& stage = Stages[piece % 2];
    if (stage.Done == nullptr)
    {
      Check(cudaEventCreateWithFlags(&stage.Done, cudaEventDisableTiming), What);
    }
    if (stage.Data == nullptr)
    {
      Check(cudaHostAlloc(reinterpret_cast<void**>(&stage.Data), StageBytes, cudaHostAllocDefault), What);
    }
    Check(cudaEventSynchronize(stage.Done), What);
    return stage;
  }
};

/// A copy cut into pieces that each fit a stage.
class Pieces
{
public:
  explicit Pieces(const RowCopy& whole)
    : Whole(whole)
    , Width(std::min(whole.Width, StageBytes))
    , Rows(StageBytes / Width)
    , Across(DivideUp(whole.Width, Width))
  {
  }

  Id GetCount() const { return Across * DivideUp(Whole.Rows, Rows); }

  RowCopy IntoStage(Id index, const Stage& stage) const
  {
    RowCopy piece = Get(index);
    piece.To = stage.Data;
    piece.ToPitch = piece.Width;
    return piece;
  }

  RowCopy OutOfStage(Id index, const Stage& stage) const
  {
    RowCopy piece = Get(index);
    piece.From = stage.Data;
    piece.FromPitch = piece.Width;
    return piece;
  }

private:
  RowCopy Get(Id index) const
  {
    const Id column = index % Across * Width;
    const Id row = index / Across * Rows;
    return { Whole.To + row * Whole.ToPitch + column,     Whole.ToPitch,
             Whole.From + row * Whole.FromPitch + column, Whole.FromPitch,
             std::min(Width, Whole.Width - column),       std::min(Rows, Whole.Rows - row) };
  }

  RowCopy Whole;
  Id Width;
  Id Rows;
  Id Across;
};

/// Makes the copy with the driver alone if that is best, and returns whether it did. It is best for small
/// copies and pinned memory. The driver copies pinned memory asynchronously, so that is waited for.
bool CopyDirectly(const RowCopy& copy, const void* hostSide, bool mustArrive)
{
  cudaPointerAttributes attributes = {};
  Check(cudaPointerGetAttributes(&attributes, hostSide), What);
  const bool isPinned = attributes.type != cudaMemoryTypeUnregistered;
  if (!copy.IsForward() || (!isPinned && copy.Width * copy.Rows >= SmallestStagedBytes))
  {
    return false;
  }
  QueueCopy(copy);
  if (isPinned || mustArrive)
  {
    Check(cudaStreamSynchronize(Visit()->UseStream()), What);
  }
  return true;
}

} // namespace

void QueueCopy(const RowCopy& copy)
{
  const Visit queue;
  cudaStream_t stream = queue->UseStream();
  const auto size = [](Id bytes) { return static_cast<std::size_t>(bytes); };
  Check(ShouldFail(Fault::Transfer) ? cudaErrorUnknown : cudaSuccess, What);
  if (!copy.IsForward())
  {
    QueueCopyByKernel(copy);
    return;
  }
  // A two-dimensional copy's pitch is limited to 31 bits.
  if (copy.Rows > 1 && std::max(copy.ToPitch, copy.FromPitch) < (Id{ 1 } << 31))
  {
    Check(cudaMemcpy2DAsync(copy.To, size(copy.ToPitch), copy.From, size(copy.FromPitch), size(copy.Width),
                            size(copy.Rows), cudaMemcpyDefault, stream),
          What);
    return;
  }
  for (Id row = 0; row < copy.Rows; ++row)
  {
    Check(cudaMemcpyAsync(copy.To + row * copy.ToPitch, copy.From + row * copy.FromPitch, size(copy.Width),
                          cudaMemcpyDefault, stream),
          What);
  }
}

void Upload(const RowCopy& copy)
{
  const Visit queue;
  queue->RequireImmediate("Copying an array to the GPU");
  cudaStream_t stream = queue->UseStream();
  if (CopyDirectly(copy, copy.From, false))
  {
    return;
  }
  const Pieces pieces(copy);
  auto& staging = Immortal<Staging>();
  const std::lock_guard lock(staging.Mutex);
  for (Id piece = 0; piece < pieces.GetCount(); ++piece)
  {
    const Stage& stage = staging.Acquire(piece);
    GetHostSpace().Copy(pieces.IntoStage(piece, stage));
    QueueCopy(pieces.OutOfStage(piece, stage));
    Check(cudaEventRecord(stage.Done, stream), What);
  }
}

void Download(const RowCopy& copy)
{
  const Visit queue;
  queue->RequireImmediate("Copying an array to the host");
  queue->Wait();
  cudaStream_t stream = queue->UseStream();
  if (CopyDirectly(copy, copy.To, true))
  {
    return;
  }
  const Pieces pieces(copy);
  auto& staging = Immortal<Staging>();
  const std::lock_guard lock(staging.Mutex);
  for (Id piece = 0; piece <= pieces.GetCount(); ++piece)
  {
    if (piece < pieces.GetCount())
    {
      const Stage& stage = staging.Acquire(piece);
      QueueCopy(pieces.IntoStage(piece, stage));
      Check(cudaEventRecord(stage.Done, stream), What);
    }
    if (piece > 0)
    {
      GetHostSpace().Copy(pieces.OutOfStage(piece - 1, staging.Acquire(piece - 1)));
    }
  }
}

} // namespace vtkmlike::cont::internal::cuda
