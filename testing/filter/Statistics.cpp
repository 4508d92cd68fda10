// The filters that summarise a field.
#include "EveryFilter.h"
#include "Filters.h"

#include <vtkmlike/filter/density_estimate/Histogram.h>
#include <vtkmlike/filter/density_estimate/Statistics.h>

#include <algorithm>
#include <numeric>

namespace testing
{

namespace
{

using filter::density_estimate::Histogram;

template <typename T>
DataSet Holding(const std::vector<T>& values)
{
  DataSet data;
  data.AddPointField("f", values);
  return data;
}

} // namespace

TEMPLATE_TEST_CASE("A histogram counts as a plain loop does, with a value on a border in the bin above",
                   "",
                   UInt8,
                   Int32,
                   Float32,
                   Float64)
{
  for (const Id count : { 0, 1, 1000, 600001 })
  {
    for (const Id bins : { 1, 3, 49, 256, 9000, 100000 })
    {
      CAPTURE(count, bins);
      Random random(9);
      const auto values = Tabulate(count, [&](Id) { return static_cast<TestType>(random.Below(256)); });
      List<double> expected(static_cast<std::size_t>(bins));
      double outside = 0;
      for (const TestType value : values)
      {
        const bool isInside = value >= 10 && value <= 206;
        ++(isInside ? expected[Min((static_cast<Id>(value) - 10) * bins / 196, bins - 1)] : outside);
      }
      Histogram histogram;
      histogram.SetActiveField("f");
      histogram.SetNumberOfBins(bins);
      histogram.SetRange({ 10, 206 });
      const DataSet result = Apply(histogram, Holding(values));
      CHECK(Distance(NumbersOf(result.GetField("histogram")), expected) == 0);
      CHECK(NumbersOf(result.GetField("outside"))[0] == outside);
    }
  }
}

TEST_CASE("A histogram finds the finite range of all partitions, and leaves NaN out")
{
  Histogram histogram;
  histogram.SetActiveField("f");
  histogram.SetNumberOfBins(4);
  const cont::PartitionedDataSet parts(
    { Holding<float>({ 1, Nan32(), 2, Infinity32() }), Holding<Int8>({ 9, 5, 4 }) });
  CHECK_VALUES(ToArray(NumbersOf(histogram.Execute(parts).GetPartition(0).GetField("histogram"))),
               { 2, 1, 1, 1 });
  CHECK(NumbersOf(histogram.Execute(parts).GetPartition(0).GetField("outside"))[0] == 1);
  CHECK(histogram.GetComputedRange() == Range(1, 9));
  CHECK(histogram.GetBinDelta() == 2);
  CHECK_VALUES(ToArray(NumbersOf(Apply(histogram, Holding<float>({ 3, 3 })).GetField("histogram"))),
               { 2, 0, 0, 0 });
  for (const double end : { 1e308, 0x1p-1070 })
  {
    CHECK_VALUES(
      ToArray(NumbersOf(Apply(histogram, Holding<double>({ -end, 0, end })).GetField("histogram"))),
      { 1, 0, 1, 1 });
    CHECK(histogram.GetBinDelta() == end / 2);
  }
  histogram.SetNumberOfBins(0);
  CHECK_ERROR(ErrorFilterExecution, "from 1 to 2^30 bins", histogram.Execute(parts));
}

TEST_CASE("Statistics are those of a plain loop, far from zero and without NaN")
{
  Random random(2);
  auto values = Tabulate(100001, [&](Id) { return 1e8 + Pow(random.Next<double>(), 2.0); });
  const auto n = static_cast<double>(values.size());
  double mean = 0;
  Vec3f_64 m(0);
  for (const double value : values)
  {
    mean += (value - 1e8) / n;
  }
  for (const double value : values)
  {
    const double distance = value - 1e8 - mean;
    m += Vec3f_64(Pow(distance, 2.0), Pow(distance, 3.0), Pow(distance, 4.0)) / n;
  }
  const auto [least, greatest] = std::ranges::minmax(values);
  values.push_back(Nan64());

  filter::density_estimate::Statistics statistics;
  statistics.SetActiveField("f");
  const DataSet result = Apply(statistics, Holding(values));
  const std::pair<const char*, double> figures[] = { { "N", n },
                                                     { "Min", least },
                                                     { "Max", greatest },
                                                     { "Mean", 1e8 + mean },
                                                     { "PopulationVariance", m[0] },
                                                     { "SampleStddev", Sqrt(m[0] * n / (n - 1)) },
                                                     { "Skewness", m[1] / Pow(m[0], 1.5) },
                                                     { "Kurtosis", m[2] / m[0] / m[0] } };
  for (const auto& [name, expected] : figures)
  {
    INFO(name);
    CHECK(Abs(NumbersOf(result.GetField(name))[0] - expected) < 1e-6);
  }
  const DataSet constant = Apply(statistics, Holding<double>({ 0.1, 0.1, 0.1 }));
  CHECK(NumbersOf(constant.GetField("SampleVariance"))[0] == 0);
  CHECK(IsNan(NumbersOf(constant.GetField("Skewness"))[0]));
  const DataSet none = Apply(statistics, Holding<float>({}));
  CHECK(NumbersOf(none.GetField("N"))[0] == 0);
  CHECK(IsNan(NumbersOf(none.GetField("Mean"))[0]));
}

TEMPLATE_TEST_CASE("Moments keep their digits beside outliers and gaps", "", Int16, Int32, Float64)
{
  Random random(6);
  auto values =
    Tabulate(GENERATE(9, 513, 70'001), [&](Id) { return static_cast<TestType>(20'000 + random.Below(9)); });
  values[0] = -30'000;
  if constexpr (std::is_floating_point_v<TestType>)
  {
    std::fill(values.begin() + 2, values.begin() + values.Size() / 2, Nan64());
  }
  List<long double> kept;
  std::ranges::copy_if(values, std::back_inserter(kept), [](double value) { return !IsNan(value); });
  const long double sum = std::accumulate(kept.begin(), kept.end(), 0.0L);
  const long double mean = sum / static_cast<long double>(kept.size());

  filter::density_estimate::Statistics statistics;
  statistics.SetActiveField("f");
  const DataSet result = Apply(statistics, Holding(values));
  CHECK(NumbersOf(result.GetField("Sum"))[0] == sum);
  for (const int power : { 2, 3, 4 })
  {
    long double expected = 0;
    for (const long double value : kept)
    {
      expected += std::pow(value - mean, power);
    }
    CHECK(std::abs(NumbersOf(result.GetField("M" + std::to_string(power)))[0] / expected - 1) < 1e-12);
  }
}

TEST_CASE("Statistics that fit a double are found, although the sums of powers do not")
{
  filter::density_estimate::Statistics statistics;
  statistics.SetActiveField("f");
  for (const double unit : { 0x1p1022, 0x1p300, 0x1p-600 })
  {
    const cont::PartitionedDataSet parts(
      { Holding<double>({ unit, 3 * unit, 3 * unit }), Holding<double>({ unit }) });
    const cont::PartitionedDataSet result = statistics.Execute(parts);
    CHECK(NumbersOf(result.GetField("Mean"))[0] == 2 * unit);
    CHECK(Abs(NumbersOf(result.GetField("PopulationStddev"))[0] / unit - 1) < 1e-12);
    CHECK(Abs(NumbersOf(result.GetField("Kurtosis"))[0] - 1) < 1e-12);
  }
}

TEST_CASE("Each partition has its own statistics, and global fields describe them all")
{
  cont::PartitionedDataSet parts;
  for (const double first : { 2, 9 })
  {
    parts.AppendPartition(
      WithField(MakeBox(MeshKind::Uniform, Id3(2)), [&](const Vec3f_64& p) { return first + 2 * p[0]; }));
  }
  const cont::PartitionedDataSet result = Make<filter::density_estimate::Statistics>()->Execute(parts);
  REQUIRE(result.GetNumberOfPartitions() == 2);
  CHECK(NumbersOf(result.GetPartition(0).GetField("Mean"))[0] == 3);
  CHECK(NumbersOf(result.GetPartition(1).GetField("Mean"))[0] == 10);
  CHECK(NumbersOf(result.GetField("Mean", cont::Field::Association::Global))[0] == 6.5);
  CHECK(NumbersOf(result.GetField("PopulationVariance", cont::Field::Association::Global))[0] == 13.25);
}

} // namespace testing
