#include "../../memory/Lifetime.h"
#include "../ThreadAllowance.h"
#include "../Tiles.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <memory>
#include <mutex>
#include <thread>

namespace vtkmlike::cont::internal::tbb
{
namespace
{

/// The most threads that TBB will run at once: the processors, unless the application has said otherwise.
int GetThreadCeiling()
{
  return static_cast<int>(
    ::tbb::global_control::active_value(::tbb::global_control::max_allowed_parallelism));
}

/// Runs in the calling thread's present arena.
void Spread(int workers, FunctionRef<> worker)
{
  // The caller may hold an array's lock, so while it waits it must not pick up other work that wants the same
  // one. Nor may the cancelling of a caller's own task group leave tiles undone.
  ::tbb::task_group_context context(::tbb::task_group_context::isolated);
  ::tbb::this_task_arena::isolate(
    [&]
    {
      ::tbb::parallel_for(
        0, workers, [&](int) { worker(); }, ::tbb::simple_partitioner{}, context);
    });
}

class Scheduler
{
public:
  void Run(int threads, int workers, FunctionRef<> worker)
  {
    threads = 1 + Allowance.Request(threads - 1);
    const auto run = [&]
    {
      StartThreads(threads);
      Spread(std::min(workers, threads), worker);
    };
    if (threads == 1)
    {
      worker();
    }
    else if (threads == GetDefaultThreads())
    {
      run();
    }
    else
    {
      GetArena(threads)->execute(run);
    }
  }

private:
  /// A place to run on a chosen number of threads, which leaves the application's own use of TBB alone.
  std::shared_ptr<::tbb::task_arena> GetArena(int threads)
  {
    const std::lock_guard lock(Mutex);
    if (!Arena || ArenaThreads != threads)
    {
      Arena = std::make_shared<::tbb::task_arena>(threads);
      ArenaThreads = threads;
    }
    return Arena;
  }

  /// Makes TBB start its threads now, just after ThreadAllowance has seen that the system grants them. Left
  /// to itself, TBB starts a thread only when it has work for it, by when the system may refuse. The wait has
  /// a deadline, since threads that the application keeps busy will not arrive.
  void StartThreads(int threads)
  {
    if (threads <= Started.load(std::memory_order_relaxed))
    {
      return;
    }
    Started = threads;
    const int expected = std::min(threads, GetThreadCeiling());
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(10);
    std::atomic<int> arrived{ 0 };
    Spread(expected,
           [&]
           {
             for (++arrived; arrived < expected && std::chrono::steady_clock::now() < deadline;)
             {
               std::this_thread::yield();
             }
           });
  }

  ThreadAllowance Allowance;
  std::atomic<int> Started{ 1 };
  std::mutex Mutex;
  std::shared_ptr<::tbb::task_arena> Arena;
  int ArenaThreads = 0;
};

} // namespace

bool CanRun(int threads)
{
  // Only a global_control gives TBB more threads than processors, and it would also cap the application's. A
  // ceiling that the application has lowered is obeyed.
  const int processors = ::tbb::info::default_concurrency();
  return threads <= processors || threads <= GetThreadCeiling() || GetThreadCeiling() < processors;
}

void RunWorkers(int threads, int workers, FunctionRef<> worker)
{
  Immortal<Scheduler>().Run(threads, workers, worker);
}

int GetDefaultThreads()
{
  return ::tbb::this_task_arena::max_concurrency();
}

} // namespace vtkmlike::cont::internal::tbb
