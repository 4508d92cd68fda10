#include "Queue.h"

#include "StreamUses.h"

#include <vtkmlike/cont/ErrorBadDevice.h>
#include <vtkmlike/cont/ErrorBadValue.h>

#include <utility>

namespace vtkmlike::cont::internal::cuda
{

const LanePointer& Queue::FindLibraryLane(const Runtime& runtime)
{
  const ContextScope scope(runtime);
  if (!scope.IsAlive())
  {
    RefuseEntry();
  }
  return Lane::GetLibraryLane();
}

Queue::~Queue()
{
  const ContextScope scope(Gpu);
  if (Box == nullptr || HasRecorded || !scope.IsAlive())
  {
    return;
  }
  try
  {
    if (HasLibraryWork)
    {
      // The library's lane never ends, so one that does stands for this thread's part of it.
      Used.push_back(std::make_shared<Lane>(Lane::Kind::Callers, Gpu.Stream));
      Used.back()->NoteWork();
      Used.back()->End();
    }
    Box->Close(std::move(Used));
  }
  catch (const std::exception&)
  {
    // Nothing says when its kernels are over, so the mailbox is not used again.
    return;
  }
}

bool Queue::EnterContext() noexcept
{
  if (!Context.emplace(Gpu).IsAlive())
  {
    Context.reset();
    return false;
  }
  CurrentCapture = GetLane()->GetCapture();
  return true;
}

void Queue::RefuseEntry()
{
  // In a forked child, this throws.
  Runtime::Get();
  throw ErrorBadDevice("The CUDA device is not available: the GPU has been reset since vtkmlike began to use "
                       "it, or the process is ending.");
}

cudaStream_t Queue::UseStream() noexcept
{
  Lane& lane = *GetLane();
  HasWork = true;
  HasLibraryWork = HasLibraryWork || IsOnLibraryLane();
  if (CurrentCapture.IsOn)
  {
    HasRecorded = true;
  }
  else
  {
    lane.NoteWork();
  }
  return lane.GetStream();
}

void Queue::RequireImmediate(const char* what) const
{
  if (CurrentCapture.IsOn)
  {
    throw ErrorBadValue(std::string(what) +
                        " cannot be recorded in a graph; do it before or after the stream's capture.");
  }
}

void Queue::PushLane(Lane::Kind kind, cudaStream_t stream)
{
  Lane::DropFinished(Used);
  // Nothing may fail once the lane has begun.
  Used.reserve(Used.size() + 1);
  Open.reserve(Open.size() + 1);
  Used.push_back(Lane::Begin(kind, stream));
  Open.push_back(Used.back());
  CurrentCapture = GetLane()->GetCapture();
}

void Queue::PopLane() noexcept
{
  const LanePointer lane = std::move(Open.back());
  Open.pop_back();
  if (const ContextScope scope(Gpu); scope.IsAlive())
  {
    lane->End();
    CurrentCapture = GetLane()->GetCapture();
  }
}

void Queue::Wait()
{
  // Cleared first, so that a failed wait is reported once.
  if (!std::exchange(HasWork, false))
  {
    return;
  }
  {
    const ContextScope scope(Gpu);
    if (!scope.IsAlive())
    {
      return;
    }
    const RelaxedCaptures relaxed(Gpu.Calls);
    HasLibraryWork = std::exchange(HasLibraryWork, false) && !Library->Wait();
    bool isAnyLeft = HasLibraryWork;
    for (const LanePointer& lane : Used)
    {
      isAnyLeft = !lane->Wait() || isAnyLeft;
    }
    HasWork = isAnyLeft;
    Lane::DropFinished(Used);
    if (Box != nullptr)
    {
      Box->ThrowIfFailed();
    }
  }
  DisposeOfDeferred();
}

void BeginLaunch()
{
  PerThread<Queue>::Get().Enter();
}

void EndLaunch() noexcept
{
  PerThread<Queue>::Find()->Leave();
}

void* GetStream()
{
  return BriefVisit()->UseStream();
}

void* ShareStream()
{
  const Runtime& runtime = Runtime::Get();
  if (runtime.Calls.FindContext() == nullptr)
  {
    runtime.Calls.SetContext(runtime.Context);
  }
  const Visit queue;
  queue->GetLane()->Share();
  return queue->UseStream();
}

void PushStream(void* stream, bool isOwn)
{
  Visit()->PushLane(isOwn ? Lane::Kind::New : Lane::Kind::Callers, static_cast<cudaStream_t>(stream));
}

void PopStream() noexcept
{
  PerThread<Queue>::Find()->PopLane();
}

exec::internal::ErrorMessageBuffer GetErrorBuffer(const char* taskName)
{
  const BriefVisit queue;
  if (exec::internal::ErrorMessageBuffer errors = queue->Diversion; errors.IsSet())
  {
    errors.TaskName = taskName;
    return errors;
  }
  return queue->GetMailbox().MakeErrorBuffer(taskName);
}

bool IsCaptured()
{
  return BriefVisit()->GetCapture().IsOn;
}

void* GetResultMemory()
{
  return BriefVisit()->GetMailbox().GetResult();
}

void Wait()
{
  // Arrays on the host outlast a crash. Whatever needs the GPU meets it again by itself.
  if (Queue* const queue = PerThread<Queue>::Find(); queue != nullptr && !HasReportedCrash())
  {
    queue->Wait();
  }
}

void WaitUnlessCaptured() noexcept
{
  Queue* const queue = PerThread<Queue>::Find();
  if (queue != nullptr && queue->TryEnter())
  {
    if (!queue->GetCapture().IsOn)
    {
      const RelaxedCaptures relaxed(queue->GetRuntime().Calls);
      cudaStreamSynchronize(queue->UseStream());
    }
    queue->Leave();
  }
}

void Synchronize(const char* who)
{
  Queue* const queue = PerThread<Queue>::Find();
  if (queue != nullptr && queue->TryEnter())
  {
    const bool isCaptured = queue->GetCapture().IsOn;
    queue->Leave();
    if (isCaptured)
    {
      Visit()->RequireImmediate((std::string(who) + ": waiting for the GPU").c_str());
    }
    queue->Wait();
  }
}

} // namespace vtkmlike::cont::internal::cuda
