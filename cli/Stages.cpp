#include "Stages.h"

#include <unistd.h>

#include <condition_variable>
#include <cstdio>

namespace vtkmlike::cli
{

ProgressBar::ProgressBar(const std::string& label)
{
  if (isatty(STDERR_FILENO) != 0)
  {
    Painter = std::jthread([this, label](const std::stop_token& stop) { Animate(stop, label); });
  }
}

void ProgressBar::Animate(const std::stop_token& stop, const std::string& label) const
{
  constexpr int width = 30;
  constexpr int runner = 4;
  constexpr std::chrono::milliseconds tick(100);
  constexpr int silentTicks = 3;

  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any sleeper;
  int shown = 0;
  for (int ticks = 1; !sleeper.wait_for(lock, stop, tick, [&] { return stop.stop_requested(); }); ++ticks)
  {
    if (ticks < silentTicks)
    {
      continue;
    }
    const double fraction = Fraction;
    const int begin = fraction < 0 ? Abs(ticks % (2 * (width - runner)) - (width - runner)) : 0;
    const int end = fraction < 0 ? begin + runner : static_cast<int>(fraction * width);
    std::string bar(width, ' ');
    std::fill(bar.begin() + begin, bar.begin() + end, '#');
    const std::string percent = fraction < 0 ? "" : std::to_string(static_cast<int>(100 * fraction)) + "%";
    shown = std::fprintf(stderr, "\r%-12s[%s] %4s", label.c_str(), bar.c_str(), percent.c_str());
  }
  if (shown > 0)
  {
    std::fprintf(stderr, "\r%*s\r", shown, "");
  }
}

} // namespace vtkmlike::cli
