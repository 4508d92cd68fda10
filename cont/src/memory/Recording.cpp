#include "Recording.h"

#include "BufferState.h"

#include <vtkmlike/cont/ErrorExecution.h>
#include <vtkmlike/cont/internal/Throw.h>

namespace vtkmlike::cont::internal
{
namespace
{

/// An output keeps its values until a run has replaced them, unless a failure has spoiled them anyway.
Lease PrepareOutput(const Buffer& buffer, const Destination& destination, Id bytes)
{
  try
  {
    return buffer.Prepare(bytes == buffer.GetNumberOfBytes() ? Access::ReadWrite : Access::Overwrite,
                          destination, bytes);
  }
  catch (const ErrorExecution&)
  {
    return buffer.Prepare(Access::Overwrite, destination, bytes);
  }
}

} // namespace

Recording::~Recording()
{
  for (const Use& use : Uses)
  {
    if (use.Memory)
    {
      --use.Memory->Graphs;
    }
  }
}

void Recording::Refuse(const std::string& what)
{
  throw ErrorBadValue(what + ", which a Graph cannot replay; do it before or after the recording.");
}

void Recording::RequireDevice(DeviceAdapterId device, const char* who) const
{
  if ((device == DeviceAdapterTagCuda{}) != (Device == DeviceAdapterTagCuda{}))
  {
    throw ErrorBadValue(who + (" is on " + device.GetName()) +
                        ", but the Graph that is being recorded is on " + Device.GetName() + ".");
  }
}

void Recording::RequireUnused(const Buffer& buffer, const char* what) const
{
  if (std::ranges::find(Uses, buffer, &Use::Array) != Uses.end())
  {
    Refuse(std::string("An array that an earlier step uses is ") + what);
  }
}

void Recording::RequireUnwritten(const Buffer& buffer) const
{
  if (const auto use = std::ranges::find(Uses, buffer, &Use::Array); use != Uses.end() && use->IsWritten)
  {
    Refuse("A cell set works something out once from an array that an earlier step writes");
  }
}

Lease Recording::Prepare(const Buffer& buffer, Access access, const Destination& destination, Id bytes)
{
  if (destination.Device == DeviceAdapterTagUndefined{})
  {
    Refuse("An array is read or written on the host");
  }
  RequireDevice(destination.Device, "An array's portal");
  const bool isReplaced = access == Access::Overwrite;
  if (isReplaced && bytes != buffer.GetNumberOfBytes())
  {
    RequireUnused(buffer, "resized");
  }

  const Scope immediately;
  const Lease lease =
    isReplaced ? PrepareOutput(buffer, destination, bytes) : buffer.Prepare(access, destination);
  auto use = std::ranges::find(Uses, buffer, &Use::Array);
  if (use == Uses.end())
  {
    use = Uses.insert(use, Use{ buffer, nullptr, lease.Data, lease.Bytes, isReplaced });
    const std::lock_guard lock(buffer.GetState().Mutex);
    if (Block* const block = buffer.GetState().ManagerFor(Device).GetBlock())
    {
      block->Retain();
      ++block->Graphs;
      use->Memory.reset(block);
    }
  }
  use->IsWritten = use->IsWritten || access != Access::Read;
  return lease;
}

MemorySpace& Recording::GetSpace() const
{
  return Device == DeviceAdapterTagCuda{} ? GetCudaSpace() : GetHostSpace();
}

void Recording::Fill(const Buffer& buffer, std::span<const std::byte> pattern, Id begin, Id end)
{
  Token token;
  const Id bytes = buffer.GetNumberOfBytes();
  const Access access = end - begin == bytes && !buffer.IsBorrowed() ? Access::Overwrite : Access::ReadWrite;
  std::byte* const first =
    static_cast<std::byte*>(Prepare(buffer, access, { Device, &token }, bytes).Data) + begin;
  Step step{ Device, "Filling an array",
             [&space = GetSpace(), first, count = end - begin,
              value = std::vector(pattern.begin(), pattern.end())](Launch&)
             { space.Fill(first, count, value); } };
  Steps.push_back(std::move(step));
}

void Recording::AddCopy(const RowCopy& copy)
{
  if (copy.Width > 0)
  {
    Step step{ Device, "Copying an array", [&space = GetSpace(), copy](Launch&) { space.Copy(copy); } };
    Steps.push_back(std::move(step));
  }
}

void Recording::Copy(const Buffer& source, const Buffer& target)
{
  Token token;
  const Lease from = Prepare(source, Access::Read, { Device, &token }, 0);
  {
    const std::lock_guard lock(target.GetState().Mutex);
    target.GetState().RequireRoom(from.Bytes);
  }
  const Lease to = Prepare(target, Access::Overwrite, { Device, &token }, from.Bytes);
  AddCopy(RowCopy::Flat(static_cast<std::byte*>(to.Data), static_cast<std::byte*>(from.Data), from.Bytes));
}

void Recording::Copy(
  const Buffer& source, PitchedRange from, const Buffer& target, PitchedRange to, Id width, Id rows)
{
  Token token;
  const auto* const read = static_cast<std::byte*>(Prepare(source, Access::Read, { Device, &token }, 0).Data);
  auto* const written =
    static_cast<std::byte*>(Prepare(target, Access::ReadWrite, { Device, &token }, 0).Data);
  AddCopy({ written + to.Offset, to.Pitch, read + from.Offset, from.Pitch, width, rows });
}

void Recording::Close()
{
  for (Use& use : Uses)
  {
    use.Extents = use.Array.GetGrid().Extents;
  }
}

void Recording::Open(Token& token) const
{
  for (const Use& use : Uses)
  {
    if (use.Array.GetNumberOfBytes() != use.Bytes || use.Array.GetGrid().Extents != use.Extents)
    {
      ThrowBadValue(
        "Graph: an array that had {} bytes when it was recorded has been resized, and has {}; record "
        "the graph again.",
        { use.Bytes, use.Array.GetNumberOfBytes() });
    }
  }
  const Destination destination{ Device, &token };
  for (const Use& use : Uses)
  {
    const Lease lease = use.IsReplaced
      ? PrepareOutput(use.Array, destination, use.Bytes)
      : use.Array.Prepare(use.IsWritten ? Access::ReadWrite : Access::Read, destination);
    if (use.Bytes > 0 && lease.Data != use.Address)
    {
      ThrowBadValue(
        "Graph: an array of {} bytes has been given other memory since it was recorded, by a resize "
        "or a release; record the graph again.",
        { use.Bytes });
    }
  }
}

} // namespace vtkmlike::cont::internal
