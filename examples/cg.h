// Conjugate gradients for Poisson's equation on a cube, with zero outside it. The matrix is never stored.
#pragma once

#include <vtkmlike/cont/Algorithm.h>
#include <vtkmlike/cont/Graph.h>
#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/cont/Scalar.h>
#include <vtkmlike/worklet/WorkletMapField.h>
#include <vtkmlike/worklet/WorkletPointNeighborhood.h>

namespace cg
{

using namespace vtkmlike;

/// q = A p, and the point's share of p.q.
struct Apply : worklet::WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldOut, ReduceOut<Sum>);
  using ExecutionSignature = void(_2, _3, _4);

  template <typename Field>
  VTKMLIKE_EXEC void operator()(const Field& p, double& q, double& pq) const
  {
    q = 6 * p.Get(0, 0, 0) - (p.Get(-1, 0, 0) + p.Get(1, 0, 0)) - (p.Get(0, -1, 0) + p.Get(0, 1, 0)) -
      (p.Get(0, 0, -1) + p.Get(0, 0, 1));
    pq = p.Get(0, 0, 0) * q;
  }
};

/// Moves x along p. It gives the new r.r, and keeps the old one.
struct Advance : worklet::WorkletMapField
{
  using ControlSignature =
    void(FieldIn, FieldIn, FieldInOut, FieldInOut, ScalarIn, ScalarIn, ReduceOut<Sum>, ScalarOut);

  VTKMLIKE_EXEC void operator()(
    double p, double q, double& x, double& r, double rr, double pq, double& newRr, double& oldRr) const
  {
    x += rr / pq * p;
    r -= rr / pq * q;
    newRr = r * r;
    oldRr = rr;
  }
};

/// Chooses the next direction.
struct Turn : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldInOut, ScalarIn, ScalarIn);

  VTKMLIKE_EXEC void operator()(double r, double& p, double rr, double oldRr) const
  {
    p = r + rr / oldRr * p;
  }
};

/// Sets x to zero, so that the residual and the first direction are b.
struct Begin : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldOut, FieldOut, FieldOut, ReduceOut<Sum>);

  VTKMLIKE_EXEC void operator()(double b, double& x, double& r, double& p, double& rr) const
  {
    x = 0;
    r = p = b;
    rr = b * b;
  }
};

/// The vectors and scalars of one solve. X is the solution, and Rr the square of the residual's length.
struct Solver
{
  cont::CellSetStructured<3> Grid;
  cont::ArrayHandle<double> X, R, P, Q;
  cont::Scalar<double> Rr, OldRr, Pq;

  explicit Solver(const Id3& extents) { Grid.SetPointDimensions(extents); }

  void Start(const cont::ArrayHandle<double>& b) const { cont::Invoker{}(Begin{}, b, X, R, P, Rr); }

  void Iterate() const
  {
    const cont::Invoker invoke;
    invoke(Apply{}, Grid, worklet::WithHalo(P, worklet::HaloConstant{ 0.0 }), Q, Pq);
    invoke(Advance{}, P, Q, X, R, Rr, Pq, Rr, OldRr);
    invoke(Turn{}, R, P, Rr, OldRr);
  }
};

} // namespace cg
