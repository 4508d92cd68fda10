// Pinned and mapped arrays.
#include "Worklets.h"

#include <vtkmlike/cont/ArrayHandleCounting.h>
#include <vtkmlike/cont/ArrayHandleGrid.h>

namespace testing
{

namespace
{

using cont::HostMemory;

/// Takes milliseconds on a GPU before it reads or writes.
struct SlowAssign : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, WholeArrayIn, WholeArrayOut);

  template <typename In, typename Out>
  VTKMLIKE_EXEC void operator()(Id index, const In& in, const Out& out) const
  {
    auto state = static_cast<UInt64>(index);
    for (int i = 0; i < 500000; ++i)
    {
      state = (state ^ state >> 7) * 6364136223846793005ULL + 1;
    }
    index = state == 0 ? 0 : index;
    out.Set(index, in.Get(index));
  }
};

constexpr HostMemory Kinds[] = { HostMemory::Ordinary, HostMemory::Pinned, HostMemory::Mapped,
                                 HostMemory::MappedWriteCombined };

} // namespace

TEST_CASE("An array keeps its values through every change of memory kind and size")
{
  for (const HostMemory from : Kinds)
  {
    for (const HostMemory to : Kinds)
    {
      const auto array = ToArray(Iota(100));
      array.SetHostMemory(from);
      cont::Invoker{}(Increment{}, array);
      array.SetHostMemory(to);
      array.AllocateAndFill(1000, 0, CopyFlag::On);
      cont::Invoker{}(Increment{}, array);
      CHECK_VALUES(array, Tabulate(1000, [](Id i) { return i < 100 ? i + 2 : 1; }));
      array.DeepCopyFrom(ToDevice(Iota(7)));
      array.ReleaseResourcesExecution();
      CHECK_VALUES(SeenByDevice(array), Iota(7));
    }
  }
  std::vector<Id> memory(3);
  CHECK_ERROR(ErrorBadValue, "borrows its memory",
              cont::make_ArrayHandle(memory, CopyFlag::Off).SetHostMemory(HostMemory::Pinned));
}

TEST_CASE("Mapped arguments change between launches with no transfer, and the host waits for kernels")
{
  const cont::ArrayHandleGrid<Id, 1> line(4, HostMemory::MappedWriteCombined);
  const cont::Matrix<Id> matrix({ 2, 2 }, HostMemory::Mapped);
  const cont::Cube<Id> cube({ 1, 2, 2 }, HostMemory::Mapped);
  const cont::ArrayHandleIndex four(4);
  const Traffic traffic;
  for (Id round = 0; round < 3; ++round)
  {
    line.Fill(round);
    line.WritePortal()(3) = 9;
    cont::Invoker{}(SlowAssign{}, four, line, matrix);
    line.WritePortal()(0) = -1;
    cont::Invoker{}(SlowAssign{}, four, matrix, cube);
    cont::Invoker{ cont::DeviceAdapterTagSerial{} }(Increment{}, cube);
    CHECK_VALUES(cube, { round + 1, round + 1, round + 1, 10 });
  }
  CHECK(traffic.Uploaded() + traffic.Downloaded() == 0);
}

TEST_CASE("Making a mapped array leaves others alone, and destroying it frees it")
{
  const auto other = ToDevice(Iota(50));
  const auto held = []
  {
    return cont::GetMemoryUsage(cont::DeviceAdapterTagSerial{}).BytesHeld +
      cont::GetMemoryUsage(cont::DeviceAdapterTagCuda{}).BytesHeld;
  };
  const Id before = held();
  {
    const ArrayHandle<Id> mapped;
    mapped.SetHostMemory(HostMemory::Mapped);
    cont::Invoker{}(Assign{}, other, mapped);
    CHECK(held() - before == 400);
    cont::Invoker{}(SlowAssign{}, cont::ArrayHandleIndex(2), other, mapped);
  }
  CHECK(held() == before);
  CHECK_VALUES(other, Iota(50));
}

TEST_CASE("A failed launch spoils a mapped output as it does any other")
{
  const ArrayHandle<Id> mapped;
  mapped.SetHostMemory(HostMemory::Mapped);
  CHECK_ERROR(ErrorExecution, "negative",
              cont::Invoker{}(RejectNegative{}, cont::ArrayHandleCounting<Id>(-1, 1, 9), mapped));
  CHECK_ERROR(ErrorExecution, "negative", mapped.ReadPortal());
  mapped.Fill(1);
  CHECK_VALUES(mapped, List<Id>(9, 1));
}

} // namespace testing
