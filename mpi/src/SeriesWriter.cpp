#include <vtkmlike/mpi/SeriesWriter.h>

#include "Paths.h"
#include "Pieces.h"

#include <vtkmlike/io/internal/SeriesDraft.h>
#include <vtkmlike/mpi/Files.h>

#include <bit>

namespace vtkmlike::mpi
{

SeriesWriter::SeriesWriter(MPI_Comm communicator,
                           const std::string& path,
                           const io::WriteOptions& options,
                           io::SeriesMode mode)
  : Communicator(internal::Duplicate(communicator))
  , Options(options)
{
  internal::RequireSamePath(*Communicator, path);
  internal::RunOnRank(*Communicator, 0,
                      [&] { Draft = std::make_unique<io::internal::SeriesDraft>(path, mode, true); });
}

SeriesWriter::SeriesWriter(SeriesWriter&&) noexcept = default;
SeriesWriter& SeriesWriter::operator=(SeriesWriter&&) noexcept = default;
SeriesWriter::~SeriesWriter() = default;

void SeriesWriter::Write(const DistributedDataSet& data, Float64 time)
{
  Add(data, time);
  Commit();
}

void SeriesWriter::Add(const DistributedDataSet& data, Float64 time)
{
  using namespace internal;
  RequireSame(*Communicator, "the time of a step", { std::bit_cast<Id>(time + 0.0) });
  Pieces timed = data.GetPieces();
  // Rank 0 may have no part of a grid, and then cannot tell its kind.
  std::string format;
  std::string path;
  RunTogether(*Communicator,
              [&]
              {
                timed.Own.SetTime(time);
                if (timed.Rank == timed.Leader)
                {
                  format = timed.IsGrid() ? io::internal::ChooseStepFormat(timed.Own) : "vtu";
                }
              });
  Broadcast(data.GetCommunicator(), timed.Leader, format);
  RunOnRank(*Communicator, 0, [&] { path = Draft->NameStep(format, time); });
  Broadcast(*Communicator, 0, path);
  WriteDataSet(DistributedDataSet(std::move(timed)), path, io::internal::WarnOnce(Options, path, Warned));
  RunOnRank(*Communicator, 0, [&] { Draft->AddStep(path, time); });
}

void SeriesWriter::Commit()
{
  internal::RunOnRank(*Communicator, 0, [&] { Draft->Commit(); });
}

std::vector<Float64> SeriesWriter::GetTimes() const
{
  std::vector<Float64> times = Draft ? Draft->GetTimes() : std::vector<Float64>();
  internal::Broadcast(*Communicator, 0, times);
  return times;
}

} // namespace vtkmlike::mpi
