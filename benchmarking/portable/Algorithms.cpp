#include "AlgorithmProblems.h"

#include <vtkmlike/cont/Algorithm.h>
#include <vtkmlike/cont/ArrayHandleTransform.h>
#include <vtkmlike/cont/ArrayHandleZip.h>

namespace benchmarking
{

struct MultiplyPair
{
  VTKMLIKE_EXEC_CONT float operator()(const vtkmlike::Pair<float, float>& pair) const
  {
    return pair.first * pair.second;
  }
};

namespace
{

using cont::Algorithm;

void Dot(DotProblem& p)
{
  p.Sum = Algorithm::Reduce(
    cont::make_ArrayHandleTransform(cont::make_ArrayHandleZip(p.In, p.Other), MultiplyPair{}), 0.0F);
}

void Sort(SortProblem& p)
{
  Algorithm::Copy(p.In, p.Out);
  Algorithm::Sort(p.Out);
}

const bool Added[] = { Add<SumProblem>("vtkmlike", [](auto& p) { p.Sum = Algorithm::Reduce(p.In, 0.0F); }),
                       Add<DotProblem>("vtkmlike", Dot),
                       Add<ScanProblem>("vtkmlike", [](auto& p) { Algorithm::ScanExclusive(p.In, p.Out); }),
                       Add<KeepProblem>("vtkmlike",
                                        [](auto& p) { Algorithm::CopyIf(p.In, p.In, p.Out, IsLow{}); }),
                       Add<SortProblem>("vtkmlike", Sort) };

} // namespace

} // namespace benchmarking
