#include "DataSets.h"
#include "SharedFolder.h"

#include <vtkmlike/cont/internal/FaultInjection.h>
#include <vtkmlike/io/internal/Pieces.h>
#include <vtkmlike/mpi/Files.h>
#include <vtkmlike/mpi/Filters.h>

#include <algorithm>
#include <filesystem>

#include <sys/resource.h>

namespace testing
{

namespace
{

using io::ErrorIO;

/// A filter that gives all the cells with their exact positions.
filter::entity_extraction::Threshold KeepAll(const std::string& field)
{
  filter::entity_extraction::Threshold all;
  all.SetActiveField(field);
  all.SetThresholdAbove(NegativeInfinity64());
  return all;
}

std::string RandomBytes(Id count)
{
  const List<char> bytes = RandomValues<char>(count);
  return { bytes.begin(), bytes.end() };
}

/// Writes a grid as layers that share their borders, last first, and with indices that start at 5.
void WriteLayers(const SharedFolder& folder, GridKind kind, const Id3& whole, const std::string& extension)
{
  std::vector<io::internal::IndexEntry> entries;
  for (Id k = whole[2] - 2; k >= 0; --k)
  {
    const mpi::Block block{ Id3(0, 0, k), Id3(whole[0], whole[1], 2) };
    cont::DataSet piece = MakeBlock(kind, whole, block);
    piece.AddField("time", cont::Field::Association::WholeDataSet, cont::make_ArrayHandle<Float64>({ 2.5 }));
    entries.push_back({ std::to_string(k) + "." + extension, { block.Start + 5, block.Extents } });
    io::internal::WritePiece(piece, folder / entries.back().Source, block.Start + 5);
  }
  io::internal::WriteIndex(MakeBlock(kind, whole, { entries[0].Box.First - 5, entries[0].Box.Size }),
                           folder / ("layers.p" + extension), entries);
}

} // namespace

#define CHECK_MENTIONS(text, part) CHECK(Excerpt(text, part) == (part))

TEST_CASE("Each rank reads its block of a raw volume")
{
  const std::string start = "NRRD0005\ntype: short\nencoding: raw\n";
  const std::string detached = "data file: samples.raw\n";
  const std::pair<std::string, std::string> files[] = {
    { "big.nhdr",
      start + "dimension: 3\nsizes: 9 8 10\nendian: big\nspacings: 0.1 0.7 -0.3\naxis mins: 1 2 3\n" +
        detached },
    { "long.nhdr", start + "dimension: 3\nsizes: 180 2 2\nendian: little\n" + detached },
    { "flat.nhdr", start + "dimension: 2\nsizes: 24 30\nendian: little\n" + detached },
    { "pairs.nhdr",
      start + "dimension: 4\nsizes: 2 9 8 5\nkinds: list domain domain domain\nendian: little\n" + detached },
    { "planes.nhdr",
      start + "dimension: 4\nsizes: 9 8 2 5\nkinds: domain domain list domain\nendian: big\n" + detached },
    { "series.nhdr",
      start + "dimension: 3\nsizes: 9 8 3\nendian: little\nbyte skip: 3\ndata file: %d.raw 0 2 1\n" },
    { "turned.nrrd",
      start +
        "dimension: 3\nsizes: 9 8 10\nendian: little\nspace dimension: 3\nspace origin: (1,2,3)\n"
        "space directions: (0.6,0.8,0) (-0.8,0.6,0) (0,0.1,1)\n\n" +
        RandomBytes(1440) },
    { "one.mha",
      "NDims = 3\nDimSize = 2 2 3\nElementType = MET_UCHAR\nElementDataFile = LOCAL\n" + RandomBytes(12) }
  };
  ForEachTeam(
    [&](const Team& team)
    {
      const SharedFolder folder(team);
      folder.Put("samples.raw", RandomBytes(1440));
      for (std::size_t part = 0; part < 3; ++part)
      {
        folder.Put(std::to_string(part) + ".raw", RandomBytes(1440).substr(200 * part, 147));
      }
      std::vector<double> progress;
      const io::ReadOptions options{ [](const std::string& warning) { FAIL_CHECK(warning); },
                                     [&](double fraction) { progress.push_back(fraction); } };
      for (const auto& [name, contents] : files)
      {
        CAPTURE(name);
        folder.Put(name, contents);
        progress.clear();
        const mpi::DistributedDataSet data = mpi::ReadDataSet(team.Ranks, folder / name, options);
        auto all = KeepAll("scalars");
        const cont::DataSet piece = mpi::Execute(all, data).GetPiece();
        CHECK(CompareCells(team, piece, all.Execute(io::ReadDataSet(folder / name))) == "none");
        CHECK((std::is_sorted(progress.begin(), progress.end()) && progress.back() == 1));
      }

      const Id before = cont::GetMemoryUsage(cont::DeviceAdapterTagSerial{}).BytesHeld;
      const mpi::DistributedDataSet data = mpi::ReadDataSet(team.Ranks, folder / "big.nhdr");
      CHECK(cont::GetMemoryUsage(cont::DeviceAdapterTagSerial{}).BytesHeld - before ==
            2 * ReduceProduct(data.GetBlock().Extents));

      folder.Put("samples.raw", RandomBytes(1450));
      Id warnings = 0;
      mpi::ReadDataSet(team.Ranks, folder / "big.nhdr", { [&](const std::string& text) {
                         warnings += text.find("10 bytes after") != text.npos;
                       } });
      CHECK(team.Sum(warnings) == 1);
      folder.Put("samples.raw", RandomBytes(1000));
      CHECK_MENTIONS(folder.GetReadError("big.nhdr"), "samples.raw");
      CHECK_MENTIONS(folder.GetReadError("absent.nhdr"), "absent.nhdr");
    });
}

TEST_CASE("Grids are read from any number of pieces, or from one file, and written back")
{
  const Id3 whole(5, 4, 6);
  const std::pair<GridKind, std::string> formats[] = { { GridKind::Exact, "vti" },
                                                       { GridKind::Rectilinear, "vtr" },
                                                       { GridKind::Curvilinear, "vts" } };
  ForEachTeam(
    [&](const Team& team)
    {
      for (const auto& format : formats)
      {
        const std::string& extension = format.second;
        CAPTURE(extension);
        const SharedFolder folder(team);
        const cont::DataSet expected = MakeWhole(format.first, whole);
        folder.OnFirst([&] { WriteLayers(folder, format.first, whole, extension); });
        const mpi::DistributedDataSet data = mpi::ReadDataSet(team.Ranks, folder / ("layers.p" + extension));
        CHECK(data.GetExtents() == whole);
        CHECK(data.GetPiece().GetField("time").GetRange().ReadPortal().Get(0) == Range(2.5, 2.5));
        CHECK(CompareCells(team, data.GetPiece(), expected) == "none");

        mpi::WriteDataSet(data, folder / ("out.p" + extension), { .Compress = true });
        const cont::DataSet joined = io::ReadDataSet(folder / ("out.p" + extension));
        CHECK(CompareCells(team, data.GetPiece(), joined) == "none");

        folder.OnFirst([&] { io::WriteDataSet(expected, folder / "one.vtk"); });
        Id warnings = 0;
        const io::ReadOptions options{ [&](const std::string&) { ++warnings; } };
        CHECK(CompareCells(team, mpi::ReadDataSet(team.Ranks, folder / "one.vtk", options).GetPiece(),
                           expected) == "none");
        CHECK(team.Sum(warnings) == (team.Size > 1 ? 1 : 0));
      }
    });
}

TEST_CASE("A grid's ghost layers give no values, since they may be out of date")
{
  ForEachTeam(
    [](const Team& team)
    {
      const SharedFolder folder(team);
      const auto write = [&]
      {
        std::vector<io::internal::IndexEntry> entries;
        cont::DataSet piece;
        for (const Id first : { 1, 0 })
        {
          const mpi::Block block{ Id3(first, 0, 0), Id3(4, 1, 1) };
          piece = MakeBlock(GridKind::Exact, Id3(5, 1, 1), block);
          piece.AddPointField("u", first == 0 ? std::vector{ 0, 1, 2, -1 } : std::vector{ -1, 2, 3, 4 });
          piece.AddCellField("vtkGhostType",
                             first == 0 ? std::vector<UInt8>{ 0, 0, 1 } : std::vector<UInt8>{ 1, 0, 0 });
          entries.insert(entries.begin(), { std::to_string(first) + ".vti", { block.Start, block.Extents } });
          io::internal::WritePiece(piece, folder / entries[0].Source, block.Start);
        }
        io::internal::WriteIndex(piece, folder / "in.pvti", entries);
      };
      folder.OnFirst(write);
      cont::DataSet expected = MakeWhole(GridKind::Exact, Id3(5, 1, 1));
      expected.AddPointField("u", std::vector{ 0, 1, 2, 3, 4 });
      expected.AddCellField("vtkGhostType", std::vector<UInt8>(4));
      CHECK(CompareCells(team, mpi::ReadDataSet(team.Ranks, folder / "in.pvti").GetPiece(), expected) ==
            "none");
    });
}

TEST_CASE("Flat and rounded grids are written as one process would")
{
  ForEachTeam(
    [](const Team& team)
    {
      const SharedFolder folder(team);
      const Id3 whole(7, 1, 6);
      for (const char* const name : { "out.pvti", "out.pvtr", "out.pvts", "out.pvtu", "out.pvtp" })
      {
        CAPTURE(name);
        mpi::WriteDataSet(MakePieces(team, GridKind::Rounded, whole), folder / name);
        const cont::DataSet joined = team.Rank == 0 ? io::ReadDataSet(folder / name) : cont::DataSet{};
        CHECK(CompareCells(team, joined, MakeWhole(GridKind::Rounded, whole)) == "none");
      }
    });
}

TEST_CASE("A mesh's pieces are shared out, without their ghost cells")
{
  ForEachTeam(
    [](const Team& team)
    {
      const SharedFolder folder(team);
      const Id3 whole(3, 3, 6);
      const auto write = [&]
      {
        std::vector<io::internal::IndexEntry> entries;
        cont::DataSet piece;
        for (Id k = 0; k < 5; ++k)
        {
          piece = MakeBlock(GridKind::Curvilinear, whole, { Id3(0, 0, k), Id3(3, 3, k < 4 ? 3 : 2) });
          piece.AddCellField("vtkGhostType",
                             Tabulate(piece.GetNumberOfCells(),
                                      [](Id cell) { return static_cast<UInt8>(cell < 4 ? 16 : 1); }));
          entries.push_back({ std::to_string(k) + ".vtu" });
          io::WriteDataSet(piece, folder / entries.back().Source);
        }
        io::internal::WriteIndex(piece, folder / "in.pvtu", entries);
      };
      folder.OnFirst(write);
      const mpi::DistributedDataSet mesh = mpi::ReadDataSet(team.Ranks, folder / "in.pvtu");
      CHECK(mesh.GetPiece().GetNumberOfCells() <= 4 * ((5 + team.Size - 1) / team.Size));
      CHECK(CompareCells(team, mesh.GetPiece(), MakeWhole(GridKind::Curvilinear, whole)) == "none");

      filter::contour::Contour contour;
      contour.SetActiveField("f");
      contour.SetIsoValue(0);
      const mpi::DistributedDataSet surface = mpi::Execute(contour, mesh);
      mpi::WriteDataSet(surface, folder / "out.pvtp");
      CHECK(CompareCells(team, surface.GetPiece(), io::ReadDataSet(folder / "out.pvtp")) == "none");
      contour.SetIsoValue(9);
      mpi::WriteDataSet(mpi::Execute(contour, mesh), folder / "out.pvtp");
      CHECK(mpi::ReadDataSet(team.Ranks, folder / "out.pvtp").GetPiece().GetNumberOfPoints() == 0);

      folder.Put("3.vtu", "<VTKFile");
      CHECK_MENTIONS(folder.GetReadError("in.pvtu"), "3.vtu");
    });
}

TEST_CASE("A grid's piece that is unreadable, different or left out stops every rank")
{
  ForEachTeam(
    [](const Team& team)
    {
      const SharedFolder folder(team);
      const Id3 whole(3, 3, 6);
      folder.OnFirst([&] { WriteLayers(folder, GridKind::Exact, whole, "vti"); });
      cont::internal::InjectFaults(cont::internal::Fault::HostAllocation, 0, team.IsLast() ? 100 : 0);
      CHECK_MENTIONS(folder.GetReadError("layers.pvti"), "not enough memory");
      cont::internal::InjectFaults(cont::internal::Fault::HostAllocation, 0, 0);

      std::vector<io::internal::IndexEntry> entries = io::internal::ReadIndex(folder / "layers.pvti");
      entries.erase(entries.begin() + 2);
      cont::DataSet piece = MakeBlock(GridKind::Exact, whole, { Id3(0, 0, 4), Id3(3, 3, 2) });
      folder.OnFirst([&] { io::internal::WriteIndex(piece, folder / "gap.pvti", entries); });
      CHECK_MENTIONS(folder.GetReadError("gap.pvti"), "leave a gap in the grid at (0, 0, 2)");
      folder.Put("short.pvti",
                 "<VTKFile type='PImageData'><PImageData WholeExtent='5 7 5 7 5 9'>"
                 "<Piece Extent='5 7 5 7 5 6' Source='0.vti'/></PImageData></VTKFile>");
      CHECK_MENTIONS(folder.GetReadError("short.pvti"), "do not add up to the WholeExtent");

      piece.AddPointField("f", std::vector<Int8>(18));
      folder.OnFirst([&] { io::internal::WritePiece(piece, folder / "4.vti", Id3(5, 5, 9)); });
      CHECK_MENTIONS(folder.GetReadError("layers.pvti"), "starts at (0, 0, 4) has no array \"f\" of Float32");
      folder.Put("4.vti", "");
      CHECK_MENTIONS(folder.GetReadError("layers.pvti"), "4.vti: the file is empty");
    },
    2);
}

TEST_CASE("An error with which one rank's callback cancels a read reaches every rank as it is")
{
  ForEachTeam(
    [](const Team& team)
    {
      const SharedFolder folder(team);
      mpi::WriteDataSet(MakePieces(team, GridKind::Exact, Id3(9)), folder / "in.pvti");
      const auto cancel = [&](double)
      { team.Rank == team.Size - 1 ? throw cont::ErrorBadValue("enough") : void(); };
      CHECK_MENTIONS(MessageOf<cont::ErrorBadValue>(
                       [&] { mpi::ReadDataSet(team.Ranks, folder / "in.pvti", { .OnProgress = cancel }); }),
                     "enough");
    });
}

TEST_CASE("A failed write leaves the old index with all its pieces, and a good one leaves no old piece")
{
  ForEachTeam(
    [](const Team& team)
    {
      const SharedFolder folder(team);
      const mpi::DistributedDataSet old = MakePieces(team, GridKind::Exact, Id3(9));
      const mpi::DistributedDataSet fresh = MakePieces(team, GridKind::Exact, Id3(10));
      const auto errorOf = [&](const mpi::DistributedDataSet& data, const std::string& name)
      { return MessageOf<ErrorIO>([&] { mpi::WriteDataSet(data, folder / name); }); };
      CHECK_MENTIONS(errorOf(old, "out.vti"), "must be that of an index");
      CHECK_MENTIONS(errorOf(old, "out.pvtp"), "holds no solids");
      CHECK_MENTIONS(errorOf(old, "absent/out.pvti"), "cannot be created");
      CHECK_MENTIONS(errorOf({ team.Ranks, old.GetPiece() }, "out.pvti"), "the data are a mesh");
      CHECK(folder.CountFiles() == 0);

      mpi::WriteDataSet(old, folder / "out.pvti");
      // The last rank alone finds no room for its piece.
      rlimit limit{};
      getrlimit(RLIMIT_FSIZE, &limit);
      const rlimit small{ team.IsLast() ? 100 : limit.rlim_cur, limit.rlim_max };
      setrlimit(RLIMIT_FSIZE, &small);
      const std::string message = errorOf(fresh, "out.pvti");
      setrlimit(RLIMIT_FSIZE, &limit);
      CHECK_MENTIONS(message, "out_" + std::to_string(team.Size - 1) + "b.vti: cannot be written");
      folder.OnFirst([&] { std::filesystem::create_directory(folder / "new.pvti"); });
      CHECK_MENTIONS(errorOf(fresh, "new.pvti"), "new.pvti: is a folder");
      CHECK(folder.CountFiles() == team.Size + 2);
      CHECK(CompareCells(team, old.GetPiece(), io::ReadDataSet(folder / "out.pvti")) == "none");

      mpi::WriteDataSet(fresh, folder / "out.pvti");
      CHECK(folder.CountFiles() == team.Size + 2);
      CHECK(CompareCells(team, fresh.GetPiece(), io::ReadDataSet(folder / "out.pvti")) == "none");
    });
}

TEST_CASE("An index spares the files that have its pieces' names")
{
  ForEachTeam(
    [](const Team& team)
    {
      const SharedFolder folder(team);
      const std::string step = "flow_" + std::to_string(team.Size - 1) + ".vti";
      folder.Put(step, "a time step");
      const mpi::DistributedDataSet data = MakePieces(team, GridKind::Exact, Id3(9));
      for (int run = 0; run < 3; ++run)
      {
        mpi::WriteDataSet(data, folder / "flow.pvti");
        CHECK(folder.CountFiles() == team.Size + 2);
        CHECK(std::filesystem::file_size(folder / step) == 11);
      }
      CHECK(CompareCells(team, data.GetPiece(), io::ReadDataSet(folder / "flow.pvti")) == "none");
    });
}

} // namespace testing
