// Reading and cutting polyhedra.
#include "UncutMesh.h"

#include <random>

namespace testing
{
namespace
{

/// Adds the polyhedron over a polygon from `z` to `z + 1`. Returns the polygon's area and perimeter.
Vec2f_64 AddExtruded(UncutMesh& mesh, const std::vector<Vec2f_64>& outline, Float64 z)
{
  std::vector<IdRing> faces(2);
  Vec2f_64 measures(0);
  Vec2f_64 from = outline.back();
  for (const Vec2f_64& to : outline)
  {
    const IdRing side{ mesh.At({ from[0], from[1], z }), mesh.At({ to[0], to[1], z }),
                       mesh.At({ to[0], to[1], z + 1 }), mesh.At({ from[0], from[1], z + 1 }) };
    faces[0].insert(faces[0].begin(), side[0]);
    faces[1].push_back(side[2]);
    faces.push_back(side);
    measures = measures + Vec2f_64((from[0] * to[1] - from[1] * to[0]) / 2, Magnitude(to - from));
    from = to;
  }
  mesh.AddPolyhedron(faces);
  return measures;
}

/// A tetrahedron as a polyhedron, with these arrays for its faces.
std::string PolyhedronFile(const std::string& arrays)
{
  return XmlFile("UnstructuredGrid", "", "",
                 "<Piece NumberOfPoints='4' NumberOfCells='1'><Points>" +
                   AsciiArray("Float32", "p", "0 0 0 1 0 0 0 1 0 0 0 1", 3) + "</Points><Cells>" +
                   AsciiArray("UInt8", "types", "42") + AsciiArray("Int32", "offsets", "4") +
                   AsciiArray("Int32", "connectivity", "0 1 2 3") + arrays + "</Cells></Piece>");
}

} // namespace

TEST_CASE("Polyhedra that no point sees whole are tiled, and meet the hexahedra round them")
{
  // A U, a ring, and a path that turns along all three axes.
  const std::vector<std::vector<Id3>> shapes{
    { { 0, 1, 0 }, { 0, 0, 0 }, { 1, 0, 0 }, { 2, 0, 0 }, { 2, 1, 0 } },
    { { 0, 1, 0 },
      { 0, 0, 0 },
      { 1, 0, 0 },
      { 2, 0, 0 },
      { 2, 1, 0 },
      { 2, 2, 0 },
      { 1, 2, 0 },
      { 0, 2, 0 } },
    { { 0, 0, 0 }, { 1, 0, 0 }, { 2, 0, 0 }, { 2, 1, 0 }, { 2, 2, 0 }, { 2, 2, 1 }, { 1, 2, 1 } }
  };
  for (const std::vector<Id3>& cubes : shapes)
  {
    Folder folder;
    UncutMesh mesh;
    const Float64 area = AddCubes(mesh, cubes);
    Tiling(folder.Read("a.vtk", mesh.Spell())).Check(static_cast<Float64>(cubes.size()), area);
    for (Id index = 0; index < 18; ++index)
    {
      if (const Id3 cube(index % 3, index / 3 % 3, index / 9); std::ranges::count(cubes, cube) == 0)
      {
        AddUnitHexahedron(mesh, cube);
      }
    }
    const Tiling block(folder.Read("a.vtk", mesh.Spell()));
    block.Check(18, 42);
    CHECK(block.OuterFaces == 42);
    CHECK(folder.Warnings == "");
  }
}

TEST_CASE("A comb of 400 faces is tiled")
{
  std::vector<Id3> cubes;
  for (Id x = 0; x < 50; ++x)
  {
    for (Id y = 0; y < (x % 2 == 0 ? 3 : 1); ++y)
    {
      cubes.emplace_back(x, y, 0);
    }
  }
  Folder folder;
  UncutMesh mesh;
  CHECK(AddCubes(mesh, cubes) == 402);
  Tiling(folder.Read("a.vtk", mesh.Spell())).Check(100, 402);
  CHECK(folder.Warnings == "");
}

TEST_CASE("A polyhedron that is past the limit of the search for a tiling is refused")
{
  constexpr int teeth = 850;
  std::vector<Vec2f_64> comb{ { 0, 0 }, { 2 * teeth, 0 } };
  for (int x = 2 * teeth; x > 0; x -= 2)
  {
    comb.insert(comb.end(), { Vec2f_64(x, 1), Vec2f_64(x - 1, 1), Vec2f_64(x - 1, 5), Vec2f_64(x - 2, 5) });
  }
  UncutMesh mesh;
  AddExtruded(mesh, comb, 0);
  CHECK_HOLDS(Folder().Refusal("a.vtk", mesh.Spell(), 20),
              "cell 0 is a polyhedron of 3404 faces that is not star-shaped");
}

TEST_CASE("Stacks of random concave polyhedra are tiled")
{
  std::mt19937 dice(19);
  const auto random = [&] { return static_cast<Float64>(dice() % 1000) / 1000; };
  for (int trial = 0; trial < 12; ++trial)
  {
    // A star, or a band that bends most of the way round.
    const int count = 4 + trial;
    std::vector<Vec2f_64> outline;
    for (int at = 0; at < count; ++at)
    {
      const bool isBand = trial % 2 == 0 && count > 8;
      const bool isInner = at >= count / 2;
      const Float64 angle = isBand ? 10.0 * (isInner ? count - 1 - at : at) / count : 6.283 * at / count;
      const Float64 radius = isBand ? (isInner ? 1 : 2) + random() / 2 : 0.2 + 2 * random();
      outline.emplace_back(radius * std::cos(angle), radius * std::sin(angle));
    }
    CAPTURE(trial);
    Folder folder;
    UncutMesh mesh;
    AddExtruded(mesh, outline, 0);
    const Vec2f_64 base = AddExtruded(mesh, outline, 1);
    Tiling(folder.Read("a.vtk", mesh.Spell())).Check(2 * base[0], 2 * base[0] + 2 * base[1]);
    CHECK(folder.Warnings == "");
  }
}

TEST_CASE("Dented quads, and points along straight edges, leave no flat or folded part")
{
  const std::vector<std::vector<Vec2f_64>> outlines{
    { { 0, 0 }, { 2, 1 }, { 4, 0 }, { 2, 3 } },
    { { 0, 0 }, { 0.1, 0.3 }, { 0.2, 0.6 }, { 0.3, 0.9 }, { -1, 1 }, { -1, 0.5 }, { -1, 0 } }
  };
  for (const std::vector<Vec2f_64>& outline : outlines)
  {
    Folder folder;
    UncutMesh mesh;
    AddExtruded(mesh, outline, 0);
    const Vec2f_64 base = AddExtruded(mesh, outline, 1);
    const Tiling tiling(folder.Read("a.vtk", mesh.Spell()));
    tiling.Check(2 * base[0], 2 * base[0] + 2 * base[1]);
    CHECK(tiling.OuterFaces == 4 * std::ssize(outline) - 4);
  }
}

TEST_CASE("New points and parts get values, marks and ids that suit them")
{
  UncutMesh mesh;
  AddCubes(mesh, { Id3(0) });
  const std::string fields = "GLOBAL_IDS id int\n0 1 2 3 4 5 6 7\nFIELD f 2\n"
                             "n 1 8 vtktypeint64\n" +
    []
  {
    std::string same;
    for (int point = 0; point < 8; ++point)
    {
      same += "9007199254740993 ";
    }
    return same;
  }() +
    "\nvtkGhostType 1 8 unsigned_char\n0 0 0 0 0 0 0 0\nCELL_DATA 1\nGLOBAL_IDS cell int\n7\n"
    "FIELD f 1\nvtkGhostType 1 1 unsigned_char\n1\n";
  Folder folder;
  const cont::DataSet data = folder.Read("a.vtk", mesh.Spell() + fields);
  CHECK(SpellValues(data.GetPointField("id").GetData()) == "0, 1, 2, 3, 4, 5, 6, 7, -1");
  CHECK(SpellValues(data.GetPointField("n").GetData()).ends_with("993, 9007199254740993"));
  CHECK(SpellValues(data.GetPointField("vtkGhostType").GetData()) == "0, 0, 0, 0, 0, 0, 0, 0, 1");
  CHECK(SpellValues(data.GetCellField("vtkGhostType").GetData()) == "1, 1, 1, 1, 1, 1");
  CHECK(SpellValues(data.GetCellField("cell").GetData()) == "7, 7, 7, 7, 7, 7");
  CHECK(data.GetCellField("cell").HasRole(cont::Field::Role::PedigreeIds));
  CHECK(!data.GetCellField("cell").HasRole(cont::Field::Role::GlobalIds));
}

TEST_CASE("Both layouts of faces are read, and bad ones are refused")
{
  const auto stream = [](const std::string& faces, const std::string& end)
  { return PolyhedronFile(AsciiArray("Int64", "faces", faces) + AsciiArray("Int64", "faceoffsets", end)); };
  const auto lists = [](const std::string& faces, const std::string& end)
  {
    return PolyhedronFile(AsciiArray("Int64", "face_connectivity", "0 2 1 0 1 3 1 2 3 2 0 3") +
                          AsciiArray("Int64", "face_offsets", "3 6 9 12") +
                          AsciiArray("Int64", "polyhedron_to_faces", faces) +
                          AsciiArray("Int64", "polyhedron_offsets", end));
  };
  const std::string good = "4 3 0 2 1 3 0 1 3 3 1 2 3 3 2 0 3";
  Folder folder;
  const std::string cells = SpellCells(folder.Read("a.vtu", stream(good, "17")));
  CHECK((cells.starts_with("10(") && cells.size() == 11));
  CHECK(SpellCells(folder.Read("a.vtu", lists("0 1 2 3", "4"))) == cells);
  const std::pair<std::string, std::string> bad[] = {
    { PolyhedronFile(""), "Cells has no array \"faceoffsets\"." },
    { stream("5" + good.substr(1), "17"), "cell 0 is a polyhedron, but the counts in its list of faces" },
    { stream("3" + good.substr(1), "17"), "cell 0 is a polyhedron, but the counts in its list of faces" },
    { stream("1 -3 0", "3"), "cell 0 is a polyhedron, but the counts in its list of faces" },
    { stream("1 3 0 1 4", "5"), "cell 0 uses point 4, but there are 4 points" },
    { lists("0 1 2", "3"), "cell 0 is of type 42 (polyhedron), but its faces do not form a closed surface." },
    { lists("0 1 2 4", "4"), "cell 0 uses face 4, but there are 4 faces" },
    { lists("0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0", "17"),
      "face 0 is used more often than the limit of 16 times." }
  };
  for (const auto& [file, message] : bad)
  {
    CHECK_HOLDS(folder.Refusal("a.vtu", file), message);
  }
}

TEST_CASE("A polyhedron that crosses itself is read with a warning")
{
  UncutMesh mesh;
  const std::vector<Vec2f_64> bow{ { 0, 0 }, { 4, 3 }, { 5, 1 }, { 4, -2 }, { 0, 1 } };
  AddExtruded(mesh, bow, 0);
  Folder folder;
  CHECK(folder.Read("a.vtk", mesh.Spell()).GetNumberOfCells() > 1);
  CHECK_HOLDS(folder.Warnings, "their parts overlap: 1 in all, of which the first is cell 0.");

  Random random(8);
  for (int cell = 1; cell < 12; ++cell)
  {
    std::vector<Vec2f_64> tangle(7);
    std::ranges::generate(tangle, [&] { return Vec2f_64{ random.Next<double>(), random.Next<double>() }; });
    AddExtruded(mesh, tangle, 0);
  }
  CHECK(folder.Read("b.vtk", mesh.Spell()).GetNumberOfCells() > 12);
}

} // namespace testing
