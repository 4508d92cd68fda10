#include "../Worklets.h"
#include <vtkmlike/cont/internal/algorithm/Reduce.h>
#include <vtkmlike/filter/density_estimate/Statistics.h>

#include <array>
#include <cmath>
#include <cstring>

namespace vtkmlike::filter::density_estimate
{

using namespace filter::internal;

namespace
{

/// What Statistics needs to know of some values. The sums are long doubles, in whose range the fourth power
/// of any double fits.
struct Moments
{
  long double Count = 0;
  long double Sum = 0;
  Float64 Least = Nan64();
  Float64 Greatest = Nan64();
  /// The sums of powers of the distance from the mean.
  long double M2 = 0;
  long double M3 = 0;
  long double M4 = 0;

  void Include(const Moments& other);
};

void Moments::Include(const Moments& other)
{
  if (Count == 0 || other.Count == 0)
  {
    *this = Count == 0 ? other : *this;
    return;
  }
  Moments both{ Count + other.Count, Sum + other.Sum, Min(Least, other.Least),
                Max(Greatest, other.Greatest) };
  for (const Moments& part : { *this, other })
  {
    const long double n = part.Count;
    const long double d = part.Sum / n - both.Sum / both.Count;
    both.M2 += part.M2 + n * d * d;
    both.M3 += part.M3 + 3 * d * part.M2 + n * d * d * d;
    both.M4 += part.M4 + 4 * d * part.M3 + 6 * d * d * part.M2 + n * d * d * d * d;
  }
  *this = both;
}

/// The count, the sum times `Scale`, the least and the greatest.
struct Summarize
{
  AnyScalars Values;
  Float64 Scale = 1;

  VTKMLIKE_EXEC Vec4f_64 operator()(Id index) const
  {
    const Float64 value = Values.Get(index);
    return IsNan(value) ? Vec4f_64(0, 0, value, value) : Vec4f_64(1, value * Scale, value, value);
  }

  VTKMLIKE_EXEC Vec4f_64 operator()(const Vec4f_64& a, const Vec4f_64& b) const
  {
    return { a[0] + b[0], a[1] + b[1], Min(a[2], b[2]), Max(a[3], b[3]) };
  }
};

/// Of the values times `Scale`.
struct Powers
{
  AnyScalars Values;
  Float64 Scale;
  Float64 Mean;

  VTKMLIKE_EXEC Vec3f_64 operator()(Id index) const
  {
    const Float64 value = Values.Get(index);
    const Float64 distance = IsNan(value) ? 0 : value * Scale - Mean;
    return Vec3f_64(1, distance, distance * distance) * (distance * distance);
  }
};

Moments Measure(const UnknownArrayHandle& array)
{
  cont::internal::Step launch(Invoke.GetDevice(), "Statistics");
  const AnyScalars values = ReadComponents(launch, array)[0];
  const Id count = array.GetNumberOfValues();
  const auto summarize = [&](Float64 scale)
  {
    return Reduce(launch, cont::make_ArrayHandleImplicit(Summarize{ values, scale }, count),
                  Vec4f_64(0, 0, Nan64(), Nan64()), Summarize{});
  };
  Vec4f_64 summary = summarize(1);

  // Values whose fourth powers would leave the range of doubles are brought near 1 by a power of two.
  Float64 scale = 1;
  if (const Float64 largest = Max(Abs(summary[2]), Abs(summary[3]));
      IsFinite(largest) && largest > 0 && (largest > 0x1p200 || largest < 0x1p-200))
  {
    scale = std::ldexp(1.0, Clamp(-std::ilogb(largest), -1000, 1000));
    summary = summarize(scale);
  }
  const Vec3f_64 m =
    Reduce(launch, cont::make_ArrayHandleImplicit(Powers{ values, scale, summary[1] / summary[0] }, count),
           Vec3f_64(0), Sum{});
  const long double unit = 1 / scale;
  return { .Count = summary[0],
           .Sum = summary[1] * unit,
           .Least = summary[2],
           .Greatest = summary[3],
           .M2 = m[0] * unit * unit,
           .M3 = m[1] * unit * unit * unit,
           .M4 = m[2] * unit * unit * unit * unit };
}

/// `result` is a data set, or a partitioned one.
void AddFigures(auto& result, cont::Field::Association association, Moments moments)
{
  // The mean of a constant may be rounded, which would give it a spread.
  if (moments.Least == moments.Greatest && IsFinite(moments.Least))
  {
    moments.M2 = moments.M3 = moments.M4 = 0;
  }
  const auto& [n, sum, least, greatest, m2, m3, m4] = moments;
  const long double sample = n > 1 ? m2 / (n - 1) : Nan64();
  const std::pair<const char*, long double> figures[] = { { "N", n },
                                                          { "Min", least },
                                                          { "Max", greatest },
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
                            [&](const UnknownArrayHandle& values) { moments.Include(Measure(values)); });
    DataSet part;
    AddFigures(part, Association::WholeDataSet, moments);
    parts.AppendPartition(part);
    own.Include(moments);
  }
  // As bytes, since nvcc takes a vector's members for device code, which has no long doubles.
  std::array<char, sizeof(Moments)> bytes;
  std::memcpy(bytes.data(), &own, sizeof(own));
  Moments all;
  for (const auto& share : GetPeers().Gather(std::vector{ bytes }))
  {
    std::memcpy(static_cast<void*>(&own), share.data(), sizeof(own));
    all.Include(own);
  }
  cont::PartitionedDataSet result = CreateResult(input, parts);
  AddFigures(result, Association::Global, all);
  return result;
}

} // namespace vtkmlike::filter::density_estimate
