#include "Harness.h"

#include <benchmark/benchmark.h>

#include <cstdio>
#include <cstdlib>

namespace benchmarking
{

namespace
{

std::string CurrentName;
Job Current;
bool IsCurrentCorrect = false;
bool HasFailed = false;

void Measure(benchmark::State& state,
             const std::string& name,
             bool isSlow,
             const std::function<Job()>& prepare)
{
  if (name != CurrentName)
  {
    Current = {};
    Current = prepare();
    CurrentName = name;
    Current.Run();
    IsCurrentCorrect = Current.IsCorrect();
    if (!isSlow)
    {
      // Checking moved the result to the host, so the next run is not typical either.
      Current.Run();
    }
  }
  if (!IsCurrentCorrect)
  {
    HasFailed = true;
    state.SkipWithError("The result is wrong.");
  }
  while (state.KeepRunning())
  {
    Current.Run();
  }
  state.counters["items"] = static_cast<double>(Current.Items);
}

} // namespace

void Register(const std::string& name, bool isSlow, const std::function<Job()>& prepare)
{
  // A quick look needs no median.
  const bool isOnce = isSlow || secure_getenv("VTKMLIKE_BENCHMARK_ONCE") != nullptr;
  benchmark::RegisterBenchmark(name.c_str(), Measure, name, isOnce, prepare)
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime()
    ->MinTime(0.02)
    ->Repetitions(isOnce ? 1 : 7)
    ->ReportAggregatesOnly();
}

} // namespace benchmarking

int main(int argc, char* argv[])
try
{
  benchmarking::StartFramework(argc, argv);
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv))
  {
    return 2;
  }
  benchmark::RunSpecifiedBenchmarks();
  benchmarking::Current = {};
  return benchmarking::HasFailed ? 1 : 0;
}
catch (const std::exception& error)
{
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
