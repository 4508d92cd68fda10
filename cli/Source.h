#pragma once

#include "Report.h"

#include <vtkmlike/io/SeriesReader.h>

namespace vtkmlike::cli
{

/// An input: the steps of a series that --time leaves, or any other file as one step. Of each it gives the
/// blocks that --block names. It reads only indexes, and throws io::ErrorIO.
class Source
{
public:
  Source(const std::string& path,
         const std::vector<std::string>& blocks,
         const std::optional<Float64>& time,
         Report& report);

  const std::string& GetPath() const { return Path; }
  /// All of a series' times, whatever --time says. Empty for another file.
  std::vector<Float64> GetTimes() const { return Series ? Series->GetTimes() : std::vector<Float64>(); }
  const std::vector<Id>& GetSteps() const { return Steps; }
  /// Nothing unless it is a series.
  std::optional<Float64> GetTime(Id step) const;

  /// The nearest step, with a warning unless it is at that time. Throws if the time is outside the series.
  /// Infinities mean the first and the last.
  Id FindStep(Float64 time, Report& report) const;

  io::BlockReader Open(Id step, Report& report) const;

private:
  std::string Path;
  std::vector<std::string> Blocks;
  std::optional<io::SeriesReader> Series;
  std::vector<Id> Steps{ 0 };
};

/// The error for a file that is no series. `user` is the option or the subcommand that needs one.
[[noreturn]] void RefuseSingleFile(const std::string& path, const std::string& user);

} // namespace vtkmlike::cli
