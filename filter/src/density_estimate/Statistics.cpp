// One pass over the field gives the moments of short runs of values, and a reduction merges those.
#include "../Worklets.h"
#include <vtkmlike/cont/internal/algorithm/Reduce.h>
#include <vtkmlike/filter/density_estimate/Statistics.h>

#include <cmath>

namespace vtkmlike::filter::density_estimate
{

using namespace filter::internal;

namespace
{

/// What Statistics needs to know of some values, leaving out NaN.
struct Moments
{
  Float64 Count = 0;
  Float64 Least = Infinity64();
  Float64 Greatest = NegativeInfinity64();
  /// These three describe the values times a power of two: see ExponentFor.
  Float64 Sum = 0;
  /// One of the values, near the mean. Sums of powers about it lose few digits, however far the values are
  /// from zero, and are exact for small integers.
  Float64 Center = 0;
  /// The sums of the first four powers of the values' distances from `Center`.
  Vec4f_64 Powers{ 0, 0, 0, 0 };

  /// What `Powers` would be if the center were `shift` higher.
  VTKMLIKE_INLINE Vec4f_64 ShiftPowers(Float64 shift) const
  {
    const Float64 moved = Count * shift;
    return { Powers[0] - moved, Powers[1] - shift * (2 * Powers[0] - moved),
             Powers[2] - shift * (3 * Powers[1] - shift * (3 * Powers[0] - moved)),
             Powers[3] -
               shift * (4 * Powers[2] - shift * (6 * Powers[1] - shift * (4 * Powers[0] - moved))) };
  }
};

/// Both sides have the same power of two.
struct MergeMoments
{
  VTKMLIKE_EXEC Moments operator()(const Moments& a, const Moments& b) const
  {
    if (a.Count == 0 || b.Count == 0)
    {
      return a.Count == 0 ? b : a;
    }
    const Float64 count = a.Count + b.Count;
    // Whichever center is nearer the common mean is kept.
    const Float64 apart = b.Center - a.Center;
    const Float64 fromA = a.Powers[0] + b.Powers[0] + b.Count * apart;
    const bool keepsA = Abs(fromA) <= Abs(fromA - count * apart);
    const Moments kept = keepsA ? a : b;
    const Moments moved = keepsA ? b : a;
    return { .Count = count,
             .Least = Min(a.Least, b.Least),
             .Greatest = Max(a.Greatest, b.Greatest),
             .Sum = a.Sum + b.Sum,
             .Center = kept.Center,
             .Powers = kept.Powers + moved.ShiftPowers(kept.Center - moved.Center) };
  }
};

/// `Lanes` runs take turns at the values of one stretch, so that a GPU's threads read neighbouring addresses.
struct MeasureRun : WorkletMapField
{
  using ControlSignature = void(FieldIn, AsScalar<WholeArrayIn>, FieldOut);
  using ExecutionSignature = _3(_1, _2);
  using FastTypes = ImageTypes;
  static constexpr bool IsLarge = true;
  static constexpr Id Lanes = 8;
  static constexpr Id Stretch = 64 * Lanes;
  Float64 Scale;

  VTKMLIKE_EXEC Moments operator()(Id run, const auto& values) const
  {
    Id first = run / Lanes * Stretch;
    const Id end = Min(first + Stretch, values.GetNumberOfValues());
    first += run % Lanes;
    while (first < end && IsNan(values.Get(first)))
    {
      first += Lanes;
    }
    Moments own;
    own.Center = first < end ? values.Get(first) * Scale : 0;
    Int32 count = 0;
    const auto add = [&](Float64 value)
    {
      if (!IsNan(value))
      {
        const Float64 distance = value * Scale - own.Center;
        const Float64 square = distance * distance;
        ++count;
        own.Least = own.Least < value ? own.Least : value;
        own.Greatest = own.Greatest > value ? own.Greatest : value;
        own.Sum += value * Scale;
        own.Powers += Vec4f_64(distance, square, square * distance, square * square);
      }
    };
    // Several loads are started before the first is used.
    for (constexpr IdComponent loads = 8; first + (loads - 1) * Lanes < end; first += loads * Lanes)
    {
      Float64 loaded[loads];
      VTKMLIKE_UNROLL
      for (IdComponent i = 0; i < loads; ++i)
      {
        loaded[i] = values.Get(first + i * Lanes);
      }
      VTKMLIKE_UNROLL
      for (const Float64 value : loaded)
      {
        add(value);
      }
    }
    for (; first < end; first += Lanes)
    {
      add(values.Get(first));
    }
    own.Count = count;
    return own;
  }
};

/// Values whose fourth powers would leave the range of doubles are multiplied by 2 to this power, which
/// brings them near 1.
int ExponentFor(const Moments& moments)
{
  const Float64 largest = Max(Abs(moments.Least), Abs(moments.Greatest));
  const bool isExtreme = IsFinite(largest) && largest > 0 && (largest > 0x1p200 || largest < 0x1p-200);
  return isExtreme ? Clamp(-std::ilogb(largest), -1000, 1000) : 0;
}

Moments Measure(const UnknownArrayHandle& values)
{
  const auto measure = [&](int exponent)
  {
    const Id stretches = cont::internal::DivideUp(values.GetNumberOfValues(), MeasureRun::Stretch);
    const ArrayHandle<Moments> runs = Compute<Moments>(
      MeasureRun{ {}, std::ldexp(1.0, exponent) }, ArrayHandleIndex(stretches * MeasureRun::Lanes), values);
    cont::internal::Step launch(Invoke.GetDevice(), "Statistics");
    return Reduce(launch, runs, Moments{}, MergeMoments{});
  };
  const Moments plain = measure(0);
  return ExponentFor(plain) == 0 ? plain : measure(ExponentFor(plain));
}

/// Merges two results of Measure, which may have different powers of two.
Moments Combine(Moments a, Moments b)
{
  const int exponent = ExponentFor(MergeMoments{}(a, b));
  for (Moments* part : { &a, &b })
  {
    const int change = exponent - ExponentFor(*part);
    part->Sum = std::ldexp(part->Sum, change);
    part->Center = std::ldexp(part->Center, change);
    for (IdComponent i = 0; i < 4; ++i)
    {
      part->Powers[i] = std::ldexp(part->Powers[i], (i + 1) * change);
    }
  }
  return MergeMoments{}(a, b);
}

/// `result` is a data set, or a partitioned one.
void AddFigures(auto& result, cont::Field::Association association, const Moments& moments)
{
  const bool hasValues = moments.Count > 0;
  const Vec4f_64 central = moments.ShiftPowers(hasValues ? moments.Powers[0] / moments.Count : 0);
  // The fourth power of any double fits in a long double.
  const long double unit = std::ldexp(1.0, -ExponentFor(moments));
  const long double n = moments.Count;
  const long double sum = moments.Sum * unit;
  const long double m2 = central[1] * unit * unit;
  const long double m3 = central[2] * unit * unit * unit;
  const long double m4 = central[3] * unit * unit * unit * unit;
  const long double sample = n > 1 ? m2 / (n - 1) : Nan64();
  const std::pair<const char*, long double> figures[] = { { "N", n },
                                                          { "Min", hasValues ? moments.Least : Nan64() },
                                                          { "Max", hasValues ? moments.Greatest : Nan64() },
                                                          { "Sum", sum },
                                                          { "Mean", sum / n },
                                                          { "M2", m2 },
                                                          { "M3", m3 },
                                                          { "M4", m4 },
                                                          { "SampleVariance", sample },
                                                          { "PopulationVariance", m2 / n },
                                                          { "SampleStddev", std::sqrt(sample) },
                                                          { "PopulationStddev", std::sqrt(m2 / n) },
                                                          { "Skewness",
                                                            std::sqrt(n) * m3 / (m2 * std::sqrt(m2)) },
                                                          { "Kurtosis", n * m4 / (m2 * m2) } };
  for (const auto& [name, value] : figures)
  {
    result.AddField(
      cont::Field(name, association, cont::make_ArrayHandle<Float64>({ static_cast<Float64>(value) })));
  }
}

} // namespace

cont::PartitionedDataSet Statistics::DoExecutePartitions(const cont::PartitionedDataSet& input)
{
  cont::PartitionedDataSet parts;
  Moments own;
  for (const DataSet& partition : input)
  {
    Moments moments;
    GetPeers().VisitCounted(partition, RequireField(partition, Association::Any, 1),
                            [&](const UnknownArrayHandle& values)
                            { moments = Combine(moments, Measure(values)); });
    DataSet part;
    AddFigures(part, Association::WholeDataSet, moments);
    parts.AppendPartition(part);
    own = Combine(own, moments);
  }
  Moments all;
  for (const Moments& share : GetPeers().Gather(std::vector{ own }))
  {
    all = Combine(all, share);
  }
  cont::PartitionedDataSet result = CreateResult(input, parts);
  AddFigures(result, Association::Global, all);
  return result;
}

} // namespace vtkmlike::filter::density_estimate
