#pragma once

#include <vtkmlike/io/BlockReader.h>

#include <memory>

namespace vtkmlike::io
{

namespace internal
{

struct SeriesEntry;

} // namespace internal

/// A time series, each step of which is read when it is asked for. Every failure is an ErrorIO.
class VTKMLIKE_EXPORT SeriesReader
{
public:
  /// Reads only the index, which is a .pvd or a .series file.
  explicit SeriesReader(const std::string& path, const ReadOptions& options = {});

  const std::string& GetPath() const { return Path; }
  Id GetNumberOfSteps() const { return std::ssize(Times); }
  /// One for each step, ascending. A .pvd file without times has one step, at 0.
  const std::vector<Float64>& GetTimes() const { return Times; }
  /// The step that is nearest to a time; of two, the earlier. Throws if there are no steps.
  Id FindStep(Float64 time) const;

  /// A step's parts, with the blocks of any that is a file of blocks. It reads no data set.
  BlockReader OpenStep(Id step, const ReadOptions& options = {}) const;
  /// Those as one data set, which has the step's time.
  cont::DataSet ReadStep(Id step, const ReadOptions& options = {}) const;

private:
  std::string Path;
  std::vector<Float64> Times;
  std::shared_ptr<const std::vector<internal::SeriesEntry>> Entries;
};

} // namespace vtkmlike::io
