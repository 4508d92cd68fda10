#pragma once

#include "../../memory/Epoch.h"
#include "Lane.h"

#include <vtkmlike/cont/internal/Launch.h>

namespace vtkmlike::cont::internal::cuda
{

/// How the errors and small results of kernels reach the thread that launched them. Mailboxes pass from
/// thread to thread and are never freed: pinned memory is slow to allocate, and freeing it waits for the
/// whole GPU. All members need a live ContextScope, and ThrowIfFailed also RelaxedCaptures.
class Mailbox
{
public:
  /// Returns a mailbox that no thread has and no kernel will write to, reusing one if it can.
  static Mailbox& Open();

  /// Gives it up without waiting. It stays with its epoch until `lanes` are over, so an error that nobody
  /// waited for still reaches the arrays that were being written.
  void Close(std::vector<LanePointer> lanes) noexcept;

  exec::internal::ErrorMessageBuffer MakeErrorBuffer(const char* taskName) const
  {
    return { Claim, Message, LaunchClock::Tick(), taskName };
  }
  void* GetResult() const { return Message->Result; }
  const std::shared_ptr<Epoch>& GetEpoch() const { return Current; }

  /// Throws the error that a finished kernel has left, if there is one, and then begins a new epoch.
  void ThrowIfFailed();

  /// Fails `epoch`, of any thread, if a finished kernel of it has left an error.
  static void Collect(Epoch& epoch);

private:
  struct Reply : exec::internal::ErrorReport
  {
    alignas(64) std::byte Result[Launch::ResultBytes];
  };

  /// The caller holds the lock on the list of mailboxes.
  void BeginEpoch();

  /// The flag by which the first thread to fail claims the message. It is in device memory.
  int* Claim = nullptr;
  /// The error and the result, in mapped host memory.
  Reply* Message = nullptr;
  std::shared_ptr<Epoch> Current;

  bool IsOpen = false;
  std::vector<LanePointer> LastLanes;
};

} // namespace vtkmlike::cont::internal::cuda
