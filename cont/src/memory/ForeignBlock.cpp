// Buffers over memory that other code allocated.
#include "BufferState.h"
#include "DeviceServices.h"
#include "ForeignLayout.h"

#include <vtkmlike/cont/internal/Buffer.h>
#include <vtkmlike/cont/internal/Throw.h>

#include <cstdint>
#include <memory>

namespace vtkmlike::cont::internal
{

namespace
{

/// Spans the memory from its lowest number to its highest, and shares its owner.
class ForeignBlock final : public Block
{
public:
  ForeignBlock(const ForeignArray& memory, Id alignment, Tenure tenure)
    : Owner(memory.Owner)
    , IsOnCuda(memory.Space == ForeignSpace::Cuda)
  {
    const ForeignLayout layout(memory);
    const auto address = reinterpret_cast<std::uintptr_t>(memory.Data);
    if (layout.Count > 0 && address == 0)
    {
      ThrowBadValue("A null pointer was given for {} values.", { layout.Count });
    }
    if (layout.Count > 0 && address % static_cast<std::uintptr_t>(alignment) != 0)
    {
      ThrowBadValue(
        "Memory can be borrowed only at a multiple of its type's alignment, {} bytes; copy it instead.",
        { alignment });
    }
    const Id size = SizeOf(memory.Scalar);
    Data = static_cast<std::byte*>(memory.Data) - layout.Offset * size;
    Capacity = layout.Span * size;
    IsBorrowed = tenure == Tenure::Borrowed;
    IsReadOnly = (memory.IsReadOnly || layout.MayOverlap) && Capacity > 0;
    Occupied = layout.Runs;
    Runs = Occupied.HasGaps() ? &Occupied : nullptr;
    if (IsOnCuda)
    {
      cuda::RequireDeviceMemory(Data, Capacity);
    }
  }

  void Dispose() noexcept override
  {
    if (!IsOnCuda || !Owner || cuda::Retire(*this))
    {
      delete this;
    }
  }

private:
  ForeignOwner Owner;
  bool IsOnCuda;
  ByteRuns Occupied;
};

} // namespace

Buffer::Buffer(const ForeignArray& memory, Id alignment, Tenure tenure)
{
  auto state = std::make_unique<BufferState>();
  ArrayManagerExecution& manager = memory.Space == ForeignSpace::Cuda ? state->Cuda : state->Host;
  manager.Adopt(BlockPointer(new ForeignBlock(memory, alignment, tenure)));
  // The caller's work on the current stream may still be writing it.
  state->Cuda.Order(true);
  state->Publish(manager.GetBlock()->Capacity);
  state->IsBorrowed = tenure == Tenure::Borrowed;
  Header = state.release();
}

} // namespace vtkmlike::cont::internal
