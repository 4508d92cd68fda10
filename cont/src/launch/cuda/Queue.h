#pragma once

#include "../../memory/Block.h"
#include "../../memory/Lifetime.h"
#include "Mailbox.h"

#include <optional>

namespace vtkmlike::cont::internal::cuda
{

/// What one thread's CUDA work shares: the GPU, the stream, the error buffer and the result slot. It is used
/// between Enter and Leave, which BriefVisit and Visit call for a scope.
class Queue
{
public:
  Queue() = default;
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;

  /// It waits for nothing.
  ~Queue();

  /// Makes the library's GPU current until the matching Leave. They nest, and only the outermost pair calls
  /// CUDA. Returns false, and needs no Leave, if the GPU is gone (ContextScope::IsAlive).
  bool TryEnter() noexcept
  {
    if (Depth == 0 && !EnterContext())
    {
      return false;
    }
    ++Depth;
    return true;
  }

  /// The same, but throws ErrorBadDevice with the reason.
  void Enter()
  {
    if (!TryEnter())
    {
      RefuseEntry();
    }
  }

  void Leave() noexcept
  {
    if (--Depth == 0)
    {
      Context.reset();
    }
  }

  const Runtime& GetRuntime() const { return Gpu; }

  /// The lane of the innermost ScopedStream, or else the library's.
  const LanePointer& GetLane() const { return Open.empty() ? Library : Open.back(); }
  bool IsOnLibraryLane() const { return Open.empty(); }
  const Capture& GetCapture() const { return CurrentCapture; }

  /// The current lane's stream. The next Wait covers what goes on it.
  cudaStream_t UseStream() noexcept;

  /// MemorySpace::RequireImmediate.
  void RequireImmediate(const char* what) const;

  void PushLane(Lane::Kind kind, cudaStream_t stream);
  /// Ends the innermost lane. It may be called without entering the queue.
  void PopLane() noexcept;

  Mailbox& GetMailbox() { return Box != nullptr ? *Box : *(Box = &Mailbox::Open()); }

  /// If it is set, where kernels report errors in place of the mailbox.
  exec::internal::ErrorMessageBuffer Diversion;
  /// If it is set, it becomes an owner of each block that a capture uses.
  std::vector<BlockPointer>* Captured = nullptr;

  /// Implements cuda::Wait. It may be called without entering the queue.
  void Wait();

private:
  bool EnterContext() noexcept;
  [[noreturn]] static void RefuseEntry();

  static const LanePointer& FindLibraryLane(const Runtime& runtime);

  const Runtime& Gpu = Runtime::Get();
  const LanePointer& Library = FindLibraryLane(Gpu);
  int Depth = 0;
  std::optional<ContextScope> Context;
  Capture CurrentCapture;

  /// The lanes of the thread's scopes, outermost first.
  std::vector<LanePointer> Open;
  /// Those, and the ended ones that may still be at work.
  std::vector<LanePointer> Used;
  /// Whether anything has been queued since the last wait, and whether any of it on the library's lane.
  bool HasWork = false;
  bool HasLibraryWork = false;

  Mailbox* Box = nullptr;
  /// Whether the thread's work has been captured. A caller's graph may then hold the mailbox's address, so it
  /// can never pass to another thread.
  bool HasRecorded = false;
};

/// The calling thread's queue, entered for a scope. Throws ErrorBadDevice if there is no GPU to use. Within a
/// launch it costs no call of CUDA. Kernels can be started in it, but nothing allocated or waited for.
class BriefVisit
{
public:
  BriefVisit() { Entered.Enter(); }
  BriefVisit(const BriefVisit&) = delete;
  BriefVisit& operator=(const BriefVisit&) = delete;
  ~BriefVisit() { Entered.Leave(); }

  Queue& operator*() const { return Entered; }
  Queue* operator->() const { return &Entered; }

private:
  Queue& Entered = PerThread<Queue>::Get();
};

/// Gives the calling thread's kernels another error buffer, in the GPU's memory, for a scope.
class DivertedErrors
{
public:
  DivertedErrors(int* claim, exec::internal::ErrorReport* report)
  {
    Own.Diversion = { claim, report, 1, nullptr };
  }
  DivertedErrors(const DivertedErrors&) = delete;
  DivertedErrors& operator=(const DivertedErrors&) = delete;
  ~DivertedErrors() { Own.Diversion = {}; }

private:
  Queue& Own = PerThread<Queue>::Get();
};

/// A BriefVisit in which any call of CUDA may be made, including those that allocate or wait.
class Visit : public BriefVisit
{
  RelaxedCaptures Relaxed{ (*this)->GetRuntime().Calls };
};

} // namespace vtkmlike::cont::internal::cuda
