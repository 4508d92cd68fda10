// Times the stages of a run, and shows a terminal which one is at work.
#pragma once

#include "Report.h"

#include <vtkmlike/cont/Timer.h>

#include <atomic>
#include <thread>

namespace vtkmlike::cli
{

/// While it lives, and once that is long enough to notice, keeps a bar on the standard error stream if that
/// is a terminal.
class ProgressBar
{
public:
  explicit ProgressBar(const std::string& label);

  /// Until this is called, the bar only shows that work goes on.
  void SetFraction(double fraction) { Fraction = fraction; }

private:
  void Animate(const std::stop_token& stop, const std::string& label) const;

  std::atomic<double> Fraction = -1;
  std::jthread Painter;
};

/// Calls `work(bar)`, waits for the device, and adds the time to the report.
void RunStage(const std::string& name, Report& report, const auto& work)
{
  ProgressBar bar(name);
  cont::Timer timer;
  timer.Start();
  work(bar);
  report.AddTiming(name, timer.GetElapsedTime());
}

} // namespace vtkmlike::cli
