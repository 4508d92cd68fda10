#include "Harness.h"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <vector>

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

/// A quick look needs no median.
bool IsOnceEnough()
{
  return secure_getenv("VTKMLIKE_BENCHMARK_ONCE") != nullptr;
}

double SecondsOf(const Job& job)
{
  const auto start = std::chrono::steady_clock::now();
  job.Run();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double MedianSecondsOf(const Job& job)
{
  const std::size_t most = IsOnceEnough() ? 1 : 15;
  std::vector<double> times;
  for (double spent = 0; times.size() < most && spent < (times.size() < 3 ? 0.6 : 0.25);
       spent += times.back())
  {
    times.push_back(SecondsOf(job));
  }
  std::sort(times.begin(), times.end());
  return times[(times.size() - 1) / 2];
}

void MeasureBriefly(benchmark::State& state, const std::function<Job()>& prepare)
try
{
  Current = {};
  CurrentName.clear();
  const Job job = prepare();
  while (state.KeepRunning())
  {
    // Beside so long a run, what a first one does in addition is small.
    const double first = SecondsOf(job);
    state.SetIterationTime(first > 4 ? first : MedianSecondsOf(job));
  }
  state.counters["bytes"] = static_cast<double>(job.CountBytes());
  if (!job.IsCorrect())
  {
    throw std::runtime_error("The result is wrong.");
  }
}
catch (const std::exception& error)
{
  HasFailed = true;
  state.SkipWithError(error.what());
}

} // namespace

void RegisterBrief(const std::string& name, const std::function<Job()>& prepare)
{
  benchmark::RegisterBenchmark(name.c_str(), MeasureBriefly, prepare)
    ->Unit(benchmark::kMillisecond)
    ->UseManualTime()
    ->Iterations(1);
}

void Register(const std::string& name, bool isSlow, const std::function<Job()>& prepare)
{
  const bool isOnce = isSlow || IsOnceEnough();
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
