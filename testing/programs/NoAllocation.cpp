// A launch on the host, of arrays that are ready, allocates nothing.
#include <vtkmlike/cont/Initialize.h>
#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/worklet/WorkletMapField.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>

namespace
{

std::atomic<int> Allocations{ 0 };

struct Add : vtkmlike::worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldInOut, FieldOut);
  VTKMLIKE_EXEC void operator()(int in, int& sum, int& out) const { out = sum += in; }
};

} // namespace

#ifndef __CUDA_ARCH__
[[gnu::noinline]] void* operator new(std::size_t bytes)
{
  ++Allocations;
  return std::malloc(bytes);
}

[[gnu::noinline]] void operator delete(void* memory) noexcept
{
  std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept
{
  std::free(memory);
}
#endif

int main(int argc, char* argv[])
try
{
  vtkmlike::cont::Initialize(argc, argv);
  const auto one = vtkmlike::cont::make_ArrayHandle<int>({ 1 });
  const auto sum = vtkmlike::cont::make_ArrayHandle<int>({ 0 });
  const vtkmlike::cont::ArrayHandle<int> out;
  vtkmlike::cont::Invoker{}(Add{}, one, sum, out);
  const int before = Allocations;
  for (int i = 0; i < 99; ++i)
  {
    vtkmlike::cont::Invoker{}(Add{}, one, sum, out);
  }
  return before > 0 && Allocations == before && out.ReadPortal().Get(0) == 100 ? 0 : 1;
}
catch (const std::exception& error)
{
  std::puts(error.what());
  return 1;
}
