#include "ThreadAllowance.h"

#include <vector>

#include <pthread.h>

namespace vtkmlike::cont::internal
{
namespace
{

/// Starts up to `wanted` threads that all exist at once, and ends them again.
int CountStartableThreads(int wanted)
{
  std::vector<pthread_t> threads;
  threads.reserve(static_cast<std::size_t>(wanted));
  std::mutex gate;
  const auto pass = [](void* mutex) -> void*
  {
    const std::lock_guard lock(*static_cast<std::mutex*>(mutex));
    return nullptr;
  };
  {
    const std::lock_guard lock(gate);
    pthread_t thread{};
    while (std::ssize(threads) < wanted && pthread_create(&thread, nullptr, pass, &gate) == 0)
    {
      threads.push_back(thread);
    }
  }
  for (const pthread_t thread : threads)
  {
    pthread_join(thread, nullptr);
  }
  return static_cast<int>(threads.size());
}

} // namespace

int ThreadAllowance::Grow(int helpers)
{
  const std::lock_guard lock(Mutex);
  const int granted = Granted;
  if (helpers > granted && std::chrono::steady_clock::now() >= NextTrial)
  {
    Granted = std::max(granted, (granted + CountStartableThreads(2 * helpers - granted)) / 2);
    if (Granted < helpers)
    {
      NextTrial = std::chrono::steady_clock::now() + std::chrono::seconds(10);
    }
  }
  return Granted;
}

} // namespace vtkmlike::cont::internal
