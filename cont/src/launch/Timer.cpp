#include <vtkmlike/cont/Timer.h>

#include "Devices.h"

#include <vtkmlike/cont/internal/Throw.h>

#include <chrono>

namespace vtkmlike::cont
{

void Timer::Reset(DeviceAdapterId device)
{
  internal::RequireDeviceOrAny(device);
  Device = device;
  Reset();
}

void Timer::Start()
{
  StartTime = NanosecondsAfterWait();
  State = Phase::Running;
}

void Timer::Stop()
{
  if (!Started())
  {
    internal::ThrowBadValue("Timer::Stop was called before Start.");
  }
  StopTime = NanosecondsAfterWait();
  State = Phase::Stopped;
}

Float64 Timer::GetElapsedTime() const
{
  return Started() ? static_cast<Float64>((Stopped() ? StopTime : NanosecondsAfterWait()) - StartTime) * 1e-9
                   : 0;
}

void Timer::Synchronize() const
{
  internal::Synchronize(Device);
}

Int64 Timer::NanosecondsAfterWait() const
{
  Synchronize();
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

} // namespace vtkmlike::cont
