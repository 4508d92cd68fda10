// What the tests beside a caller's own CUDA work share.
#pragma once

#include "Worklets.h"
#include "cuda/Spin.h"

#include <vtkmlike/cont/cuda/DevicePointer.h>

#include <future>
#include <optional>
#include <thread>

namespace testing
{

using cont::cuda::ScopedStream;
using Ids = ArrayHandle<Id>;

/// About 30 milliseconds of the GPU's clock, which is far longer than the host needs to queue what follows.
inline constexpr Id Slowly = 50000000;

/// Writes `3 * from + Term`, after a pause between starting and reading, so that a missing order shows.
struct LateStep : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, WholeArrayIn, WholeArrayInOut);

  Id Cycles = 0;
  Id Term = 0;

  template <typename In, typename Out>
  VTKMLIKE_EXEC void operator()(Id index, const In& from, const Out& to) const
  {
    Spin(Cycles);
    to.Set(index, Apply(*static_cast<const volatile Id*>(from.GetArray() + index), Term));
  }

  VTKMLIKE_EXEC static Id Apply(Id value, Id term) { return (3 * value + term) % 1000003; }
};

inline void Step(const Ids& from, const Ids& to, Id cycles = 0, Id term = 0)
{
  LateStep step;
  step.Cycles = cycles;
  step.Term = term;
  cont::Invoker{}(step, cont::ArrayHandleIndex(from.GetNumberOfValues()), from, to);
}

/// One value that is on the GPU alone, with all work done. It also loads the kernels, which would otherwise
/// wait for the whole GPU at their first launch and so hide a missing order.
inline Ids OnGpu(Id value)
{
  const Ids array = ToDevice<Id>({ value - 1 });
  const Ids scratch = ToDevice<Id>({ 0 });
  cont::Invoker{}(Increment{}, array);
  Step(array, scratch);
  scratch.Fill(0);
  Wait();
  return array;
}

/// A caller's stream, which is not ordered with the default one.
struct Stream
{
  Stream() { cudaStreamCreateWithFlags(&Handle, cudaStreamNonBlocking); }
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream() { cudaStreamDestroy(Handle); }

  operator cudaStream_t() const { return Handle; }

  cudaStream_t Handle = nullptr;
};

/// A thread that runs what it is given, one thing at a time.
class Actor
{
public:
  Actor() = default;
  Actor(const Actor&) = delete;
  Actor& operator=(const Actor&) = delete;

  ~Actor()
  {
    Do([this] { IsOver = true; });
    Thread.join();
  }

  /// Returns when `action` has, or throws what it threw. The GPU may still be at work.
  void Do(const std::function<void()>& action)
  {
    Task = std::packaged_task<void()>(action);
    std::future<void> result = Task.get_future();
    IsAsked = true;
    IsAsked.notify_one();
    result.get();
  }

  /// Ends the thread's scope, if it has one, and begins one on `stream`, if there is one.
  void MoveTo(std::optional<cudaStream_t> stream)
  {
    Do(
      [&]
      {
        Scope.reset();
        if (stream)
        {
          Scope.emplace(*stream);
        }
      });
  }

private:
  void Serve()
  {
    while (!IsOver)
    {
      IsAsked.wait(false);
      IsAsked = false;
      std::packaged_task<void()>(std::move(Task))();
    }
    Scope.reset();
  }

  std::packaged_task<void()> Task;
  std::atomic<bool> IsAsked{ false };
  bool IsOver = false;
  /// Only the actor's thread touches it.
  std::optional<ScopedStream> Scope;
  std::thread Thread{ &Actor::Serve, this };
};

} // namespace testing
