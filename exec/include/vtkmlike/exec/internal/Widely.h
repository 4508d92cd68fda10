// Runs a host loop with AVX2 and BMI2 where the processor has them. The results have the same bits, since
// those do not include fused multiplications.
#pragma once

#include <vtkmlike/internal/Attributes.h>

namespace vtkmlike::exec::internal
{

template <typename Loop>
VTKMLIKE_FLATTEN void RunPlainly(const Loop& loop)
{
  loop();
}

#if defined(__x86_64__)
template <typename Loop>
VTKMLIKE_FLATTEN __attribute__((target("avx2,bmi,bmi2"))) void RunWithAvx2(const Loop& loop)
{
  loop();
}

template <typename Loop>
void RunWidely(const Loop& loop)
{
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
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

} // namespace vtkmlike::exec::internal
