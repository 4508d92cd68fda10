#include "Source.h"

#include <vtkmlike/io/FileFormats.h>

#include <numeric>

namespace vtkmlike::cli
{

Source::Source(const std::string& path,
               const std::vector<std::string>& blocks,
               const std::optional<Float64>& time,
               Report& report)
  : Path(path)
  , Blocks(blocks)
{
  if (io::FindFileFormat(path, io::FileFormat::Series) == nullptr)
  {
    return;
  }
  const io::ReadOptions how{ [&](const std::string& message) { report.Warn(message); } };
  if (Series.emplace(path, how).GetNumberOfSteps() == 0)
  {
    throw io::ErrorIO(path + ": the series has no steps.");
  }
  Steps.resize(time ? 1 : Series->GetTimes().size());
  std::iota(Steps.begin(), Steps.end(), time ? FindStep(*time, report) : 0);
}

std::optional<Float64> Source::GetTime(Id step) const
{
  return Series ? std::optional(Series->GetTimes()[static_cast<std::size_t>(step)]) : std::nullopt;
}

Id Source::FindStep(Float64 time, Report& report) const
{
  const Id step = Series->FindStep(time);
  const Float64 found = *GetTime(step);
  // The report rounds times to seven digits, and one that is typed from there must match its step.
  if (!IsFinite(time) || Abs(found - time) <= 1e-6 * Abs(time))
  {
    return step;
  }
  const Range span(Series->GetTimes().front(), Series->GetTimes().back());
  if (!span.Contains(time))
  {
    throw io::ErrorIO(Path + ": there is no step at the time " + ToText(time) + ". The series runs from " +
                      ToText(span) + ".");
  }
  report.Warn(Path + ": there is no step at the time " + ToText(time) + ", so the nearest is used, at " +
              ToText(found) + ".");
  return step;
}

io::BlockReader Source::Open(Id step, Report& report) const
{
  const io::ReadOptions how{ [&](const std::string& message) { report.Warn(message); } };
  const io::BlockReader all = Series ? Series->OpenStep(step, how) : io::BlockReader(Path, how);
  return Blocks.empty() ? all : all.Select(Blocks);
}

void RefuseSingleFile(const std::string& path, const std::string& user)
{
  throw io::ErrorIO(path + ": " + user + " needs a series, which is a " +
                    io::ListExtensions(io::FileFormat::Series) + " file.");
}

} // namespace vtkmlike::cli
