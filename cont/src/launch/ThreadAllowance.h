#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <mutex>

namespace vtkmlike::cont::internal
{

/// How many helpers, the threads beside the caller's, one pool may have. TBB and OpenMP end the process when
/// the system refuses them a thread, so they are asked only for what it has been seen to grant. That is at
/// most half of what a limit on tasks or address space leaves, so that the application keeps the rest.
class ThreadAllowance
{
public:
  /// How many of `helpers` the pool may use.
  int Request(int helpers)
  {
    return helpers <= Granted.load(std::memory_order_relaxed) ? helpers : std::min(helpers, Grow(helpers));
  }

private:
  int Grow(int helpers);

  std::atomic<int> Granted{ 0 };
  std::mutex Mutex;
  /// After a shortage, when to look again.
  std::chrono::steady_clock::time_point NextTrial{};
};

} // namespace vtkmlike::cont::internal
