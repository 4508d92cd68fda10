#pragma once

#include <vtkmlike/Atomic.h>
#include <vtkmlike/cont/ExecutionObjectBase.h>
#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/cont/internal/algorithm/Map.h>

namespace vtkmlike::worklet::internal
{

/// An ExecObject by which a worklet tells the host of a rare event, at no cost while it is not raised. On a
/// GPU it is the last word of the thread's result slot, so a thread can use only one at a time.
class Flag : public cont::ExecutionObjectBase
{
public:
  /// The worklet's side.
  struct Pole
  {
    /// It may be null, and then nobody is told.
    Int32* Word = nullptr;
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

  /// Waits for the worklets that have started.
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
