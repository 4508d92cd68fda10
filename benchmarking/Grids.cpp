// Pitched grids and iterated stencils, each beside the same work done on flat arrays.
#include "portable/WorkletProblems.h"

#include <vtkmlike/cont/MemoryUsage.h>
#include <vtkmlike/worklet/IterateStencil.h>

namespace benchmarking
{

struct First
{
  VTKMLIKE_EXEC float operator()(float first, float) const { return first; }
};

/// An explicit step of the heat equation.
struct Relax
{
  template <typename Neighborhood>
  VTKMLIKE_EXEC_CONT static float Apply(const Neighborhood& u)
  {
    return u.Get(0, 0, 0) + 0.125F * Laplacian::Apply(u);
  }
};

namespace
{

using cont::Cube;
using vtkmlike::worklet::IterateStencil;

Cube<float> MakeCube(const Id3& extents, UInt32 seed)
{
  Cube<float> cube(extents);
  cont::Invoker{}(MakeNoiseWorklet{ {}, seed }, cont::ArrayHandleIndex(cube.GetNumberOfValues()), cube);
  return cube;
}

/// Holds the same values flat and pitched. A variant fills one of the two outputs.
struct PitchedProblem : StencilProblem<Laplacian>
{
  using StencilProblem::StencilProblem;
  ArrayHandle<float> Other = MakeNoise<float>(Items, 4);
  Cube<float> CubeIn = MakeCube(Dimensions, 3);
  Cube<float> CubeOther = MakeCube(Dimensions, 4);
  Cube<float> CubeOut;

  void Flatten() const
  {
    if (Out.GetNumberOfValues() == 0)
    {
      cont::Invoker{}(MapWorklet<First>{}, CubeOut, CubeOut, Out);
    }
  }
};

struct PitchedMap : PitchedProblem
{
  static constexpr const char* Name = "cube_map";
  using PitchedProblem::PitchedProblem;

  bool IsCorrect() const
  {
    Flatten();
    return Matches(
      Out, Items, [](Id i) { return Saxpy{}(Noise<float>(i, 3), Noise<float>(i, 4)); }, 1e-6);
  }
};

struct PitchedStencil : PitchedProblem
{
  static constexpr const char* Name = "cube_stencil";
  using PitchedProblem::PitchedProblem;

  bool IsCorrect() const
  {
    Flatten();
    return StencilProblem::IsCorrect();
  }
};

/// Whether a few points of `values` are what `steps` steps on the noise around them give, on the Serial
/// device.
template <typename Array>
bool IsRelaxed(const Array& values, const Id3& n, Id steps)
{
  const auto portal = values.ReadPortal();
  bool isRight = true;
  for (const Id3& point : { Id3(0), n / 2, n - 1 })
  {
    const Id3 low = vtkmlike::Max(point - steps, Id3(0));
    const Id3 size = vtkmlike::Min(point + steps + 1, n) - low;
    const auto flatten = [](const Id3& p, const Id3& extents)
    { return p[0] + extents[0] * (p[1] + extents[1] * p[2]); };
    ArrayHandle<float> near;
    ArrayHandle<float> next;
    near.Allocate(vtkmlike::ReduceProduct(size));
    const auto start = near.WritePortal();
    for (Id i = 0; i < start.GetNumberOfValues(); ++i)
    {
      start.Set(
        i, Noise<float>(flatten(low + Id3(i % size[0], i / size[0] % size[1], i / size[0] / size[1]), n), 3));
    }
    cont::CellSetStructured<3> cells;
    cells.SetPointDimensions(size);
    for (Id step = 0; step < steps; ++step, std::swap(near, next))
    {
      cont::Invoker{ cont::DeviceAdapterTagSerial{} }(StencilWorklet<Relax>{}, cells, near, next);
    }
    isRight = isRight &&
      std::abs(near.ReadPortal().Get(flatten(point - low, size)) - portal.Get(flatten(point, n))) < 1e-6F;
  }
  return isRight;
}

struct InCore : PitchedProblem
{
  static constexpr const char* Name = "iterate";
  static constexpr Id Steps = 16;
  using PitchedProblem::PitchedProblem;

  bool IsCorrect() const
  {
    return Out.GetNumberOfValues() > 0 ? IsRelaxed(In, Dimensions, Steps)
                                       : IsRelaxed(CubeIn, Dimensions, Steps);
  }
};

void LaunchEachStep(InCore& p)
{
  for (Id step = 0; step < InCore::Steps; ++step, std::swap(p.In, p.Out))
  {
    cont::Invoker{}(StencilWorklet<Relax>{}, p.Grid, p.In, p.Out);
  }
}

/// The grid is on the host before and after.
struct OutOfCore : Slow
{
  static constexpr const char* Name = "tiled";
  static constexpr Id Items = Id{ 1 } << 30;
  static constexpr Id Limit = Items * 4 / 4;
  static constexpr Id Steps = 64;

  Cube<float> Values = MakeCube(Id3(1024), 3);
  bool IsWithinLimit = true;

  OutOfCore()
  {
    Values.ReleaseResourcesExecution();
    cont::ReleasePooledMemory();
  }

  bool IsCorrect() const { return IsWithinLimit && IsRelaxed(Values, Id3(1024), Steps); }
};

void RunTiled(OutOfCore& p)
{
  IterateStencil(StencilWorklet<Relax>{}, p.Values, p.Steps, vtkmlike::worklet::HaloClamp{},
                 { .MemoryLimit = OutOfCore::Limit });
  // The pool keeps all that was ever in use at once.
  const cont::MemoryUsage usage = cont::GetMemoryUsage(cont::DeviceAdapterTagCuda{});
  p.IsWithinLimit = usage.BytesHeld + usage.BytesPooled <= p.Limit;
}

void MoveAtEachStep(OutOfCore& p)
{
  for (Id step = 0; step < p.Steps; ++step)
  {
    cont::CellSetStructured<3> cells;
    cells.SetPointDimensions(Id3(1024));
    const Cube<float> next;
    cont::Invoker{}(StencilWorklet<Relax>{}, cells, p.Values, next);
    p.Values.ReleaseResourcesExecution();
    p.Values.CopyFrom(next);
  }
}

const bool Added[] = {
  Add<PitchedMap>("flat", [](auto& p) { cont::Invoker{}(MapWorklet<Saxpy>{}, p.In, p.Other, p.Out); }),
  Add<PitchedMap>("vtkmlike",
                  [](auto& p) { cont::Invoker{}(MapWorklet<Saxpy>{}, p.CubeIn, p.CubeOther, p.CubeOut); }),
  Add<PitchedStencil>("flat",
                      [](auto& p) { cont::Invoker{}(StencilWorklet<Laplacian>{}, p.Grid, p.In, p.Out); }),
  Add<PitchedStencil>(
    "vtkmlike", [](auto& p) { cont::Invoker{}(StencilWorklet<Laplacian>{}, p.Grid, p.CubeIn, p.CubeOut); }),
  Add<InCore>("flat", LaunchEachStep),
  Add<InCore>("vtkmlike", [](auto& p) { IterateStencil(StencilWorklet<Relax>{}, p.CubeIn, p.Steps); }),
  vtkmlike::internal::HasCudaKernels&& Add<OutOfCore>("moving", MoveAtEachStep) &&
    Add<OutOfCore>("vtkmlike", RunTiled)
};

} // namespace

} // namespace benchmarking
