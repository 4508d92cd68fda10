#include <vtkmlike/cont/internal/Buffer.h>

#include "BufferState.h"
#include "DeviceServices.h"
#include "HostErrors.h"
#include "Recording.h"
#include "TokenAccess.h"

#include <vtkmlike/cont/ErrorBadAllocation.h>
#include <vtkmlike/cont/internal/Throw.h>

namespace vtkmlike::cont::internal
{

namespace
{

void RequireInside(PitchedRange range, Id width, Id rows, Id bytes)
{
  Id reach = 0;
  if (range.Offset < 0 || range.Offset > bytes - width ||
      __builtin_mul_overflow(range.Pitch, rows - 1, &reach) || reach < -range.Offset ||
      reach > bytes - width - range.Offset)
  {
    ThrowBadValue("{} rows of {} bytes, from byte {} at a pitch of {}, do not lie within {} bytes.",
                  { rows, width, range.Offset, range.Pitch, bytes });
  }
}

void RequireUnrecorded(const Buffer& buffer, const char* what)
{
  if (const Recording* const recording = Recording::Find())
  {
    recording->RequireUnused(buffer, what);
  }
}

} // namespace

Buffer::Buffer()
  : Header(new BufferState)
{
}

Buffer::Buffer(const Buffer& other) noexcept
  : Header(other.Header)
{
  GetState().Owners.fetch_add(1, std::memory_order_relaxed);
}

Buffer& Buffer::operator=(const Buffer& other) noexcept
{
  Buffer copy(other);
  std::swap(Header, copy.Header);
  return *this;
}

Buffer::~Buffer()
{
  if (GetState().Owners.fetch_sub(1, std::memory_order_acq_rel) == 1)
  {
    delete &GetState();
  }
}

BufferState& Buffer::GetState() const
{
  return static_cast<BufferState&>(*Header);
}

const void* Buffer::GetAddress() const
{
  return GetState().Address.load(std::memory_order_relaxed);
}

bool Buffer::IsReadOnly() const
{
  const std::lock_guard lock(GetState().Mutex);
  return GetState().IsReadOnly();
}

bool Buffer::IsValidOn(DeviceAdapterId device) const
{
  const std::lock_guard lock(GetState().Mutex);
  return (GetState().IsMapped() ? GetState().Home() : GetState().ManagerFor(device)).IsValid();
}

void Buffer::SetHostMemory(HostMemory kind) const
{
  RequireUnrecorded(*this, "given other memory");
  const std::lock_guard lock(GetState().Mutex);
  if (kind != GetState().Kind)
  {
    GetState().SetHostMemory(kind, cuda::GetProblem().empty());
  }
}

Lease Buffer::Prepare(Access access, const Destination& destination, Id bytes) const
{
  if (Recording* const recording = Recording::Find()) [[unlikely]]
  {
    return recording->Prepare(*this, access, destination, bytes);
  }
  Recording::RequireCacheable(*this);
  const bool isControl = destination.Device == DeviceAdapterTagUndefined{};
  if (isControl)
  {
    cuda::Wait();
  }
  else if (!IsBuiltForHost(destination.Device))
  {
    RequireDevice(destination.Device);
  }
  if (destination.Holder != nullptr)
  {
    TokenAccess::MakeRoom(*destination.Holder);
  }

  BufferState& state = GetState();
  const std::lock_guard lock(state.Mutex);
  if (access != Access::Read)
  {
    state.RequireWritable();
  }
  ArrayManagerExecution& manager = state.Claim(state.ManagerFor(destination.Device));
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
    manager.Order(true);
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
  if (Recording::Find() != nullptr && bytes == GetNumberOfBytes())
  {
    return;
  }
  RequireUnrecorded(*this, "resized");
  const std::lock_guard lock(GetState().Mutex);
  GetState().Resize(bytes, preserve);
}

void Buffer::Fill(const void* pattern, Id patternBytes, Id begin, Id end) const
{
  const std::span value(static_cast<const std::byte*>(pattern), static_cast<std::size_t>(patternBytes));
  if (begin >= end)
  {
    return;
  }
  if (Recording* const recording = Recording::Find())
  {
    return recording->Fill(*this, value, begin, end);
  }
  const std::lock_guard lock(GetState().Mutex);
  GetState().Fill(value, begin, end);
}

void Buffer::CopyNow(const Buffer& source) const
{
  if (Recording::Find() == nullptr)
  {
    return DeepCopyFrom(source);
  }
  const Buffer kept;
  {
    const Recording::Scope immediately;
    kept.DeepCopyFrom(source);
  }
  DeepCopyFrom(kept);
}

void Buffer::DeepCopyFrom(const Buffer& source) const
{
  if (*this == source)
  {
    return;
  }
  if (Recording* const recording = Recording::Find())
  {
    return recording->Copy(source, *this);
  }
  BufferState& from = source.GetState();
  const std::scoped_lock lock(GetState().Mutex, from.Mutex);
  GetState().RequireWritable();
  const Id bytes = from.Bytes;
  if (from.Home().IsValid())
  {
    GetState().RequireRoom(bytes);
    ArrayManagerExecution& manager =
      GetState().Claim(from.Cuda.IsValid() ? GetState().Cuda : GetState().Host);
    manager.CopyFrom(from.Home(), bytes, bytes);
    GetState().KeepOnly(manager, bytes);
    GetState().Portals.ExpireAll();
    return;
  }
  GetState().Resize(bytes, CopyFlag::Off);
  if (!from.Pattern.empty() && bytes > 0)
  {
    GetState().Fill(from.Pattern, 0, bytes);
  }
}

void Buffer::MoveFrom(const Buffer& source) const
{
  if (!GetState().MayTradeMemory() || !source.GetState().MayTradeMemory() || Recording::Find() != nullptr)
  {
    DeepCopyFrom(source);
    return;
  }
  BufferState& state = GetState();
  BufferState& from = source.GetState();
  const std::lock_guard lock(state.Mutex);
  const Id bytes = state.Bytes;
  std::swap(state.Host, from.Host);
  std::swap(state.Cuda, from.Cuda);
  std::swap(state.Pattern, from.Pattern);
  state.Publish(from.Bytes);
  from.Publish(bytes);
  from.Portals.ExpireAll();
  state.Portals.ExpireAll();
}

void Buffer::Read(Id offset, Id bytes, void* to) const
{
  if (Recording::Find() != nullptr)
  {
    Recording::Refuse("A value is read on the host");
  }
  cuda::Wait();
  BufferState& state = GetState();
  const std::lock_guard lock(state.Mutex);
  RequireInside({ offset, bytes }, bytes, 1, state.Bytes);
  ArrayManagerExecution& manager = state.Host.IsValid() ? state.Host : state.Home();
  state.Load(manager);
  manager.Read(offset, bytes, static_cast<std::byte*>(to));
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
  RequireInside(from, width, rows, source.GetNumberOfBytes());
  RequireInside(to, width, rows, GetNumberOfBytes());
  if (rows > 1 && to.Pitch < width && to.Pitch > -width)
  {
    ThrowBadValue("Rows of {} bytes cannot be written at a pitch of {}.", { width, to.Pitch });
  }
  if (Recording* const recording = Recording::Find())
  {
    return recording->Copy(source, from, *this, to, width, rows);
  }
  const std::scoped_lock lock(GetState().Mutex, source.GetState().Mutex);
  GetState().RequireWritable();
  // A buffer with no valid copy yet is placed in the memory space of the other.
  BufferState& state = GetState();
  BufferState& other = source.GetState();
  const auto place = [](BufferState& own, BufferState& peer) -> auto&
  { return (own.Home().IsValid() ? own : peer).Cuda.IsValid() ? own.Cuda : own.Host; };
  other.Load(place(other, state));
  ArrayManagerExecution& home = place(state, other);
  state.Load(home);
  home.CopyPitchedFrom(source.GetState().Home(), from, to, width, rows);
  GetState().KeepOnly(home, GetState().Bytes);
  GetState().Portals.ExpireAll();
}

void Buffer::TrustLender() const
{
  BufferState& state = GetState();
  const std::lock_guard lock(state.Mutex);
  if (const Recording* const recording = Recording::Find(); recording != nullptr &&
      state.Lender().IsBorrowed() && &state.Lender() != &state.ManagerFor(recording->Device))
  {
    Recording::Refuse("Borrowed memory is copied between the host and the GPU");
  }
  if (state.Lender().IsBorrowed() && state.Lender().IsValid())
  {
    state.KeepOnly(state.Lender(), state.Bytes);
  }
}

void Buffer::ReturnToLender() const
{
  BufferState& state = GetState();
  const std::lock_guard lock(state.Mutex);
  if (state.Lender().IsBorrowed())
  {
    state.Load(state.Lender());
    state.KeepOnly(state.Lender(), state.Bytes);
  }
}

void Buffer::ReleaseResourcesExecution() const
{
  RequireUnrecorded(*this, "released");
  const std::lock_guard lock(GetState().Mutex);
  if (GetState().Cuda.IsValid() && GetState().Pattern.empty())
  {
    GetState().Load(GetState().Host);
  }
  if (!GetState().Cuda.IsBorrowed())
  {
    GetState().Claim(GetState().Host);
    GetState().Cuda.ReleaseResources();
  }
}

void Buffer::ReleaseResources() const
{
  RequireUnrecorded(*this, "released");
  const std::lock_guard lock(GetState().Mutex);
  GetState().Host.ReleaseResources();
  GetState().Cuda.ReleaseResources();
  GetState().Discard(0);
  GetState().Portals.ExpireAll();
}

exec::internal::ErrorReporter MakeReporter(const Destination& destination)
{
  if (destination.Device == DeviceAdapterTagCuda{})
  {
    return { cuda::GetErrorBuffer(TokenAccess::TaskName(*destination.Holder)), nullptr };
  }
  return { {}, [](const char* message) { throw PortalError(message); } };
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
