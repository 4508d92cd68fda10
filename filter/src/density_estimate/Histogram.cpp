#include "../TypedBound.h"
#include "cuda/HistogramKernel.h"
#include <vtkmlike/Atomic.h>
#include <vtkmlike/cont/ErrorBadValue.h>
#include <vtkmlike/cont/internal/Widely.h>
#include <vtkmlike/filter/density_estimate/Histogram.h>

#include <cmath>
#include <numeric>

namespace vtkmlike::filter::density_estimate
{

using namespace cont::internal;
using namespace filter::internal;

namespace
{

/// Gives a value's bin. Those outside the range, and NaN, get the two numbers after the last.
template <typename T>
struct BinOf
{
  /// The least and greatest values in the range.
  T First;
  T Last;
  Float64 Low;
  Float64 Scale;
  /// A border such as 0.7 stands for the nearest float, which may be below it. So a float is raised by almost
  /// half of its last digit, which is this share of its leading one.
  Float64 Raise;
  Int32 Bins;

  VTKMLIKE_INLINE bool Contains(T value) const { return value >= First && value <= Last; }

  /// Only for a value in the range.
  VTKMLIKE_INLINE Int32 FindWithin(Float64 value) const
  {
    const auto leading = __builtin_bit_cast(Float64, __builtin_bit_cast(UInt64, value) & 0x7FFULL << 52);
    return Min(static_cast<Int32>((value - Low + leading * Raise) * Scale), Bins - 1);
  }

  VTKMLIKE_INLINE Int32 operator()(T value) const
  {
    // Choices are made among values and among bins, of which a processor's vector holds more than of doubles.
    const T above = value > First ? value : First;
    const T within = above < Last ? above : Last;
    const Int32 bin = FindWithin(within);
    const Int32 inside = -Int32{ within == value };
    return (bin & inside) | ((Bins + Int32{ value != value }) & ~inside);
  }
};

/// Values of a known type that lie side by side.
template <typename T, typename Real>
struct Stored
{
  const T* Values;

  VTKMLIKE_INLINE Real Get(Id index) const { return Values[index]; }
};

/// Where the counts are added up.
struct Totals
{
  Id Bins;
  Id* Inside;
  Id* Outside;

  VTKMLIKE_INLINE void Add(Id bin, Id count) const
  {
    AtomicAdd(bin < Bins ? Inside + bin : Outside, count, MemoryOrder::Relaxed);
  }
};

template <typename Values, typename Find>
struct CountAtomically
{
  Values Field;
  Find FindBin;
  Totals Counts;

  VTKMLIKE_EXEC void operator()(Id index) const
  {
    if (const Id bin = FindBin(Field.Get(index)); bin <= Counts.Bins)
    {
      Counts.Add(bin, 1);
    }
  }
};

/// Neighbours often share a bin and would wait for each other, so a host thread has several counts for each.
constexpr Int32 Sets = 4;

template <typename Values, typename Find>
void CountInSets(Values values, Id begin, Id end, Find find, UInt32* counts)
{
  constexpr Id run = 128;
  const auto place = [&](Id index) { return Sets * find(values.Get(index)); };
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

template <typename Values, typename Find>
void Count(Launch& launch, const Values& values, Id count, const Find& find, const Totals& totals)
{
  const Id bins = totals.Bins;
  if (launch.IsOnCuda() && bins <= MaxSharedBins && count > 0)
  {
    return CountInBlocks(launch, values, count, find, totals);
  }
  constexpr Id tileSize = Id{ 1 } << 18;
  if (launch.IsOnCuda() || bins > tileSize / 4)
  {
    return ForEach(launch, count, CountAtomically<Values, Find>{ values, find, totals });
  }
  launch.RunTiles(
    DivideUp(count, tileSize),
    [&](Id tile)
    {
      std::vector<UInt32> sets(static_cast<std::size_t>(Sets * (bins + 2)));
      UInt32* const counts = sets.data();
      RunWidely([&]
                { CountInSets(values, tile * tileSize, Min((tile + 1) * tileSize, count), find, counts); });
      for (Id bin = 0; bin <= bins; ++bin)
      {
        totals.Add(bin, std::accumulate(counts + Sets * bin, counts + Sets * (bin + 1), Id{ 0 }));
      }
    });
}

/// For the values from `first` to `last`, which are the ends of `range` in the field's type.
template <typename T>
BinOf<T> MakeBins(Float64 first, Float64 last, Range range, Id bins, bool areFloats)
{
  // Borders that are closer than floats cannot each stand for one.
  const bool raises = areFloats &&
    Max(Abs(range.Min), Abs(range.Max)) * 0x1p-23 + 0x1p-149 < range.Length() / static_cast<Float64>(bins);
  range = raises ? range : Range(first, last);
  // The scale is rounded up, so that a value on a border is in the bin above it.
  return { .First = static_cast<T>(first),
           .Last = static_cast<T>(last),
           .Low = range.Min,
           .Scale = range.Length() > 0 ? static_cast<Float64>(bins) / range.Length() * (1 + 0x1p-51) : 0,
           .Raise = raises ? 0x1.fffffp-25 : 0,
           .Bins = static_cast<Int32>(bins) };
}

/// For a range that doubles cannot divide: each value's distance from its start times `Scale`, or -1 outside.
struct FromStart : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, AsScalar<WholeArrayIn>, FieldOut);
  using ExecutionSignature = _3(_1, _2);
  TypedRange Limits;
  bool AreWide;
  Float64 Scale;
  /// That of the range, which rounding must not take a value past.
  Float64 Length;

  VTKMLIKE_EXEC Float64 operator()(Id index, const AnyScalars& values) const
  {
    const Float64 value = values.Get(index);
    if (!Limits.Contains(values, index))
    {
      return IsNan(value) ? value : -1;
    }
    return Min(AreWide ? Limits.Low.GetExcess(values, index) : value * Scale - Limits.Low.Value * Scale,
               Length);
  }
};

void CountField(Launch& launch,
                const UnknownArrayHandle& field,
                const Range& range,
                const TypedRange& limits,
                const Totals& totals)
{
  const AnyScalars values = ReadComponents(launch, field)[0];
  const Id count = field.GetNumberOfValues();
  const auto& [low, high] = limits;
  const Float64 length = range.Length();
  if (limits.IsWide() || !IsFinite(length) || (length > 0 && length < 0x1p-900))
  {
    const Float64 scale = limits.IsWide() ? 1 : (length > 1 ? 0.25 : 0x1p150);
    const Range span(0, (high.Value * scale - low.Value * scale) + (high.Rest - low.Rest));
    const auto distances = Compute<Float64>(FromStart{ {}, limits, limits.IsWide(), scale, span.Max },
                                            ArrayHandleIndex(count), field);
    return Count(launch, ReadComponents(launch, distances)[0], count,
                 MakeBins<Float64>(0, span.Max, span, totals.Bins, false), totals);
  }
  const bool areFloats = values.Type == ScalarType::Float32;
  const auto isFloat = [](Float64 value)
  { return Abs(value) < 0x1p127 && static_cast<Float32>(value) == value; };
  if (areFloats && values.Stride == sizeof(Float32) && isFloat(low.Value) && isFloat(high.Value))
  {
    return Count(launch, Stored<Float32, Float32>{ reinterpret_cast<const Float32*>(values.Data) }, count,
                 MakeBins<Float32>(low.Value, high.Value, range, totals.Bins, true), totals);
  }
  const BinOf<Float64> bins = MakeBins<Float64>(low.Value, high.Value, range, totals.Bins, areFloats);
  const auto countPacked = [&]<typename T>(const T* data)
  { Count(launch, Stored<T, Float64>{ data }, count, bins, totals); };
  if (!WithPackedValues(values, countPacked))
  {
    Count(launch, values, count, bins, totals);
  }
}

} // namespace

Float64 Histogram::GetBinDelta() const
{
  const auto bins = static_cast<Float64>(NumberOfBins);
  return IsFinite(Used.Length()) ? Used.Length() / bins : Used.Max / bins - Used.Min / bins;
}

std::vector<Float64> Histogram::GetBinEdges() const
{
  if (!Used.IsNonEmpty())
  {
    throw cont::ErrorFilterExecution("\"" + GetActiveFieldName() + "\" has no finite values.");
  }
  std::vector<Float64> edges{ Used.Min };
  for (Id edge = 1; edge < NumberOfBins; ++edge)
  {
    // In halves, since the range may be longer than a double can hold.
    edges.push_back(2 * (Used.Min / 2 + GetBinDelta() / 2 * static_cast<Float64>(edge)));
  }
  edges.push_back(Used.Max);
  return edges;
}

cont::PartitionedDataSet Histogram::DoExecutePartitions(const cont::PartitionedDataSet& input)
{
  const bool isGiven = Given.IsNonEmpty();
  if (NumberOfBins < 1 || NumberOfBins > Id{ 1 } << 30 ||
      (isGiven && !(IsFinite(Given.Min) && IsFinite(Given.Max))))
  {
    throw cont::ErrorFilterExecution("A histogram needs from 1 to 2^30 bins, and a finite range.");
  }
  const auto visit = [&](const auto& use)
  {
    for (const DataSet& partition : input)
    {
      GetPeers().VisitCounted(partition, RequireField(partition, Association::Any, 1),
                              [&](const UnknownArrayHandle& values)
                              {
                                Step launch(Invoke.GetDevice(), "Histogram");
                                use(launch, values);
                              });
    }
  };
  Used = isGiven ? Given : Range();
  if (!isGiven)
  {
    visit([&](Launch& launch, const UnknownArrayHandle& values)
          { Used.Include(ComputeRanges(launch, values, true)[0]); });
  }
  for (const Range& other : GetPeers().Gather(std::vector{ Used }))
  {
    if (isGiven && other != Given)
    {
      throw cont::ErrorBadValue(
        "The ranks differ in the range of a histogram, which must be the same on all.");
    }
    Used.Include(other);
  }

  const ArrayHandle<Id> counts;
  const ArrayHandle<Id> outside;
  counts.AllocateAndFill(NumberOfBins, 0);
  outside.AllocateAndFill(1, 0);
  // A range that was found is one of the values as doubles. Without finite values, any will do.
  const Range range = Used.IsNonEmpty() ? Used : Range(0, 0);
  visit(
    [&](Launch& launch, const UnknownArrayHandle& values)
    {
      CountField(launch, values, range,
                 isGiven ? TypedRange(Low, High, values.GetErased().Scalar)
                         : TypedRange(range.Min, range.Max, ScalarType::Float64),
                 { NumberOfBins, ToUpdate(launch, counts).GetArray(), ToUpdate(launch, outside).GetArray() });
    });
  GetPeers().AddUp(counts);
  GetPeers().AddUp(outside);
  DataSet result;
  result.AddField(GetOutputFieldName(), Association::WholeDataSet, counts);
  result.AddField(result.MakeUnusedName("outside", Association::WholeDataSet), Association::WholeDataSet,
                  outside);
  return result;
}

} // namespace vtkmlike::filter::density_estimate
