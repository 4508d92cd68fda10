// Runs a host loop with AVX2 and BMI2 where the processor has them. The results have the same bits, since the
// library is built without fused multiplications.
#pragma once

#include "Common.h"

namespace vtkmlike::filter::internal
{

template <typename Loop>
__attribute__((flatten)) void RunPlainly(const Loop& loop)
{
  loop();
}

#if defined(__x86_64__)
template <typename Loop>
__attribute__((flatten, target("avx2,bmi,bmi2"))) void RunWithAvx2(const Loop& loop)
{
  loop();
}

template <typename Loop>
void RunWidely(const Loop& loop)
{
  bool isWide = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
#if VTKMLIKE_CHECKED
  // Each loop takes its two forms in turn, so that the checks and the sanitizers see both.
  thread_local bool wasWide = false;
  isWide = isWide && !wasWide;
  wasWide = isWide;
#endif
  if (isWide)
  {
    RunWithAvx2(loop);
  }
  else
  {
    RunPlainly(loop);
  }
}
#else
template <typename Loop>
void RunWidely(const Loop& loop)
{
  RunPlainly(loop);
}
#endif

/// Launch::RunRanges, with `body` run widely.
template <typename Body>
void RunRangesWidely(Launch& launch, Id count, const Body& body)
{
  launch.RunRanges(count, [&](Id begin, Id end) { RunWidely([&] { body(begin, end); }); });
}

/// As ForEach on a GPU. The host runs `inRange(function, begin, end)` widely instead.
template <typename Function, typename InRange>
void ForEachWidely(Launch& launch, Id count, const Function& function, const InRange& inRange)
{
  if (count == 0)
  {
    return;
  }
#if VTKMLIKE_COMPILES_CUDA
  if (launch.IsOnCuda())
  {
    return cont::cuda::internal::RunTask(launch, TaskStrided1D<FunctorCall<Function>>({ function }), count);
  }
#endif
  // A private copy lives in registers.
  RunRangesWidely(launch, count, [&](Id begin, Id end) { inRange(Function(function), begin, end); });
}

template <typename Function>
void ForEachWidely(Launch& launch, Id count, const Function& function)
{
  ForEachWidely(launch, count, function,
                [](const Function& own, Id begin, Id end)
                {
                  for (Id index = begin; index < end; ++index)
                  {
                    own(index);
                  }
                });
}

} // namespace vtkmlike::filter::internal
