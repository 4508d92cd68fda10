#include "../Widely.h"
#include <vtkmlike/Atomic.h>
#include <vtkmlike/exec/internal/Pairwise.h>
#include <vtkmlike/filter/density_estimate/Histogram.h>

#if VTKMLIKE_COMPILES_CUDA
#include "../cuda/HistogramKernel.h"
#endif

#include <numeric>

namespace vtkmlike::filter::density_estimate
{

using namespace filter::internal;

namespace
{

struct BinOf
{
  Float64 Low;
  Float64 Scale;
  Float64 Last;

  /// NaN gives 0.
  VTKMLIKE_INLINE Int32 operator()(Float64 value) const
  {
    const Float64 place = (value - Low) * Scale;
    const Float64 above = place > 0 ? place : 0;
    return static_cast<Int32>(above < Last ? above : Last);
  }
};

template <typename Values>
struct CountAtomically
{
  Values Field;
  BinOf Find;
  Id* Totals;

  VTKMLIKE_EXEC void operator()(Id index) const
  {
    if (const Float64 value = Field.Get(index); !IsNan(value))
    {
      AtomicAdd(Totals + Find(value), 1, MemoryOrder::Relaxed);
    }
  }
};

/// Neighbours often share a bin and would wait for each other, so a host thread has several counts for each.
constexpr Int32 Sets = 4;

/// NaN is counted in a bin past the last.
template <typename Values>
void CountInSets(Values values, Id begin, Id end, BinOf find, Id bins, UInt32* counts)
{
  constexpr Id run = 128;
  const auto spare = static_cast<Int32>(bins);
  const auto place = [&](Id index)
  {
    const auto value = values.Get(index);
    return Sets * (find(value) + (value != value ? spare : 0));
  };
  for (; begin + run <= end; begin += run)
  {
    Int32 found[run];
    for (Id i = 0; i < run; ++i)
    {
      found[i] = place(begin + i);
    }
    for (Id i = 0; i < run; i += Sets)
    {
      for (Id set = 0; set < Sets; ++set)
      {
        ++counts[found[i + set] + set];
      }
    }
  }
  for (; begin < end; ++begin)
  {
    ++counts[place(begin)];
  }
}

template <typename Values>
void Count(Launch& launch, const Values& values, Id count, const BinOf& binOf, Id bins, Id* totals)
{
#if VTKMLIKE_COMPILES_CUDA
  if (launch.IsOnCuda() && bins <= MaxSharedBins && count > 0)
  {
    const auto blocks = static_cast<UInt32>(DivideUp(count, 128 * HistogramThreads));
    return cont::cuda::internal::StartKernel(launch, HistogramKernel<Values, BinOf>, blocks, HistogramThreads,
                                             values, count, binOf, static_cast<int>(bins), totals);
  }
#endif
  constexpr Id tileSize = Id{ 1 } << 18;
  if (launch.IsOnCuda() || bins > tileSize / 4)
  {
    return ForEach(launch, count, CountAtomically<Values>{ values, binOf, totals });
  }
  launch.RunTiles(
    DivideUp(count, tileSize),
    [&](Id tile)
    {
      std::vector<UInt32> sets(static_cast<std::size_t>(Sets * (bins + 1)));
      UInt32* const counts = sets.data();
      RunWidely(
        [&]
        { CountInSets(values, tile * tileSize, Min((tile + 1) * tileSize, count), binOf, bins, counts); });
      for (Id bin = 0; bin < bins; ++bin)
      {
        AtomicAdd(totals + bin, std::accumulate(counts + Sets * bin, counts + Sets * (bin + 1), Id{ 0 }),
                  MemoryOrder::Relaxed);
      }
    });
}

} // namespace

DataSet Histogram::DoExecute(const DataSet& input)
{
  return DoExecutePartitions(input).GetPartition(0);
}

cont::PartitionedDataSet Histogram::DoExecutePartitions(const cont::PartitionedDataSet& input)
{
  if (NumberOfBins < 1 || NumberOfBins > Id{ 1 } << 30 || (Given.IsNonEmpty() && !IsFinite(Given.Length())))
  {
    throw cont::ErrorFilterExecution("A histogram needs from 1 to 2^30 bins, and a finite range.");
  }
  FilterLaunch launch("Histogram");
  Used = Given;
  for (const DataSet& partition : input)
  {
    const UnknownArrayHandle& values = RequireField(partition, Association::Any, 1).GetData();
    Used.Include(Given.IsNonEmpty() ? Given : ComputeRanges(launch, values, true)[0]);
  }

  if (!IsFinite(Used.Length()))
  {
    throw cont::ErrorFilterExecution("The field \"" + GetActiveFieldName() +
                                     "\" spans more than a double can hold; give the histogram a range.");
  }

  // The scale is rounded up, so that a value on a border is in the bin above it.
  const auto bins = static_cast<Float64>(NumberOfBins);
  const BinOf binOf{ Used.Min, Used.Length() > 0 ? bins / Used.Length() * (1 + 0x1p-51) : 0, bins - 1 };
  const ArrayHandle<Id> counts;
  counts.AllocateAndFill(NumberOfBins, 0);
  Id* const totals = ToUpdate(launch, counts).GetArray();
  for (const DataSet& partition : input)
  {
    const UnknownArrayHandle& values = GetFieldFromDataSet(partition).GetData();
    const AnyScalars scalars = ReadComponents(launch, values)[0];
    if (scalars.Type == ScalarType::Float32 && scalars.Stride == sizeof(Float32))
    {
      Count(launch, Addressed<Float32>{ reinterpret_cast<const Float32*>(scalars.Data) },
            values.GetNumberOfValues(), binOf, NumberOfBins, totals);
    }
    else
    {
      Count(launch, scalars, values.GetNumberOfValues(), binOf, NumberOfBins, totals);
    }
  }
  DataSet result;
  result.AddField(GetOutputFieldName(), Association::WholeDataSet, counts);
  return result;
}

} // namespace vtkmlike::filter::density_estimate
