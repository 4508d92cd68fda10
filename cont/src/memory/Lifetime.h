// State that must still work while static objects are destroyed, since a handle may outlive main.
#pragma once

#include <atomic>

#include <pthread.h>

namespace vtkmlike::cont::internal
{

/// The one `T` of the process, which is never destroyed. Threads that race for it may each make one, of which
/// one is kept. A static's guard would avoid that, but a fork can leave it locked.
template <typename T>
T& Immortal()
{
  static constinit std::atomic<T*> instance{ nullptr };
  T* kept = instance.load(std::memory_order_acquire);
  if (kept == nullptr) [[unlikely]]
  {
    T* const made = new T;
    if (instance.compare_exchange_strong(kept, made))
    {
      return *made;
    }
    delete made;
  }
  return *kept;
}

/// Each thread's own `T`. Unlike a thread_local, the main thread's is never destroyed.
template <typename T>
class PerThread
{
public:
  static T& Get() { return Instance != nullptr ? *Instance : Create(); }

  /// Null if this thread has not needed one.
  static T* Find() { return Instance; }

private:
  struct Key
  {
    Key() { pthread_key_create(&Value, &Destroy); }
    Key(const Key&) = delete;
    Key& operator=(const Key&) = delete;
    ~Key() { pthread_key_delete(Value); }

    pthread_key_t Value{};
  };

  static T& Create()
  {
    const pthread_key_t key = Immortal<Key>().Value;
    Instance = new T;
    pthread_setspecific(key, Instance);
    return *Instance;
  }

  static void Destroy(void* instance)
  {
    Instance = nullptr;
    delete static_cast<T*>(instance);
  }

  static inline thread_local T* Instance = nullptr;
};

} // namespace vtkmlike::cont::internal
