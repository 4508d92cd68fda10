// One stored array: making, sizing, filling and copying it.
#include "Worklets.h"

#include <vtkmlike/cont/ArrayHandleBasic.h>
#include <vtkmlike/cont/ArrayHandleConstant.h>
#include <vtkmlike/cont/ArrayHandleCounting.h>

#include <algorithm>

namespace testing
{

TEST_CASE("A new array is empty wherever it is used")
{
  const ArrayHandle<float> array;
  CHECK(array.GetNumberOfValues() == 0);
  CHECK_VALUES(SeenByDevice(array), {});
  array.Fill(1);
  array.ReleaseResourcesExecution();
  CHECK_VALUES(array, {});
}

TEST_CASE("Copies of a handle are one array, and a deep copy is another")
{
  const auto array = ToDevice<Id>({ 1, 2, 3 });
  const auto alias = array; // NOLINT(performance-unnecessary-copy-initialization)
  const ArrayHandle<Id> copy;
  copy.DeepCopyFrom(array);
  array.DeepCopyFrom(alias);
  cont::Invoker{}(Increment{}, array);
  CHECK(alias == array);
  CHECK(copy != array);
  CHECK_VALUES(alias, { 2, 3, 4 });
  CHECK_VALUES(copy, { 1, 2, 3 });
}

TEST_CASE("Allocate keeps the values that fit, when asked to")
{
  const auto array = ToDevice(Iota(1000));
  const Traffic traffic;
  array.AllocateAndFill(300000, -1, CopyFlag::On);
  CHECK(traffic.Uploaded() + traffic.Downloaded() == 0);
  CHECK_VALUES(SeenByDevice(array), Tabulate(300000, [](Id i) { return i < 1000 ? i : -1; }));
  for (const Id size : { 900, 7, 0 })
  {
    array.Allocate(size, CopyFlag::On);
    CHECK_VALUES(SeenByDevice(array), Iota(size));
    CHECK_VALUES(array, Iota(size));
  }
}

TEMPLATE_TEST_CASE(
  "Fill sets a range and nothing else", "", UInt8, Int16, float, Vec3ui_8, Vec3f_64, (Vec<Id, 131>))
{
  Random random(5);
  for (const Id size : EdgeSizes(sizeof(TestType) > 100 ? 64 : 1 << 16))
  {
    auto expected = RandomValues<TestType>(size);
    const auto array = ToDevice(expected);
    const auto value = random.Next<TestType>();
    const Id begin = random.Below(size + 1);
    const Id end = begin + random.Below(size - begin + 1);
    array.Fill(value, begin, end);
    std::fill(expected.begin() + begin, expected.begin() + end, value);
    CHECK_VALUES(array, expected);
  }
}

TEST_CASE("A filled array is made where it is first used")
{
  const Traffic traffic;
  const ArrayHandle<Id> array;
  array.AllocateAndFill(5000, 6);
  cont::Invoker{}(Increment{}, array);
  CHECK(traffic.Uploaded() == 0);
  CHECK_VALUES(array, List<Id>(5000, 7));
}

TEST_CASE("Bad sizes and ranges are refused")
{
  const auto array = ToDevice(Iota(3));
  CHECK_ERROR(ErrorBadValue, "cannot have -1 values", array.Allocate(-1));
  CHECK_ERROR(ErrorBadAllocation, "overflows", array.Allocate(Id{ 1 } << 61));
  CHECK_ERROR(ErrorBadValue, "from 2 to 4 is not within an array of 3", array.Fill(0, 2, 4));
  CHECK_ERROR(ErrorBadValue, "null pointer", cont::make_ArrayHandle<Id>(nullptr, 1, CopyFlag::On));
  CHECK_ERROR(ErrorBadValue, "cannot have -2 values", cont::ArrayHandleIndex(-2).GetNumberOfValues());
  CHECK_VALUES(array, Iota(3));
}

TEST_CASE("Borrowed memory receives the results, and cannot grow")
{
  List<Id> memory = Iota(100);
  const auto array = cont::make_ArrayHandle(memory, CopyFlag::Off);
  cont::Invoker{}(Increment{}, array);
  array.SyncControlArray();
  CHECK(memory == Iota(100, 1));
  CHECK(array.ReadPortal().GetArray() == memory.data());
  CHECK_ERROR(ErrorBadAllocation, "borrows 800 bytes cannot grow to 808", array.Allocate(101));
  cont::Invoker{}(Assign{}, cont::ArrayHandleIndex(2), array);
  array.SyncControlArray();
  CHECK(memory[1] == 1);
  CHECK(memory[2] == 3);
}

TEST_CASE("Copied memory is left alone, and moved memory is taken over")
{
  std::vector<Id> source{ 1, 2 };
  cont::Invoker{}(Increment{}, cont::make_ArrayHandle(source, CopyFlag::On));
  CHECK(source == std::vector<Id>{ 1, 2 });

  const Id* const address = source.data();
  const auto moved = cont::make_ArrayHandleMove(std::move(source));
  CHECK(moved.ReadPortal().GetArray() == address);
  moved.AllocateAndFill(3, 9, CopyFlag::On);
  CHECK_VALUES(SeenByDevice(moved), { 1, 2, 9 });

  Id* raw = new Id[1]{ 4 };
  CHECK_VALUES(SeenByDevice(cont::make_ArrayHandleMove(raw, 1)), { 4 });
  CHECK(raw == nullptr);
}

TEST_CASE("A token keeps the memory of a released array")
{
  static int deletions = 0;
  Id values[] = { 5, 6 };
  cont::Token token;
  const cont::ArrayHandleBasic<Id> array(values, 2, [](void*) { ++deletions; });
  const auto portal = array.ReadPortal(token);
  array.ReleaseResources();
  CHECK(array.GetNumberOfValues() == 0);
  CHECK(portal.Get(1) == 6);
  CHECK(deletions == 0);
  token.DetachFromAll();
  CHECK(deletions == 1);
}

TEST_CASE("Portals have standard iterators")
{
  const auto array = ToDevice<Id>({ 3, 1, 2 });
  const auto portal = array.WritePortal();
  std::sort(cont::ArrayPortalToIteratorBegin(portal), cont::ArrayPortalToIteratorEnd(portal));
  CHECK_VALUES(SeenByDevice(array), { 1, 2, 3 });

  const cont::ArrayPortalToIterators computed(cont::ArrayHandleIndex(50).ReadPortal());
  static_assert(std::random_access_iterator<decltype(computed.begin())>);
  CHECK(std::lower_bound(computed.begin(), computed.end(), 31) - computed.begin() == 31);
}

TEST_CASE("Index, counting and constant arrays compute their values")
{
  CHECK_VALUES(SeenByDevice(cont::ArrayHandleIndex(3)), { 0, 1, 2 });
  CHECK_VALUES(SeenByDevice(cont::make_ArrayHandleCounting(1.0, -0.5, 4)), { 1, 0.5, 0, -0.5 });
  CHECK_VALUES(SeenByDevice(cont::ArrayHandleCounting<Id2>({ 0, 9 }, { 2, -1 }, 2)),
               { Id2(0, 9), Id2(2, 8) });
  CHECK_VALUES(SeenByDevice(cont::make_ArrayHandleConstant(Id{ 7 }, 2)), { 7, 7 });
}

TEST_CASE("Borrowed const memory is never written")
{
  // In a page that cannot be written, so even a copy back of the same values would end the test.
  static constexpr Id table[] = { 1, 2 };
  const auto array = cont::make_ArrayHandle(table, 2, CopyFlag::Off);
  const auto other = ToDevice<Id>({ 3, 4 });
  CHECK_VALUES(SeenByDevice(array), { 1, 2 });
  cont::Token token;
  const char* const refusal = "borrows const memory";
  CHECK_ERROR(ErrorBadValue, refusal, array.Fill(3));
  CHECK_ERROR(ErrorBadValue, refusal, array.WritePortal());
  CHECK_ERROR(ErrorBadValue, refusal, array.PrepareForInPlace(Device(), token));
  CHECK_ERROR(ErrorBadValue, refusal, array.PrepareForOutput(2, Device(), token));
  CHECK_ERROR(ErrorBadValue, refusal, array.Allocate(2));
  CHECK_ERROR(ErrorBadValue, refusal, array.DeepCopyFrom(other));
  CHECK_ERROR(ErrorBadValue, refusal, array.GetStorage().Memory.MoveFrom(other.GetStorage().Memory));
  array.ReleaseResourcesExecution();
  CHECK_VALUES(array, { 1, 2 });

  const std::vector<Id> vector{ 1, 2 };
  CHECK_ERROR(ErrorBadValue, refusal, cont::make_ArrayHandle(vector, CopyFlag::Off).Fill(3, 1));
  array.ReleaseResources();
  array.AllocateAndFill(2, 5);
  CHECK_VALUES(array, { 5, 5 });
}

} // namespace testing
