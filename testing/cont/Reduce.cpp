#include "Algorithms.h"

#include <vtkmlike/cont/ArrayHandleTransform.h>
#include <vtkmlike/cont/ArrayRangeCompute.h>
#include <vtkmlike/cont/DeviceAdapterAlgorithm.h>

#include <bit>

namespace testing
{

namespace
{

/// The documented order: the largest power of two below the count, then the rest.
template <typename T>
T PairwiseSum(const T* values, Id count)
{
  const auto half = static_cast<Id>(std::bit_floor(static_cast<UInt64>(count - 1)));
  return count == 1 ? *values
                    : static_cast<T>(PairwiseSum(values, half) + PairwiseSum(values + half, count - half));
}

struct MultiplyPair
{
  VTKMLIKE_EXEC float operator()(const Pair<float, float>& pair) const { return pair.first * pair.second; }
};

} // namespace

TEMPLATE_TEST_CASE("A sum has the bits of the pairwise tree",
                   "",
                   float,
                   double,
                   UInt8,
                   UInt64,
                   Vec3f,
                   (Pair<UInt16, double>),
                   (Vec<double, 20>))
{
  ForEachSize(sizeof(TestType) > 100 ? 1 << 12 : 1 << 18,
              [](Id size)
              {
                const auto values = RandomValues<TestType>(size + 1);
                const TestType initial = values[size];
                const auto expected =
                  size == 0 ? initial : static_cast<TestType>(initial + PairwiseSum(values.data(), size));
                CHECK(Algorithm::Reduce(cont::make_ArrayHandle(values.data(), size, CopyFlag::Off),
                                        initial) == expected);
              });
}

TEST_CASE("A float sum does not depend on alignment or on how the values are stored")
{
  const auto values = RandomValues<float>((1 << 24) + 4321);
  const auto array = ToDevice(values);
  const Id count = values.Size() - 1;
  CHECK(Algorithm::Reduce(cont::make_ArrayHandleView(array, 1, count), 0.0F) ==
        PairwiseSum(&values[1], count));
  const auto ones = cont::make_ArrayHandleConstant(1.0F, values.Size());
  const auto products =
    cont::make_ArrayHandleTransform(cont::make_ArrayHandleZip(array, ones), MultiplyPair{});
  CHECK(Algorithm::Reduce(products, 0.0F) == PairwiseSum(values.data(), values.Size()));
  // A running sum would stop growing at 2^24.
  CHECK(Algorithm::Reduce(cont::make_ArrayHandleConstant(1.0F, 50000000), 0.0F) == 5e7F);
}

TEST_CASE("A reduction keeps its operands in order, and uses the initial value once")
{
  ForEachSize(1 << 17,
              [](Id size)
              {
                const auto maps = RandomMaps(size);
                const Affine initial(3, 5);
                CHECK(Algorithm::Reduce(ToArray(maps), initial, Compose{}) ==
                      std::accumulate(maps.begin(), maps.end(), initial, Compose{}));
              });
}

TEST_CASE("A reduction accumulates in the type of its initial value")
{
  const auto bytes = RandomValues<UInt8>(1000003);
  CHECK(Algorithm::Reduce(Device(), ToArray(bytes), Id{ 7 }) ==
        std::accumulate(bytes.begin(), bytes.end(), Id{ 7 }));
  CHECK(Algorithm::Reduce(ToArray<Int32>({ -4, 1 }), 10) == 7);
}

TEST_CASE("Minimum, maximum and ranges ignore NaN and keep infinities")
{
  const float nan = Nan32();
  auto values = RandomValues<float>(100000);
  values[0] = values[77777] = values[99999] = nan;
  values[5] = -3;
  values[70000] = Infinity32();
  values[90000] = 2;
  const auto array = ToDevice(values);
  CHECK(Algorithm::Reduce(array, nan, Minimum{}) == -3);
  CHECK(Algorithm::Reduce(array, Vec2f(0), MinAndMax<float>{}) == Vec2f(-3, Infinity32()));
  CHECK_VALUES(cont::ArrayRangeCompute(array), { Range(-3, Infinity64()) });
  CHECK_VALUES(cont::ArrayRangeCompute(array, true), { Range(-3, 2) });
  CHECK_VALUES(cont::ArrayRangeCompute(ToArray<float>({ nan, nan })), { Range() });
  CHECK_VALUES(cont::ArrayRangeCompute(ArrayHandle<float>(), Device()), { Range() });

  const auto arrows = ToArray<Vec2i_16>({ { 3, -4 }, { -12, 5 } });
  CHECK_VALUES(cont::ArrayRangeCompute(arrows), { Range(-12, 3), Range(-4, 5) });
  CHECK(cont::ArrayRangeComputeMagnitude(arrows) == Range(5, 13));

  // The squares of these lengths are beyond the range of doubles.
  const auto extremes = ToArray<Vec2f_64>({ Vec2f_64(3, -4) * 0x1p-700, Vec2f_64(-12, 5) * 0x1p700 });
  const Range lengths(5 * 0x1p-700, 13 * 0x1p700);
  CHECK(cont::ArrayRangeComputeMagnitude(extremes, true) == lengths);
  CHECK(cont::ArrayRangeComputeMagnitude(cont::UnknownArrayHandle(extremes), true) == lengths);
}

TEST_CASE("Reducing by key combines each run in order")
{
  ForEachSize(1 << 16,
              [](Id size)
              {
                const auto keys = RandomRuns(size, size % 2 == 0 ? 60 : 9000);
                const auto maps = RandomMaps(size);
                List<Int32> expectedKeys;
                List<Affine> expected;
                for (Id i = 0; i < size; ++i)
                {
                  if (i == 0 || keys[i] != keys[i - 1])
                  {
                    expectedKeys.push_back(keys[i]);
                    expected.emplace_back(1U, 0U);
                  }
                  expected.back() = Compose{}(expected.back(), maps[i]);
                }
                const auto keyArray = ToArray(keys);
                const auto mapArray = ToArray(maps);
                Algorithm::ReduceByKey(keyArray, mapArray, keyArray, mapArray, Compose{});
                CHECK_VALUES(keyArray, expectedKeys);
                CHECK_VALUES(mapArray, expected);
              });
}

TEST_CASE("A float sum by key adds 64 values at a time, wherever its run starts")
{
  const auto values = RandomValues<float>(10007);
  List<float> level(values.begin() + 7, values.end());
  while (level.size() > 1)
  {
    level = Tabulate((level.Size() + 63) / 64,
                     [&](Id i)
                     {
                       return std::accumulate(level.begin() + 64 * i,
                                              level.begin() + std::min(64 * i + 64, level.Size()), 0.0F);
                     });
  }
  const ArrayHandle<Int32> keys;
  const ArrayHandle<float> sums;
  Algorithm::ReduceByKey(ToArray(Tabulate(10007, [](Id i) { return i < 7 ? 1 : 0; })), ToArray(values), keys,
                         sums);
  CHECK(ToList(sums)[1] == level[0]);
  CHECK_ERROR(ErrorBadValue, "ReduceByKey: the key array has 2 values, but the value array has 10007",
              Algorithm::ReduceByKey(keys, ToArray(values), keys, sums));
}

TEST_CASE("A reduction has more than 2^32 values", "[.][large]")
{
  const Id size = (Id{ 1 } << 32) + 77;
  const ArrayHandle<UInt8> bytes;
  bytes.AllocateAndFill(size, 3);
  CHECK(Algorithm::Reduce(bytes, Id{ 1 }) == 3 * size + 1);
  CHECK(Algorithm::Reduce(cont::ArrayHandleIndex(size), Id{ 0 }, Maximum{}) == size - 1);
}

TEST_CASE("NaN hides no least or greatest pair, wherever it is")
{
  using Step = Pair<Float64, Id>;
  for (const Id at : { 0, 255, 512, 513, 699, 701, 999 })
  {
    auto steps = Tabulate(1000, [](Id i) { return Step(i == 700 ? 1 : (i == 300 ? 9 : 5), i); });
    steps[at].first = Nan64();
    const auto array = ToArray(steps);
    for (const Step& initial : { Step(Nan64(), -1), Step(4, -1) })
    {
      const auto both = Algorithm::Reduce(array, Vec<Step, 2>(initial), MinAndMax<Step>{});
      CHECK(Id2(both[0].second, both[1].second) == Id2(700, 300));
    }
  }
}

TEST_CASE("ArgMin and ArgMax give the lowest index of an extreme, and ignore NaN")
{
  for (const Id count : EdgeSizes(300000))
  {
    const List<UInt8> bytes = RandomValues<UInt8>(count);
    const auto values =
      Tabulate(count, [&](Id i) { return bytes[i] % 5 == 0 ? Nan32() : static_cast<float>(bytes[i] % 50); });
    Id2 expected(-1);
    for (Id i = 0; i < count; ++i)
    {
      if (!IsNan(values[i]))
      {
        expected[0] = expected[0] < 0 || values[i] < values[expected[0]] ? i : expected[0];
        expected[1] = expected[1] < 0 || values[i] > values[expected[1]] ? i : expected[1];
      }
    }
    CAPTURE(count);
    CHECK(cont::Algorithm::ArgMin(ToArray(values)) == expected[0]);
    CHECK(cont::Algorithm::ArgMax(ToArray(values)) == expected[1]);
  }
  CHECK(cont::Algorithm::ArgMin(ToArray<float>({ Nan32(), Nan32() })) == -1);
  CHECK(cont::Algorithm::ArgMin(ToArray<float>({ Nan32(), 0.0F, -0.0F })) == 1);
  CHECK(cont::Algorithm::ArgMax(ToArray<float>({ Nan32(), NegativeInfinity32() })) == 1);
  using OnSerial = cont::DeviceAdapterAlgorithm<cont::DeviceAdapterTagSerial>;
  CHECK(OnSerial::ArgMin(ToArray<float>({ 2, 1, 3 })) == 1);
  CHECK(OnSerial::ArgMax(ToArray<float>({ 2, 1, 3 })) == 2);
}

} // namespace testing
