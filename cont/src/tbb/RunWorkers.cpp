#include "../Lifetime.h"
#include "../Tiles.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <memory>
#include <mutex>
#include <optional>

namespace vtkmlike::cont::internal::tbb
{
namespace
{

/// A place to run on a chosen number of threads, which leaves the application's own use of TBB alone.
struct Arena
{
  explicit Arena(int threads)
    : Threads(threads)
    , Slots(threads)
  {
    if (threads > ::tbb::info::default_concurrency())
    {
      Oversubscription.emplace(::tbb::global_control::max_allowed_parallelism,
                               static_cast<std::size_t>(threads));
    }
  }

  int Threads;
  std::optional<::tbb::global_control> Oversubscription;
  ::tbb::task_arena Slots;
};

class Arenas
{
public:
  std::shared_ptr<Arena> Get(int threads)
  {
    const std::lock_guard lock(Mutex);
    if (!Latest || Latest->Threads != threads)
    {
      Latest.reset();
      Latest = std::make_shared<Arena>(threads);
    }
    return Latest;
  }

private:
  std::mutex Mutex;
  std::shared_ptr<Arena> Latest;
};

} // namespace

void RunWorkers(int limit, int workers, FunctionRef<> worker)
{
  // The caller may hold an array's lock, so while it waits it must not pick up other work that wants the same
  // one. Nor may the cancelling of a caller's own task group leave tiles undone.
  const auto run = [&]
  {
    ::tbb::task_group_context context(::tbb::task_group_context::isolated);
    ::tbb::this_task_arena::isolate(
      [&]
      {
        ::tbb::parallel_for(
          0, workers, [&](int) { worker(); }, ::tbb::simple_partitioner{}, context);
      });
  };
  limit > 0 ? Immortal<Arenas>().Get(limit)->Slots.execute(run) : run();
}

int GetDefaultThreads()
{
  return ::tbb::this_task_arena::max_concurrency();
}

} // namespace vtkmlike::cont::internal::tbb
