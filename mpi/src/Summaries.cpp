// Ranges, histograms and statistics of all pieces.
#include <vtkmlike/mpi/Filters.h>

#include "Pieces.h"

#include <vtkmlike/Math.h>
#include <vtkmlike/cont/Ghosts.h>
#include <vtkmlike/cont/RuntimeDeviceTracker.h>
#include <vtkmlike/cont/internal/FieldAccess.h>
#include <vtkmlike/filter/internal/Counted.h>
#include <vtkmlike/mpi/internal/VisitAll.h>

#include <algorithm>
#include <cstring>
#include <span>

namespace vtkmlike::mpi::internal
{

namespace
{

/// The points that a rank counts are copied out of its piece about this many at a time.
constexpr Id BatchPoints = Id{ 1 } << 21;

/// Calls `use`, at least once and on the chosen device, with data sets that between them and all ranks' have
/// each value of the filter's active field once, with any ghost marks. Collective.
void ForEachBatch(const DeviceChoice& choice,
                  const filter::Filter& filter,
                  const Pieces& input,
                  const std::function<void(const cont::DataSet&)>& use)
{
  const std::string& name = filter.GetActiveFieldName();
  const Association association = filter.GetActiveFieldAssociation();
  const auto holding = [&](const cont::UnknownArrayHandle& values)
  {
    cont::DataSet batch;
    batch.AddField(name, association == Association::Any ? Association::Points : association, values);
    return batch;
  };
  const auto work = [&]
  {
    const cont::DeviceAdapterId device = choice.Resolve();
    const cont::ScopedRuntimeDeviceTracker scope(device);
    const cont::Field* const field =
      input.Own.HasField(name, association) ? &input.Own.GetField(name, association) : nullptr;
    const bool isPerItem = field != nullptr && (field->IsPointField() || field->IsCellField());
    if (!input.IsActive() || (input.Rank != input.Leader && !isPerItem))
    {
      return use(holding(cont::ArrayHandle<Float32>()));
    }
    // A shared point is counted by the piece whose cell starts at it.
    const Block block = input.GetBlock();
    const Block counted = Between(block.Start, EndOf(block) - Min(input.Extents - EndOf(block), Id3(1)));
    if (counted == block || field == nullptr || !field->IsPointField() ||
        field->GetData().GetNumberOfComponentsFlat() != 1 || filter.GetUseCoordinateSystemAsField())
    {
      return use(input.Own);
    }
    const Patch all = AsPatch(field->GetData(), block, device);
    const cont::ArrayHandle<UInt8> classes = cont::internal::ClassifyPoints(device, input.Own);
    const IdComponent axis = counted.Extents[2] > 1 ? 2 : (counted.Extents[1] > 1 ? 1 : 0);
    const Id layers = Max(BatchPoints / (CountOf(counted) / counted.Extents[axis]), Id{ 1 });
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
      cont::DataSet batch = holding(copyPart(all, field->GetData().NewInstanceBasic()));
      if (classes.GetNumberOfValues() > 0)
      {
        cont::Field marks(batch.MakeUnusedName("marks", Association::Points), Association::Points,
                          copyPart(AsPatch(classes, block, device), cont::ArrayHandle<UInt8>()));
        marks.SetRole(cont::Field::Role::Ghosts);
        batch.AddField(marks);
      }
      use(batch);
    }
  };
  RunTogether(*input.Communicator, work);
}

} // namespace

std::vector<Range> FindRanges(const DeviceChoice& device,
                              const DistributedDataSet& data,
                              const std::string* name,
                              Association association,
                              bool finiteOnly)
{
  const Pieces& pieces = data.GetPieces();
  MPI_Comm communicator = *pieces.Communicator;
  std::vector<Range> own;
  const auto find = [&]
  {
    cont::internal::Step launch(device.Resolve(), "ComputeRange");
    const bool areCoordinates = name == nullptr || pieces.Own.GetCoordinateSystemIndex(*name) == 0;
    if (name == nullptr && pieces.Own.GetNumberOfPoints() == 0)
    {
      own.resize(3);
    }
    else if (pieces.Rank == pieces.Leader ||
             (pieces.IsActive() && (name == nullptr || pieces.Own.HasField(*name, association))))
    {
      const cont::DataSet piece = areCoordinates ? pieces.GetExactPiece() : pieces.Own;
      const cont::Field field =
        name == nullptr ? cont::Field(piece.GetCoordinateSystem()) : piece.GetField(*name, association);
      own = cont::internal::ComputeRanges(launch, filter::internal::SelectCounted(launch, piece, field),
                                          finiteOnly);
    }
  };
  RunTogether(communicator, find);

  std::vector<Range> ranges = own;
  Broadcast(communicator, pieces.Leader, ranges);
  own.resize(ranges.size());
  VisitAll(communicator, own.data(), own.size() * sizeof(Range),
           [&](const void* bytes)
           {
             std::vector<Range> other(ranges.size());
             std::memcpy(other.data(), bytes, other.size() * sizeof(Range));
             for (std::size_t component = 0; component < ranges.size(); ++component)
             {
               ranges[component].Include(other[component]);
             }
           });
  return ranges;
}

cont::DataSet Run(const DeviceChoice& device,
                  filter::density_estimate::Histogram& histogram,
                  const DistributedDataSet& input)
{
  MPI_Comm communicator = input.GetCommunicator();
  const Range given = histogram.GetRange();
  RequireSame(communicator, "the bins or the range of a histogram",
              { histogram.GetNumberOfBins(), static_cast<Id>(cont::internal::Hash(0, given)) });
  filter::density_estimate::Histogram local = histogram;
  if (!given.IsNonEmpty())
  {
    local.SetRangeOfAllPieces(FindRanges(device, input, &histogram.GetActiveFieldName(),
                                         histogram.GetActiveFieldAssociation(), true)[0]);
  }

  // The first batch's result takes the counts of the others, in the bins and outside them.
  cont::DataSet result;
  const auto countsOf = [](const cont::DataSet& data, Id field)
  { return data.GetField(field).GetData().AsArrayHandle<cont::ArrayHandle<Id>>(); };
  std::vector<std::span<Id>> sums;
  ForEachBatch(device, local, input.GetPieces(),
               [&](const cont::DataSet& batch)
               {
                 const cont::DataSet own = local.Execute(batch);
                 const bool isFirst = sums.empty();
                 for (Id field = 0; field < own.GetNumberOfFields(); ++field)
                 {
                   const auto portal = countsOf(own, field).WritePortal();
                   const std::span<Id> counts(portal.GetArray(), ToSize(portal.GetNumberOfValues()));
                   if (isFirst)
                   {
                     result.AddField(own.GetField(field));
                     sums.push_back(counts);
                   }
                   else
                   {
                     std::ranges::transform(counts, sums[ToSize(field)], sums[ToSize(field)].begin(),
                                            std::plus());
                   }
                 }
               });
  for (const std::span<Id> counts : sums)
  {
    MPI_Allreduce(MPI_IN_PLACE, counts.data(), static_cast<int>(counts.size()), MPI_INT64_T, MPI_SUM,
                  communicator);
  }

  // The caller's filter then tells the range that was used.
  histogram = local;
  histogram.SetRangeOfAllPieces({});
  return result;
}

cont::DataSet Run(const DeviceChoice& device,
                  filter::density_estimate::Statistics& statistics,
                  const DistributedDataSet& input)
{
  using filter::internal::Moments;
  Moments own;
  ForEachBatch(device, statistics, input.GetPieces(),
               [&](const cont::DataSet& batch) { own.Include(statistics.FindMoments(batch)); });
  Moments all;
  for (const Moments& part : GatherAll(input.GetCommunicator(), own))
  {
    all.Include(part);
  }
  cont::DataSet result;
  RunTogether(input.GetCommunicator(), [&] { result = all.List(); });
  return result;
}

} // namespace vtkmlike::mpi::internal
