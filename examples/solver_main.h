// What the examples of solvers share: their command line, and a clock.
#pragma once

#include "command_line.h"

#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/cont/Timer.h>

#include <cstdio>
#include <type_traits>

/// The `main` of a solver, whose first argument, if there is one, replaces `size`. `solve(size)` returns
/// whether its result is right. If it is `solve(size, path)`, it also gets the second argument, or null, as
/// the file to write its result to.
template <typename Solve>
int RunSolver(int argc, char* argv[], vtkmlike::Id size, vtkmlike::Id largest, const Solve& solve)
try
{
  constexpr bool takesPath = std::is_invocable_v<Solve, vtkmlike::Id, const char*>;
  const auto device = ChooseDevice(argc, argv, vtkmlike::cont::InitializeOptions::ErrorOnBadOption).Device;
  if (argc > (takesPath ? 3 : 2))
  {
    throw std::invalid_argument(takesPath ? "give at most a size and a file to write"
                                          : "give at most a size");
  }
  size = argc > 1 ? ReadCount(argv[1], "a size", 2, largest) : size;
  std::printf("device      %s\n", device.GetName().c_str());
  bool isRight = false;
  if constexpr (takesPath)
  {
    isRight = solve(size, argc > 2 ? argv[2] : nullptr);
  }
  else
  {
    isRight = solve(size);
  }
  std::puts(isRight ? "right" : "WRONG");
  return isRight ? 0 : 1;
}
catch (const std::exception& error)
{
  std::fprintf(stderr, "%s: %s\n", argv[0], error.what());
  return 1;
}

/// Prints the time of one iteration of `work`, which returns how many iterations it took.
template <typename Work>
void Time(const Work& work)
{
  vtkmlike::cont::Timer timer;
  timer.Start();
  const vtkmlike::Id iterations = work();
  const double seconds = timer.GetElapsedTime();
  std::printf("iterations  %lld\ntime        %.1f microseconds an iteration\n", iterations,
              1e6 * seconds / static_cast<double>(iterations));
}
