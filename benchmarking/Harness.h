// Registers jobs with Google Benchmark. A benchmark is named problem/size/variant.
#pragma once

#include <functional>
#include <memory>
#include <string>

namespace benchmarking
{

/// One variant of one problem, with its inputs made.
struct Job
{
  /// Returns once the result is complete.
  std::function<void()> Run;
  std::function<bool()> IsCorrect;
  long long Items = 0;
  /// What the last run had to read and write. Only RegisterBrief needs it.
  std::function<long long()> CountBytes{};
};

/// `prepare` is called when the benchmark is first run, and its job is dropped when another starts. A slow
/// job is timed once.
void Register(const std::string& name, bool isSlow, const std::function<Job()>& prepare);

/// The same for a table of many jobs. Each is timed for about a quarter of a second, and one that takes many
/// seconds runs only once. An exception fails that job alone.
void RegisterBrief(const std::string& name, const std::function<Job()>& prepare);

/// Each framework's own set-up, which takes its options off the command line, and its wait for the device.
void StartFramework(int& argc, char* argv[]);
void WaitForFramework();

/// The round size, or one that is a multiple of nothing.
enum class Size
{
  Round,
  Awkward
};

/// The base of a problem that takes seconds.
struct Slow
{
};

/// Registers `run(problem)` for each of the problem's sizes. A problem has Name, a constructor from a Size if
/// it has two, Items and IsCorrect().
template <typename Problem, typename Run>
bool Add(const std::string& variant, Run run)
{
  const auto add = [&](const std::string& sizeName, auto... size)
  {
    Register(Problem::Name + ("/" + sizeName + "/") + variant, std::is_base_of<Slow, Problem>::value,
             [=]
             {
               const auto problem = std::make_shared<Problem>(size...);
               return Job{ [=]
                           {
                             run(*problem);
                             WaitForFramework();
                           },
                           [=] { return problem->IsCorrect(); }, problem->Items };
             });
  };
  if constexpr (std::is_constructible_v<Problem, Size>)
  {
    add("round", Size::Round);
    add("awkward", Size::Awkward);
  }
  else
  {
    add("round");
  }
  return true;
}

} // namespace benchmarking
