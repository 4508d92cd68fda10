#pragma once

#include <vtkmlike/cont/DeviceAdapterTag.h>

namespace vtkmlike::cont
{

/// Measures wall time, including the asynchronous work that the calling thread gave the device. Start, Stop
/// and a running timer's GetElapsedTime wait for that work, and so throw its errors.
class VTKMLIKE_EXPORT Timer
{
public:
  /// A timer that waits for all devices.
  Timer() = default;

  /// A timer that waits for `device` alone. Throws ErrorBadDevice if that does not exist.
  explicit Timer(DeviceAdapterId device) { Reset(device); }

  /// Returns the timer to not started.
  void Reset() { State = Phase::New; }

  /// Returns the timer to not started, and makes it wait for `device` alone. Throws ErrorBadDevice if that
  /// does not exist.
  void Reset(DeviceAdapterId device);

  /// Waits for the device, then starts from zero.
  void Start();

  /// Waits for the device, then stops. Throws ErrorBadValue if the timer was not started.
  void Stop();

  /// Whether Start has been called since the last Reset.
  bool Started() const { return State != Phase::New; }

  /// Whether Stop has been called since the last Start.
  bool Stopped() const { return State == Phase::Stopped; }

  /// Whether GetElapsedTime has its final answer.
  bool Ready() const { return Stopped(); }

  /// Seconds from Start to Stop, or to now while running. Zero before Start.
  Float64 GetElapsedTime() const;

  /// The device that it waits for: Any unless one was given.
  DeviceAdapterId GetDevice() const { return Device; }

  /// Waits for the device.
  void Synchronize() const;

private:
  enum class Phase
  {
    New,
    Running,
    Stopped
  };

  Int64 NanosecondsAfterWait() const;

  DeviceAdapterId Device = DeviceAdapterTagAny{};
  Phase State = Phase::New;
  Int64 StartTime = 0;
  Int64 StopTime = 0;
};

} // namespace vtkmlike::cont
