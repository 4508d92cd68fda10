#include "Tiles.h"

#include "Devices.h"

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
  const int workers = tiles > 1 ? static_cast<int>(std::min<Id>(tiles, GetNumberOfThreads(device))) : 1;
  if (workers == 1)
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
  [[maybe_unused]] const auto worker = [&]() noexcept
  {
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

  if constexpr (DeviceAdapterTagTBB::IsEnabled)
  {
    if (device == DeviceAdapterTagTBB{})
    {
      tbb::RunWorkers(ThreadLimit, workers, worker);
    }
  }
  if constexpr (DeviceAdapterTagOpenMP::IsEnabled)
  {
    if (device == DeviceAdapterTagOpenMP{})
    {
      openmp::RunWorkers(workers, worker);
    }
  }
  if (thrown)
  {
    std::rethrow_exception(thrown);
  }
}

} // namespace vtkmlike::cont
