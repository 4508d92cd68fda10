#pragma once

#include "ArrayManagerExecution.h"
#include "LightLock.h"
#include "PortalWatch.h"

#include <vtkmlike/cont/ErrorBadAllocation.h>
#include <vtkmlike/cont/ErrorBadValue.h>

#include <algorithm>
#include <mutex>
#include <vector>

namespace vtkmlike::cont::internal
{

/// What the copies of a Buffer share: a manager for each memory space, and the rules for which of them holds
/// the present contents. If neither does, the contents are Pattern repeated, or else unspecified.
class BufferState : public BufferHeader
{
public:
  std::atomic<int> Owners{ 1 };
  /// What Buffer::GetAddress returns. It can be read without the lock.
  std::atomic<const void*> Address{ nullptr };

  LightLock Mutex;
  ArrayManagerExecution Host{ &GetHostSpace };
  ArrayManagerExecution Cuda{ &GetCudaSpace };
  /// If not empty, the contents repeat it. A new array is thereby filled only where it turns out to be used.
  std::vector<std::byte> Pattern;
  PortalWatch Portals;

  /// The kind of host memory that was asked for. The managers use it only if there is a GPU.
  HostMemory Kind = HostMemory::Ordinary;

  ArrayManagerExecution& ManagerFor(DeviceAdapterId device)
  {
    return device == DeviceAdapterTagCuda{} ? Cuda : Host;
  }
  bool IsMapped() const { return Host.GetKind() >= HostMemory::Mapped; }

  /// Hands mapped memory, which is with only one manager at a time, to `manager`. Call it before using any
  /// manager but Home().
  ArrayManagerExecution& Claim(ArrayManagerExecution& manager)
  {
    if (IsMapped())
    {
      manager.TakeOver(Other(manager));
    }
    return manager;
  }

  ArrayManagerExecution& Other(const ArrayManagerExecution& manager)
  {
    return &manager == &Host ? Cuda : Host;
  }

  /// Where the buffer lives: the valid copy, and of two the GPU's.
  ArrayManagerExecution& Home() { return Cuda.IsValid() ? Cuda : Host; }

  /// The manager that has the borrowed memory, if any does.
  ArrayManagerExecution& Lender() { return Cuda.IsBorrowed() ? Cuda : Host; }
  bool IsReadOnly() { return Lender().GetBlock() != nullptr && Lender().GetBlock()->IsReadOnly; }

  /// Whether the blocks may be swapped with another buffer's: they are ordinary, not borrowed, and in no
  /// graph.
  bool MayTradeMemory() const
  {
    const auto isBound = [](const Block* block)
    { return block != nullptr && (block->IsBorrowed || block->Graphs > 0); };
    return Kind == HostMemory::Ordinary && !isBound(Host.GetBlock()) && !isBound(Cuda.GetBlock());
  }

  /// Makes the manager's copy valid, by a transfer or a fill if it must.
  void Load(ArrayManagerExecution& manager)
  {
    Claim(manager).LoadDataForInput(Bytes, Other(manager), Pattern);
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

  /// Updates the size and the address, which are read without the lock.
  void Publish(Id bytes)
  {
    // Storing only on change keeps threads that read one array from competing for its cache line.
    if (bytes != Bytes)
    {
      __atomic_store_n(&Bytes, bytes, __ATOMIC_RELAXED);
    }
    Address.store(Lender().GetData(), std::memory_order_relaxed);
  }

  /// Since read-only memory refuses all changes, it never goes stale, and no transfer writes it.
  void RequireWritable()
  {
    if (IsReadOnly())
    {
      throw ErrorBadValue("An array that borrows const memory, or imports memory that is read-only or whose "
                          "values overlap, cannot be written; copy it first.");
    }
  }

  /// Throws if borrowed memory cannot hold `bytes`. Call it before the size or all of the bytes are replaced.
  void RequireRoom(Id bytes)
  {
    const ArrayManagerExecution& lender = Lender();
    if (lender.IsBorrowed() && lender.GetBlock()->Runs != nullptr)
    {
      throw ErrorBadValue(
        "Imported memory with gaps between its values cannot be resized or replaced whole.");
    }
    if (lender.IsBorrowed() && !lender.Fits(bytes))
    {
      throw ErrorBadAllocation("An array that borrows " + std::to_string(lender.GetBlock()->Capacity) +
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
      RequireWritable();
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

  void SetHostMemory(HostMemory kind, bool hasGpu)
  {
    if (Host.IsBorrowed() || (Cuda.IsBorrowed() && kind >= HostMemory::Mapped))
    {
      throw ErrorBadValue("An array that borrows its memory cannot be given another kind; copy it first.");
    }
    if (hasGpu)
    {
      ArrayManagerExecution fresh(&GetHostSpace);
      fresh.SetKind(kind);
      const bool mustMove = Host.IsValid() || (Cuda.IsValid() && (IsMapped() || kind >= HostMemory::Mapped));
      if (mustMove)
      {
        fresh.CopyFrom(Host.IsValid() ? Host : Cuda, Bytes, Bytes);
      }
      if (IsMapped() || kind >= HostMemory::Mapped)
      {
        Cuda.ReleaseResources();
      }
      Host = std::move(fresh);
      Cuda.SetKind(kind);
      Publish(Bytes);
      Portals.ExpireAll();
    }
    Kind = kind;
  }

  void Fill(std::span<const std::byte> pattern, Id begin, Id end)
  {
    RequireWritable();
    const bool isWhole = end - begin == Bytes;
    if (isWhole && !Home().IsValid() && !Host.IsBorrowed() && !Cuda.IsBorrowed())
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
