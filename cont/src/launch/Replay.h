// How a device runs a recording.
#pragma once

#include "../memory/Recording.h"

#include <vtkmlike/cont/internal/Launch.h>
#include <vtkmlike/exec/internal/ScalarType.h>

#include <cstring>

namespace vtkmlike::cont::internal
{

/// Whether a loop goes on.
struct LoopCondition
{
  const void* Value;
  exec::internal::ScalarType Type;
  Float64 Limit;
  Id Most;

  VTKMLIKE_EXEC bool Holds(Id runs) const { return runs < Most && Read() > Limit; }

private:
  template <typename T>
  VTKMLIKE_EXEC Float64 As() const
  {
    T value;
    memcpy(&value, Value, sizeof(T));
    return static_cast<Float64>(value);
  }

  VTKMLIKE_EXEC Float64 Read() const
  {
    using exec::internal::ScalarType;
    switch (Type)
    {
      case ScalarType::Int8:
        return As<Int8>();
      case ScalarType::UInt8:
        return As<UInt8>();
      case ScalarType::Int16:
        return As<Int16>();
      case ScalarType::UInt16:
        return As<UInt16>();
      case ScalarType::Int32:
        return As<Int32>();
      case ScalarType::UInt32:
        return As<UInt32>();
      case ScalarType::Int64:
        return As<Int64>();
      case ScalarType::UInt64:
        return As<UInt64>();
      case ScalarType::Float32:
        return As<Float32>();
      default:
        return As<Float64>();
    }
  }
};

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

/// It refers to `recording`.
std::unique_ptr<Replay> MakeReplay(const Recording& recording);

} // namespace cuda
} // namespace vtkmlike::cont::internal
