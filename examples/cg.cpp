// cg [SIDE] solves Poisson's equation for a known answer. The whole solve is one graph, which stops by
// itself, after the same number of iterations on every device.
#include "cg.h"

#include "solver_main.h"

#include <vtkmlike/Math.h>
#include <vtkmlike/cont/ArrayHandleRandomUniformReal.h>
#include <vtkmlike/worklet/Lambda.h>

#include <cmath>

using namespace vtkmlike;

struct Poisson
{
  bool operator()(Id side) const
  {
    const cont::Invoker invoke;
    const cg::Solver solver{ Id3(side) };
    const cont::ArrayHandle<double> answer;
    const cont::ArrayHandle<double> b;
    cont::Algorithm::Copy(cont::ArrayHandleRandomUniformReal<double>(side * side * side, { 1 }), answer);
    invoke(cg::Apply{}, solver.Grid, worklet::WithHalo(answer, worklet::HaloConstant{ 0.0 }), b, solver.Pq);

    solver.Start(b);
    const double limit = 1e-22 * solver.Rr.Get();
    const cont::Graph iteration([&] { solver.Iterate(); });
    // The first run also loads the kernels.
    iteration.RunWhile(solver.Rr, limit, 1);
    solver.Start(b);
    Time([&] { return iteration.RunWhile(solver.Rr, limit, 100 * side); });

    // Maximum ignores NaN, so a NaN is counted as a large error.
    const cont::Scalar<double> error;
    invoke([] VTKMLIKE_EXEC(double x, double expected, double& distance)
           { distance = IsNan(x) ? 1 : Abs(x - expected); },
           worklet::In(solver.X), worklet::In(answer), worklet::ReduceTo<Maximum>(error));
    std::printf("residual    %.17g\nerror       %.1e\n", std::sqrt(solver.Rr.Get()), error.Get());
    return solver.Rr.Get() <= limit && error.Get() < 1e-7;
  }
};

int main(int argc, char* argv[])
{
  return RunSolver(argc, argv, 64, 2048, Poisson{});
}
