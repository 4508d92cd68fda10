// Workers on plain threads, for where TBB and OpenMP cannot serve.
#include "../../memory/Fork.h"
#include "../ThreadAllowance.h"
#include "../Tiles.h"

#include <condition_variable>
#include <memory>
#include <system_error>
#include <thread>
#include <vector>

namespace vtkmlike::cont::internal::threads
{
namespace
{

/// Its threads never end. Any number of callers share them, and each also works on its own job, so none
/// depends on a helper being free.
class Pool
{
public:
  /// The threads of a parent's pool are not in a forked child, which leaves it alone and makes another.
  static Pool& Get()
  {
    static constinit std::atomic<Pool*> latest{ nullptr };
    Pool* pool = latest.load(std::memory_order_acquire);
    if (pool == nullptr || pool->Generation != ProcessGeneration::Get())
    {
      auto made = std::make_unique<Pool>();
      if (latest.compare_exchange_strong(pool, made.get()))
      {
        pool = made.release();
      }
    }
    return *pool;
  }

  void Run(int helpers, FunctionRef<> worker)
  {
    Job job{ .Worker = worker, .Vacancies = Allowance.Request(helpers) };
    {
      const std::lock_guard lock(Mutex);
      StartThreads(job.Vacancies);
      Jobs.push_back(&job);
    }
    HasVacancy.notify_all();
    worker();
    std::unique_lock lock(Mutex);
    std::erase(Jobs, &job);
    HasLeftJob.wait(lock, [&] { return job.Running == 0; });
  }

private:
  struct Job
  {
    FunctionRef<> Worker;
    /// How many more helpers may join.
    int Vacancies = 0;
    int Running = 0;
  };

  void StartThreads(int count)
  try
  {
    for (; Threads < count; ++Threads)
    {
      std::thread(&Pool::Serve, this).detach();
    }
  }
  catch (const std::system_error&)
  {
    // The threads that exist do all the work.
    return;
  }

  [[noreturn]] void Serve()
  {
    std::unique_lock lock(Mutex);
    for (;;)
    {
      const auto open =
        std::find_if(Jobs.begin(), Jobs.end(), [](const Job* job) { return job->Vacancies > 0; });
      if (open == Jobs.end())
      {
        HasVacancy.wait(lock);
        continue;
      }
      Job& job = **open;
      --job.Vacancies;
      ++job.Running;
      lock.unlock();
      job.Worker();
      lock.lock();
      // A worker returns only when no tile is left to start.
      job.Vacancies = 0;
      if (--job.Running == 0)
      {
        HasLeftJob.notify_all();
      }
    }
  }

  const int Generation = ProcessGeneration::Get();
  ThreadAllowance Allowance;
  std::mutex Mutex;
  std::condition_variable HasVacancy;
  std::condition_variable HasLeftJob;
  std::vector<Job*> Jobs;
  int Threads = 0;
};

} // namespace

void RunWorkers(int workers, FunctionRef<> worker)
{
  Pool::Get().Run(workers - 1, worker);
}

} // namespace vtkmlike::cont::internal::threads
