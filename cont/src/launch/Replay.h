// How a device runs a recording.
#pragma once

#include "../memory/Recording.h"

#include <vtkmlike/cont/internal/Launch.h>
#include <vtkmlike/exec/internal/AnyField.h>

#include <memory>

namespace vtkmlike::cont::internal
{

/// The test of Graph::RunWhile, which a GPU can make: the number at `Value` is above `Limit`, and there have
/// been fewer than `Most` runs.
struct LoopCondition
{
  const void* Value;
  exec::internal::ScalarType Type;
  Float64 Limit;
  Id Most;

  VTKMLIKE_EXEC bool Holds(Id runs) const
  {
    return runs < Most &&
      exec::internal::AnyScalars{ static_cast<const char*>(Value), 0, Type }.Get(0) > Limit;
  }
};

/// Runs a recording on one device.
class Replay
{
public:
  Replay() = default;
  Replay(const Replay&) = delete;
  Replay& operator=(const Replay&) = delete;
  virtual ~Replay() = default;

  /// Calls `body`, which adds the steps to the recording.
  virtual void Record(FunctionRef<> body) = 0;

  /// `launch` holds the recording's arrays.
  virtual void Run(Launch& launch, Id times) = 0;
  virtual Id RunWhile(Launch& launch, const LoopCondition& condition) = 0;
};

/// Makes each step's launch in turn. Returns whether any took memory for itself.
bool RunSteps(const Recording& recording);

namespace cuda
{

/// Makes the CUDA replay of a recording, which must outlive it.
std::unique_ptr<Replay> MakeReplay(const Recording& recording);

} // namespace cuda
} // namespace vtkmlike::cont::internal
