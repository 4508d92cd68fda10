#pragma once

#include <vtkmlike/io/SeriesWriter.h>
#include <vtkmlike/mpi/DistributedDataSet.h>

namespace vtkmlike::mpi
{

/// As io::SeriesWriter, but each step is an index of the ranks' pieces, which the series lists only once all
/// are written. So the steps of "flow.pvtu.series" are .pvtu files, and those of "flow.pvd" any .pvt* files.
/// The constructor and all functions are collective. They throw io::ErrorIO, or ErrorBadValue if the ranks
/// give different paths or times.
class VTKMLIKE_EXPORT SeriesWriter
{
public:
  /// The data sets must be over the same ranks.
  SeriesWriter(MPI_Comm communicator,
               const std::string& path,
               const io::WriteOptions& options = {},
               io::SeriesMode mode = io::SeriesMode::Append);
  SeriesWriter(SeriesWriter&&) noexcept;
  SeriesWriter& operator=(SeriesWriter&&) noexcept;
  ~SeriesWriter();

  void Write(const DistributedDataSet& data, Float64 time);
  void Add(const DistributedDataSet& data, Float64 time);
  void Commit();
  std::vector<Float64> GetTimes() const;

private:
  std::shared_ptr<const MPI_Comm> Communicator;
  io::WriteOptions Options;
  /// Only on rank 0.
  std::unique_ptr<io::internal::SeriesDraft> Draft;
};

} // namespace vtkmlike::mpi
