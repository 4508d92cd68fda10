#pragma once

#include "ArrayManagerExecution.h"
#include "LightLock.h"
#include "PortalWatch.h"

#include <vtkmlike/cont/ErrorBadAllocation.h>

#include <algorithm>
#include <mutex>
#include <vector>

namespace vtkmlike::cont::internal
{

/// Decides which manager's copy is valid. With none valid, the contents are the pattern, or else unspecified.
class BufferState : public BufferHeader
{
public:
  std::atomic<int> Owners{ 1 };
  /// It can be read without the lock.
  std::atomic<const void*> HostAddress{ nullptr };

  LightLock Mutex;
  ArrayManagerExecution Host{ &GetHostSpace };
  ArrayManagerExecution Cuda{ &GetCudaSpace };
  /// If not empty, the contents repeat it. A new array is thereby filled only where it turns out to be used.
  std::vector<std::byte> Pattern;
  PortalWatch Portals;

  ArrayManagerExecution& ManagerFor(DeviceAdapterId device)
  {
    return device == DeviceAdapterTagCuda{} ? Cuda : Host;
  }
  ArrayManagerExecution& Other(const ArrayManagerExecution& manager)
  {
    return &manager == &Host ? Cuda : Host;
  }

  /// Where the buffer lives: the valid copy, and of two the GPU's.
  ArrayManagerExecution& Home() { return Cuda.IsValid() ? Cuda : Host; }

  void Load(ArrayManagerExecution& manager)
  {
    manager.LoadDataForInput(Bytes, Other(manager), Pattern);
    Publish(Bytes);
  }

  /// Says that only `manager` has the contents, which now have this size.
  void KeepOnly(ArrayManagerExecution& manager, Id bytes)
  {
    Other(manager).Invalidate(bytes);
    Pattern.clear();
    Publish(bytes);
  }

  /// Makes the contents unspecified.
  void Discard(Id bytes)
  {
    Host.Invalidate(bytes);
    KeepOnly(Host, bytes);
  }

  void Publish(Id bytes)
  {
    // Not stored again by each of several readers.
    if (bytes != Bytes)
    {
      __atomic_store_n(&Bytes, bytes, __ATOMIC_RELAXED);
    }
    HostAddress.store(Host.GetData(), std::memory_order_relaxed);
  }

  void RequireRoom(Id bytes) const
  {
    if (Host.IsBorrowed() && !Host.Fits(bytes))
    {
      throw ErrorBadAllocation("An array that borrows " + std::to_string(Host.GetBlock()->Capacity) +
                               " bytes cannot grow to " + std::to_string(bytes) +
                               "; make it with CopyFlag::On or make_ArrayHandleMove.");
    }
  }

  void Resize(Id bytes, CopyFlag preserve)
  {
    RequireRoom(bytes);
    RequirePossibleSize(bytes);
    ArrayManagerExecution& home = Home();
    const Id kept = std::min(bytes, Bytes);
    if (preserve == CopyFlag::Off || kept == 0)
    {
      // An array with contents gets its new memory now, so that a refusal leaves them whole.
      if (home.IsValid() && Bytes > 0)
      {
        home.AllocateArrayForOutput(bytes);
      }
      Discard(bytes);
    }
    else if (bytes == Bytes)
    {
      return;
    }
    else
    {
      if (home.IsValid() && !home.Fits(bytes))
      {
        home.CopyFrom(home, kept, bytes);
      }
      for (ArrayManagerExecution* manager : { &Host, &Cuda })
      {
        if (!manager->Fits(bytes))
        {
          manager->Invalidate(bytes);
        }
      }
      Publish(bytes);
    }
    Portals.ExpireAll();
  }

  void Fill(std::span<const std::byte> pattern, Id begin, Id end)
  {
    const bool isWhole = end - begin == Bytes;
    if (isWhole && !Home().IsValid() && !Host.IsBorrowed())
    {
      Pattern.assign(pattern.begin(), pattern.end());
      return;
    }
    if (!isWhole)
    {
      Load(Home());
    }
    // Every copy is filled, which is cheaper than a later transfer.
    for (ArrayManagerExecution* manager : { &Cuda, &Host })
    {
      if (isWhole && (manager->IsValid() || manager->IsBorrowed()))
      {
        manager->Overwrite(Bytes, pattern);
      }
      else if (manager->IsValid())
      {
        manager->Fill(begin, end, pattern);
      }
    }
    Pattern.clear();
  }
};

} // namespace vtkmlike::cont::internal
