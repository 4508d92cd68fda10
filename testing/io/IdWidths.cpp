// Readers give 32-bit ids, and writers take either width.
#include "Files.h"
#include "Meshes.h"

#include <vtkmlike/cont/DataSetBuilderExplicit.h>

#include <algorithm>

namespace testing
{

namespace
{

bool HasNarrowIds(const cont::DataSet& mesh)
{
  const cont::internal::CellData& cells = mesh.GetCellSet().GetData();
  return cells.Connectivity.IsNarrow() &&
    (cells.Offsets.IsNarrow() || cells.Offsets.GetNumberOfValues() == 0);
}

/// Cells of `least` to `most` points: vertices, lines and polygons, in random order.
template <typename Index>
cont::DataSet MakeRandomFlatCells(IdComponent least, IdComponent most)
{
  const UInt8 shapeOfSize[] = { CELL_SHAPE_EMPTY,    CELL_SHAPE_VERTEX, CELL_SHAPE_LINE,
                                CELL_SHAPE_TRIANGLE, CELL_SHAPE_QUAD,   CELL_SHAPE_POLYGON };
  Random random(3);
  std::vector<UInt8> shapes;
  std::vector<IdComponent> sizes;
  std::vector<Index> ids;
  for (int cell = 0; cell < 1500; ++cell)
  {
    sizes.push_back(least + static_cast<IdComponent>(random.Below(most - least + 1)));
    shapes.push_back(shapeOfSize[sizes.back()]);
    for (Id corner = 0, first = random.Below(95); corner < sizes.back(); ++corner)
    {
      ids.push_back(static_cast<Index>(first + corner));
    }
  }
  return cont::DataSetBuilderExplicit::Create<Float32>(RandomValues<Vec3f_32>(100), shapes, sizes, ids);
}

std::string TriangleFile(const std::string& type, const std::string& ids)
{
  return XmlFile("UnstructuredGrid", "", "",
                 R"(<Piece NumberOfPoints="3" NumberOfCells="1"><Points>)" +
                   AsciiArray("Float32", "Points", "0 0 0 1 0 0 0 1 0", 3) + "</Points><Cells>" +
                   AsciiArray(type, "connectivity", ids) + AsciiArray(type, "offsets", "3") +
                   AsciiArray("UInt8", "types", "5") + "</Cells></Piece>");
}

} // namespace

TEST_CASE("Ids of either width give the same file, which is read back in 32 bits")
{
  const std::string extension = GENERATE(".vtk", ".vtu", ".vtp", ".ply", ".stl");
  const io::WriteOptions form{ GENERATE(io::FileType::BINARY, io::FileType::ASCII) };
  const bool isForSurfaces = extension == ".ply" || extension == ".stl";
  const bool areAlike = GENERATE(true, false);
  const IdComponent least = areAlike || isForSurfaces ? 3 : 1;
  const IdComponent most = areAlike ? 3 : 5;
  CAPTURE(extension, areAlike);
  const cont::DataSet narrow = MakeRandomFlatCells<Int32>(least, most);
  const cont::DataSet wide = MakeRandomFlatCells<Id>(least, most);
  REQUIRE(HasNarrowIds(narrow));
  REQUIRE(!HasNarrowIds(wide));

  Folder folder;
  folder.Write(narrow, "narrow" + extension, form);
  folder.Write(wide, "wide" + extension, form);
  CHECK((folder.Get("narrow" + extension) == folder.Get("wide" + extension)));
  if (!isForSurfaces)
  {
    const cont::DataSet back = folder.Read("wide" + extension);
    CHECK(HasNarrowIds(back));
    // Polygonal files sort their cells by dimension.
    auto cells = CellsOf(back.GetCellSet());
    auto expected = CellsOf(wide.GetCellSet());
    std::sort(cells.begin(), cells.end());
    std::sort(expected.begin(), expected.end());
    CHECK((cells == expected));
  }
}

TEST_CASE("Old cell lists, strips and joined pieces are read in 32 bits")
{
  Folder folder;
  const bool isText = GENERATE(true, false);
  const std::string points = isText ? "0 0 0 1 0 0 0 1 0 1 1 0" : Bytes(std::vector<Float32>(12));
  const std::string strip = isText ? "4 0 1 2 3" : Bytes<Int32>({ 4, 0, 1, 2, 3 }, true);
  const cont::DataSet triangles =
    folder.Read("a.vtk",
                LegacyFile(isText ? "ASCII" : "BINARY",
                           "POLYDATA\nPOINTS 4 float\n" + points + "\nTRIANGLE_STRIPS 1 5\n" + strip + "\n"));
  CHECK(HasNarrowIds(triangles));
  CHECK(CellsOf(triangles.GetCellSet()) == List<List<Id>>{ { 0, 1, 2 }, { 2, 1, 3 } });

  folder.Put("a.vtu", TriangleFile("Int64", "2 0 1"));
  folder.Put("b.vtu", TriangleFile("UInt8", "2 0 1"));
  const cont::DataSet joined = folder.Read(
    "a.pvtu", XmlFile("PUnstructuredGrid", "", "", R"(<Piece Source="a.vtu"/><Piece Source="b.vtu"/>)"));
  CHECK(HasNarrowIds(joined));
  CHECK(CellsOf(joined.GetCellSet()) == List<List<Id>>{ { 2, 0, 1 }, { 5, 3, 4 } });
}

TEST_CASE("An id that needs more than 32 bits is not cut down to a valid one")
{
  Folder folder;
  CHECK_HOLDS(folder.Refusal("a.vtu", TriangleFile("Int64", "0 1 4294967298")), "uses point 4294967298,");
  CHECK_HOLDS(folder.Refusal("a.vtu", TriangleFile("Int64", "0 1 -4294967294")), "uses point -4294967294,");
  CHECK_HOLDS(folder.Refusal("a.vtu", TriangleFile("UInt32", "0 1 4294967295")), "uses point 4294967295,");
}

} // namespace testing
