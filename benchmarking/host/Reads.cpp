// Sums in whatever order is fastest, which take as long as reading their inputs.
#include "Pointers.h"
#include "portable/AlgorithmProblems.h"

#include <algorithm>
#include <numeric>

namespace benchmarking
{

namespace
{

template <typename Term>
float Sum(Id count, Term term)
{
  constexpr Id block = 65536;
  constexpr Id lanes = 16;
  double total = 0;
#pragma omp parallel for reduction(+ : total)
  for (Id first = 0; first < count; first += block)
  {
    const Id end = std::min(first + block, count);
    float sums[lanes] = {};
    Id i = first;
    for (; i + lanes <= end; i += lanes)
    {
#pragma omp simd
      for (Id lane = 0; lane < lanes; ++lane)
      {
        sums[lane] += term(i + lane);
      }
    }
    for (; i < end; ++i)
    {
      sums[0] += term(i);
    }
    total += std::accumulate(sums, sums + lanes, 0.0);
  }
  return static_cast<float>(total);
}

const bool Added[] = {
  Add<SumProblem>("read",
                  [](auto& p) { p.Sum = Sum(p.Items, [x = ForReading(p.In)](Id i) { return x[i]; }); }),
  Add<DotProblem>(
    "read",
    [](auto& p)
    { p.Sum = Sum(p.Items, [x = ForReading(p.In), y = ForReading(p.Other)](Id i) { return x[i] * y[i]; }); })
};

} // namespace

} // namespace benchmarking
