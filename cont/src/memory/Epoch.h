// How an array knows that the launch which wrote it failed, without a launch keeping a list of its outputs.
//
// An epoch is one thread's launches in one memory space since its last failure. A block remembers the epoch
// that last wrote it, and the time at which the writing ended. If that epoch failed at or before that time,
// the block is "spoiled": reading it throws until it has been overwritten.
#pragma once

#include <vtkmlike/exec/internal/ErrorMessageBuffer.h>

#include <atomic>
#include <memory>
#include <string>

namespace vtkmlike::cont::internal
{

/// A process-wide count that moves on with each CUDA launch and each failure.
class LaunchClock
{
public:
  static UInt64 Now() { return Ticks.load(std::memory_order_relaxed); }
  static UInt64 Tick() { return Ticks.fetch_add(1, std::memory_order_relaxed) + 1; }

private:
  static inline std::atomic<UInt64> Ticks{ 0 };
};

class Epoch
{
public:
  /// Called at most once.
  void Fail(UInt64 time, std::string message)
  {
    Message = std::move(message);
    FailedAt.store(time, std::memory_order_release);
  }

  bool HasFailed() const { return FailedAt.load(std::memory_order_acquire) != Never; }
  bool FailedBy(UInt64 time) const { return HasFailed() && FailedAt.load(std::memory_order_relaxed) <= time; }

  /// The error, which is set only once the epoch has failed.
  const std::string& GetMessage() const { return Message; }

  /// On CUDA, where this epoch's kernels report for as long as it lasts.
  const exec::internal::ErrorReport* Report = nullptr;

  static constexpr UInt64 Never = ~UInt64{ 0 };

private:
  std::atomic<UInt64> FailedAt{ Never };
  std::string Message;
};

/// "Worklet: message".
inline std::string Describe(const exec::internal::ErrorReport& report)
{
  return std::string(report.TaskName) + ": " + report.Message;
}

} // namespace vtkmlike::cont::internal
