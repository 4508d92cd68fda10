#include "Tiles.h"

#include "../memory/Fork.h"
#include "Devices.h"
#include "FloatMode.h"

#include <vtkmlike/cont/RuntimeDeviceInformation.h>
#include <vtkmlike/cont/internal/Throw.h>

#include <algorithm>
#include <atomic>
#include <exception>

namespace vtkmlike::cont
{
namespace
{

constexpr int MaxThreads = 4096;

std::atomic<int> ThreadLimit{ 0 };

#if defined(__has_feature) && !defined(__SANITIZE_THREAD__)
constexpr bool HasThreadSanitizer = __has_feature(thread_sanitizer);
#elif defined(__SANITIZE_THREAD__)
constexpr bool HasThreadSanitizer = true;
#else
constexpr bool HasThreadSanitizer = false;
#endif

/// Tiles in several runs, each with a counter. A thread takes those of its own run in order, and then helps
/// with the others, which balances uneven work and needs no tuning for each device.
class TileQueues
{
public:
  TileQueues(Id tiles, int runs)
    : Count(std::min(runs, MaxRuns))
  {
    for (int run = 0; run < Count; ++run)
    {
      Runs[run] = { tiles * run / Count, tiles * (run + 1) / Count, false };
    }
  }

  void Work(internal::FunctionRef<Id> body)
  {
    const int own = Claim();
    for (int turn = 0; turn < Count; ++turn)
    {
      Run& run = Runs[(own + turn) % Count];
      // Read before adding, so that threads do not compete for the cache line of a finished run.
      while (__atomic_load_n(&run.Next, __ATOMIC_RELAXED) < run.End)
      {
        if (const Id tile = __atomic_fetch_add(&run.Next, 1, __ATOMIC_RELAXED); tile < run.End)
        {
          body(tile);
        }
      }
    }
  }

  void Cancel()
  {
    for (int run = 0; run < Count; ++run)
    {
      __atomic_store_n(&Runs[run].Next, Runs[run].End, __ATOMIC_RELAXED);
    }
  }

private:
  static constexpr int MaxRuns = 128;

  struct alignas(64) Run
  {
    Id Next;
    Id End;
    bool IsClaimed;
  };

  /// The run that this thread had last time, or else the next that is free.
  int Claim()
  {
    static constinit thread_local int usual = 0;
    for (int turn = 0; Count > 1 && turn < Count; ++turn)
    {
      const int run = (usual + turn) % Count;
      if (!__atomic_exchange_n(&Runs[run].IsClaimed, true, __ATOMIC_RELAXED))
      {
        return usual = run;
      }
    }
    return usual % Count;
  }

  int Count;
  Run Runs[MaxRuns];
};

void RunWorkers([[maybe_unused]] DeviceAdapterId device,
                [[maybe_unused]] int threads,
                int workers,
                internal::FunctionRef<> worker)
{
  // In a forked child, TBB and OpenMP would wait for their parent's threads. ThreadSanitizer cannot see how
  // either synchronises.
  [[maybe_unused]] const bool mayUseRuntime =
    !HasThreadSanitizer && internal::ProcessGeneration::Get() == internal::ProcessGeneration::First;
  if constexpr (DeviceAdapterTagTBB::IsEnabled)
  {
    if (device == DeviceAdapterTagTBB{} && mayUseRuntime && internal::tbb::CanRun(threads))
    {
      return internal::tbb::RunWorkers(threads, workers, worker);
    }
  }
  if constexpr (DeviceAdapterTagOpenMP::IsEnabled)
  {
    if (device == DeviceAdapterTagOpenMP{} && mayUseRuntime)
    {
      return internal::openmp::RunWorkers(threads, worker);
    }
  }
  internal::threads::RunWorkers(workers, worker);
}

} // namespace

void SetNumberOfThreads(int count)
{
  if (count < 0 || count > MaxThreads)
  {
    internal::ThrowBadValue("The number of threads is {}; it must be from 0 to {}.", { count, MaxThreads });
  }
  ThreadLimit = count;
}

int GetNumberOfThreads(DeviceAdapterId device)
{
  internal::RequireDevice(device);
  [[maybe_unused]] const int limit = ThreadLimit;
  if constexpr (DeviceAdapterTagTBB::IsEnabled)
  {
    if (device == DeviceAdapterTagTBB{})
    {
      return limit > 0 ? limit : internal::tbb::GetDefaultThreads();
    }
  }
  if constexpr (DeviceAdapterTagOpenMP::IsEnabled)
  {
    if (device == DeviceAdapterTagOpenMP{})
    {
      return limit > 0 ? limit : internal::openmp::GetDefaultThreads();
    }
  }
  return 1;
}

void internal::RunTiles(DeviceAdapterId device, Id tiles, TileOrder order, FunctionRef<Id> body)
{
  const int threads = tiles > 1 ? GetNumberOfThreads(device) : 1;
  if (threads == 1)
  {
    for (Id tile = 0; tile < tiles; ++tile)
    {
      body(tile);
    }
    return;
  }

  const int workers = static_cast<int>(std::min<Id>(tiles, threads));
  TileQueues queues(tiles, order == TileOrder::Ascending ? 1 : workers);
  std::atomic<bool> hasThrown{ false };
  std::exception_ptr thrown;
  const auto worker = [&]() noexcept
  {
    const ScopedStandardFloats standardFloats;
    try
    {
      queues.Work(body);
    }
    catch (...)
    {
      queues.Cancel();
      if (!hasThrown.exchange(true))
      {
        thrown = std::current_exception();
      }
    }
  };

  RunWorkers(device, threads, workers, worker);
  if (thrown)
  {
    std::rethrow_exception(thrown);
  }
}

void internal::RunCopyTiles(Id tiles, FunctionRef<Id> body)
{
  RunTiles(GetHostDevice(), tiles, TileOrder::Ascending, body);
}

} // namespace vtkmlike::cont
