#pragma once

#include "Runtime.h"

#include <memory>
#include <thread>
#include <vector>

namespace vtkmlike::cont::internal::cuda
{

/// Whether a stream's work is being recorded in a graph, and not run.
struct Capture
{
  bool IsOn = false;
  /// Both are zero if the capture has failed, or is of another stream and only keeps this one from being
  /// used.
  unsigned long long Number = 0;
  cudaGraph_t Graph = nullptr;
};

class Lane;
using LanePointer = std::shared_ptr<Lane>;

/// The work on one stream during one ScopedStream, or all the work on the library's own stream. Any thread
/// can order its work after a lane, also once the scope has ended and the stream is gone. All members but the
/// destructor need a live ContextScope, and those that wait or ask whether work is done also RelaxedCaptures.
class Lane
{
public:
  enum class Kind
  {
    Library,
    Callers,
    /// With a new stream, which ends with it.
    New
  };

  /// Throws ErrorBadValue if a caller's stream is not of the library's GPU.
  Lane(Kind kind, cudaStream_t stream);
  Lane(const Lane&) = delete;
  Lane& operator=(const Lane&) = delete;
  ~Lane();

  static const LanePointer& GetLibraryLane();

  /// Makes a lane, and registers it for WaitForAll.
  static LanePointer Begin(Kind kind, cudaStream_t stream);

  /// Waits for the library's work on all threads, but not for streams that were never given to the library.
  static void WaitForAll();

  static void DropFinished(std::vector<LanePointer>& lanes);

  /// These are for the thread that began the lane.
  cudaStream_t GetStream() const { return Stream; }
  Capture GetCapture() const noexcept;
  void NoteWork() noexcept;
  void End() noexcept;

  /// Says that a caller has the stream, and so may capture it.
  void Share() { IsShared.store(true, std::memory_order_relaxed); }

  /// Makes all further work on the stream `later` wait for this lane's work so far. Throws ErrorBadValue if
  /// this lane's stream is now being captured, since no event can then mark its earlier work.
  void Precede(cudaStream_t later, const Capture& latersCapture);

  /// Waits for its work so far. Returns false, without waiting, if its stream is being captured.
  bool Wait();

  /// Whether it has ended and its work is done.
  bool IsOver();

private:
  /// The stream by which the calling thread reaches this lane's work.
  cudaStream_t GetHandle() const;

  /// Makes Mark stand for the work so far.
  void UpdateMark();

  /// Waits for the whole GPU. Nothing less will do if the lane ended while its stream was being captured,
  /// since no event marks the work from before the capture.
  void WaitBehindCapture();

  const Kind Origin;
  const std::thread::id Thread = std::this_thread::get_id();
  cudaStream_t Stream;
  std::atomic<bool> IsShared;
  /// Whether work that runs, and is not just recorded, may be unfinished.
  std::atomic<bool> HasWork;

  /// Guards the rest, and keeps a caller's stream from being destroyed while another thread uses it.
  std::mutex Mutex;
  cudaEvent_t Mark = nullptr;
  bool HasEnded = false;
  Capture CaptureAtEnd;
};

} // namespace vtkmlike::cont::internal::cuda
