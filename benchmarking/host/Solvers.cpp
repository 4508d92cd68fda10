// Conjugate gradients as three fused OpenMP loops.
#include "Pointers.h"
#include "SolverProblems.h"

namespace benchmarking
{

namespace
{

double Apply(const Id3& n, const double* p, double* q, const double* zeros)
{
  double pq = 0;
#pragma omp parallel for collapse(2) reduction(+ : pq)
  for (Id k = 0; k < n[2]; ++k)
  {
    for (Id j = 0; j < n[1]; ++j)
    {
      const double* const row = p + n[0] * (j + n[1] * k);
      const double* const south = j > 0 ? row - n[0] : zeros;
      const double* const north = j + 1 < n[1] ? row + n[0] : zeros;
      const double* const below = k > 0 ? row - n[0] * n[1] : zeros;
      const double* const above = k + 1 < n[2] ? row + n[0] * n[1] : zeros;
      double* const to = q + (row - p);
      const auto apply = [&](Id i, double beside)
      {
        to[i] = 6 * row[i] - beside - (south[i] + north[i]) - (below[i] + above[i]);
        return row[i] * to[i];
      };
      const Id last = n[0] - 1;
      double sum = apply(0, row[1]);
#pragma omp simd reduction(+ : sum)
      for (Id i = 1; i < last; ++i)
      {
        sum += apply(i, row[i - 1] + row[i + 1]);
      }
      pq += sum + apply(last, row[last - 1]);
    }
  }
  return pq;
}

template <Id Side>
void Solve(CgProblem<Side>& problem)
{
  const cg::Solver& solver = problem.Solver;
  solver.Start(problem.B);
  const Id count = problem.Items;
  double* const x = ForUpdating(solver.X);
  double* const r = ForUpdating(solver.R);
  double* const p = ForUpdating(solver.P);
  double* const q = ForWriting(solver.Q, count);
  const double zeros[Side] = {};
  double rr = solver.Rr.Get();
  for (Id iteration = 0; iteration < problem.Iterations; ++iteration)
  {
    const double along = rr / Apply(problem.Extents, p, q, zeros);
    double next = 0;
#pragma omp parallel for simd reduction(+ : next)
    for (Id i = 0; i < count; ++i)
    {
      x[i] += along * p[i];
      r[i] -= along * q[i];
      next += r[i] * r[i];
    }
    const double kept = next / std::exchange(rr, next);
#pragma omp parallel for simd
    for (Id i = 0; i < count; ++i)
    {
      p[i] = r[i] + kept * p[i];
    }
  }
}

const bool Added[] = { Add<CgProblem<32>>("hand", Solve<32>), Add<CgProblem<64>>("hand", Solve<64>),
                       Add<CgProblem<128>>("hand", Solve<128>), Add<CgProblem<256>>("hand", Solve<256>) };

} // namespace

} // namespace benchmarking
