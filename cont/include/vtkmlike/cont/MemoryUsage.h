// What the arrays of this process hold and have moved.
#pragma once

#include <vtkmlike/cont/DeviceAdapterTag.h>

namespace vtkmlike::cont
{

/// How much of one device's memory the arrays of this process hold, and how much they have transferred.
struct MemoryUsage
{
  /// Array bytes copied to the device since the process began. Always 0 for host devices.
  Id BytesUploaded = 0;
  /// Array bytes copied from the device since the process began. Always 0 for host devices.
  Id BytesDownloaded = 0;
  /// Bytes that arrays and tokens hold now, not counting borrowed or moved-in memory.
  Id BytesHeld = 0;
  /// Bytes that were freed and are kept for reuse.
  Id BytesPooled = 0;
  /// The most that BytesHeld has been since the process began, or since ResetPeakMemoryUsage.
  Id PeakBytesHeld = 0;
};

/// Returns the figures for the memory that `device` works in. The host devices share theirs. All are 0 for a
/// GPU that has not been used.
VTKMLIKE_EXPORT MemoryUsage GetMemoryUsage(DeviceAdapterId device);

/// Sets PeakBytesHeld, for the memory that `device` works in, to what is held now.
VTKMLIKE_EXPORT void ResetPeakMemoryUsage(DeviceAdapterId device);

/// Gives the pooled memory of all devices back to the system.
VTKMLIKE_EXPORT void ReleasePooledMemory();

} // namespace vtkmlike::cont
