#include "Algorithms.h"

#include <vtkmlike/Math.h>
#include <vtkmlike/cont/ArrayGetValues.h>
#include <vtkmlike/cont/ArrayHandleCast.h>

namespace testing
{

namespace
{

/// Random keys, in one of several spreads: wide, narrow, skewed, sorted, or all the same. Floats include both
/// zeros, both infinities and NaN of both signs.
template <typename T>
List<T> RandomKeys(Id count)
{
  Random random(static_cast<UInt64>(count));
  return Tabulate(
    count,
    [&](Id index)
    {
      T key = random.Next<T>();
      if constexpr (std::is_floating_point_v<T>)
      {
        const T special[] = {
          0, -T{ 0 }, Infinity<T>(), -Infinity<T>(), Nan<T>(), -Nan<T>(), std::numeric_limits<T>::denorm_min()
        };
        key = random.Below(20) == 0 ? special[random.Below(7)] : key;
      }
      const T spreads[] = { key,
                            static_cast<T>(random.Below(100) - (std::is_signed_v<T> ? 50 : 0)),
                            random.Below(50) == 0 ? key : static_cast<T>(random.Below(120)),
                            key,
                            static_cast<T>(index * 4),
                            key,
                            T{ 7 } };
      return spreads[count % 7];
    });
}

/// The positions of the keys after a stable sort, by the documented order written out plainly.
template <typename T>
List<Id> PlainOrder(const List<T>& keys, bool isDescending)
{
  List<Id> order = Tabulate(keys.Size(), [](Id index) { return index; });
  const auto numbers =
    std::stable_partition(order.begin(), order.end(), [&](Id i) { return !IsNan(keys[i]); });
  std::stable_sort(order.begin(), numbers,
                   [&](Id a, Id b) { return isDescending ? keys[b] < keys[a] : keys[a] < keys[b]; });
  return order;
}

template <typename T>
List<T> InOrder(const List<T>& values, const List<Id>& order)
{
  return Tabulate(order.Size(), [&](Id index) { return values[order[index]]; });
}

template <typename Value, typename T, typename Less>
void CheckSortByKey(const List<T>& keys, const List<Id>& order, Less less)
{
  const auto values = RandomValues<Value>(keys.Size());
  const auto keyArray = ToArray(keys);
  const auto valueArray = ToArray(values);
  Algorithm::SortByKey(keyArray, valueArray, less);
  CHECK_VALUES(keyArray, InOrder(keys, order));
  CHECK_VALUES(valueArray, InOrder(values, order));
}

struct ByLowBits
{
  VTKMLIKE_EXEC bool operator()(UInt32 a, UInt32 b) const { return a % 64 < b % 64; }
};

} // namespace

TEMPLATE_TEST_CASE("Numbers sort stably in both directions, with NaN last",
                   "",
                   Int8,
                   UInt16,
                   Int32,
                   UInt32,
                   Int64,
                   UInt64,
                   float,
                   double)
{
  ForEachSize(1 << 16,
              [](Id size)
              {
                const auto keys = RandomKeys<TestType>(size);
                const auto ascending = PlainOrder(keys, false);
                const auto array = ToArray(keys);
                Algorithm::Sort(array);
                CHECK_VALUES(array, InOrder(keys, ascending));
                CheckSortByKey<float>(keys, ascending, SortLess{});
                CheckSortByKey<Id>(keys, PlainOrder(keys, true), SortGreater{});
              });
}

TEMPLATE_TEST_CASE("Long arrays of every spread sort", "", UInt32, double)
{
  for (const Id size : { 700000, 700001, 700002, 700004 })
  {
    const ScopedThreads threads(static_cast<int>(size % 3));
    const auto keys = RandomKeys<TestType>(size);
    CheckSortByKey<Id>(keys, PlainOrder(keys, false), SortLess{});
  }
}

TEST_CASE("Values of any size move with their keys")
{
  const auto keys = RandomKeys<Int16>(20000);
  CheckSortByKey<UInt8>(keys, PlainOrder(keys, false), SortLess{});
  CheckSortByKey<Vec3f_64>(keys, PlainOrder(keys, true), SortGreater{});
}

TEST_CASE("A sort by any comparison is stable")
{
  ForEachSize(1 << 16,
              [](Id size)
              {
                const auto keys = RandomValues<UInt32>(size);
                const auto order = PlainOrder(Tabulate(size, [&](Id i) { return keys[i] % 64; }), false);
                const auto array = ToArray(keys);
                Algorithm::Sort(array, ByLowBits{});
                CHECK_VALUES(array, InOrder(keys, order));
                CheckSortByKey<double>(keys, order, ByLowBits{});
              });
}

TEST_CASE("Vecs and zipped arrays sort member by member, with NaN last")
{
  const float nan = Nan32();
  const auto vectors = ToArray<Vec2f>({ { nan, 1 }, { 1, nan }, { 1, 2 }, { nan, 0 }, { 0, 5 } });
  Algorithm::Sort(vectors);
  CHECK_VALUES(vectors, { { 0, 5 }, { 1, 2 }, { 1, nan }, { nan, 0 }, { nan, 1 } });

  const auto first = ToArray<UInt8>({ 1, 2, 1 });
  const auto second = ToArray<Id>({ 4, 5, 6 });
  Algorithm::Sort(cont::make_ArrayHandleZip(first, second), SortGreater{});
  CHECK_VALUES(first, { 2, 1, 1 });
  CHECK_VALUES(second, { 5, 6, 4 });
}

TEST_CASE("Sorting a derived array sorts what is under it, and nothing else")
{
  const auto array = ToDevice<Int32>({ 9, 3, 1, 2, 0 });
  Algorithm::Sort(cont::make_ArrayHandleView(array, 1, 3));
  CHECK_VALUES(array, { 9, 1, 2, 3, 0 });
  Algorithm::Sort(cont::make_ArrayHandleReverse(array));
  CHECK_VALUES(array, { 9, 3, 2, 1, 0 });
  CHECK_ERROR(ErrorBadValue, "the key array has 5 values, but the value array has 1",
              Algorithm::SortByKey(array, ToArray<Int32>({ 1 })));
  CHECK_ERROR(ErrorBadValue, "the keys and the values overlap", Algorithm::SortByKey(array, array));
  CHECK_VALUES(array, { 9, 3, 2, 1, 0 });
}

TEST_CASE("A sort has more than 2^32 keys", "[.][large]")
{
  const Id size = (Id{ 1 } << 32) + (1 << 16);
  const ArrayHandle<UInt16> keys;
  Algorithm::Copy(cont::ArrayHandleIndex(size), keys);
  Algorithm::Sort(keys);
  const Id each = size >> 16;
  CHECK(cont::ArrayGetValues({ each - 1, each, size - each - 1, size - each }, keys) ==
        std::vector<UInt16>{ 0, 1, 65534, 65535 });
}

} // namespace testing
