// Copying, filling and transforming, and fetching a few values.
#include "Algorithms.h"

#include <vtkmlike/cont/ArrayCopy.h>
#include <vtkmlike/cont/ArrayGetValues.h>
#include <vtkmlike/cont/ArrayHandleGrid.h>

namespace testing
{

TEST_CASE("Copies cast, and are independent of their source")
{
  const auto source = ToDevice<double>({ 1.5, -2.5 });
  const ArrayHandle<Int32> cast;
  const ArrayHandle<double> same;
  cont::ArrayCopy(source, cast);
  cont::ArrayCopy(source, same);
  Algorithm::Fill(source, 0);
  CHECK_VALUES(cast, { 1, -2 });
  CHECK_VALUES(same, { 1.5, -2.5 });
  Algorithm::Copy(ArrayHandle<double>(), cast);
  CHECK_VALUES(cast, {});
}

TEST_CASE("Overlapping views copy as memmove would")
{
  Random random(3);
  ForEachSize(1 << 18,
              [&](Id size)
              {
                auto values = RandomValues<UInt32>(size + 9);
                const auto array = ToDevice(values);
                const Id from = random.Below(10);
                const Id to = random.Below(10);
                Algorithm::Copy(cont::make_ArrayHandleView(array, from, size),
                                cont::make_ArrayHandleView(array, to, size));
                std::copy_n(List<UInt32>(values).begin() + from, size, values.begin() + to);
                CHECK_VALUES(array, values);
              });
}

TEST_CASE("An array can be assigned a rearrangement or a part of itself")
{
  const auto values = RandomValues<UInt32>(300000);
  const auto array = ToDevice(values);
  Algorithm::Copy(cont::make_ArrayHandleReverse(array), array);
  CHECK_VALUES(array, Reversed(values));
  Algorithm::Copy(cont::make_ArrayHandleView(array, 100000, 200000), array);
  CHECK_VALUES(array, List<UInt32>(values.rbegin() + 100000, values.rend()));
}

TEST_CASE("CopySubRange keeps the rest of its output, and grows it")
{
  const auto source = ToArray<Id>({ 1, 2, 3, 4 });
  const auto output = ToDevice<Id>({ 7, 8, 9 });
  CHECK(Algorithm::CopySubRange(source, 3, 1, output, 1));
  CHECK(Algorithm::CopySubRange(source, 1, 99, output, 3));
  CHECK(Algorithm::CopySubRange(output, 0, 3, output, 2));
  CHECK_FALSE(Algorithm::CopySubRange(source, 4, 1, output));
  CHECK_FALSE(Algorithm::CopySubRange(source, 0, -1, output));
  CHECK_FALSE(Algorithm::CopySubRange(source, 0, 2, output, std::numeric_limits<Id>::max()));
  CHECK_VALUES(output, { 7, 4, 7, 4, 9, 4 });
}

TEST_CASE("Fill resizes a stored array, and fills only a view's part")
{
  const ArrayHandle<Vec3f> array;
  Algorithm::Fill(array, { 1, 2, 3 }, 3);
  Algorithm::Fill(Device(), cont::make_ArrayHandleView(array, 1, 1), Vec3f(0));
  CHECK_VALUES(array, { { 1, 2, 3 }, { 0, 0, 0 }, { 1, 2, 3 } });
}

TEST_CASE("Transform matches a plain loop, in place too, and refuses unequal lengths")
{
  const auto xs = RandomValues<float>(300001, 1);
  const auto ys = RandomValues<UInt8>(300001, 2);
  const auto x = ToArray(xs);
  CHECK_ERROR(ErrorBadValue, "Transform: the first input has 300001 values, but the second has 1",
              Algorithm::Transform(x, ToArray<UInt8>({ 1 }), x, Subtract{}));
  Algorithm::Transform(x, ToArray(ys), x, Subtract{});
  CHECK_VALUES(x, Tabulate(300001, [&](Id i) { return xs[i] - static_cast<float>(ys[i]); }));
}

TEST_CASE("A few values are fetched without the rest")
{
  const auto values = RandomValues<Id>(10000);
  const auto array = ToDevice(values);
  const Traffic traffic;
  CHECK(cont::ArrayGetValue(9999, array) == values[9999]);
  CHECK(cont::ArrayGetValue(1, cont::make_ArrayHandleReverse(array)) == values[9998]);
  ArrayHandle<Id> some;
  cont::ArrayGetValues({ 5, 0, 5 }, array, some);
  CHECK_VALUES(some, { values[5], values[0], values[5] });
  std::vector<Id> others;
  cont::ArrayGetValues(cont::ArrayHandleIndex(2), array, others);
  CHECK(others == std::vector<Id>{ values[0], values[1] });
  CHECK(traffic.Downloaded() == (IsOnCuda() ? 7 * 8 : 0));
  CHECK_ERROR(ErrorBadValue, "index 10000 is outside an array of 10000", cont::ArrayGetValue(10000, array));
}

TEST_CASE("An unknown array is copied into a grid")
{
  const auto numbers = Tabulate(24, [](Id i) { return static_cast<int>(i * i); });
  const auto expected = Tabulate(24, [](Id i) { return static_cast<float>(i * i); });
  const cont::Cube<float> shaped(Id3(2, 3, 4));
  cont::ArrayCopy(cont::UnknownArrayHandle(ToArray(numbers)), shaped);
  CHECK(shaped.GetExtents() == Id3(2, 3, 4));
  CHECK_VALUES(shaped, expected);

  const cont::Cube<float> empty;
  cont::ArrayCopy(cont::UnknownArrayHandle(shaped), empty);
  CHECK(empty.GetExtents() == Id3(2, 3, 4));
  CHECK_VALUES(empty, expected);
}

} // namespace testing
