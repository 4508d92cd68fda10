#include "WorkletProblems.h"

namespace benchmarking
{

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
