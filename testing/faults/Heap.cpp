#include "Heap.h"

#include <cstdlib>
#include <new>
#include <utility>

namespace
{

thread_local int CallsToSkip = 0;
thread_local int CallsToFail = 0;

} // namespace

int testing::InjectHeapFaults(int skip, int count)
{
  CallsToSkip = skip;
  return std::exchange(CallsToFail, count);
}

void* operator new(std::size_t bytes, const std::nothrow_t&) noexcept
{
  if (CallsToFail > 0 && CallsToSkip-- <= 0)
  {
    --CallsToFail;
    return nullptr;
  }
  return std::malloc(bytes);
}

void* operator new(std::size_t bytes)
{
  void* const memory = operator new(bytes, std::nothrow);
  return memory != nullptr ? memory : throw std::bad_alloc();
}

void operator delete(void* memory) noexcept
{
  std::free(memory);
}

void operator delete(void* memory, std::size_t) noexcept
{
  std::free(memory);
}
