// What the examples of solvers share: their command line, and a clock.
#pragma once

#include <vtkmlike/cont/Initialize.h>
#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/cont/RuntimeDeviceInformation.h>
#include <vtkmlike/cont/RuntimeDeviceTracker.h>
#include <vtkmlike/cont/Timer.h>

#include <charconv>
#include <cstdio>
#include <stdexcept>
#include <string>

/// Calls `solve(size)`, which returns whether its result is right, on the device that the command line names
/// or else the fastest. The one argument, if there is one, replaces `size`.
template <typename Solve>
int RunSolver(int argc, char* argv[], vtkmlike::Id size, vtkmlike::Id largest, const Solve& solve)
try
{
  namespace cont = vtkmlike::cont;
  const cont::InitializeResult options =
    cont::Initialize(argc, argv, cont::InitializeOptions::ErrorOnBadOption);
  const std::string text = argc > 1 ? argv[1] : std::to_string(size);
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), size);
  if (argc > 2 || error != std::errc{} || *end != '\0' || size < 2 || size > largest)
  {
    throw std::runtime_error("give at most one argument, a size from 2 to " + std::to_string(largest));
  }
  const cont::ScopedRuntimeDeviceTracker scope(
    options.Device.IsValueValid() ? options.Device : cont::GetAvailableDevices().front());
  std::printf("device      %s\n", cont::Invoker{}.GetDevice().GetName().c_str());
  const bool isRight = solve(size);
  std::puts(isRight ? "right" : "WRONG");
  return isRight ? 0 : 1;
}
catch (const std::exception& error)
{
  std::fprintf(stderr, "%s: %s\n", argv[0], error.what());
  return 1;
}

/// Prints how long `work`, which returns its number of iterations, takes for each.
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
