#include "Testing.h"

#include <vtkmlike/cont/Algorithm.h>
#include <vtkmlike/cont/ArrayHandleGrid.h>
#include <vtkmlike/cont/CellSetSingleType.h>
#include <vtkmlike/cont/Graph.h>
#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/cont/MemoryUsage.h>
#include <vtkmlike/cont/Scalar.h>
#include <vtkmlike/worklet/WorkletMapField.h>
#include <vtkmlike/worklet/WorkletMapTopology.h>

#include <algorithm>
#include <numeric>
#include <optional>
#include <thread>

namespace testing
{

using cont::Graph;

struct Stir : worklet::WorkletMapField
{
  using ControlSignature = void(FieldInOut, ScalarIn, ReduceOut<Sum>);
  using ExecutionSignature = _3(_1, _2);
  UInt32 Factor = 3;

  VTKMLIKE_EXEC UInt32 operator()(UInt32& value, UInt32 sum) const { return value = value * Factor + sum; }
};

struct CountDown : worklet::WorkletMapField
{
  using ControlSignature = void(FieldInOut, ReduceOut<Maximum>, ReduceOut<LogicalOr>, WholeArrayIn);

  template <typename Portal>
  VTKMLIKE_EXEC void operator()(Int32& value, float& largest, bool& isPositive, const Portal& grid) const
  {
    if (--value == -5)
    {
      RaiseError("Too low.");
    }
    value += grid.At(value == -105 ? 9 : 0, 0);
    largest = static_cast<float>(value);
    isPositive = value > 0;
  }
};

struct CountCellsAround : worklet::WorkletVisitPointsWithCells
{
  using ControlSignature = void(CellSetIn, FieldOut);
  using ExecutionSignature = _2(CellCount);

  VTKMLIKE_EXEC IdComponent operator()(IdComponent count) const { return count; }
};

struct Descends
{
  VTKMLIKE_EXEC bool operator()(UInt32 a, UInt32 b) const { return a % 1000 > b % 1000; }
};

TEST_CASE("A graph's runs give what the calls would, and follow changes between them")
{
  using cont::Algorithm;
  for (const Id size : { 1, 20000 })
  {
    List<UInt32> expected = RandomValues<UInt32>(size);
    UInt32 expectedSum = 5;
    const auto step = [&]
    {
      std::ranges::for_each(expected, [&](UInt32& value) { value = value * 3 + expectedSum; });
      std::ranges::sort(expected);
      std::ranges::stable_sort(expected, Descends{});
      std::partial_sum(expected.begin(), expected.end(), expected.begin());
      expected[size / 2] = 77;
      expectedSum = std::accumulate(expected.begin(), expected.end(), 0U);
    };

    const auto values = ToArray(expected);
    const cont::Scalar<UInt32> sum(expectedSum);
    Stir stir;
    const Graph graph(
      [&]
      {
        const ArrayHandle<UInt32> temporary;
        cont::Invoker{}(stir, values, sum, sum);
        temporary.DeepCopyFrom(values);
        Algorithm::Sort(temporary);
        Algorithm::Sort(temporary, Descends{});
        Algorithm::ScanInclusive(temporary, values, sum);
        values.Fill(77, size / 2, size / 2 + 1);
        Algorithm::Reduce(values, sum);
      });
    stir.Factor = 0;
    graph.Run(0);
    CHECK_VALUES(values, expected);
    CHECK(sum.Get() == 5);

    for (const Id times : { 1, 3 })
    {
      graph.Run(times);
      for (Id run = 0; run < times; ++run)
      {
        step();
      }
      CHECK_VALUES(values, expected);
      CHECK(sum.Get() == expectedSum);
      values.WritePortal().Set(0, expected[0] = 4);
      sum.Set(expectedSum = 6);
    }

    // This would give the array other memory, if no graph had its address.
    Algorithm::CopyIf(values, cont::make_ArrayHandleConstant(true, size), values);
    CHECK(graph.RunWhile(cont::Scalar<bool>(true), 2) == 2);
    step();
    step();
    CHECK_VALUES(values, expected);
  }
}

TEMPLATE_TEST_CASE("A graph sorts whatever keys it finds at each run", "", Int32, Int64, Float64)
{
  const auto make = [](Id first, Id count)
  { return Tabulate(20000, [=](Id i) { return static_cast<TestType>(first + i * 7919 % count); }); };
  const auto keys = ToArray(make(3, 1));
  const Graph graph([&] { cont::Algorithm::Sort(keys); });
  for (auto values : { make(0, 4), make(-100000, 200003) })
  {
    cont::Algorithm::Copy(ToArray(values), keys);
    graph.Run();
    std::ranges::sort(values);
    CHECK_VALUES(keys, values);
  }
}

TEST_CASE("A graph outlives its arrays' handles, runs any number of times, and on any thread")
{
  const cont::Scalar<UInt32> sum;
  std::optional<Graph> graph;
  {
    const auto values = ToArray(List<UInt32>(3, 1));
    graph.emplace([&] { cont::Invoker{}(Stir{}, values, cont::Scalar<UInt32>(1), sum); });
  }
  const Traffic traffic;
  graph->Run(333);
  Wait();
  std::thread([&] { graph->Run(2); }).join();
  graph.reset();
  CHECK(traffic.Downloaded() + traffic.Uploaded() == 0);
  UInt32 value = 1;
  for (Id run = 0; run < 335; ++run)
  {
    value = value * 3 + 1;
  }
  CHECK(sum.Get() == 3 * value);
  Graph([] {}).Run(2);
}

TEST_CASE("A graph's memory is free as soon as the graph is destroyed, even while it is running")
{
  const auto countHeld = [] { return cont::GetMemoryUsage(Device()).BytesHeld; };
  const List<UInt32> values = RandomValues<UInt32>(20000);
  const cont::Scalar<UInt32> sum;
  const auto sortAndAdd = [&]
  {
    const auto keys = ToArray(values);
    const Graph graph(
      [&]
      {
        cont::Algorithm::Sort(keys);
        cont::Algorithm::Reduce(keys, sum);
      });
    graph.Run(3);
  };
  sortAndAdd();
  const Id held = countHeld();
  for (int round = 0; round < 20; ++round)
  {
    sortAndAdd();
    CHECK(countHeld() == held);
  }
  CHECK(sum.Get() == std::accumulate(values.begin(), values.end(), 0U));
}

TEST_CASE("A graph runs while a scalar holds, stops at an error, and recovers")
{
  const auto values = ToArray<Int32>({ 6, 8 });
  const cont::Matrix<Int32> zeros(Id2(2, 2));
  zeros.Fill(0);
  const cont::Scalar<float> largest(100);
  const cont::Scalar<bool> isPositive;
  const Graph graph([&] { cont::Invoker{}(CountDown{}, values, largest, isPositive, zeros); });
  CHECK(graph.RunWhile(isPositive, 9) == 0);
  CHECK(graph.RunWhile(largest, 0, 0) == 0);
  CHECK(graph.RunWhile(largest, 5.5F, 99) == 3);
  CHECK(graph.RunWhile(largest, 0, 2) == 2);
  CHECK(graph.RunWhile(isPositive, 99) == 3);
  CHECK_VALUES(values, { -2, 0 });

  const ArrayHandle<Int32> earlier;
  cont::Algorithm::Copy(values, earlier);
  CHECK_ERROR(ErrorExecution, "CountDown: Too low.", graph.RunWhile(largest, -1e30F, Id{ 1 } << 40));
  CHECK_ERROR(ErrorExecution, "was being written then", values.ReadPortal());
  CHECK_VALUES(earlier, { -2, 0 });
  values.Fill(-100);
  CHECK_ERROR(ErrorExecution, "CountDown: The point (9, 0, 0) is outside", graph.Run(5));
  values.Fill(4);
  graph.Run(2);
  CHECK(largest.Get() == 2);
}

TEST_CASE("What a graph cannot replay is refused by name, and leaves the arrays as they were")
{
  using cont::Algorithm;
  const auto values = ToArray<UInt32>({ 2, 1, 1 });
  const cont::Scalar<UInt32> sum(1);
  const auto record = [&](const auto& mistake)
  {
    Graph(
      [&]
      {
        cont::Invoker{}(Stir{}, values, sum, sum);
        mistake();
      });
  };
  CHECK_ERROR(ErrorBadValue, "An array is read or written on the host, which a Graph cannot replay",
              record([&] { values.ReadPortal(); }));
  CHECK_ERROR(ErrorBadValue, "A value is read on the host", record([&] { sum.Get(); }));
  CHECK_ERROR(ErrorBadValue, "an earlier step uses is resized", record([&] { values.Allocate(9); }));
  CHECK_ERROR(ErrorBadValue, "an earlier step uses is resized",
              record([&] { Algorithm::Fill(values, 0U, 9); }));
  CHECK_ERROR(ErrorBadValue, "an earlier step uses is released", record([&] { values.ReleaseResources(); }));
  CHECK_ERROR(ErrorBadValue, "Algorithm::Reduce returns its result to the host",
              record([&] { Algorithm::Reduce(values, 0U); }));
  CHECK_ERROR(ErrorBadValue, "Algorithm::ScanInclusive returns its total",
              record([&] { Algorithm::ScanInclusive(values, values); }));
  CHECK_ERROR(ErrorBadValue, "Algorithm::Unique needs a result on the host",
              record([&] { Algorithm::Unique(values); }));
  CHECK_ERROR(ErrorBadValue, "Synchronize waits", record([] { Algorithm::Synchronize(); }));
  CHECK_ERROR(ErrorBadValue, "cannot be recorded while another is", record([] { Graph([] {}); }));
  if (IsOnCuda())
  {
    CHECK_ERROR(ErrorBadValue, "is on Serial, but the Graph",
                record([&] { Algorithm::Fill(cont::DeviceAdapterTagSerial{}, values, 0U); }));
  }
  CHECK_VALUES(values, { 2, 1, 1 });
  CHECK(sum.Get() == 1);

  const Graph graph([&] { cont::Invoker{}(Stir{}, values, sum, sum); });
  CHECK_ERROR(ErrorBadValue, "cannot be run while another is recorded", record([&] { graph.Run(); }));
  CHECK_ERROR(ErrorBadValue, "cannot be negative", graph.Run(-1));
  values.Allocate(2, CopyFlag::On);
  CHECK_ERROR(ErrorBadValue, "an array that had 12 bytes when it was recorded has been resized, and has 8",
              graph.Run());
  CHECK_VALUES(values, { 2, 1 });
  values.ReleaseResources();
  values.AllocateAndFill(3, 1);
  CHECK_ERROR(ErrorBadValue, "has been given other memory", graph.Run());
}

TEST_CASE("A recording keeps the values of a list, and works out at once what a mesh keeps")
{
  cont::CellSetSingleType<> fan;
  fan.Fill(4, CELL_SHAPE_TRIANGLE, 3, ToArray<Id>({ 0, 1, 2, 0, 2, 3 }));
  const ArrayHandle<IdComponent> recorded;
  const cont::Scalar<UInt32> sum;
  const Graph graph(
    [&]
    {
      cont::Invoker{}(CountCellsAround{}, fan, recorded);
      cont::Invoker{}(Stir{}, cont::make_ArrayHandle<UInt32>({ 1, 2 }), cont::Scalar<UInt32>(), sum);
    });
  const ArrayHandle<IdComponent> direct;
  cont::Invoker{}(CountCellsAround{}, fan, direct);
  CHECK_VALUES(direct, { 2, 1, 2, 1 });
  graph.Run(2);
  CHECK_VALUES(recorded, { 2, 1, 2, 1 });
  CHECK(sum.Get() == 9);

  const auto ids = ToArray<Int32>({ 1, 2, 3 });
  const auto getWide = [&]
  { return fan.GetConnectivityArray(TopologyElementTagCell{}, TopologyElementTagPoint{}); };
  fan.Fill(4, CELL_SHAPE_TRIANGLE, 3, ids);
  Graph([&] { getWide(); }).Run(0);
  CHECK_VALUES(getWide(), { 1, 2, 3 });
  CHECK_ERROR(ErrorBadValue, "from an array that an earlier step writes",
              Graph(
                [&]
                {
                  ids.Fill(0);
                  cont::Invoker{}(CountCellsAround{}, fan, recorded);
                }));
}

} // namespace testing
