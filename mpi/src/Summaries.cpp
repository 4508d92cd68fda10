// Ranges, histograms and statistics of all pieces.
#include <vtkmlike/mpi/Filters.h>

#include "Pieces.h"

#include <vtkmlike/Math.h>
#include <vtkmlike/cont/RuntimeDeviceTracker.h>
#include <vtkmlike/cont/internal/FieldAccess.h>
#include <vtkmlike/filter/internal/Blocks.h>
#include <vtkmlike/mpi/internal/VisitAll.h>

#include <cstring>

namespace vtkmlike::mpi::internal
{

namespace
{

/// The points that a rank counts are copied out of its piece about this many at a time.
constexpr Id BatchPoints = Id{ 1 } << 21;

/// Calls `use`, at least once and on the chosen device, with data sets that between them and all ranks' have
/// each value of the filter's active field once. Collective.
void ForEachBatch(const DeviceChoice& choice,
                  const filter::Filter& filter,
                  const Pieces& input,
                  const std::function<void(const cont::DataSet&)>& use)
{
  const std::string& name = filter.GetActiveFieldName();
  const Association association = filter.GetActiveFieldAssociation();
  const auto useOnly = [&](const cont::UnknownArrayHandle& values)
  {
    cont::DataSet batch;
    batch.AddField(name, association == Association::Any ? Association::Points : association, values);
    use(batch);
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
      return useOnly(cont::ArrayHandle<Float32>());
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
    const IdComponent axis = counted.Extents[2] > 1 ? 2 : (counted.Extents[1] > 1 ? 1 : 0);
    const Id layers = Max(BatchPoints / (CountOf(counted) / counted.Extents[axis]), Id{ 1 });
    for (Id first = counted.Start[axis]; first < EndOf(counted)[axis]; first += layers)
    {
      const Block part = Restrict(counted, axis, first, first + layers);
      const cont::UnknownArrayHandle values = field->GetData().NewInstanceBasic();
      values.Allocate(CountOf(part));
      {
        cont::internal::Step launch(device, "Copying a rank's own points");
        CopyPatch(launch, all.Cut(part.Start - block.Start, part.Extents), AsPatch(values, part, device),
                  GetValueBytes(values));
      }
      useOnly(values);
    }
  };
  RunTogether(*input.Communicator, work);
}

/// What Statistics found in some values.
struct Moments
{
  /// The count, sum, least and greatest.
  Vec4f_64 Summary{ 0, 0, Nan64(), Nan64() };
  /// M2, M3 and M4.
  Vec3f_64 Powers{ 0, 0, 0 };

  /// The sums of powers of the distance from another mean.
  Vec3f_64 About(Float64 mean) const
  {
    const Float64 n = Summary[0];
    const Float64 d = Summary[1] / n - mean;
    return { Powers[0] + n * d * d, Powers[1] + 3 * d * Powers[0] + n * d * d * d,
             Powers[2] + 4 * d * Powers[1] + 6 * d * d * Powers[0] + n * d * d * d * d };
  }

  void Include(const Moments& other)
  {
    if (Summary[0] == 0 || other.Summary[0] == 0)
    {
      *this = Summary[0] == 0 ? other : *this;
      return;
    }
    const Vec4f_64 both{ Summary[0] + other.Summary[0], Summary[1] + other.Summary[1],
                         Min(Summary[2], other.Summary[2]), Max(Summary[3], other.Summary[3]) };
    *this = { both, About(both[1] / both[0]) + other.About(both[1] / both[0]) };
  }
};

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
      own = cont::internal::ComputeRanges(launch, field.GetData(), finiteOnly);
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
    local.SetRange(FindRanges(device, input, &histogram.GetActiveFieldName(),
                              histogram.GetActiveFieldAssociation(), true)[0]);
  }

  const cont::ArrayHandle<Id> totals;
  Id* sums = nullptr;
  ForEachBatch(device, local, input.GetPieces(),
               [&](const cont::DataSet& batch)
               {
                 const auto counts =
                   local.Execute(batch).GetField(0).GetData().AsArrayHandle<cont::ArrayHandle<Id>>();
                 if (sums == nullptr)
                 {
                   totals.AllocateAndFill(counts.GetNumberOfValues(), 0);
                   sums = totals.WritePortal().GetArray();
                 }
                 const auto portal = counts.ReadPortal();
                 for (Id bin = 0; bin < portal.GetNumberOfValues(); ++bin)
                 {
                   sums[bin] += portal.Get(bin);
                 }
               });
  MPI_Allreduce(MPI_IN_PLACE, sums, static_cast<int>(totals.GetNumberOfValues()), MPI_INT64_T, MPI_SUM,
                communicator);

  // The caller's filter then tells the range that was used.
  histogram = local;
  histogram.SetRange(given);
  cont::DataSet result;
  result.AddField(histogram.GetOutputFieldName(), Association::WholeDataSet, totals);
  return result;
}

cont::DataSet Run(const DeviceChoice& device,
                  filter::density_estimate::Statistics& statistics,
                  const DistributedDataSet& input)
{
  Moments own;
  ForEachBatch(
    device, statistics, input.GetPieces(),
    [&](const cont::DataSet& batch)
    {
      const cont::DataSet figures = statistics.Execute(batch);
      const auto get = [&](const char* name) {
        return figures.GetField(name).GetData().AsArrayHandle<cont::ArrayHandle<Float64>>().ReadPortal().Get(
          0);
      };
      own.Include({ Vec4f_64(get("N"), get("Sum"), get("Min"), get("Max")),
                    Vec3f_64(get("M2"), get("M3"), get("M4")) });
    });
  Moments all;
  for (const Moments& part : GatherAll(input.GetCommunicator(), own))
  {
    all.Include(part);
  }
  cont::DataSet result;
  RunTogether(input.GetCommunicator(),
              [&] { result = filter::internal::ListStatistics(all.Summary, all.Powers); });
  return result;
}

} // namespace vtkmlike::mpi::internal
