#pragma once

#include <vtkmlike/cont/DeviceAdapterTag.h>
#include <vtkmlike/cont/ErrorUserAbort.h>

#include <functional>
#include <iosfwd>
#include <memory>

namespace vtkmlike::cont
{

namespace internal
{

using AbortChecker = std::shared_ptr<const std::function<bool()>>;

/// What a thread has chosen. It has no destructor, so that it can be read while the process exits.
struct ThreadChoices
{
  DeviceAdapterId Forced = DeviceAdapterTagAny{};
  /// One bit for each device, by its value.
  unsigned Disabled = 0;
  /// Null until the thread first has one.
  AbortChecker* Checker = nullptr;
};

} // namespace internal

/// One thread's choice of device for the calls that do not name one, and its abort checker.
class VTKMLIKE_EXPORT RuntimeDeviceTracker
{
public:
  RuntimeDeviceTracker(const RuntimeDeviceTracker&) = delete;
  RuntimeDeviceTracker& operator=(const RuntimeDeviceTracker&) = delete;

  /// Whether the device exists and is not disabled, and no other is forced.
  bool CanRunOn(DeviceAdapterId device) const;

  /// Sends those calls to `device`; Any undoes that. Throws ErrorBadDevice if the device does not exist.
  void ForceDevice(DeviceAdapterId device);

  /// Sends the calls that would go to `device` to the fastest that is left. They throw ErrorBadDevice if none
  /// is.
  void DisableDevice(DeviceAdapterId device);

  /// Allows `device` again, also beside one that was forced. Any allows all.
  void ResetDevice(DeviceAdapterId device);
  void Reset() { ResetDevice(DeviceAdapterTagAny{}); }

  /// Takes the choices and the abort checker of another thread's tracker, which must not change meanwhile.
  void CopyStateFrom(const RuntimeDeviceTracker& other);

  /// This thread calls `checker` before each launch, and about every millisecond of a worklet on the host. If
  /// it returns true, ErrorUserAbort is thrown, and outputs that were begun throw when read. A kernel on the
  /// GPU runs to its end.
  void SetAbortChecker(const std::function<bool()>& checker);
  void ClearAbortChecker() { SetAbortChecker({}); }
  /// What the checker returns, or false.
  bool CheckForAbortRequest() const;

  /// A line for each device, saying whether it can be used.
  void PrintSummary(std::ostream& out) const;

private:
  friend class ScopedRuntimeDeviceTracker;
  friend RuntimeDeviceTracker& GetRuntimeDeviceTracker();

  explicit RuntimeDeviceTracker(internal::ThreadChoices& choices)
    : Choices(choices)
  {
  }
  ~RuntimeDeviceTracker() = default;

  internal::AbortChecker GetChecker() const
  {
    return Choices.Checker != nullptr ? *Choices.Checker : nullptr;
  }
  void PutChecker(const internal::AbortChecker& checker);

  internal::ThreadChoices& Choices;
};

/// The calling thread's tracker.
VTKMLIKE_EXPORT RuntimeDeviceTracker& GetRuntimeDeviceTracker();

/// ForceDevice, ResetDevice or DisableDevice.
enum class RuntimeDeviceTrackerMode
{
  Force,
  Enable,
  Disable
};

/// Restores the calling thread's choices and abort checker when it goes out of scope.
class VTKMLIKE_EXPORT ScopedRuntimeDeviceTracker : public RuntimeDeviceTracker
{
public:
  /// Changes nothing yet.
  explicit ScopedRuntimeDeviceTracker(const RuntimeDeviceTracker& tracker = GetRuntimeDeviceTracker());

  /// Throws ErrorBadDevice if it is to force a device that does not exist.
  explicit ScopedRuntimeDeviceTracker(DeviceAdapterId device,
                                      RuntimeDeviceTrackerMode mode = RuntimeDeviceTrackerMode::Force);

  /// Sets the abort checker.
  explicit ScopedRuntimeDeviceTracker(const std::function<bool()>& checker);

  ScopedRuntimeDeviceTracker(const ScopedRuntimeDeviceTracker&) = delete;
  ScopedRuntimeDeviceTracker& operator=(const ScopedRuntimeDeviceTracker&) = delete;
  ~ScopedRuntimeDeviceTracker();

private:
  internal::ThreadChoices Saved;
  internal::AbortChecker SavedChecker;
};

} // namespace vtkmlike::cont
