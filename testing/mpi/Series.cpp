#include "DataSets.h"
#include "SharedFolder.h"

#include <vtkmlike/io/SeriesReader.h>
#include <vtkmlike/mpi/SeriesWriter.h>

#include <sys/resource.h>

namespace testing
{

TEST_CASE("Ranks write a series, go on after a restart, and lose nothing if one of them fails")
{
  ForEachTeam(
    [](const Team& team)
    {
      const SharedFolder folder(team);
      const std::string path = folder / "a.pvd";
      const Id3 whole(4, 3, 5);
      const mpi::DistributedDataSet image = MakePieces(team, GridKind::Exact, whole);
      const mpi::DistributedDataSet curved = MakePieces(team, GridKind::Curvilinear, whole);
      const Id filesOfStep = 1 + team.Sum(image.GetPiece().GetNumberOfPoints() > 0 ? 1 : 0);
      mpi::SeriesWriter first(team.Ranks, path);
      for (const Float64 time : { 0, 1, 2 })
      {
        first.Write(image, time);
      }

      mpi::SeriesWriter second(team.Ranks, path);
      rlimit old{};
      getrlimit(RLIMIT_FSIZE, &old);
      // The last rank that has a piece fails.
      const bool hasPiece = curved.GetPiece().GetNumberOfPoints() > 0;
      const bool isFailing =
        team.Rank == static_cast<int>(team.Join(std::vector<double>(hasPiece ? 1 : 0, team.Rank)).back());
      const rlimit small{ isFailing ? 100 : old.rlim_cur, old.rlim_max };
      setrlimit(RLIMIT_FSIZE, &small);
      const std::string failure = MessageOf<io::ErrorIO>([&] { second.Write(curved, 0); });
      setrlimit(RLIMIT_FSIZE, &old);
      CHECK(failure.find("cannot be written") != std::string::npos);
      CHECK(second.GetTimes() == std::vector<Float64>{ 0, 1, 2 });
      CHECK(folder.CountFiles() == 1 + 3 * filesOfStep);
      if (team.Size > 1)
      {
        CHECK_THROWS_AS(second.Write(image, team.Rank), cont::ErrorBadValue);
      }

      second.Write(curved, 0.5);
      CHECK(folder.CountFiles() == 1 + 2 * filesOfStep);
      const io::SeriesReader series(path);
      CHECK(series.GetTimes() == std::vector<Float64>{ 0, 0.5 });
      CHECK(series.OpenStep(1).GetBlocks()[0].Path == folder / "a_000001.pvts");
      for (const Id step : { 0, 1 })
      {
        const mpi::DistributedDataSet read = mpi::ReadDataSet(team.Ranks, series.OpenStep(step));
        CHECK(read.GetPiece().GetTime() == 0.5 * static_cast<Float64>(step));
        CHECK(CompareCells(team, read.GetPiece(),
                           MakeWhole(step == 0 ? GridKind::Exact : GridKind::Curvilinear, whole)) == "none");
      }
    });
}

TEST_CASE("A rank gives each warning about a series only once")
{
  ForEachTeam(
    [](const Team& team)
    {
      const SharedFolder folder(team);
      mpi::DistributedDataSet image = MakePieces(team, GridKind::Exact, Id3(4, 3, 5));
      cont::DataSet piece = image.GetPiece();
      cont::ArrayHandle<UInt8> zeros;
      zeros.AllocateAndFill(piece.GetNumberOfCells(), 0);
      // The second takes the role, so the first must be written under another name.
      piece.AddCellField(cont::Field::GhostsName, zeros);
      piece.SetGhostCellField("marks", zeros);
      image.SetPiece(piece);
      Id warnings = 0;
      mpi::SeriesWriter writer(team.Ranks, folder / "a.pvd",
                               { .OnWarning = [&](const std::string&) { ++warnings; } });
      writer.Write(image, 0);
      writer.Write(image, 1);
      CHECK(warnings == (piece.GetNumberOfPoints() > 0 ? 1 : 0));
    });
}

} // namespace testing
