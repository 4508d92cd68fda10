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

void internal::RunTiles(DeviceAdapterId device, Id tiles, FunctionRef<Id> body)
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

  // Threads take tiles in order from one counter, which balances uneven work and needs no tuning for each
  // device.
  alignas(64) std::atomic<Id> next{ 0 };
  std::atomic<bool> hasThrown{ false };
  std::exception_ptr thrown;
  const auto worker = [&]() noexcept
  {
    const ScopedStandardFloats standardFloats;
    try
    {
      for (Id tile = next++; tile < tiles; tile = next++)
      {
        body(tile);
      }
    }
    catch (...)
    {
      next = tiles;
      if (!hasThrown.exchange(true))
      {
        thrown = std::current_exception();
      }
    }
  };

  RunWorkers(device, threads, static_cast<int>(std::min<Id>(tiles, threads)), worker);
  if (thrown)
  {
    std::rethrow_exception(thrown);
  }
}

void internal::RunCopyTiles(Id tiles, FunctionRef<Id> body)
{
  RunTiles(GetCopyDevice(), tiles, body);
}

} // namespace vtkmlike::cont
