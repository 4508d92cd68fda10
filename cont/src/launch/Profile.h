// What --vtkmlike-profile and the log level Perf measure: the calls, time and transfers of the launches of
// each name.
#pragma once

#include <vtkmlike/cont/internal/Launch.h>

#include <atomic>

namespace vtkmlike::cont::internal::profile
{

inline constinit std::atomic<bool> IsOn = false;

/// Measures from now on, and prints a table to the standard error when the process exits.
void Start();

/// Whether each launch is measured and logged from now on.
void SetLogging(bool isWanted);

/// Begin and End are called around each launch while IsOn is set. On CUDA they wait for the thread's stream,
/// so that the time is the launch's own.
void Begin(const Launch& launch);
void End(const Launch& launch) noexcept;

} // namespace vtkmlike::cont::internal::profile
