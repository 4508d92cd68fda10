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

/// Holds one thread's choice of the default device, and its abort checker. GetRuntimeDeviceTracker gives the
/// calling thread's tracker, and ScopedRuntimeDeviceTracker changes it for one scope.
///
///     using namespace vtkmlike::cont;
///     GetRuntimeDeviceTracker().ForceDevice(DeviceAdapterTagSerial{});  // until further notice
///     GetRuntimeDeviceTracker().Reset();
///
/// A call runs on the first of these that is set:
///
/// - the device that the call itself names;
/// - the device that the calling thread's tracker forces;
/// - the device that Initialize found on the command line;
/// - the device of the calling file's CMake target, from `vtkmlike_target_device`.
///
/// If the call names none and that device has been disabled, the fastest enabled one is used. A device that
/// does not exist throws ErrorBadDevice, and no other is tried.
class VTKMLIKE_EXPORT RuntimeDeviceTracker
{
public:
  RuntimeDeviceTracker(const RuntimeDeviceTracker&) = delete;
  RuntimeDeviceTracker& operator=(const RuntimeDeviceTracker&) = delete;

  /// Whether the device exists and is not disabled, and no other is forced.
  bool CanRunOn(DeviceAdapterId device) const;

  /// Makes `device` this thread's default; Any undoes that. Throws ErrorBadDevice if the device does not
  /// exist.
  void ForceDevice(DeviceAdapterId device);

  /// Keeps `device` from being this thread's default, so that its calls go to the fastest device that is
  /// left. They throw ErrorBadDevice if none is.
  void DisableDevice(DeviceAdapterId device);

  /// Enables `device` again; Any enables all. If a device was forced, it is now only enabled, and the rest
  /// stay disabled.
  void ResetDevice(DeviceAdapterId device);

  /// Enables all devices and forces none. The abort checker stays.
  void Reset() { ResetDevice(DeviceAdapterTagAny{}); }

  /// Takes the choices and the abort checker of another thread's tracker, which must not change meanwhile.
  void CopyStateFrom(const RuntimeDeviceTracker& other);

  /// Sets a function that can stop this thread's work. The thread calls it before each launch, and about
  /// every millisecond of a worklet on the host. If it returns true, ErrorUserAbort is thrown, and outputs
  /// that were begun throw when read. A kernel on the GPU runs to its end.
  void SetAbortChecker(const std::function<bool()>& checker);
  void ClearAbortChecker() { SetAbortChecker({}); }
  /// Calls the abort checker and returns its answer, or false if there is none.
  bool CheckForAbortRequest() const;

  /// Prints a line for each device, saying whether it can be used.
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

/// Returns the calling thread's RuntimeDeviceTracker.
VTKMLIKE_EXPORT RuntimeDeviceTracker& GetRuntimeDeviceTracker();

/// What a ScopedRuntimeDeviceTracker does with the device that it is given.
enum class RuntimeDeviceTrackerMode
{
  /// As RuntimeDeviceTracker::ForceDevice.
  Force,
  /// As RuntimeDeviceTracker::ResetDevice.
  Enable,
  /// As RuntimeDeviceTracker::DisableDevice.
  Disable
};

/// Changes the calling thread's default device or abort checker, and restores both when it goes out of scope.
///
///     using namespace vtkmlike::cont;
///     const ScopedRuntimeDeviceTracker onSerial(DeviceAdapterTagSerial{});
///     const int sum = Algorithm::Reduce(make_ArrayHandle<int>({ 1, 2, 3 }), 0);  // runs on Serial
class VTKMLIKE_EXPORT ScopedRuntimeDeviceTracker : public RuntimeDeviceTracker
{
public:
  /// Saves the tracker's state, and changes nothing yet.
  explicit ScopedRuntimeDeviceTracker(const RuntimeDeviceTracker& tracker = GetRuntimeDeviceTracker());

  /// Forces, enables or disables `device`. Throws ErrorBadDevice if it is to force a device that does not
  /// exist.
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
