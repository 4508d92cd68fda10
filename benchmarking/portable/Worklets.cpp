#include "WorkletProblems.h"

#include <vtkmlike/worklet/WorkletPointNeighborhood.h>

namespace benchmarking
{

template <typename Operation>
struct MapWorklet : vtkmlike::worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldIn, FieldOut);

  template <typename T>
  VTKMLIKE_EXEC void operator()(T x, T y, T& z) const
  {
    z = Operation{}(x, y);
  }
};

template <typename Operation>
struct StencilWorklet : vtkmlike::worklet::WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldOut);
  using ExecutionSignature = _3(_2);

  template <typename Neighborhood>
  VTKMLIKE_EXEC float operator()(const Neighborhood& u) const
  {
    return Operation::Apply(u);
  }
};

struct Accumulate : vtkmlike::worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldInOut);
  VTKMLIKE_EXEC void operator()(float x, float& sum) const { sum += x; }
};

namespace
{

template <typename Operation>
bool AddMap()
{
  return Add<MapProblem<Operation>>("vtkmlike",
                                    [](auto& p) { cont::Invoker{}(MapWorklet<Operation>{}, p.X, p.Y, p.Z); });
}

template <typename Operation>
bool AddStencil()
{
  return Add<StencilProblem<Operation>>(
    "vtkmlike", [](auto& p) { cont::Invoker{}(StencilWorklet<Operation>{}, p.Grid, p.In, p.Out); });
}

void Launch(LaunchProblem& problem)
{
  const cont::Invoker invoke;
  for (Id i = 0; i < LaunchProblem::Items; ++i)
  {
    invoke(Accumulate{}, problem.One, problem.Counter);
  }
}

const bool Added[] = { AddMap<Saxpy>(), AddMap<Blend>(), AddStencil<Laplacian>(), AddStencil<BoxMean>(),
                       Add<LaunchProblem>("vtkmlike", Launch) };

} // namespace

} // namespace benchmarking
