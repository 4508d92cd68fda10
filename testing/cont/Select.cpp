// CopyIf, Unique, and the searches.
#include "Algorithms.h"

#include <vtkmlike/Math.h>
#include <vtkmlike/cont/ArrayGetValues.h>
#include <vtkmlike/cont/ArrayHandleCast.h>

namespace testing
{

namespace
{

struct IsAbove
{
  float Limit;
  VTKMLIKE_EXEC bool operator()(float value) const { return value > Limit; }
};

struct SameHalf
{
  VTKMLIKE_EXEC bool operator()(Int32 a, Int32 b) const { return a / 2 == b / 2; }
};

} // namespace

TEMPLATE_TEST_CASE("CopyIf keeps the chosen values in order", "", UInt8, float, Vec3f_64)
{
  ForEachSize(1 << 17,
              [](Id size)
              {
                const auto values = RandomValues<TestType>(size, 1);
                const auto stencil = RandomValues<float>(size, 2);
                const float limits[] = { 0, 0.99F, -2, 2, 0.5F };
                const IsAbove predicate{ limits[size % 5] };
                List<TestType> expected;
                std::copy_if(values.begin(), values.end(), std::back_inserter(expected),
                             [&](const TestType& value)
                             { return predicate(stencil[&value - values.data()]); });
                const ArrayHandle<TestType> output;
                Algorithm::CopyIf(ToArray(values), ToArray(stencil), output, predicate);
                CHECK_VALUES(output, expected);
              });
}

TEST_CASE("CopyIf works in place, into a view and into borrowed memory")
{
  auto values = RandomValues<float>(70000);
  const auto array = ToDevice(values);
  Algorithm::CopyIf(array, array, array, IsAbove{ 0 });
  std::erase_if(values, [](float value) { return value <= 0; });
  CHECK_VALUES(array, values);

  std::vector<Id> memory{ 9, 9, 9 };
  const auto borrowed = cont::make_ArrayHandle(memory, CopyFlag::Off);
  const auto flags = ToArray<UInt8>({ 0, 2, 0, 0, 1 });
  const cont::ArrayHandleIndex indices(5);
  CHECK_ERROR(ErrorBadValue, "has 3 values, but the result has 2",
              Algorithm::CopyIf(indices, flags, cont::make_ArrayHandleView(borrowed, 0, 3)));
  CHECK_ERROR(ErrorBadValue, "the input has 4 values, but the stencil has 5",
              Algorithm::CopyIf(cont::ArrayHandleIndex(4), flags, borrowed));
  Algorithm::CopyIf(indices, flags, cont::make_ArrayHandleView(borrowed, 1, 2));
  CHECK_VALUES(borrowed, { 9, 1, 4 });
  Algorithm::CopyIf(indices, flags, borrowed);
  borrowed.SyncControlArray();
  CHECK(memory == std::vector<Id>{ 1, 4, 4 });
}

TEST_CASE("Unique matches std::unique")
{
  ForEachSize(1 << 16,
              [](Id size)
              {
                auto values = RandomRuns(size, 300);
                const auto array = ToArray(values);
                Algorithm::Unique(array);
                values.erase(std::unique(values.begin(), values.end()), values.end());
                CHECK_VALUES(array, values);
                Algorithm::Unique(array, SameHalf{});
                values.erase(std::unique(values.begin(), values.end(), SameHalf{}), values.end());
                CHECK_VALUES(array, values);
              });
}

TEST_CASE("Searches match std::lower_bound and std::upper_bound")
{
  ForEachSize(1 << 10,
              [](Id size)
              {
                auto sorted = RandomValues<Int8>(size);
                std::sort(sorted.begin(), sorted.end());
                const auto values = Tabulate(256, [](Id i) { return static_cast<Int8>(i); });
                const ArrayHandle<Id> places;
                Algorithm::LowerBounds(ToArray(sorted), ToArray(values), places);
                CHECK_VALUES(places,
                             Tabulate(256,
                                      [&](Id i) -> Id {
                                        return std::lower_bound(sorted.begin(), sorted.end(), values[i]) -
                                          sorted.begin();
                                      }));
                Algorithm::UpperBounds(cont::make_ArrayHandleReverse(ToArray(sorted)), ToArray(values),
                                       places, SortGreater{});
                CHECK_VALUES(places,
                             Tabulate(256,
                                      [&](Id i) -> Id {
                                        return std::upper_bound(sorted.rbegin(), sorted.rend(), values[i],
                                                                std::greater<>{}) -
                                          sorted.rbegin();
                                      }));
              });

  const auto own = ToArray<Id>({ 4, 4, 7, 9 });
  Algorithm::UpperBounds(own, own);
  CHECK_VALUES(own, { 2, 2, 3, 4 });
  const auto floats = ToArray<float>({ -0.0F, 0, Infinity32(), Nan32() });
  Algorithm::LowerBounds(floats, floats, own);
  CHECK_VALUES(own, { 0, 0, 2, 3 });
}

TEST_CASE("CopyIf keeps more than 2^32 values", "[.][large]")
{
  const Id size = (Id{ 1 } << 32) + (Id{ 1 } << 26);
  const auto bytes = cont::make_ArrayHandleCast<UInt8>(cont::ArrayHandleIndex(size));
  const ArrayHandle<UInt8> kept;
  Algorithm::CopyIf(bytes, bytes, kept);
  REQUIRE(kept.GetNumberOfValues() == size / 256 * 255);
  CHECK(cont::ArrayGetValue(size / 256 * 255 - 2, kept) == 254);
}

} // namespace testing
