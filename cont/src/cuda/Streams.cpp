#include "Streams.h"
#include "../Lifetime.h"

#include <algorithm>
#include <mutex>
#include <vector>

namespace vtkmlike::cont::internal::cuda
{

namespace
{

constexpr const char* What = "Ordering two CUDA streams";

class Lane
{
public:
  cudaStream_t Stream;

  Lane(cudaStream_t stream, bool isOwn)
    : Stream(stream)
  {
    Check(cudaEventCreateWithFlags(&Mark, cudaEventDisableTiming), What);
    if (isOwn)
    {
      Check(cudaStreamCreateWithFlags(&Stream, cudaStreamNonBlocking), What);
      IsOwn = true;
    }
  }
  Lane(const Lane&) = delete;
  Lane& operator=(const Lane&) = delete;
  ~Lane() { cudaEventDestroy(Mark); }

  /// After this its caller may destroy the stream, so only the event stands for it.
  void End() noexcept
  {
    const std::lock_guard lock(Mutex);
    HasEnded = true;
    if (cudaEventRecord(Mark, Stream) != cudaSuccess || (IsOwn && cudaStreamDestroy(Stream) != cudaSuccess))
    {
      cudaGetLastError();
    }
  }

  void Precede(cudaStream_t later)
  {
    const std::lock_guard lock(Mutex);
    Check(HasEnded ? cudaSuccess : cudaEventRecord(Mark, Stream), What);
    Check(cudaStreamWaitEvent(later, Mark), What);
  }

  /// Only for the thread that began it.
  cudaError_t Synchronize() const noexcept
  {
    return HasEnded ? cudaEventSynchronize(Mark) : cudaStreamSynchronize(Stream);
  }

  bool IsOver()
  {
    const std::lock_guard lock(Mutex);
    return HasEnded && cudaEventQuery(Mark) == cudaSuccess;
  }

private:
  std::mutex Mutex;
  cudaEvent_t Mark = nullptr;
  bool IsOwn = false;
  bool HasEnded = false;
};

using LanePointer = std::shared_ptr<Lane>;

struct LibraryLane : Lane
{
  LibraryLane()
    : Lane(Runtime::Get().Stream, false)
  {
  }
};

struct ThreadLanes
{
  std::vector<LanePointer> Open;
  /// Open or ended, and perhaps still at work.
  std::vector<LanePointer> Used;
};

const LanePointer& GetCurrentLane()
{
  static const LanePointer* const none = new LanePointer;
  const ThreadLanes* const lanes = PerThread<ThreadLanes>::Find();
  return lanes != nullptr && !lanes->Open.empty() ? lanes->Open.back() : *none;
}

/// Makes the current stream wait for a lane. A null one is the library's.
void Follow(const LanePointer& earlier)
{
  if (earlier != GetCurrentLane())
  {
    (earlier ? *earlier : Immortal<LibraryLane>()).Precede(GetCurrentStream());
  }
}

void DropFinished(std::vector<LanePointer>& lanes)
{
  std::erase_if(lanes, [](const LanePointer& lane) { return lane && lane->IsOver(); });
}

} // namespace

class StreamUses
{
public:
  LanePointer Writer;
  std::vector<LanePointer> Readers;
};

cudaStream_t GetCurrentStream()
{
  const LanePointer& lane = GetCurrentLane();
  return lane ? lane->Stream : Runtime::Get().Stream;
}

void StartOnStream(Block& block)
{
  if (const LanePointer& lane = GetCurrentLane())
  {
    block.Streams = std::make_shared<StreamUses>(StreamUses{ lane, {} });
  }
}

void OrderOnStream(Block& block, bool isWrite)
{
  const LanePointer& lane = GetCurrentLane();
  if (!lane && !block.Streams)
  {
    return;
  }
  if (!block.Streams)
  {
    block.Streams = std::make_shared<StreamUses>();
  }
  StreamUses& uses = *block.Streams;
  const bool isKnown =
    lane == uses.Writer || std::find(uses.Readers.begin(), uses.Readers.end(), lane) != uses.Readers.end();
  if (!isKnown)
  {
    Follow(uses.Writer);
    DropFinished(uses.Readers);
    uses.Readers.push_back(lane);
  }
  if (isWrite)
  {
    std::for_each(uses.Readers.begin(), uses.Readers.end(), Follow);
    uses.Readers.clear();
    uses.Writer = lane;
  }
}

cudaStream_t OrderLastUse(Block& block) noexcept
{
  try
  {
    Follow(block.Streams ? block.Streams->Writer : nullptr);
    if (block.Streams)
    {
      std::for_each(block.Streams->Readers.begin(), block.Streams->Readers.end(), Follow);
    }
    return GetCurrentStream();
  }
  catch (const std::exception&)
  {
    cudaDeviceSynchronize();
    cudaGetLastError();
    return Immortal<Runtime>().Stream;
  }
}

cudaError_t SynchronizeLanes() noexcept
{
  cudaError_t status = cudaStreamSynchronize(Immortal<Runtime>().Stream);
  if (ThreadLanes* const lanes = PerThread<ThreadLanes>::Find())
  {
    for (const LanePointer& lane : lanes->Used)
    {
      status = status == cudaSuccess ? lane->Synchronize() : status;
    }
    DropFinished(lanes->Used);
  }
  return status;
}

void PushStream(void* stream, bool isOwn)
{
  Runtime::Get();
  ThreadLanes& lanes = PerThread<ThreadLanes>::Get();
  DropFinished(lanes.Used);
  // Nothing may fail once the lane has begun.
  lanes.Used.reserve(lanes.Used.size() + 1);
  lanes.Open.reserve(lanes.Open.size() + 1);
  lanes.Used.push_back(std::make_shared<Lane>(static_cast<cudaStream_t>(stream), isOwn));
  lanes.Open.push_back(lanes.Used.back());
}

void PopStream() noexcept
{
  ThreadLanes& lanes = PerThread<ThreadLanes>::Get();
  lanes.Open.back()->End();
  lanes.Open.pop_back();
}

} // namespace vtkmlike::cont::internal::cuda
