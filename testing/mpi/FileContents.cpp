// What files say beside their numbers comes through the ranks as through one process.
#include "DataSets.h"
#include "SharedFolder.h"

#include <vtkmlike/cont/Ghosts.h>
#include <vtkmlike/io/internal/Pieces.h>

#include <algorithm>

namespace testing
{

TEST_CASE("Roles, time and a grid's place pass through the ranks")
{
  ForEachTeam(
    [](const Team& team)
    {
      const SharedFolder folder(team);
      const Id3 whole(5, 1, 9);
      cont::DataSet grid = MakeWhole(GridKind::Exact, whole);
      cont::Field normals = grid.GetField("v");
      normals.SetRole(cont::Field::Role::Normals);
      normals.SetComponentNames({ "", "second" });
      grid.AddField(normals);
      grid.SetTime(2.5);
      grid.SetGridPlace(cont::GridPlace{
        .Start = { 3, -2, 7 }, .Points = whole, .AnatomicalSpace = "left-posterior-superior" });
      for (const std::string extension : { "vti", "vtr", "vts" })
      {
        CAPTURE(extension);
        folder.OnFirst([&] { io::WriteDataSet(grid, folder / ("in." + extension)); });
        mpi::DistributedDataSet data =
          mpi::ReadDataSet(team.Ranks, folder / ("in." + extension), { [](const std::string&) {} });
        data.SetPiece(data.GetPiece());
        mpi::WriteDataSet(data, folder / ("a.p" + extension));
        mpi::WriteDataSet(mpi::ReadDataSet(team.Ranks, folder / ("a.p" + extension)),
                          folder / ("b.p" + extension));
        const cont::DataSet joined = io::ReadDataSet(folder / ("b.p" + extension));
        CHECK(joined.GetField("v").HasRole(cont::Field::Role::Normals));
        CHECK(joined.GetField("v").GetComponentNames() == normals.GetComponentNames());
        CHECK(joined.GetTime() == 2.5);
        const cont::GridPlace place = joined.GetGridPlace().value();
        CHECK((place.Start == Id3(3, -2, 7) && place.Points == whole));
        CHECK(place.AnatomicalSpace == "left-posterior-superior");
        CHECK(CompareCells(team, team.Rank == 0 ? joined : cont::DataSet{}, grid) == "none");
      }
    });
}

TEST_CASE("Ghosted pieces give the same marks and counts on ranks as in one process")
{
  // The whole's first layer of cells belongs to a grid beyond it, and some cells are hidden.
  const Id3 whole(3, 3, 9);
  const List<UInt8> luck = RandomValues<UInt8>(ReduceProduct(whole));
  const auto markOf = [&](Id cell) { return static_cast<UInt8>(cell < 4 ? 1 : (luck[cell] < 60 ? 32 : 0)); };
  cont::DataSet expected = MakeWhole(GridKind::Exact, whole);
  expected.AddCellField("vtkGhostType", Tabulate(32, markOf));
  const auto count = [](const ArrayHandle<UInt8>& classes, UInt8 kind)
  {
    const List<UInt8> all = ToList(classes);
    return Id{ std::count(all.begin(), all.end(), kind) };
  };
  ForEachTeam(
    [&](const Team& team)
    {
      const SharedFolder folder(team);
      const auto write = [&](const std::string& extension)
      {
        std::vector<io::internal::IndexEntry> entries;
        cont::DataSet piece;
        for (const Id begin : { 7, 3, 5, 1 })
        {
          const mpi::Block block{ Id3(0, 0, begin - 1), Id3(3, 3, Min(Id{ 5 }, 10 - begin)) };
          piece = MakeBlock(GridKind::Exact, whole, block);
          piece.AddCellField("vtkGhostType",
                             Tabulate(piece.GetNumberOfCells(),
                                      [&](Id cell) {
                                        return cell < 4 || cell >= 12 ? UInt8{ 1 }
                                                                      : markOf(cell + 4 * (begin - 1));
                                      }));
          entries.insert(entries.begin(),
                         { std::to_string(begin) + "." + extension, { block.Start, block.Extents } });
          io::internal::WritePiece(piece, folder / entries[0].Source, block.Start);
        }
        io::internal::WriteIndex(piece, folder / ("in.p" + extension), entries);
        io::WriteDataSet(expected, folder / "one.vti");
      };
      folder.OnFirst([&] { write("vti"), write("vtu"); });
      for (const char* const name : { "in.pvti", "one.vti" })
      {
        CAPTURE(name);
        const mpi::DistributedDataSet grid =
          mpi::ReadDataSet(team.Ranks, folder / name, { [](const std::string&) {} });
        CHECK(CompareCells(team, grid.GetPiece(), expected) == "none");
        mpi::WriteDataSet(grid, folder / "out.pvti");
        CHECK(CompareCells(team, grid.GetPiece(), io::ReadDataSet(folder / "out.pvti")) == "none");
      }
      const cont::DataSet piece = mpi::ReadDataSet(team.Ranks, folder / "in.pvtu").GetPiece();
      for (const UInt8 kind : { CellClassification::Normal, CellClassification::Hidden })
      {
        CHECK(team.Sum(count(cont::ClassifyCells(piece), kind)) ==
              count(cont::ClassifyCells(expected), kind));
      }
      CHECK(team.Sum(count(cont::ClassifyPoints(piece), 0)) ==
            count(cont::ClassifyPoints(io::ReadDataSet(folder / "in.pvtu")), 0));
    });
}

} // namespace testing
