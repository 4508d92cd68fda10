#include "Algorithms.h"

#include <vtkmlike/cont/ArrayGetValues.h>

namespace testing
{

namespace
{

template <typename T, typename Op>
List<T> PlainExtendedScan(const List<T>& values, T running, Op op)
{
  List<T> sums(1, running);
  for (const T& value : values)
  {
    sums.push_back(running = static_cast<T>(op(running, value)));
  }
  return sums;
}

/// `neutral` changes nothing under `op`.
template <typename T, typename Op>
void CheckScans(const List<T>& values, const T& neutral, const T& initial, Op op)
{
  const auto input = ToArray(values);
  const ArrayHandle<T> output;
  List<T> expected = PlainExtendedScan(values, initial, op);
  CHECK(Algorithm::ScanExtended(input, output, op, initial) == expected.back());
  CHECK_VALUES(output, expected);

  output.DeepCopyFrom(input);
  CHECK(Algorithm::ScanExclusive(output, output, op, initial) == expected.back());
  expected.pop_back();
  CHECK_VALUES(output, expected);

  expected = PlainExtendedScan(values, neutral, op);
  CHECK(Algorithm::ScanInclusive(input, input, op) == (values.empty() ? T{} : expected.back()));
  expected.erase(expected.begin());
  CHECK_VALUES(input, expected);
}

} // namespace

TEMPLATE_TEST_CASE("Scans of sums match a plain loop, also in place", "", UInt8, UInt32, UInt64, Vec3ui_16)
{
  ForEachSize(1 << 17,
              [](Id size) { CheckScans(RandomValues<TestType>(size), TestType(0), TestType(5), Sum{}); });
}

TEST_CASE("A scan keeps its operands in order")
{
  ForEachSize(1 << 17, [](Id size) { CheckScans(RandomMaps(size), Affine(1, 0), Affine(7, 2), Compose{}); });
}

TEST_CASE("A floating-point scan is within rounding of the exact one")
{
  const auto values = RandomValues<double>(300000);
  const ArrayHandle<double> output;
  Algorithm::ScanInclusive(ToArray(values), output);
  const auto sums = ToList(output);
  long double exact = 0;
  long double worst = 0;
  for (Id i = 0; i < values.Size(); ++i)
  {
    exact += values[i];
    worst = std::max(worst, std::abs(exact - sums[i]));
  }
  CHECK(worst < 1e-10);
}

TEST_CASE("A scan accumulates in its output's type, and may overlap its input in any way")
{
  const ArrayHandle<Id> offsets;
  CHECK(Algorithm::ScanExtended(ToArray<UInt8>({ 200, 200, 1 }), offsets) == 401);
  CHECK_VALUES(offsets, { 0, 200, 400, 401 });
  Algorithm::ScanExtended(offsets, offsets, Sum{}, -1);
  CHECK_VALUES(offsets, { -1, -1, 199, 599, 1000 });

  const auto values = RandomValues<UInt32>(100000);
  const auto array = ToDevice(values);
  Algorithm::ScanInclusive(cont::make_ArrayHandleReverse(array), array);
  List<UInt32> expected = Reversed(values);
  std::partial_sum(expected.begin(), expected.end(), expected.begin());
  CHECK_VALUES(array, expected);
  CHECK_ERROR(ErrorBadValue, "cannot be resized and has 2 values, but the result has 5",
              Algorithm::ScanInclusive(offsets, cont::make_ArrayHandleView(offsets, 0, 2)));
}

TEST_CASE("Scans by key start again at each run, also in place")
{
  ForEachSize(1 << 16,
              [](Id size)
              {
                const auto keys = RandomRuns(size, 20000);
                const auto maps = RandomMaps(size);
                const Affine initial(5, 6);
                List<Affine> inclusive = maps;
                List<Affine> exclusive(maps.size(), initial);
                for (Id i = 1; i < size; ++i)
                {
                  if (keys[i] == keys[i - 1])
                  {
                    inclusive[i] = Compose{}(inclusive[i - 1], maps[i]);
                    exclusive[i] = Compose{}(exclusive[i - 1], maps[i - 1]);
                  }
                }
                auto array = ToArray(maps);
                Algorithm::ScanInclusiveByKey(ToArray(keys), array, array, Compose{});
                CHECK_VALUES(array, inclusive);
                array = ToArray(maps);
                Algorithm::ScanExclusiveByKey(ToArray(keys), array, array, initial, Compose{});
                CHECK_VALUES(array, exclusive);
              });
  CHECK_ERROR(ErrorBadValue, "the key array has 1 values, but the value array has 2",
              Algorithm::ScanInclusiveByKey(ToArray<Int32>({ 1 }), ToArray(RandomMaps(2)),
                                            ArrayHandle<Affine>(), Compose{}));
}

TEST_CASE("A scan has more than 2^32 values", "[.][large]")
{
  const Id size = (Id{ 1 } << 32) + 77;
  const ArrayHandle<UInt8> bytes;
  bytes.AllocateAndFill(size, 3);
  const ArrayHandle<Id> offsets;
  CHECK(Algorithm::ScanExtended(bytes, offsets) == 3 * size);
  CHECK(cont::ArrayGetValues({ 1, size - 5, size }, offsets) ==
        std::vector<Id>{ 3, 3 * size - 15, 3 * size });
}

} // namespace testing
