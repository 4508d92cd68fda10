#pragma once

#include <atomic>
#include <chrono>
#include <thread>

namespace vtkmlike::cont::internal
{

/// A lock that every launch takes and few ever wait for. It costs one atomic operation, where std::mutex
/// costs two.
class LightLock
{
public:
  bool try_lock() { return !IsHeld.exchange(true, std::memory_order_acquire); }
  void unlock() { IsHeld.store(false, std::memory_order_release); }

  void lock()
  {
    // It is held either for nanoseconds or, during a transfer, for milliseconds.
    for (int attempt = 0; !try_lock(); attempt += attempt < 50 ? 1 : 0)
    {
      attempt < 50 ? std::this_thread::yield() : std::this_thread::sleep_for(std::chrono::microseconds(50));
    }
  }

private:
  std::atomic<bool> IsHeld{ false };
};

} // namespace vtkmlike::cont::internal
