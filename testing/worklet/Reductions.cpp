#include "Compose.h"
#include "Halos.h"

#include <vtkmlike/cont/Algorithm.h>
#include <vtkmlike/cont/CellSetSingleType.h>
#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/cont/Scalar.h>
#include <vtkmlike/worklet/Keys.h>
#include <vtkmlike/worklet/Lambda.h>
#include <vtkmlike/worklet/MaskSelect.h>
#include <vtkmlike/worklet/ScatterUniform.h>
#include <vtkmlike/worklet/WorkletMapTopology.h>
#include <vtkmlike/worklet/WorkletReduceByKey.h>

namespace testing
{

using cont::Scalar;

/// ReduceOut starts from the operator's `Identity()`, or else from zero, which is not the identity map.
struct ComposeWithIdentity : Compose
{
  VTKMLIKE_EXEC_CONT static Vec<UInt32, 2> Identity() { return { 1, 0 }; }
};

struct ScaleAndSum : worklet::WorkletMapField
{
  using ControlSignature = void(FieldInOut, ScalarIn, ReduceOut<Sum>);
  using ExecutionSignature = _3(_1, _2);

  VTKMLIKE_EXEC float operator()(float& value, float scale) const { return value *= scale; }
};

struct ManyAtOnce : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn,
                                ReduceOut<Sum>,
                                ReduceOut<Minimum>,
                                ReduceOut<ComposeWithIdentity>,
                                ReduceOut<LogicalAnd>,
                                ScalarOut);
  using ExecutionSignature = void(_1, WorkIndex, _2, _3, _4, _5, _6);

  VTKMLIKE_EXEC void operator()(float value,
                                Id index,
                                double& sum,
                                Int16& leastOdd,
                                Vec<UInt32, 2>& map,
                                bool& areSmall,
                                float& first) const
  {
    sum = value;
    if (index % 2 == 1)
    {
      leastOdd = static_cast<Int16>(100 + index % 1000);
    }
    map = { static_cast<UInt32>(2 * index + 3), static_cast<UInt32>(index) };
    areSmall = index < 300;
    first = value;
  }
};

struct SlopeAndSum : worklet::WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldOut, ReduceOut<Sum>);
  using ExecutionSignature = void(_2, _3, _4);

  template <typename Field>
  VTKMLIKE_EXEC void operator()(const Field& u, float& slope, float& square) const
  {
    slope = u.Get(1, 0, 0) - u.Get(0, -1, 0) + u.Get(0, 0, 1);
    square = slope * slope;
  }
};

struct SumCorners : worklet::WorkletVisitCellsWithPoints
{
  using ControlSignature = void(CellSetIn, FieldInPoint, ReduceOut<Sum>);
  using ExecutionSignature = _3(_2);

  template <typename Values>
  VTKMLIKE_EXEC float operator()(const Values& values) const
  {
    return values[0] + values[2];
  }
};

struct CountUses : worklet::WorkletVisitPointsWithCells
{
  using ControlSignature = void(CellSetIn, ReduceOut<Maximum>);
  using ExecutionSignature = _2(CellCount);

  VTKMLIKE_EXEC IdComponent operator()(IdComponent count) const { return count; }
};

struct MultiplyCounts : worklet::WorkletReduceByKey
{
  using ControlSignature = void(KeysIn, ReduceOut<Product>);
  using ExecutionSignature = _2(ValueCount);

  VTKMLIKE_EXEC Id operator()(IdComponent count) const { return count; }
};

struct SumVisits : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, ReduceOut<MinAndMax<Id>>);
  using ExecutionSignature = _2(_1, VisitIndex);
  using ScatterType = worklet::ScatterUniform<3>;
  using MaskType = worklet::MaskSelect;

  VTKMLIKE_EXEC Id2 operator()(Id value, IdComponent visit) const { return Id2(value + visit); }
};

/// Neighbours in pairs, then those in pairs.
template <typename T>
T SumInPairs(List<T> values)
{
  while (values.Size() > 1)
  {
    values = Tabulate(
      (values.Size() + 1) / 2,
      [&](Id i) { return 2 * i + 1 < values.Size() ? values[2 * i] + values[2 * i + 1] : values[2 * i]; });
  }
  return values.empty() ? T{} : values[0];
}

TEST_CASE("A worklet's sum has the bits of a pairwise sum, for any length and number of threads")
{
  std::vector<Id> sizes = EdgeSizes(70000);
  sizes.insert(sizes.end(), { 262145, 300007, 1100003 });
  const Scalar<float> sum(5);
  for (const Id size : sizes)
  {
    CAPTURE(size);
    const ScopedThreads threads(static_cast<int>(1 + size % 5));
    const auto values = RandomValues<float>(size);
    const auto scaled = Tabulate(size, [&](Id i) { return values[i] * 3; });
    const auto array = ToArray(values);
    cont::Invoker{}(ScaleAndSum{}, array, Scalar<float>(3), sum);
    CHECK(sum.Get() == SumInPairs(scaled));
    CHECK(sum.Get() == cont::Algorithm::Reduce(array, 0.0F));
    CHECK_VALUES(array, scaled);
  }
}

TEST_CASE("Several reductions share a launch, keep their order, and start from their identities")
{
  const Scalar<double> sum;
  const Scalar<Int16> leastOdd;
  const Scalar<Vec<UInt32, 2>> map;
  const Scalar<bool> areSmall;
  const Scalar<float> first;
  for (const Id size : { 0, 1, 300, 301, 70001 })
  {
    CAPTURE(size);
    const auto values = RandomValues<float>(size);
    cont::Invoker{}(ManyAtOnce{}, ToArray(values), sum, leastOdd, map, areSmall, first);
    Vec<UInt32, 2> expected(1, 0);
    for (Id index = 0; index < size; ++index)
    {
      expected = Compose{}(expected, { static_cast<UInt32>(2 * index + 3), static_cast<UInt32>(index) });
    }
    CHECK(sum.Get() == SumInPairs(Tabulate(size, [&](Id i) { return double{ values[i] }; })));
    CHECK(leastOdd.Get() == (size > 1 ? 101 : 32767));
    CHECK(map.Get() == expected);
    CHECK(areSmall.Get() == (size <= 300));
    CHECK(first.Get() == (size > 0 ? values[0] : 0));
  }
}

TEST_CASE("Over a grid, the shares are combined in the order of the points")
{
  const Scalar<float> sum;
  const worklet::HaloConstant halo{ 2.0F };
  const auto faces = exec::internal::FacesOf<float>(halo);
  for (const Id3& n : { Id3(1), Id3(5, 3, 2), Id3(1, 40, 33), Id3(2100, 2, 3), Id3(67, 59, 71) })
  {
    CAPTURE(n);
    const auto plain = PlainGrid<float>::Make(n, 3, 0, 1);
    cont::CellSetStructured<3> grid;
    grid.SetPointDimensions(n);
    const cont::Cube<float> slopes;
    cont::Invoker{}(SlopeAndSum{}, grid, worklet::WithHalo(plain.ToOwner<3>(), halo), slopes, sum);
    List<float> expected = plain.Values;
    List<float> squares = plain.Values;
    for (Id index = 0; index < expected.Size(); ++index)
    {
      SlopeAndSum{}(PlainNeighborhood<float>{ &plain, &faces, plain.GetPoint(index) }, expected[index],
                    squares[index]);
    }
    CHECK_VALUES(slopes, expected);
    CHECK(sum.Get() == SumInPairs(squares));
  }
}

TEST_CASE("Cells, points, keys, scatters and masks reduce too")
{
  const cont::Invoker invoke;
  const Scalar<float> sum;
  const auto values = RandomValues<float>(301 * 200);
  cont::CellSetStructured<2> grid;
  grid.SetPointDimensions({ 301, 200 });
  invoke(SumCorners{}, grid, ToArray(values), sum);
  CHECK(sum.Get() ==
        SumInPairs(Tabulate(
          300 * 199, [&](Id cell) { return values[cell + cell / 300] + values[cell + cell / 300 + 302]; })));

  cont::CellSetSingleType<> fan;
  fan.Fill(5, CELL_SHAPE_TRIANGLE, 3, ToArray<Id>({ 0, 1, 2, 0, 2, 3, 0, 3, 4 }));
  invoke(SumCorners{}, fan, ToArray<float>({ 1, 2, 4, 8, 16 }), sum);
  CHECK(sum.Get() == 31);
  const Scalar<IdComponent> most;
  invoke(CountUses{}, fan, most);
  CHECK(most.Get() == 3);

  const Scalar<Id> product;
  invoke(MultiplyCounts{}, worklet::Keys<Id>(ToArray<Id>({ 7, 2, 7, 2, 7, 9 })), product);
  CHECK(product.Get() == 6);
  const Scalar<Id2> range;
  invoke(SumVisits{}, worklet::MaskSelect(ToArray<UInt8>({ 0, 1, 1, 1, 1, 0 })), ToArray<Id>({ 10, 20 }),
         range);
  CHECK(range.Get() == Id2(11, 21));
}

void AddMean(const ArrayHandle<double>& values, const Scalar<double>& sum, const Scalar<double>& before)
{
  using namespace worklet;
  const auto count = static_cast<double>(values.GetNumberOfValues());
  cont::Invoker{}(
    [=] VTKMLIKE_EXEC(double& value, double total, double& share, double& old)
    {
      share = value += total / count;
      old = total;
    },
    InOut(values), Read(sum), ReduceTo(sum), FirstTo(before));
}

TEST_CASE("Scalars pass from algorithms to worklets and on, and only what is asked for comes to the host")
{
  const auto values = ToDevice(List<double>(100000, 1.0));
  const Scalar<double> sum;
  const Scalar<double> before;
  const Scalar<double> inclusive;
  const Scalar<double> exclusive;
  const Scalar<double> largest;
  const ArrayHandle<double> sums;
  const Traffic traffic;
  cont::Algorithm::Reduce(values, sum);
  AddMean(values, sum, before);
  AddMean(values, sum, before);
  cont::Algorithm::ScanExclusive(values, sums, exclusive, Sum{}, 7.0);
  cont::Algorithm::ScanInclusive(values, values, inclusive);
  cont::Algorithm::Reduce(sums, largest, Maximum{});
  CHECK(traffic.Downloaded() + traffic.Uploaded() == 0);
  CHECK(before.Get() == 200000);
  CHECK(sum.Get() == 400000);
  CHECK(exclusive.Get() == 400007);
  CHECK(inclusive.Get() == 400000);
  CHECK(largest.Get() == 400003);
  CHECK_VALUES(values, Tabulate(100000, [](Id i) { return 4 * static_cast<double>(i + 1); }));

  cont::Algorithm::Reduce(ArrayHandle<double>(), sum, Product{});
  CHECK(sum.Get() == 1);
  cont::Algorithm::ScanExclusive(ArrayHandle<double>(), sums, sum, Sum{}, 3.0);
  CHECK(sum.Get() == 3);
  sum.Set(-2);
  CHECK(sum.Get() == -2);
  sum.Allocate(2);
  CHECK_ERROR(ErrorBadValue, "argument 2 (ScalarIn) is a Scalar that has been resized to 2 values",
              AddMean(values, sum, before));
}

} // namespace testing
