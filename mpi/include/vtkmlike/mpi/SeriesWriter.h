#pragma once

#include <vtkmlike/io/SeriesWriter.h>
#include <vtkmlike/mpi/DistributedDataSet.h>

namespace vtkmlike::mpi
{

/// Writes a time series of distributed data sets, as io::SeriesWriter does in one process.
///
/// Each step is an index of the ranks' pieces, which the series lists only once all are written. So the steps
/// of "flow.pvtu.series" are .pvtu files, and those of "flow.pvd" indexes of whichever format suits the data.
/// The constructor and all functions are collective. They throw io::ErrorIO, or ErrorBadValue if the ranks
/// give different paths or times.
class VTKMLIKE_EXPORT SeriesWriter
{
public:
  /// Nothing is written yet. The data sets must be over the ranks of this communicator.
  SeriesWriter(MPI_Comm communicator,
               const std::string& path,
               const io::WriteOptions& options = {},
               io::SeriesMode mode = io::SeriesMode::Append);
  SeriesWriter(SeriesWriter&&) noexcept;
  SeriesWriter& operator=(SeriesWriter&&) noexcept;
  ~SeriesWriter();

  /// Adds a step and commits it. It replaces any steps at that time or later.
  void Write(const DistributedDataSet& data, Float64 time);
  /// Writes a step's files, but does not list it yet.
  void Add(const DistributedDataSet& data, Float64 time);
  /// Replaces the index of the series by one that lists the added steps.
  void Commit();
  /// The times that the index has after the next Commit, ascending.
  std::vector<Float64> GetTimes() const;

private:
  std::shared_ptr<const MPI_Comm> Communicator;
  io::WriteOptions Options;
  /// The causes of this rank's warnings, each of which is given only for the first step that has it.
  std::set<std::string> Warned;
  /// Only on rank 0.
  std::unique_ptr<io::internal::SeriesDraft> Draft;
};

} // namespace vtkmlike::mpi
