// The pieces of work that launch kernels of their own.
#include "Work.h"
#include "Worklets.h"

#include <vtkmlike/cont/Algorithm.h>
#include <vtkmlike/cont/ArrayHandleGrid.h>
#include <vtkmlike/cont/Graph.h>
#include <vtkmlike/cont/Scalar.h>
#include <vtkmlike/worklet/IterateStencil.h>
#include <vtkmlike/worklet/ScatterCounting.h>

namespace testing
{

namespace
{

using cont::Algorithm;

struct Classify : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldOut);
  VTKMLIKE_EXEC void operator()(double value, Id& kind) const { kind = static_cast<Id>(Abs(value)) % 3; }
};

struct Repeat : Assign
{
  using ScatterType = worklet::ScatterCounting;
};

struct Smooth : worklet::WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldOut);
  using ExecutionSignature = _3(_2);

  template <typename Field>
  VTKMLIKE_EXEC double operator()(const Field& u) const
  {
    return (u.Get(0, -1, 0) + u.Get(0, 1, 0)) / 2;
  }
};

struct Dampen : worklet::WorkletMapField
{
  using ControlSignature = void(FieldInOut, ScalarIn, ReduceOut<Maximum>);

  VTKMLIKE_EXEC void operator()(double& value, double factor, double& size) const
  {
    value *= factor;
    size = Abs(value);
  }
};

ArrayHandle<double> FieldOf(const DataSet& input)
{
  return input.GetField("f").GetData().AsArrayHandle<ArrayHandle<double>>();
}

} // namespace

DataSet RunKernels(const DataSet& input)
{
  const ArrayHandle<double> field = FieldOf(input);
  const ArrayHandle<Id> kinds;
  const ArrayHandle<Id> offsets;
  const ArrayHandle<double> kept;
  const ArrayHandle<double> repeated;
  cont::Invoker{}(Classify{}, field, kinds);
  cont::Invoker{}(Repeat{}, worklet::ScatterCounting(kinds), field, repeated);
  Algorithm::CopyIf(field, kinds, kept);
  Algorithm::Sort(kept);
  Algorithm::Unique(kept);
  kept.AllocateAndFill(2 * kept.GetNumberOfValues(), Algorithm::Reduce(repeated, 0.0), CopyFlag::On);
  Algorithm::ScanExclusive(kinds, offsets);
  Algorithm::SortByKey(kinds, offsets);

  DataSet result = input;
  result.AddPointField("offsets", offsets);
  result.AddField("kept", cont::Field::Association::WholeDataSet, kept);
  return result;
}

DataSet RunStencils(const DataSet& input)
{
  const Id count = input.GetNumberOfPoints();
  const cont::Matrix<double> grid(Id2{ 1, count });
  cont::Invoker{}(Assign{}, FieldOf(input), grid);
  worklet::IterateStencil(Smooth{}, grid, 3, worklet::HaloPeriodic{});
  worklet::IterateStencil(Smooth{}, grid, 3, worklet::HaloClamp{}, { .MemoryLimit = 64 * count });
  const cont::Scalar<double> sum;
  const cont::Graph graph(
    [&]
    {
      worklet::IterateStencil(Smooth{}, grid, 2, worklet::HaloClamp{}, { .StepsPerPass = 2 });
      Algorithm::Reduce(grid, sum);
    });
  graph.Run(2);

  DataSet result = input;
  result.AddPointField("smooth", SeenByDevice(grid));
  return result;
}

DataSet RunSolverLoop(const DataSet& input)
{
  const ArrayHandle<double> values = SeenByDevice(FieldOf(input));
  const ArrayHandle<double> sorted;
  const ArrayHandle<double> sums;
  const cont::Scalar<double> factor(1);
  const cont::Scalar<double> largest;
  const cont::Scalar<double> total;
  cont::Invoker{}(Dampen{}, values, factor, largest);
  const cont::Graph graph(
    [&]
    {
      factor.Set(0.5);
      cont::Invoker{}(Dampen{}, values, factor, largest);
      Algorithm::Copy(values, sorted);
      Algorithm::Sort(sorted);
      Algorithm::ScanInclusive(sorted, sums, total);
    });
  graph.Run();
  const Id runs = graph.RunWhile(largest, largest.Get() / 5, 10);

  DataSet result = input;
  result.AddPointField("sums", sums);
  result.AddField("figures", cont::Field::Association::WholeDataSet,
                  cont::make_ArrayHandle({ total.Get(), static_cast<double>(runs) }));
  return result;
}

} // namespace testing
