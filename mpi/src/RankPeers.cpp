#include "RankPeers.h"

#include <vtkmlike/cont/ErrorFilterExecution.h>
#include <vtkmlike/cont/Ghosts.h>
#include <vtkmlike/cont/internal/algorithm/Map.h>
#include <vtkmlike/mpi/internal/Gather.h>

#include <numeric>

namespace vtkmlike::mpi::internal
{

void RankPeers::Run(const std::function<void()>& work)
{
  Failure failure;
  failure.Attempt(work);
  if (SharedError)
  {
    std::rethrow_exception(SharedError);
  }
  failure.Share(*Input.Communicator);
}

void RankPeers::Meet()
try
{
  Failure().Share(*Input.Communicator);
}
catch (...)
{
  SharedError = std::current_exception();
  throw;
}

std::vector<std::byte> RankPeers::GatherBytes(std::span<const std::byte> own)
{
  Meet();
  return internal::GatherBytes(*Input.Communicator, own);
}

std::vector<std::byte> RankPeers::ExchangeBytes(const std::vector<std::span<const std::byte>>& lists)
{
  const std::size_t ranks = ToSize(Ranks);
  std::vector<Id> sending(ranks);
  std::vector<Id> coming(ranks);
  for (std::size_t rank = 0; rank < ranks; ++rank)
  {
    sending[rank] = std::ssize(lists.at(rank));
  }
  Meet();
  Check(MPI_Alltoall(sending.data(), 1, MPI_INT64_T, coming.data(), 1, MPI_INT64_T, *Input.Communicator));
  const Id total = std::reduce(coming.begin(), coming.end());
  std::vector<std::byte> all(ToSize(total));
  std::vector<MPI_Request> requests;
  requests.reserve(2 * ranks + ToSize((total + std::reduce(sending.begin(), sending.end())) / MessageBytes));
  // A rank that has no memory for those says so here, before the others send to it.
  Meet();

  const auto post = [&](auto call, auto* bytes, Id count, std::size_t rank)
  {
    for (Id done = 0; done < count; done += MessageBytes)
    {
      Check(call(bytes + done, static_cast<int>(Min(count - done, +MessageBytes)), MPI_BYTE,
                 static_cast<int>(rank), 0, *Input.Communicator, &requests.emplace_back()));
    }
  };
  std::byte* next = all.data();
  for (std::size_t rank = 0; rank < ranks; next += coming[rank++])
  {
    post(MPI_Irecv, next, coming[rank], rank);
    post(MPI_Isend, lists[rank].data(), sending[rank], rank);
  }
  Check(MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE));
  return all;
}

void RankPeers::AddUp(const cont::ArrayHandle<Id>& counts)
{
  Id* const values = counts.WritePortal().GetArray();
  const Id size = counts.GetNumberOfValues();
  Meet();
  RequireSame(*Input.Communicator, "the number of a filter's bins or counts", { size });
  for (Id done = 0; done < size; done += MessageBytes)
  {
    Check(MPI_Allreduce(MPI_IN_PLACE, values + done, static_cast<int>(Min(size - done, +MessageBytes)),
                        MPI_INT64_T, MPI_SUM, *Input.Communicator));
  }
}

void RankPeers::VisitCounted(const cont::DataSet& partition,
                             const cont::Field& field,
                             cont::internal::FunctionRef<const cont::UnknownArrayHandle&> use)
{
  if (!Slabs.empty() || (Input.IsGrid() && partition.GetNumberOfPoints() != Input.Own.GetNumberOfPoints()))
  {
    throw cont::ErrorFilterExecution("A filter that declares ghost layers cannot count values across ranks.");
  }
  if (!field.IsPointField() && !field.IsCellField() && Input.Rank != Input.Leader)
  {
    return;
  }
  // A shared point is counted by the piece whose cell starts at it.
  const Block block = Input.GetBlock();
  const Block counted = Between(block.Start, EndOf(block) - Min(Input.Extents - EndOf(block), Id3(1)));
  if (counted == block || !field.IsPointField())
  {
    return Peers::VisitCounted(partition, field, use);
  }
  const cont::DeviceAdapterId device = cont::internal::ResolveLibraryDevice(cont::DeviceAdapterTagAny{});
  const Patch all = AsPatch(field.GetData(), block, device);
  const cont::ArrayHandle<UInt8> classes = cont::internal::ClassifyPoints(device, partition);
  const IdComponent axis = counted.Extents[2] > 1 ? 2 : (counted.Extents[1] > 1 ? 1 : 0);
  constexpr Id batchPoints = Id{ 1 } << 21;
  const Id layers = Max(batchPoints / (CountOf(counted) / counted.Extents[axis]), Id{ 1 });
  for (Id first = counted.Start[axis]; first < EndOf(counted)[axis]; first += layers)
  {
    const Block part = Restrict(counted, axis, first, first + layers);
    const auto copyPart = [&](const Patch& from, const cont::UnknownArrayHandle& values)
    {
      values.Allocate(CountOf(part));
      cont::internal::Step launch(device, "Copying a rank's own points");
      CopyPatch(launch, from.Cut(part.Start - block.Start, part.Extents), AsPatch(values, part, device),
                GetValueBytes(values));
      return values;
    };
    cont::DataSet batch;
    batch.AddPointField("values", copyPart(all, field.GetData().NewInstanceBasic()));
    if (classes.GetNumberOfValues() > 0)
    {
      batch.AddPointField(cont::Field::GhostsName,
                          copyPart(AsPatch(classes, block, device), cont::ArrayHandle<UInt8>()));
    }
    Peers::VisitCounted(batch, batch.GetField(0), use);
  }
}

} // namespace vtkmlike::mpi::internal
