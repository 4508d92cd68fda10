// Cutting curved cells. against_vtk_cells.py checks each type's order of nodes.
#include "UncutMesh.h"

#include <numeric>

namespace testing
{
namespace
{

/// Adds a quadratic cell with straight edges, whose digits are corners.
void AddQuadratic(UncutMesh& mesh, int type, IdRing ids, const std::string& edges)
{
  for (std::size_t at = 0; at < edges.size(); at += 3)
  {
    const auto end = [&](std::size_t i)
    { return mesh.Points[static_cast<std::size_t>(ids[static_cast<std::size_t>(edges[i] - '0')])]; };
    ids.push_back(mesh.At((end(at) + end(at + 1)) / 2.0));
  }
  mesh.Add(type, ids);
}

/// A piece with three points on a line.
std::string CurvePiece(const std::string& types,
                       const std::string& offsets,
                       const std::string& ids,
                       int cells)
{
  return "<Piece NumberOfPoints='3' NumberOfCells='" + std::to_string(cells) + "'><Points>" +
    AsciiArray("Float32", "p", "0 0 0 2 0 0 1 0 0", 3) + "</Points><Cells>" +
    AsciiArray("UInt8", "types", types) + AsciiArray("Int32", "offsets", offsets) +
    AsciiArray("Int32", "connectivity", ids) + "</Cells></Piece>";
}

} // namespace

TEST_CASE("Linear solids take over the nodes of their quadratic neighbours")
{
  UncutMesh mesh;
  const std::vector<IdRing> faces = FacesOfBox(mesh, Id3(0));
  IdRing corners = faces[4];
  corners.insert(corners.end(), faces[5].begin(), faces[5].end());
  AddQuadratic(mesh, 25, corners, "01 12 23 30 45 56 67 74 04 15 26 37");
  // One shares a face, one only an edge, and one nothing.
  for (const Id3& cube : { Id3(1, 0, 0), Id3(1, 1, 0), Id3(2, 0, 0) })
  {
    AddUnitHexahedron(mesh, cube);
  }
  AddCubes(mesh, { Id3(0, 1, 0) });
  Folder folder;
  const cont::DataSet data = folder.Read("a.vtk", mesh.Spell());
  Tiling(data).Check(5, 20);
  const std::string sources = SpellValues(data.GetCellField(io::SourceCellsName).GetData());
  CHECK_HOLDS(sources, "2, 2, 3, 4, 4");
}

TEST_CASE("A quadratic hexahedron that has collapsed to a wedge is tiled")
{
  UncutMesh mesh;
  const std::vector<IdRing> faces = FacesOfBox(mesh, Id3(0));
  const IdRing corners{ faces[4][0], faces[4][1], faces[4][2], faces[4][2],
                        faces[5][0], faces[5][1], faces[5][2], faces[5][2] };
  AddQuadratic(mesh, 25, corners, "01 12 23 30 45 56 67 74 04 15 26 37");
  Folder folder;
  Tiling(folder.Read("a.vtk", mesh.Spell())).Check(0.5, 3 + std::sqrt(2.0));
}

TEST_CASE("Source cells are counted through all pieces, cut or not")
{
  Folder folder;
  const std::string pieces = CurvePiece("2 3", "3 5", "0 1 2 0 1", 2) +
    CurvePiece("2 21", "2 5", "0 1 0 1 2", 2) + CurvePiece("3", "2", "0 1", 1) +
    CurvePiece("21", "3", "0 1 2", 1);
  std::string told;
  const auto note = [&](const io::CutCells& cut)
  { told += cut.Type + " " + std::to_string(cut.Cells) + " " + std::to_string(cut.Parts) + ";"; };
  const io::ReadOptions options{ .OnCut = note };
  const cont::DataSet data =
    io::ReadDataSet(folder.Put("a.vtu", XmlFile("UnstructuredGrid", "", "", pieces)), options);
  CHECK(SpellCells(data) == "1(0) 1(1) 1(2) 3(0 1) 1(3) 1(4) 3(3 5) 3(5 4) 3(6 7) 3(9 11) 3(11 10)");
  CHECK(SpellValues(data.GetCellField(io::SourceCellsName).GetData()) == "0, 0, 0, 1, 2, 2, 3, 3, 4, 5, 5");
  CHECK(told == "quadratic edge 2 4;");
  const std::string uncut = XmlFile("UnstructuredGrid", "", "", CurvePiece("2", "3", "0 1 2", 1));
  CHECK(SpellFields(folder.Read("b.vtu", uncut)) == "");
}

TEST_CASE("A cell with the wrong number of nodes is refused")
{
  Folder folder;
  const auto file = [](int type, std::size_t size)
  {
    UncutMesh mesh;
    mesh.Add(2, { mesh.At(Vec3f_64(0)), 0 });
    mesh.Add(type, IdRing(size));
    return mesh.Spell();
  };
  for (const int type : { 15, 16, 21, 24, 25, 35, 36, 37, 68, 69, 70, 71, 72, 73, 74 })
  {
    for (const std::size_t size : { 0U, 1U })
    {
      CHECK_HOLDS(folder.Refusal("a.vtk", file(type, size)),
                  "cell 1 has " + std::to_string(size) + " points, which its type, " + std::to_string(type));
    }
  }
  const std::string degrees = "CELL_DATA 2\nFIELD f 1\nHigherOrderDegrees 3 2 double\n0 0 0 1 1e15 1\n";
  CHECK_HOLDS(folder.Refusal("a.vtk", file(72, 12) + degrees), "cannot have with the degrees 1 1e+15 1.");
}

TEST_CASE("Linear solids cannot multiply a curved edge's nodes without limit")
{
  UncutMesh mesh;
  IdRing nodes(4004);
  std::iota(nodes.begin(), nodes.end(), 0);
  mesh.Points.resize(nodes.size(), Vec3f_64(0));
  mesh.Add(72, nodes);
  std::string degrees = "CELL_DATA 201\nFIELD f 1\nHigherOrderDegrees 3 201 int\n1000 1 1";
  for (int copy = 0; copy < 200; ++copy)
  {
    mesh.Add(12, { 0, 1, 2, 3, 4, 5, 6, 7 });
    degrees += " 1 1 1";
  }
  // It cuts up to the limit first, which takes seconds in a build that is not optimised.
  CHECK_HOLDS(Folder().Refusal("a.vtk", mesh.Spell() + degrees, 20),
              "grow by more than the limit of 64 times.");
}

} // namespace testing
