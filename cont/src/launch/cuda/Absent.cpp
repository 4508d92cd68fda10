// Cuda.h for a build without CUDA.
#include "../../memory/Lifetime.h"
#include "../Replay.h"
#include "Cuda.h"

#include <vtkmlike/cont/ErrorBadDevice.h>

namespace vtkmlike::cont::internal::cuda
{
namespace
{

[[noreturn]] void Refuse()
{
  throw ErrorBadDevice("The CUDA device is not available: " + GetProblem() + ".");
}

} // namespace

const std::string& GetProblem()
{
  struct Problem
  {
    std::string Text = "vtkmlike was built without it";
  };
  return Immortal<Problem>().Text;
}

bool IsStarted()
{
  return false;
}
void Wait() {}
void Synchronize(const char*) {}
void WaitUnlessCaptured() noexcept {}
void EndLaunch() noexcept {}
void RequirePinnedMemory() {}
void SetTurn(int) {}
void PushRange(const char*) {}
void PopRange() {}
int CountInstances()
{
  return 0;
}
void SelectInstance(int)
{
  Refuse();
}
bool IsCaptured()
{
  return false;
}
std::unique_ptr<Replay> MakeReplay(const Recording&)
{
  Refuse();
}
void* GetResultMemory()
{
  Refuse();
}

void FreePinned(Block&) noexcept {}
bool Retire(Block&) noexcept
{
  return true;
}
void PopStream() noexcept {}
void AllocatePinned(Block&, Id, HostMemory)
{
  Refuse();
}
void WaitFor(Block&)
{
  Refuse();
}
void RequireDeviceMemory(const void*, Id)
{
  Refuse();
}
void PushStream(void*, bool)
{
  Refuse();
}
int GetInstance()
{
  Refuse();
}
void BeginLaunch()
{
  Refuse();
}
void* ShareStream()
{
  Refuse();
}
void* GetStream()
{
  Refuse();
}
void Check(int, const char*)
{
  Refuse();
}
exec::internal::ErrorMessageBuffer GetErrorBuffer(const char*)
{
  Refuse();
}
MemorySpace& GetMemorySpace()
{
  Refuse();
}

} // namespace vtkmlike::cont::internal::cuda
