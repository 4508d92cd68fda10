#include "Lane.h"

#include "../../memory/Lifetime.h"

#include <vtkmlike/cont/ErrorBadValue.h>

namespace vtkmlike::cont::internal::cuda
{
namespace
{

constexpr const char* Ordering = "Ordering two CUDA streams";

void CheckWait(cudaError_t status)
{
  // Once the process is exiting there is nothing to wait for, and arrays on the host must stay readable.
  Check(status == cudaErrorCudartUnloading ? cudaSuccess : status, "Waiting for the GPU");
}

/// The library's own lane and all others that exist, for WaitForAll.
struct Register
{
  const LanePointer Library = std::make_shared<Lane>(Lane::Kind::Library, Runtime::Get().Stream);
  std::mutex Mutex;
  std::vector<std::weak_ptr<Lane>> Others;
};

} // namespace

Lane::Lane(Kind kind, cudaStream_t stream)
  : Origin(kind)
  // A null stream means the per-thread stream in code that is compiled with that option. cudaStreamLegacy
  // means the same stream in all code, and is ordered with the per-thread streams.
  , Stream(stream != nullptr ? stream : cudaStreamLegacy)
  , IsShared(kind == Kind::Callers)
  , HasWork(kind == Kind::Library)
{
  Check(cudaEventCreateWithFlags(&Mark, cudaEventDisableTiming), Ordering);
  cudaError_t status = cudaSuccess;
  if (kind == Kind::New)
  {
    status = cudaStreamCreateWithFlags(&Stream, cudaStreamNonBlocking);
  }
  else if (kind == Kind::Callers && Stream != cudaStreamLegacy && !GetCapture().IsOn)
  {
    // Only a stream of the event's own context accepts it.
    status = cudaEventRecord(Mark, Stream);
  }
  if (!Succeeds(status))
  {
    Succeeds(cudaEventDestroy(Mark));
    if (status == cudaErrorInvalidResourceHandle)
    {
      throw ErrorBadValue("ScopedStream: the stream is not of GPU " + std::to_string(GetInstance()) +
                          ", which vtkmlike uses, or not of its primary context.");
    }
    Check(status, "ScopedStream");
  }
}

Lane::~Lane()
{
  if (const ContextScope scope(*Runtime::Find()); scope.IsAlive())
  {
    Succeeds(cudaEventDestroy(Mark));
  }
}

const LanePointer& Lane::GetLibraryLane()
{
  return Immortal<Register>().Library;
}

LanePointer Lane::Begin(Kind kind, cudaStream_t stream)
{
  auto& known = Immortal<Register>();
  const std::lock_guard lock(known.Mutex);
  if (known.Others.size() == known.Others.capacity())
  {
    std::erase_if(known.Others, [](const std::weak_ptr<Lane>& lane) { return lane.expired(); });
    known.Others.reserve(2 * known.Others.size() + 8);
  }
  auto lane = std::make_shared<Lane>(kind, stream);
  known.Others.push_back(lane);
  return lane;
}

void Lane::WaitForAll()
{
  auto& known = Immortal<Register>();
  std::unique_lock lock(known.Mutex);
  const std::vector<std::weak_ptr<Lane>> others = known.Others;
  lock.unlock();
  known.Library->Wait();
  for (const std::weak_ptr<Lane>& other : others)
  {
    if (const LanePointer lane = other.lock())
    {
      lane->Wait();
    }
  }
}

void Lane::DropFinished(std::vector<LanePointer>& lanes)
{
  std::erase_if(lanes, [](const LanePointer& lane) { return lane->IsOver(); });
}

cudaStream_t Lane::GetHandle() const
{
  // On another thread, cudaStreamPerThread would name that thread's stream. The legacy stream is ordered
  // after all per-thread streams, so it serves instead.
  return Stream == cudaStreamPerThread && Thread != std::this_thread::get_id() ? cudaStreamLegacy : Stream;
}

Capture Lane::GetCapture() const noexcept
{
  if (!IsShared.load(std::memory_order_relaxed))
  {
    return {};
  }
  Capture capture;
  cudaStreamCaptureStatus state = cudaStreamCaptureStatusNone;
  const cudaError_t status = cudaStreamGetCaptureInfo(GetHandle(), &state, &capture.Number, &capture.Graph);
  if (!Succeeds(status))
  {
    return { .IsOn = status == cudaErrorStreamCaptureImplicit };
  }
  capture.IsOn = true;
  return state == cudaStreamCaptureStatusActive ? capture
                                                : Capture{ .IsOn = state != cudaStreamCaptureStatusNone };
}

void Lane::NoteWork() noexcept
{
  // Storing only on change keeps the threads that share the library's lane from competing for a cache line.
  if (!HasWork.load(std::memory_order_relaxed))
  {
    HasWork.store(true, std::memory_order_relaxed);
  }
}

void Lane::End() noexcept
{
  const std::lock_guard lock(Mutex);
  HasEnded = true;
  CaptureAtEnd = GetCapture();
  if (!CaptureAtEnd.IsOn || CaptureAtEnd.Graph != nullptr)
  {
    Succeeds(cudaEventRecord(Mark, Stream));
  }
  if (Origin == Kind::New)
  {
    Succeeds(cudaStreamDestroy(Stream));
  }
}

void Lane::UpdateMark()
{
  if (!HasEnded)
  {
    Check(cudaEventRecord(Mark, GetHandle()), Ordering);
  }
}

void Lane::WaitBehindCapture()
{
  if (HasWork)
  {
    CheckWait(cudaDeviceSynchronize());
    HasWork = false;
  }
}

void Lane::Precede(cudaStream_t later, const Capture& latersCapture)
{
  const std::lock_guard lock(Mutex);
  const Capture capture = HasEnded ? CaptureAtEnd : GetCapture();
  const bool isInSameGraph = capture.Graph != nullptr && capture.Number == latersCapture.Number;
  if (!capture.IsOn || isInSameGraph)
  {
    UpdateMark();
    // A graph cannot depend on work outside it, so that work is finished first.
    Check(latersCapture.IsOn && !isInSameGraph ? cudaEventSynchronize(Mark)
                                               : cudaStreamWaitEvent(later, Mark),
          Ordering);
  }
  else if (HasEnded && !latersCapture.IsOn)
  {
    WaitBehindCapture();
  }
  else if (HasWork)
  {
    throw ErrorBadValue("An array was last used on a stream that a capture now keeps from being waited for; "
                        "call Synchronize on that stream's thread before the capture begins.");
  }
}

bool Lane::Wait()
{
  std::unique_lock lock(Mutex);
  if (HasEnded && CaptureAtEnd.IsOn)
  {
    WaitBehindCapture();
  }
  else if (HasEnded)
  {
    lock.unlock();
    CheckWait(cudaEventSynchronize(Mark));
  }
  else if (GetCapture().IsOn)
  {
    return false;
  }
  else if (Origin == Kind::Library || Thread == std::this_thread::get_id())
  {
    lock.unlock();
    CheckWait(cudaStreamSynchronize(Stream));
    HasWork.store(Origin == Kind::Library, std::memory_order_relaxed);
  }
  else
  {
    UpdateMark();
    CheckWait(cudaEventSynchronize(Mark));
  }
  return true;
}

bool Lane::IsOver()
{
  const std::unique_lock lock(Mutex, std::try_to_lock);
  return lock && HasEnded && (CaptureAtEnd.IsOn ? !HasWork : Succeeds(cudaEventQuery(Mark)));
}

} // namespace vtkmlike::cont::internal::cuda
