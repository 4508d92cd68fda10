#pragma once

#include "MemorySpace.h"

#include <vtkmlike/cont/internal/Buffer.h>

namespace vtkmlike::cont::internal
{

/// A buffer's copy in one memory space. The host devices use the control side's manager, so they never copy.
/// A call that throws changes nothing.
class ArrayManagerExecution
{
public:
  using SpaceGetter = MemorySpace& (*)();

  /// The space is looked up only when needed, so that an array that stays on the host never starts CUDA.
  explicit ArrayManagerExecution(SpaceGetter getSpace)
    : GetSpace(getSpace)
  {
  }

  /// Whether it holds the buffer's present contents.
  bool IsValid() const { return HoldsContents; }
  bool IsBorrowed() const { return Memory && Memory->IsBorrowed; }

  /// Null if it has no memory.
  Block* GetBlock() const { return Memory.get(); }
  std::byte* GetData() const { return Memory ? DataOf(*Memory) : nullptr; }

  /// Sets the kind of memory to allocate from now on. Only a mapped kind means anything to the GPU's manager.
  void SetKind(HostMemory kind) { Kind = kind; }
  HostMemory GetKind() const { return Kind; }

  /// MemorySpace::Order for the present memory.
  void Order(bool isWrite)
  {
    if (Memory && (Memory->IsPinned || !IsOnHost()))
    {
      GetSpace().Order(*Memory, isWrite);
    }
  }

  /// Takes the mapped memory that `other` has, with its contents, in place of a transfer.
  void TakeOver(ArrayManagerExecution& other);

  /// Takes `block` as the buffer's contents.
  void Adopt(BlockPointer block);

  /// Makes this copy valid: from `pattern` if there is one, or else from `other` if that is valid.
  /// Throws ErrorExecution if the contents come from a failed launch.
  void LoadDataForInput(Id bytes, ArrayManagerExecution& other, std::span<const std::byte> pattern);

  /// Makes this copy valid with `pattern` repeated, if there is one.
  void Overwrite(Id bytes, std::span<const std::byte> pattern);

  /// Makes this copy valid with unspecified contents. Returns whether the old ones are gone.
  bool AllocateArrayForOutput(Id bytes);

  /// Makes this copy valid with the first `copied` bytes of `source`, which may be this manager.
  void CopyFrom(ArrayManagerExecution& source, Id copied, Id bytes);

  /// Copies rows between two valid copies, in the same space or not.
  void CopyPitchedFrom(ArrayManagerExecution& source, PitchedRange from, PitchedRange to, Id width, Id rows);

  /// Copies part of a valid copy to the host.
  void Read(Id offset, Id bytes, std::byte* to)
  {
    Order(false);
    GetSpace().Download(RowCopy::Flat(to, GetData() + offset, bytes));
  }

  /// Fills part of a valid copy.
  void Fill(Id begin, Id end, std::span<const std::byte> pattern);

  /// Records the calling thread's epoch as this copy's writer. Any failure in that epoch then spoils the
  /// copy, until the token that holds it ends.
  void OpenForWriting();

  /// Whether the present memory will do for `bytes`: it is large enough, and not mostly wasted.
  bool Fits(Id bytes) const;

  /// Marks this copy stale. Its memory is kept for reuse if it fits `bytes`.
  void Invalidate(Id bytes);

  void ReleaseResources();

private:
  bool IsOnHost() const { return GetSpace == &GetHostSpace; }
  std::byte* DataOf(const Block& block) const
  {
    return block.MappedData != nullptr && !IsOnHost() ? block.MappedData : block.Data;
  }

  /// The present block if it fits `bytes`, and otherwise a new one, ready to be written.
  BlockPointer BlockFor(Id bytes);

  /// Throws ErrorExecution if the contents were to come from a launch that failed or never started.
  void RequireUnspoiled();
  void Transfer(ArrayManagerExecution& source, const RowCopy& copy);
  /// Copies only the bytes of `runs` from the buffer's other copy, to the same places in this one.
  void TransferRuns(ArrayManagerExecution& source, const ByteRuns& runs);

  /// Records that the copy just queued depends on this thread's earlier launches, so that their failure
  /// spoils it.
  void MarkDerived();

  SpaceGetter GetSpace;
  BlockPointer Memory;
  bool HoldsContents = false;
  HostMemory Kind = HostMemory::Ordinary;
};

} // namespace vtkmlike::cont::internal
