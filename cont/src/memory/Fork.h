// What a child of fork() needs to know. It has only the thread that forked, so it must not wait for anything
// that another thread held or was to do.
#pragma once

#include <atomic>
#include <mutex>

#include <pthread.h>

namespace vtkmlike::cont::internal
{

/// Tells a process from the one that it was forked from.
class ProcessGeneration
{
public:
  static constexpr int First = 1;

  /// One more in a child than in its parent.
  static int Get() { return Value.load(std::memory_order_relaxed); }

private:
  static inline std::atomic<int> Value{ First };
  static const int Registration;
};

/// Makes each fork wait for `Mutex`, so that the child finds it free and its data whole. Call it once, while
/// the library is being loaded.
template <std::mutex& Mutex>
int HoldAcrossForks()
{
  const auto unlock = [] { Mutex.unlock(); };
  return pthread_atfork([] { Mutex.lock(); }, unlock, unlock);
}

} // namespace vtkmlike::cont::internal
