#pragma once

#include <vtkmlike/Types.h>
#include <vtkmlike/internal/Intrinsics.h>

namespace vtkmlike::exec::internal
{

namespace intrinsic = vtkmlike::internal::intrinsic;

/// What a kernel leaves for the host when it fails. On CUDA it is in mapped host memory, so that a wait can
/// check it without a copy.
struct ErrorReport
{
  static constexpr int Capacity = 1024;

  /// The number of the launch that failed, or 0.
  UInt64 Launch;
  const char* TaskName;
  char Message[Capacity];
};

/// A kernel's way to report an error. The first item to claim it writes its message; the others change
/// nothing.
struct ErrorMessageBuffer
{
  /// In the device's own memory, so that a million failing items do not contend across the bus.
  int* Claim = nullptr;
  ErrorReport* Report = nullptr;
  UInt64 Launch = 0;
  const char* TaskName = nullptr;

  VTKMLIKE_EXEC bool IsSet() const { return Claim != nullptr; }

  VTKMLIKE_EXEC bool IsErrorRaised() const { return intrinsic::AtomicLoad(Claim, MemoryOrder::Relaxed) != 0; }

  VTKMLIKE_EXEC void RaiseError(const char* message) const
  {
    if (IsErrorRaised() || !TryClaim())
    {
      return;
    }
    int length = 0;
    for (; message != nullptr && length + 1 < ErrorReport::Capacity && message[length] != '\0'; ++length)
    {
      Report->Message[length] = message[length];
    }
    Report->Message[length] = '\0';
    Report->TaskName = TaskName;
    // Another host thread may look while this kernel runs, and must not see the number before the text.
    intrinsic::PublishToHost();
    Report->Launch = Launch;
  }

private:
  VTKMLIKE_EXEC bool TryClaim() const
  {
    return intrinsic::AtomicUpdate<intrinsic::Update::Or>(Claim, 1, MemoryOrder::Relaxed) == 0;
  }
};

} // namespace vtkmlike::exec::internal
