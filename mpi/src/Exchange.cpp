#include "Exchange.h"

#include <vtkmlike/cont/internal/algorithm/Map.h>

#include <algorithm>

namespace vtkmlike::mpi::internal
{

namespace
{

/// Moves a message's bytes between the host and the GPU, and waits until they have arrived.
void Stage(const Buffer& from, const Buffer& to, Id bytes)
{
  if (from != to)
  {
    to.CopyPitchedFrom(from, { 0, bytes }, { 0, bytes }, bytes, 1);
  }
}

} // namespace

Exchange::Exchange(MPI_Comm communicator,
                   const std::vector<Block>& sources,
                   const std::vector<Wish>& wishes,
                   Id valueBytes,
                   cont::DeviceAdapterId device,
                   cont::HostMemory staging)
  : Communicator(communicator)
  , ValueBytes(valueBytes)
  , Device(device)
{
  const int own = RankIn(communicator);
  for (const Wish& wish : wishes)
  {
    const bool isOwn = wish.Rank == own;
    for (int giver = isOwn ? 0 : own; giver < (isOwn ? std::ssize(sources) : own + 1); ++giver)
    {
      const Block& source = sources[ToSize(giver)];
      if (const Block part = Intersect(source, wish.Box); !part.IsEmpty())
      {
        (isOwn ? (giver == own ? Kept : Received.Parcels) : Sent.Parcels)
          .push_back({ isOwn ? giver : wish.Rank, part.Extents, part.Start - source.Start, wish.Target,
                       wish.Start + part.Start - wish.Box.Start });
      }
    }
  }
  Prepare(Sent, staging);
  Prepare(Received, staging);
  Requests.resize(Sent.Messages.size() + Received.Messages.size());
}

void Exchange::Prepare(Traffic& traffic, cont::HostMemory staging) const
{
  // Stable, so that both ends have a message's parcels in the order of the wishes.
  std::stable_sort(traffic.Parcels.begin(), traffic.Parcels.end(),
                   [](const Parcel& a, const Parcel& b) { return a.Peer < b.Peer; });
  for (const Parcel& parcel : traffic.Parcels)
  {
    traffic.Bytes += cont::internal::CountBytes(ReduceProduct(parcel.Extents), ToSize(ValueBytes));
  }
  if (Device == cont::DeviceAdapterTagCuda{} && traffic.Bytes > 0)
  {
    traffic.OnHost.SetHostMemory(staging);
    traffic.OnDevice = Buffer();
    Place(traffic.OnDevice, traffic.Bytes, Device);
  }
  char* next = PlaceOnHost(traffic.OnHost, traffic.Bytes);

  std::vector<Message>& messages = traffic.Messages;
  for (const Parcel& parcel : traffic.Parcels)
  {
    for (Id left = ReduceProduct(parcel.Extents) * ValueBytes; left > 0;)
    {
      if (messages.empty() || messages.back().Peer != parcel.Peer || messages.back().Bytes == MessageBytes)
      {
        messages.push_back({ parcel.Peer, next, 0 });
      }
      const Id taken = std::min(left, MessageBytes - messages.back().Bytes);
      messages.back().Bytes += static_cast<int>(taken);
      next += taken;
      left -= taken;
    }
  }
}

void Exchange::Begin(Failure& failure, const Patch& source, std::span<const Patch> targets) noexcept
{
  IsUnconfirmed = true;
  MPI_Request* request = Requests.data();
  for (const Message& message : Received.Messages)
  {
    MPI_Irecv(message.Data, message.Bytes, MPI_BYTE, message.Peer, 0, Communicator, request++);
  }
  failure.Attempt(
    [&]
    {
      cont::internal::Step launch(Device, "Packing a message");
      Id offset = 0;
      for (const Parcel& parcel : Sent.Parcels)
      {
        CopyPatch(launch, source.Cut(parcel.From, parcel.Extents),
                  Patch::Dense(Sent.OnDevice, parcel.Extents, offset), ValueBytes);
        offset += ReduceProduct(parcel.Extents);
      }
    });
  failure.Attempt([&] { Stage(Sent.OnDevice, Sent.OnHost, Sent.Bytes); });
  for (const Message& message : Sent.Messages)
  {
    MPI_Isend(message.Data, message.Bytes, MPI_BYTE, message.Peer, 0, Communicator, request++);
  }
  failure.Attempt(
    [&]
    {
      cont::internal::Step launch(Device, "Copying within a rank");
      for (const Parcel& parcel : Kept)
      {
        CopyPatch(launch, source.Cut(parcel.From, parcel.Extents),
                  targets[parcel.Target].Cut(parcel.To, parcel.Extents), ValueBytes);
      }
    });
}

void Exchange::Poll() noexcept
{
  int isDone = 0;
  MPI_Testall(static_cast<int>(Requests.size()), Requests.data(), &isDone, MPI_STATUSES_IGNORE);
}

void Exchange::End(Failure& failure, std::span<const Patch> targets) noexcept
{
  MPI_Waitall(static_cast<int>(Requests.size()), Requests.data(), MPI_STATUSES_IGNORE);
  failure.Attempt(
    [&]
    {
      Stage(Received.OnHost, Received.OnDevice, Received.Bytes);
      cont::internal::Step launch(Device, "Unpacking a message");
      Id offset = 0;
      for (const Parcel& parcel : Received.Parcels)
      {
        CopyPatch(launch, Patch::Dense(Received.OnDevice, parcel.Extents, offset),
                  targets[parcel.Target].Cut(parcel.To, parcel.Extents), ValueBytes);
        offset += ReduceProduct(parcel.Extents);
      }
    });
}

void Exchange::Run(const Patch& source, std::span<const Patch> targets)
{
  Failure failure;
  Begin(failure, source, targets);
  End(failure, targets);
  failure.Share(Communicator);
  Confirm();
}

} // namespace vtkmlike::mpi::internal
