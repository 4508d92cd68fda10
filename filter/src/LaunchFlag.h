#pragma once

#include "Common.h"
#include <vtkmlike/Atomic.h>

namespace vtkmlike::filter::internal
{

/// A flag by which a kernel tells the host of a rare event, at no cost while it is not raised. On a GPU it is
/// the last word of the thread's result slot, so a thread can have only one at a time.
class LaunchFlag
{
public:
  /// The kernel's side.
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

  explicit LaunchFlag(Launch& launch)
    : Owner(launch)
    , Word(launch.IsOnCuda() ? static_cast<Int32*>(launch.GetCudaResult()) + Launch::ResultBytes / 4 - 1
                             : &Own)
  {
    *Word = 0;
  }
  LaunchFlag(const LaunchFlag&) = delete;
  LaunchFlag& operator=(const LaunchFlag&) = delete;

  Pole GetPole() const { return { Word, Owner.IsOnCuda() }; }

  /// Waits for the kernels that have started.
  bool IsRaised() const
  {
    Owner.Wait();
    return *Word != 0;
  }

private:
  Launch& Owner;
  Int32 Own = 0;
  Int32* Word;
};

} // namespace vtkmlike::filter::internal
