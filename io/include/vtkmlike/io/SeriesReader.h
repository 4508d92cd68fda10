#pragma once

#include <vtkmlike/io/BlockReader.h>

#include <memory>

namespace vtkmlike::io
{

namespace internal
{

struct SeriesEntry;

} // namespace internal

/// Reads the steps of a time series, each when it is asked for. Every failure is an ErrorIO.
class VTKMLIKE_EXPORT SeriesReader
{
public:
  /// Reads only the index, which is a .pvd or a .series file.
  explicit SeriesReader(const std::string& path, const ReadOptions& options = {});

  const std::string& GetPath() const { return Path; }
  Id GetNumberOfSteps() const { return std::ssize(Times); }
  /// The time of each step, ascending. A .pvd file without times has one step, at 0.
  const std::vector<Float64>& GetTimes() const { return Times; }
  /// The step that is nearest to a time; of two, the earlier. Throws if there are no steps.
  Id FindStep(Float64 time) const;

  /// A reader of a step's blocks: one for each file at that time, or that file's own if it is a file of
  /// blocks. No data set is read yet.
  BlockReader OpenStep(Id step, const ReadOptions& options = {}) const;
  /// Reads a step, with its blocks joined into one data set that has the step's time.
  cont::DataSet ReadStep(Id step, const ReadOptions& options = {}) const;

private:
  std::string Path;
  std::vector<Float64> Times;
  std::shared_ptr<const std::vector<internal::SeriesEntry>> Entries;
};

} // namespace vtkmlike::io
