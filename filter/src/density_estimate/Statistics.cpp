#include "../Common.h"
#include <vtkmlike/cont/internal/algorithm/Reduce.h>
#include <vtkmlike/filter/density_estimate/Statistics.h>
#include <vtkmlike/filter/internal/Blocks.h>

namespace vtkmlike::filter::internal
{

DataSet ListStatistics(const Vec4f_64& summary, const Vec3f_64& m)
{
  const Float64 n = summary[0];
  const Float64 sample = n > 1 ? m[0] / (n - 1) : Nan64();
  const std::pair<const char*, Float64> figures[] = { { "N", n },
                                                      { "Min", summary[2] },
                                                      { "Max", summary[3] },
                                                      { "Sum", summary[1] },
                                                      { "Mean", summary[1] / n },
                                                      { "M2", m[0] },
                                                      { "M3", m[1] },
                                                      { "M4", m[2] },
                                                      { "SampleVariance", sample },
                                                      { "PopulationVariance", m[0] / n },
                                                      { "SampleStddev", Sqrt(sample) },
                                                      { "PopulationStddev", Sqrt(m[0] / n) },
                                                      { "Skewness", Sqrt(n) * m[1] / (m[0] * Sqrt(m[0])) },
                                                      { "Kurtosis", n * m[2] / (m[0] * m[0]) } };
  DataSet result;
  for (const auto& [name, value] : figures)
  {
    result.AddField(name, cont::Field::Association::WholeDataSet, cont::make_ArrayHandle<Float64>({ value }));
  }
  return result;
}

} // namespace vtkmlike::filter::internal

namespace vtkmlike::filter::density_estimate
{

using namespace filter::internal;

namespace
{

/// The count, sum, least and greatest.
struct Summarize
{
  AnyScalars Values;

  VTKMLIKE_EXEC Vec4f_64 operator()(Id index) const
  {
    const Float64 value = Values.Get(index);
    return IsNan(value) ? Vec4f_64(0, 0, value, value) : Vec4f_64(1, value, value, value);
  }

  VTKMLIKE_EXEC Vec4f_64 operator()(const Vec4f_64& a, const Vec4f_64& b) const
  {
    return { a[0] + b[0], a[1] + b[1], Min(a[2], b[2]), Max(a[3], b[3]) };
  }
};

struct Powers
{
  AnyScalars Values;
  Float64 Mean;

  VTKMLIKE_EXEC Vec3f_64 operator()(Id index) const
  {
    const Float64 value = Values.Get(index);
    const Float64 distance = IsNan(value) ? 0 : value - Mean;
    return Vec3f_64(1, distance, distance * distance) * (distance * distance);
  }
};

} // namespace

DataSet Statistics::DoExecute(const DataSet& input)
{
  return DoExecutePartitions(input).GetPartition(0);
}

cont::PartitionedDataSet Statistics::DoExecutePartitions(const cont::PartitionedDataSet& input)
{
  FilterLaunch launch("Statistics");
  std::vector<std::pair<AnyScalars, Id>> parts;
  Vec4f_64 summary{ 0, 0, Nan64(), Nan64() };
  for (const DataSet& partition : input)
  {
    const UnknownArrayHandle& values = RequireField(partition, Association::Any, 1).GetData();
    const auto& [scalars, count] =
      parts.emplace_back(ReadComponents(launch, values)[0], values.GetNumberOfValues());
    summary =
      Reduce(launch, cont::make_ArrayHandleImplicit(Summarize{ scalars }, count), summary, Summarize{});
  }
  const Float64 mean = summary[1] / summary[0];
  Vec3f_64 m(0);
  for (const auto& [scalars, count] : parts)
  {
    m = Reduce(launch, cont::make_ArrayHandleImplicit(Powers{ scalars, mean }, count), m, Sum{});
  }
  return ListStatistics(summary, m);
}

} // namespace vtkmlike::filter::density_estimate
