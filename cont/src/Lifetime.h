// State that must still work while static objects are destroyed, since a handle may outlive main.
#pragma once

#include <pthread.h>

namespace vtkmlike::cont::internal
{

/// The one `T` of the process, which is never destroyed.
template <typename T>
T& Immortal()
{
  static T* const instance = new T;
  return *instance;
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
  static T& Create()
  {
    static const pthread_key_t key = []
    {
      pthread_key_t created{};
      pthread_key_create(&created, &Destroy);
      return created;
    }();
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
