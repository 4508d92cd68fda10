// Where an array's bytes live, how they move, and what happens when memory is refused.
#include "Worklets.h"

#include <vtkmlike/cont/RuntimeDeviceInformation.h>
#include <vtkmlike/cont/internal/FaultInjection.h>

namespace testing
{

namespace
{

using cont::internal::Fault;
using cont::internal::InjectFaults;

Fault AllocationFault()
{
  return IsOnCuda() ? Fault::DeviceAllocation : Fault::HostAllocation;
}

Id BytesHeld(cont::DeviceAdapterId device)
{
  return cont::GetMemoryUsage(device).BytesHeld;
}

} // namespace

TEST_CASE("A chain of ten worklets uploads once and downloads once")
{
  const Id count = 100000;
  const Id moved = IsOnCuda() ? count * 8 : 0;
  ArrayHandle<Id> current = ToArray(Iota(count));
  const Traffic traffic;
  for (int step = 0; step < 5; ++step)
  {
    current = SeenByDevice(current);
    cont::Invoker{}(Increment{}, current);
  }
  CHECK_VALUES(current, Iota(count, 5));
  CHECK_VALUES(current, Iota(count, 5));
  CHECK(traffic.Uploaded() == moved);
  CHECK(traffic.Downloaded() == moved);
}

TEST_CASE("An output's old values are not uploaded, and it gets host memory only when that is asked for")
{
  const auto used = ToArray(Iota(1000));
  const ArrayHandle<Id> fresh;
  const Id hostBefore = BytesHeld(cont::DeviceAdapterTagSerial{});
  const Traffic traffic;
  cont::Invoker{}(Assign{}, cont::ArrayHandleIndex(1000), used);
  cont::Invoker{}(Assign{}, used, fresh);
  CHECK(traffic.Uploaded() == 0);
  CHECK(BytesHeld(cont::DeviceAdapterTagSerial{}) - hostBefore == (IsOnCuda() ? 0 : 8000));
  CHECK(fresh.IsOnHost() == !IsOnCuda());
  CHECK(fresh.IsOnDevice(Device()));
}

TEST_CASE("One array moves between all devices")
{
  const auto array = ToArray(Iota(70000));
  Id steps = 0;
  for (const auto from : cont::GetAvailableDevices())
  {
    for (const auto device : { from, Device() })
    {
      cont::Invoker{ device }(Increment{}, array);
      ++steps;
    }
    const auto portal = array.WritePortal();
    CHECK(portal.Get(69999) == 69999 + steps);
    portal.Set(0, -1);
  }
  CHECK_VALUES(array, Tabulate(70000, [&](Id i) { return i == 0 ? -1 : i + steps; }));
}

TEST_CASE("Transfers around the staging sizes arrive whole")
{
  for (const Id bytes : { (2 << 20) - 1, 2 << 20, 16 << 20, (16 << 20) + 1, (48 << 20) + 4099 })
  {
    const auto values = Tabulate(bytes, [](Id i) { return static_cast<UInt8>(i % 251); });
    CHECK_VALUES(SeenByDevice(cont::make_ArrayHandle(values, CopyFlag::Off)), values);
  }
}

TEST_CASE("A pitched copy moves neither buffer")
{
  for (const int placement : { 0, 1, 2, 3 })
  {
    const auto source = (placement & 1) != 0 ? ToDevice(Iota(40)) : ToArray(Iota(40));
    const auto target = (placement & 2) != 0 ? ToDevice(List<Id>(8, -1)) : ToArray(List<Id>(8, -1));
    const bool wereOnHost[] = { source.IsOnHost(), target.IsOnHost() };
    const auto& to = target.GetStorage().Memory;
    to.CopyPitchedFrom(source.GetStorage().Memory, { 88, 80 }, { 8, 32 }, 16, 2);
    CHECK(source.IsOnHost() == wereOnHost[0]);
    CHECK(target.IsOnHost() == wereOnHost[1]);
    CHECK_VALUES(target, { -1, 11, 12, -1, -1, 21, 22, -1 });
    CHECK_ERROR(ErrorBadValue, "do not lie within 64 bytes",
                to.CopyPitchedFrom(source.GetStorage().Memory, { 0, 80 }, { 8, 32 }, 16, 3));
  }
}

TEST_CASE("Freed memory is pooled until it is given back")
{
  cont::ReleasePooledMemory();
  const Id before = BytesHeld(Device());
  const Id pooledBefore = cont::GetMemoryUsage(Device()).BytesPooled;
  {
    const auto array = SeenByDevice(cont::ArrayHandleIndex(8 << 20));
    CHECK(BytesHeld(Device()) - before == 64 << 20);
  }
  CHECK(BytesHeld(Device()) == before);
  CHECK(cont::GetMemoryUsage(Device()).BytesPooled >= 64 << 20);
  cont::ReleasePooledMemory();
  CHECK(cont::GetMemoryUsage(Device()).BytesPooled == pooledBefore);
}

TEST_CASE("Releasing the device's copy loses nothing")
{
  const Id before = BytesHeld(cont::DeviceAdapterTagCuda{});
  const auto array = SeenByDevice(cont::ArrayHandleIndex(100));
  array.ReleaseResourcesExecution();
  CHECK(BytesHeld(cont::DeviceAdapterTagCuda{}) == before);
  CHECK_VALUES(array, Iota(100));
}

TEST_CASE("One refusal is met by emptying the pool and trying again")
{
  SeenByDevice(cont::ArrayHandleIndex(16 << 20));
  InjectFaults(AllocationFault(), 0, 1);
  const auto array = SeenByDevice(cont::ArrayHandleIndex(10));
  CHECK(cont::GetMemoryUsage(Device()).BytesPooled < 128 << 20);
  CHECK_VALUES(array, Iota(10));
}

TEST_CASE("A refused allocation leaves the array whole")
{
  const auto array = ToDevice(Iota(100));
  const auto larger = ToDevice(Iota(500));
  const auto refuse = [] { InjectFaults(AllocationFault(), 0, 2); };
  CHECK_ERROR(ErrorBadAllocation, "Could not allocate 8000 bytes", refuse(), array.Allocate(1000));
  CHECK_ERROR(ErrorBadAllocation, "Could not allocate 8000 bytes", refuse(),
              array.Allocate(1000, CopyFlag::On));
  CHECK_ERROR(ErrorBadAllocation, "Could not allocate 4000 bytes", refuse(), array.DeepCopyFrom(larger));
  CHECK_ERROR(ErrorBadAllocation, "Could not allocate 4000 bytes", refuse(),
              cont::Invoker{}(Assign{}, larger, array));
  CHECK_ERROR(ErrorBadAllocation, "Could not allocate", array.Allocate(Id{ 1 } << 50));
  CHECK_ERROR(ErrorBadAllocation, "Could not allocate",
              cont::Invoker{}(Assign{}, cont::ArrayHandleIndex(Id{ 1 } << 50), array));
  CHECK_VALUES(SeenByDevice(array), Iota(100));
}

TEST_CASE("A failed transfer leaves the array whole", "[.][gpu]")
{
  const auto array = ToArray(Iota(100));
  CHECK_ERROR(ErrorExecution, "Copying an array", InjectFaults(Fault::Transfer, 0, 1),
              cont::Invoker{}(Increment{}, array));
  cont::Invoker{}(Increment{}, array);
  CHECK_ERROR(ErrorExecution, "Copying an array", InjectFaults(Fault::Transfer, 0, 1), array.ReadPortal());
  CHECK_VALUES(array, Iota(100, 1));
}

TEST_CASE("A GPU that is really full refuses, and works again once there is room", "[.][gpu]")
{
  std::vector<ArrayHandle<UInt8>> hoard;
  CHECK_ERROR(
    ErrorBadAllocation, "bytes of GPU memory", while (true) {
      cont::Token token;
      hoard.emplace_back().PrepareForOutput(Id{ 4 } << 30, Device(), token);
    });
  hoard.clear();
  CHECK_VALUES(SeenByDevice(cont::ArrayHandleIndex(10)), Iota(10));
  cont::ReleasePooledMemory();
}

} // namespace testing
