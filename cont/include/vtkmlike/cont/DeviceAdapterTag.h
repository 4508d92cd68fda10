// The names of the devices.
#pragma once

#include <vtkmlike/internal/Attributes.h>
#include <vtkmlike/internal/Scalars.h>

#include <string>

namespace vtkmlike::cont
{

/// Names a device at run time: Serial, TBB, OpenMP or CUDA. Get one from a tag, such as
/// `DeviceAdapterTagCuda{}`, or from make_DeviceAdapterId.
class VTKMLIKE_EXPORT DeviceAdapterId
{
public:
  /// Whether both name the same device.
  constexpr bool operator==(const DeviceAdapterId& other) const { return Value == other.Value; }

  /// Orders by GetValue(), so that an id can be a map's key.
  constexpr bool operator<(const DeviceAdapterId& other) const { return Value < other.Value; }

  /// Whether it names one device, and not Any or Undefined. The device may still be missing.
  constexpr bool IsValueValid() const { return Value >= 1 && Value <= 4; }
  /// 1 for Serial, 2 for CUDA, 3 for TBB, 4 for OpenMP, 127 for Any and -1 for Undefined.
  constexpr Int8 GetValue() const { return Value; }

  /// "Serial", "TBB", "OpenMP", "CUDA", "Any" or "Undefined".
  std::string GetName() const;

protected:
  constexpr explicit DeviceAdapterId(Int8 value)
    : Value(value)
  {
  }

private:
  Int8 Value;
};

namespace internal
{

template <Int8 Number, bool Enabled>
struct DeviceTag : DeviceAdapterId
{
  /// Whether the libraries were built with this device.
  static constexpr bool IsEnabled = Enabled;

  constexpr DeviceTag()
    : DeviceAdapterId(Number)
  {
  }
};

} // namespace internal

/// The device that runs on the calling thread alone. Like every tag, it converts to a DeviceAdapterId, and
/// has a constant `IsEnabled` that says whether the libraries were built with it.
using DeviceAdapterTagSerial = internal::DeviceTag<1, true>;

/// The device that runs on an NVIDIA GPU.
using DeviceAdapterTagCuda = internal::DeviceTag<2, VTKMLIKE_BUILT_CUDA != 0>;

/// The device that runs on the host's cores through oneTBB.
using DeviceAdapterTagTBB = internal::DeviceTag<3, VTKMLIKE_BUILT_TBB != 0>;

/// The device that runs on the host's cores through OpenMP.
using DeviceAdapterTagOpenMP = internal::DeviceTag<4, VTKMLIKE_BUILT_OPENMP != 0>;

/// Stands for the default device. RuntimeDeviceTracker says how that is chosen.
using DeviceAdapterTagAny = internal::DeviceTag<127, true>;

/// Names no device.
using DeviceAdapterTagUndefined = internal::DeviceTag<-1, false>;

/// Returns the device with this name, in any letter case, or Undefined if there is none.
VTKMLIKE_EXPORT DeviceAdapterId make_DeviceAdapterId(const std::string& name);

} // namespace vtkmlike::cont
