#include "ArrayManagerExecution.h"

#include "ForeignLayout.h"

#include <vtkmlike/cont/ErrorExecution.h>

namespace vtkmlike::cont::internal
{

void ArrayManagerExecution::Adopt(BlockPointer block)
{
  Memory = std::move(block);
  HoldsContents = true;
  if (Memory)
  {
    Memory->Writer.reset();
    Memory->IsAbandoned.store(false, std::memory_order_relaxed);
  }
}

void ArrayManagerExecution::TakeOver(ArrayManagerExecution& other)
{
  if (other.Memory)
  {
    Memory = std::move(other.Memory);
    HoldsContents = std::exchange(other.HoldsContents, false);
  }
}

void ArrayManagerExecution::LoadDataForInput(Id bytes,
                                             ArrayManagerExecution& other,
                                             std::span<const std::byte> pattern)
{
  if (HoldsContents)
  {
    RequireUnspoiled();
  }
  else if (pattern.empty() && other.HoldsContents)
  {
    CopyFrom(other, bytes, bytes);
  }
  else
  {
    // A fill that was put off until now must happen once, and not at each replay.
    if (!pattern.empty())
    {
      GetSpace().RequireImmediate("Bringing a newly filled array to the GPU");
    }
    Overwrite(bytes, pattern);
  }
}

void ArrayManagerExecution::Overwrite(Id bytes, std::span<const std::byte> pattern)
{
  BlockPointer block = BlockFor(bytes);
  if (!pattern.empty() && bytes > 0)
  {
    GetSpace().Fill(DataOf(*block), bytes, pattern);
  }
  Adopt(std::move(block));
}

bool ArrayManagerExecution::AllocateArrayForOutput(Id bytes)
{
  if (!Memory || !Fits(bytes))
  {
    Adopt(BlockFor(bytes));
    return true;
  }
  Order(true);
  // Writer is not reset: the caller is about to set it, and usually to the same epoch.
  const bool wasSpoiled = Memory->IsAbandoned.load(std::memory_order_relaxed) ||
    (Memory->Writer && Memory->Writer->FailedBy(Memory->WrittenUntil));
  Memory->IsAbandoned.store(false, std::memory_order_relaxed);
  return !std::exchange(HoldsContents, true) || wasSpoiled;
}

void ArrayManagerExecution::CopyFrom(ArrayManagerExecution& source, Id copied, Id bytes)
{
  source.RequireUnspoiled();
  BlockPointer block = BlockFor(bytes);
  if (copied > 0 && block->Runs != nullptr)
  {
    TransferRuns(source, *block->Runs);
  }
  else if (copied > 0)
  {
    Transfer(source, RowCopy::Flat(DataOf(*block), source.GetData(), copied));
  }
  const bool isPending = source.GetSpace == GetSpace && source.Memory && source.Memory->Writer;
  Adopt(std::move(block));
  if (isPending)
  {
    MarkDerived();
  }
}

void ArrayManagerExecution::CopyPitchedFrom(
  ArrayManagerExecution& source, PitchedRange from, PitchedRange to, Id width, Id rows)
{
  source.RequireUnspoiled();
  RequireUnspoiled();
  Order(true);
  Transfer(source,
           { GetData() + to.Offset, to.Pitch, source.GetData() + from.Offset, from.Pitch, width, rows });
  MarkDerived();
}

void ArrayManagerExecution::Fill(Id begin, Id end, std::span<const std::byte> pattern)
{
  Order(true);
  GetSpace().Fill(GetData() + begin, end - begin, pattern);
}

void ArrayManagerExecution::OpenForWriting()
{
  if (Memory)
  {
    // Assigning only on change spares the usual launch two atomic operations.
    if (const std::shared_ptr<Epoch>& epoch = GetSpace().GetEpoch(); Memory->Writer != epoch)
    {
      Memory->Writer = epoch;
    }
    Memory->WrittenUntil.store(Epoch::Never, std::memory_order_relaxed);
  }
}

bool ArrayManagerExecution::Fits(Id bytes) const
{
  if (!Memory)
  {
    return bytes == 0;
  }
  return bytes <= Memory->Capacity && (Memory->IsBorrowed || bytes > Memory->Capacity / 4);
}

void ArrayManagerExecution::Invalidate(Id bytes)
{
  HoldsContents = false;
  if (Memory && !Fits(bytes))
  {
    Memory.reset();
  }
}

void ArrayManagerExecution::ReleaseResources()
{
  HoldsContents = false;
  Memory.reset();
}

BlockPointer ArrayManagerExecution::BlockFor(Id bytes)
{
  if (Memory && Fits(bytes))
  {
    Order(true);
    Memory->Retain();
    return BlockPointer(Memory.get());
  }
  if (bytes == 0)
  {
    return nullptr;
  }
  BlockPointer block = (Kind >= HostMemory::Mapped ? GetHostSpace() : GetSpace()).Allocate(bytes, Kind);
  GetSpace().Order(*block, true);
  return block;
}

void ArrayManagerExecution::RequireUnspoiled()
{
  if (!Memory)
  {
    return;
  }
  Order(false);
  if (Memory->IsAbandoned.load(std::memory_order_relaxed))
  {
    throw ErrorExecution("This array was to be the output of a launch that could not start, and has not been "
                         "overwritten since.");
  }
  // If this thread's current epoch wrote the block, there is nothing to wait for. Should that epoch fail
  // later, whatever was computed from this array is spoiled with it.
  if (!Memory->Writer || Memory->Writer == GetSpace().GetEpoch())
  {
    return;
  }
  const UInt64 until = Memory->WrittenUntil.load(std::memory_order_relaxed);
  GetSpace().Settle(*Memory->Writer);
  if (Memory->Writer->FailedBy(until))
  {
    throw ErrorExecution(Memory->Writer->GetMessage() +
                         " (This array was being written then, and has not been overwritten since.)");
  }
  if (until != Epoch::Never)
  {
    Memory->Writer.reset();
  }
}

void ArrayManagerExecution::Transfer(ArrayManagerExecution& source, const RowCopy& copy)
{
  if (source.GetSpace == GetSpace)
  {
    GetSpace().Copy(copy);
  }
  else if (source.IsOnHost())
  {
    GetSpace().Upload(copy);
  }
  else
  {
    source.GetSpace().Download(copy);
  }
}

void ArrayManagerExecution::TransferRuns(ArrayManagerExecution& source, const ByteRuns& runs)
{
  const auto& [rows, inner, middle, outer] = runs.Loops;
  for (Id piece = 0; piece < inner.Count * middle.Count * outer.Count; ++piece)
  {
    const Id rest = piece / inner.Count;
    const Id offset =
      piece % inner.Count * inner.Step + rest % middle.Count * middle.Step + rest / middle.Count * outer.Step;
    Transfer(source,
             { GetData() + offset, rows.Step, source.GetData() + offset, rows.Step, runs.Width, rows.Count });
  }
}

void ArrayManagerExecution::MarkDerived()
{
  if (Memory)
  {
    OpenForWriting();
    Memory->WrittenUntil.store(LaunchClock::Now(), std::memory_order_relaxed);
  }
}

} // namespace vtkmlike::cont::internal
