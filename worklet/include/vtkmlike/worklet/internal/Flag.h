#pragma once

#include <vtkmlike/Atomic.h>
#include <vtkmlike/cont/ExecutionObjectBase.h>
#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/cont/internal/algorithm/Map.h>

namespace vtkmlike::worklet::internal
{

/// An ExecObject by which a worklet tells the host of a rare event, at no cost while it is not raised. On a
/// GPU the flag is the last word of the host thread's result slot, so a host thread can use only one at a
/// time.
class Flag : public cont::ExecutionObjectBase
{
public:
  /// What the worklet receives, and raises the flag with.
  struct Pole
  {
    /// If it is null, Raise does nothing.
    Int32* Word = nullptr;
    /// Whether a GPU writes the word, which is in the host's memory.
    bool IsAcrossBus = false;

    VTKMLIKE_INLINE void Raise() const
    {
      // Looking first spares host threads a fight for the cache line, but would cost a GPU a round trip.
      if (IsAcrossBus)
      {
        *static_cast<volatile Int32*>(Word) = 1;
      }
      else if (Word != nullptr && AtomicLoad(Word, MemoryOrder::Relaxed) == 0)
      {
        AtomicStore(Word, 1, MemoryOrder::Relaxed);
      }
    }
  };

  Flag() { *Word = 0; }

  Pole GetPole() const { return { Word, Owner.IsOnCuda() }; }
  Pole PrepareForExecution(cont::DeviceAdapterId, cont::Token&) const { return GetPole(); }

  /// Waits for the worklets that have started, and returns whether any raised the flag.
  bool IsRaised() const
  {
    Owner.Wait();
    return *Word != 0;
  }

private:
  cont::internal::Step Owner{ cont::Invoker{}.GetDevice(), "Flag" };
  Int32 Own = 0;
  Int32* Word = Owner.IsOnCuda()
    ? static_cast<Int32*>(Owner.GetCudaResult()) + cont::internal::Launch::ResultBytes / 4 - 1
    : &Own;
};

} // namespace vtkmlike::worklet::internal
