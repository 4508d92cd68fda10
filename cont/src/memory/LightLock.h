#pragma once

#include "Fork.h"

#include <vtkmlike/cont/ErrorExecution.h>

#include <chrono>
#include <thread>

namespace vtkmlike::cont::internal
{

/// A lock that every launch takes and few ever wait for. It costs one atomic operation, where std::mutex
/// costs two.
class LightLock
{
public:
  bool try_lock()
  {
    int expected = Free;
    return Holder.compare_exchange_strong(expected, ProcessGeneration::Get(), std::memory_order_acquire,
                                          std::memory_order_relaxed);
  }

  void unlock() { Holder.store(Free, std::memory_order_release); }

  /// Throws ErrorExecution if the holder was left behind by a fork, and so will never finish its change.
  void lock()
  {
    // It is held either for nanoseconds or, during a transfer, for milliseconds.
    for (int attempt = 0; !try_lock(); attempt += attempt < 50 ? 1 : 0)
    {
      const int holder = Holder.load(std::memory_order_relaxed);
      if (holder != Free && holder != ProcessGeneration::Get())
      {
        throw ErrorExecution("Another thread was using these data when the process forked, so the child "
                             "cannot use them.");
      }
      if (attempt < 50)
      {
        std::this_thread::yield();
      }
      else
      {
        std::this_thread::sleep_for(std::chrono::microseconds(50));
      }
    }
  }

private:
  static constexpr int Free = 0;

  /// The generation of the process whose thread holds it.
  std::atomic<int> Holder{ Free };
};

} // namespace vtkmlike::cont::internal
