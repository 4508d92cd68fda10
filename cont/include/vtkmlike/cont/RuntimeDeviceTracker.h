#pragma once

#include <vtkmlike/cont/DeviceAdapterTag.h>

namespace vtkmlike::cont
{

/// One thread's choice of device for the calls that do not name one.
class VTKMLIKE_EXPORT RuntimeDeviceTracker
{
public:
  RuntimeDeviceTracker(const RuntimeDeviceTracker&) = delete;
  RuntimeDeviceTracker& operator=(const RuntimeDeviceTracker&) = delete;

  /// Whether the device exists, and no other is forced.
  bool CanRunOn(DeviceAdapterId device) const;

  /// Sends those calls to `device`; Any undoes that. Throws ErrorBadDevice if the device does not exist.
  void ForceDevice(DeviceAdapterId device);

  /// Forces no device.
  void Reset() { ForceDevice(DeviceAdapterTagAny{}); }

private:
  friend class ScopedRuntimeDeviceTracker;
  friend RuntimeDeviceTracker& GetRuntimeDeviceTracker();

  explicit RuntimeDeviceTracker(DeviceAdapterId& choice)
    : Choice(choice)
  {
  }
  ~RuntimeDeviceTracker() = default;

  DeviceAdapterId& Choice;
};

/// The calling thread's tracker.
VTKMLIKE_EXPORT RuntimeDeviceTracker& GetRuntimeDeviceTracker();

/// Restores the calling thread's choice of device when it goes out of scope.
class VTKMLIKE_EXPORT ScopedRuntimeDeviceTracker : public RuntimeDeviceTracker
{
public:
  /// Keeps the present choice until ForceDevice is called.
  explicit ScopedRuntimeDeviceTracker(const RuntimeDeviceTracker& tracker = GetRuntimeDeviceTracker());

  /// Forces `device`. Throws ErrorBadDevice if it does not exist.
  explicit ScopedRuntimeDeviceTracker(DeviceAdapterId device);

  ScopedRuntimeDeviceTracker(const ScopedRuntimeDeviceTracker&) = delete;
  ScopedRuntimeDeviceTracker& operator=(const ScopedRuntimeDeviceTracker&) = delete;
  ~ScopedRuntimeDeviceTracker() { Choice = Saved; }

private:
  DeviceAdapterId Saved;
};

} // namespace vtkmlike::cont
