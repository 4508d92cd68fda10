// Ghost marks in files.
#include "Files.h"

#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/io/internal/Pieces.h>

namespace testing
{

TEST_CASE("Formats without marks leave out duplicate and hidden cells")
{
  // Of six squares in a row, one is a duplicate, one hidden, one blanked, and the last has a hidden point.
  cont::DataSet row = cont::DataSetBuilderUniform::Create(Id2(7, 2));
  row.SetGhostCellField("mine", cont::make_ArrayHandle<Int32>({ 1, 0, 32, 8, 16, 0 }));
  row.AddPointField("vtkGhostType", std::vector<UInt8>{ 0, 1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0 });
  row.AddCellField("c", std::vector<Int8>{ 0, 1, 2, 3, 4, 5 });
  Folder folder;
  folder.Write(row, "a.ply", { io::FileType::ASCII });
  CHECK_HOLDS(folder.Get("a.ply"),
              "vertex_indices\nproperty char c\nend_header\n1 0 0\n2 0 0\n4 0 0\n5 0 0\n1 1 0\n2 1 0\n4 1 "
              "0\n5 1 0\n4 0 1 5 4 1\n4 2 3 7 6 4\n");
  folder.Write(row, "a.stl");
  CHECK(folder.Get("a.stl").size() == 84 + 4 * 50);
  CHECK(folder.Warnings == "a.stl: this format cannot hold these fields, which are left out: \"c\".\n");
}

TEST_CASE("Marks are written as VTK knows them, and old ghost levels are read as marks")
{
  cont::DataSet row = cont::DataSetBuilderUniform::Create(3);
  row.AddCellField("vtkGhostType", std::vector<Int8>{ 5, 6 });
  row.SetGhostCellField("mine", cont::make_ArrayHandle<Int32>({ 1, 32 }));
  Folder folder;
  for (const char* const name : { "a.vtk", "a.vti" })
  {
    folder.Write(row, name);
    CHECK(SpellFields(folder.Read(name)) == "cell vtkGhostType_2 Int8: 5, 6; cell vtkGhostType UInt8: 1, 32");
  }
  CHECK(SpellFields(folder.Read("a.vtk",
                                LegacyFile("ASCII",
                                           "STRUCTURED_POINTS DIMENSIONS 4 1 1 CELL_DATA 3\nFIELD f "
                                           "1\nvtkGhostLevels 1 3 unsigned_char\n0 1 2"))) ==
        "cell vtkGhostType UInt8: 0, 1, 1");
  CHECK(SpellFields(folder.Read("a.vti",
                                Replace(RowFile(3, "", "type='UInt8' format='ascii'", "2 0 1"), "'a'",
                                        "'vtkGhostLevels'"))) == "point vtkGhostType UInt8: 1, 0, 1");
}

TEST_CASE("A grid that is cut into pieces with stale ghost layers joins to the whole")
{
  Random random(13);
  Folder folder;
  for (int round = 0; round < 20; ++round)
  {
    // The outer cells are duplicates of a grid beyond this one, so no piece owns them.
    const Id cells = 6 + random.Below(9);
    const auto markOf = [&, hidden = 1 + random.Below(cells - 2)](Id cell)
    { return static_cast<UInt8>(cell == 0 || cell == cells - 1 ? 1 : (cell == hidden ? 32 : 0)); };
    std::vector<io::internal::IndexEntry> entries;
    cont::DataSet piece;
    for (Id begin = 1, end = 0; begin < cells - 1; begin = end)
    {
      end = std::min(begin + 1 + random.Below(4), cells - 1);
      const Id first = std::max(begin - 1 - random.Below(2), Id{ 0 });
      const Id count = std::min(end + 1 + random.Below(2), cells) - first;
      const auto isStale = [&](Id cell) { return (cell < begin || cell >= end) && markOf(cell) != 1; };
      piece = cont::DataSetBuilderUniform::Create(count + 1, static_cast<Float32>(first), 1.0F);
      piece.AddCellField("c",
                         Tabulate(count, [&](Id cell) { return isStale(first + cell) ? -1 : first + cell; }));
      piece.AddCellField(
        "vtkGhostType",
        Tabulate(count, [&](Id cell) { return isStale(first + cell) ? UInt8{ 1 } : markOf(first + cell); }));
      const io::internal::IndexEntry entry{ std::to_string(begin) + ".vti",
                                            { { first, 0, 0 }, { count + 1, 1, 1 } } };
      io::internal::WritePiece(piece, folder.PathOf(entry.Source), entry.Box.First);
      entries.insert(entries.begin() + random.Below(std::ssize(entries) + 1), entry);
    }
    io::internal::WriteIndex(piece, folder.PathOf("a.pvti"), entries);
    cont::DataSet whole = cont::DataSetBuilderUniform::Create(cells + 1);
    whole.AddCellField("c", Tabulate(cells, [](Id cell) { return cell; }));
    whole.AddCellField("vtkGhostType", Tabulate(cells, markOf));
    CHECK(SpellFields(folder.Read("a.pvti")) == SpellFields(whole));
  }
}

TEST_CASE("A mesh's pieces keep their marks where only some have any")
{
  Folder folder;
  cont::DataSet row = cont::DataSetBuilderUniform::Create(4);
  folder.Write(row, "0.vtu");
  row.AddCellField("vtkGhostType", std::vector<UInt8>{ 32, 0, 1 });
  folder.Write(row, "1.vtu");
  io::internal::WriteIndex(row, folder.PathOf("a.pvtu"), { { "0.vtu" }, { "1.vtu" } });
  CHECK(SpellFields(folder.Read("a.pvtu")) == "cell vtkGhostType UInt8: 0, 0, 0, 32, 0, 1");
  CHECK(SpellFields(io::internal::ReadPieces(folder.PathOf("a.pvtu"), 0, 1)) ==
        "cell vtkGhostType UInt8: 0, 0, 0");
  CHECK(Spell(io::internal::ReadPieces(folder.PathOf("a.pvtu"), 1, 2)) ==
        "0 0 0, 1 0 0, 2 0 0, 3 0 0\n3(0 1) 3(1 2) 3(2 3)\ncell vtkGhostType UInt8: 32, 0, 1");
}

} // namespace testing
