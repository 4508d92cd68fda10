#include <vtkmlike/cont/internal/Buffer.h>

#include "BufferState.h"
#include "Devices.h"
#include "TokenAccess.h"
#include "cuda/Cuda.h"

#include <vtkmlike/cont/ErrorBadAllocation.h>
#include <vtkmlike/cont/internal/Throw.h>

namespace vtkmlike::cont::internal
{

namespace
{

class ExternalBlock final : public Block
{
public:
  explicit ExternalBlock(const ExternalMemory& memory)
    : Memory(memory)
  {
    Data = static_cast<std::byte*>(memory.Data);
    Capacity = memory.Bytes;
    IsBorrowed = memory.IsBorrowed;
  }

  ~ExternalBlock() override { Release(Memory); }

  static void Release(const ExternalMemory& memory)
  {
    if (memory.Release != nullptr)
    {
      memory.Release(memory.Owner);
    }
  }

private:
  ExternalMemory Memory;
};

void RequireInside(PitchedRange range, Id width, Id rows, Id bytes)
{
  Id reach = 0;
  if (range.Offset < 0 || range.Pitch < width || __builtin_mul_overflow(range.Pitch, rows - 1, &reach) ||
      range.Offset > bytes - width || reach > bytes - width - range.Offset)
  {
    ThrowBadValue("{} rows of {} bytes, from byte {} at a pitch of {}, do not lie within {} bytes.",
                  { rows, width, range.Offset, range.Pitch, bytes });
  }
}

} // namespace

Buffer::Buffer()
  : State(new BufferState)
{
}

Buffer::Buffer(const ExternalMemory& memory)
{
  std::unique_ptr<BufferState> state;
  try
  {
    state = std::make_unique<BufferState>();
    state->Host.Adopt(BlockPointer(new ExternalBlock(memory)));
  }
  catch (...)
  {
    ExternalBlock::Release(memory);
    throw;
  }
  state->Publish(memory.Bytes);
  State = state.release();
}

Buffer::Buffer(const Buffer& other) noexcept
  : State(other.State)
{
  State->Owners.fetch_add(1, std::memory_order_relaxed);
}

Buffer& Buffer::operator=(const Buffer& other) noexcept
{
  Buffer copy(other);
  std::swap(State, copy.State);
  return *this;
}

Buffer::~Buffer()
{
  if (State->Owners.fetch_sub(1, std::memory_order_acq_rel) == 1)
  {
    delete State;
  }
}

Id Buffer::GetNumberOfBytes() const
{
  return State->Bytes.load(std::memory_order_relaxed);
}

const void* Buffer::GetHostAddress() const
{
  return State->HostAddress.load(std::memory_order_relaxed);
}

bool Buffer::IsValidOn(DeviceAdapterId device) const
{
  const std::lock_guard lock(State->Mutex);
  return State->ManagerFor(device).IsValid();
}

Lease Buffer::Prepare(Access access, const Destination& destination, Id bytes) const
{
  const bool isControl = destination.Device == DeviceAdapterTagUndefined{};
  isControl ? cuda::Wait() : RequireDevice(destination.Device);
  if (destination.Holder != nullptr)
  {
    TokenAccess::MakeRoom(*destination.Holder);
  }

  BufferState& state = *State;
  const std::lock_guard lock(state.Mutex);
  ArrayManagerExecution& manager = state.ManagerFor(destination.Device);
  bool isBlank = false;
  if (access == Access::Overwrite)
  {
    state.RequireRoom(bytes);
    isBlank = manager.AllocateArrayForOutput(bytes) || bytes != state.Bytes;
  }
  else
  {
    state.Load(manager);
    bytes = state.Bytes;
  }

  if (access != Access::Read)
  {
    state.KeepOnly(manager, bytes);
  }
  const bool isWrittenByLaunch = access == Access::Overwrite || (access == Access::ReadWrite && !isControl);
  if (isWrittenByLaunch)
  {
    manager.OpenForWriting();
    state.Portals.ExpireAll();
  }
  else if (&manager == &state.Cuda)
  {
    state.Portals.ExpireWriters();
  }

  if (destination.Holder != nullptr && manager.GetBlock() != nullptr)
  {
    TokenAccess::Attach(*destination.Holder, *manager.GetBlock(), isWrittenByLaunch, isBlank);
  }
  return { manager.GetData(), bytes, state.Portals.MakeGuard(access, destination) };
}

void Buffer::Resize(Id bytes, CopyFlag preserve) const
{
  const std::lock_guard lock(State->Mutex);
  State->Resize(bytes, preserve);
}

void Buffer::Fill(const void* pattern, Id patternBytes, Id begin, Id end) const
{
  if (begin < end)
  {
    const std::lock_guard lock(State->Mutex);
    State->Fill({ static_cast<const std::byte*>(pattern), static_cast<std::size_t>(patternBytes) }, begin,
                end);
  }
}

void Buffer::DeepCopyFrom(const Buffer& source) const
{
  if (*this == source)
  {
    return;
  }
  BufferState& from = *source.State;
  const std::scoped_lock lock(State->Mutex, from.Mutex);
  const Id bytes = from.Bytes;
  if (from.Home().IsValid())
  {
    State->RequireRoom(bytes);
    ArrayManagerExecution& manager = from.Cuda.IsValid() ? State->Cuda : State->Host;
    manager.CopyFrom(from.Home(), bytes, bytes);
    State->KeepOnly(manager, bytes);
    State->Portals.ExpireAll();
    return;
  }
  State->Resize(bytes, CopyFlag::Off);
  if (!from.Pattern.empty() && bytes > 0)
  {
    State->Fill(from.Pattern, 0, bytes);
  }
}

void Buffer::CopyPitchedFrom(
  const Buffer& source, PitchedRange from, PitchedRange to, Id width, Id rows) const
{
  if (*this == source || width < 0 || rows < 0)
  {
    ThrowBadValue("A copy of {} rows of {} bytes needs two different buffers and no negative size.",
                  { rows, width });
  }
  if (width == 0 || rows == 0)
  {
    return;
  }
  const std::scoped_lock lock(State->Mutex, source.State->Mutex);
  RequireInside(from, width, rows, source.State->Bytes);
  RequireInside(to, width, rows, State->Bytes);
  source.State->Load(source.State->Home());
  ArrayManagerExecution& home = State->Home();
  State->Load(home);
  home.CopyPitchedFrom(source.State->Home(), from, to, width, rows);
  State->KeepOnly(home, State->Bytes);
  State->Portals.ExpireAll();
}

void Buffer::ReleaseResourcesExecution() const
{
  const std::lock_guard lock(State->Mutex);
  if (State->Cuda.IsValid() && State->Pattern.empty())
  {
    State->Load(State->Host);
  }
  State->Cuda.ReleaseResources();
}

void Buffer::ReleaseResources() const
{
  const std::lock_guard lock(State->Mutex);
  State->Host.ReleaseResources();
  State->Discard(0);
  State->Portals.ExpireAll();
}

Id CountBytes(Id count, std::size_t valueBytes)
{
  Id bytes = 0;
  if (count < 0)
  {
    ThrowBadValue("An array cannot have {} values.", { count });
  }
  if (__builtin_mul_overflow(count, valueBytes, &bytes))
  {
    throw ErrorBadAllocation("The size of " + std::to_string(count) + " values of " +
                             std::to_string(valueBytes) + " bytes overflows 64 bits.");
  }
  return bytes;
}

} // namespace vtkmlike::cont::internal
