// The problems of whole solver loops, which the hand-written baselines share.
#pragma once

#include "../examples/cg.h"
#include "../examples/nbody.h"
#include "portable/Inputs.h"

namespace benchmarking
{

/// Iterations of conjugate gradients from a noisy right-hand side.
template <Id Side>
struct CgProblem
{
  static constexpr const char* Name =
    Side == 32 ? "cg32" : (Side == 64 ? "cg64" : (Side == 128 ? "cg128" : "cg256"));
  static constexpr Id Iterations = Side < 256 ? 96 : 48;

  Id3 Extents;
  Id Items = ReduceProduct(Extents);
  ArrayHandle<double> B = MakeNoise<double>(Items, 1);
  cg::Solver Solver{ Extents };
  cont::Graph Iteration = Record();

  explicit CgProblem(Size size)
    : Extents(size == Size::Round ? Id3(Side) : Id3(Side - 1, Side + 1, Side - 3))
  {
  }

  cont::Graph Record() const
  {
    Solver.Start(B);
    return cont::Graph([this] { Solver.Iterate(); });
  }

  /// Whether the residual of X, worked out afresh, has fallen tenfold.
  bool IsCorrect() const
  {
    cont::Invoker{}(cg::Apply{}, Solver.Grid,
                    vtkmlike::worklet::WithHalo(Solver.X, vtkmlike::worklet::HaloConstant{ 0.0 }), Solver.Q,
                    Solver.Pq);
    const auto b = B.ReadPortal();
    const auto product = Solver.Q.ReadPortal();
    double before = 0;
    double after = 0;
    for (Id index = 0; index < Items; ++index)
    {
      before += b.Get(index) * b.Get(index);
      after += (b.Get(index) - product.Get(index)) * (b.Get(index) - product.Get(index));
    }
    return after < before / 100;
  }
};

/// One pull of all bodies on each other.
struct BodiesProblem
{
  static constexpr const char* Name = "nbody";

  Id Count;
  Id Items = Count * Count;
  ArrayHandle<nbody::Body> Bodies;
  ArrayHandle<vtkmlike::Vec3f_32> Velocities;

  explicit BodiesProblem(Size size)
    : Count(CountOf(size, 131072))
  {
    Bodies.Allocate(Count);
    const auto bodies = Bodies.WritePortal();
    for (Id index = 0; index < Count; ++index)
    {
      bodies.Set(index,
                 { { Noise<float>(index, 1), Noise<float>(index, 2), Noise<float>(index, 3) }, 1e-5F });
    }
    Velocities.AllocateAndFill(Count, vtkmlike::Vec3f_32(0));
  }

  bool IsCorrect() const
  {
    const auto bodies = Bodies.ReadPortal();
    bool isRight = true;
    for (const Id index : { Id{ 0 }, Count / 2, Count - 1 })
    {
      vtkmlike::Vec3f_32 pull(0);
      for (Id other = 0; other < Count; ++other)
      {
        pull += nbody::Pull(bodies.Get(index).Position, bodies.Get(other));
      }
      isRight = isRight && Magnitude(Velocities.ReadPortal().Get(index) - pull) < 1e-3F * Magnitude(pull);
    }
    return isRight;
  }
};

} // namespace benchmarking
