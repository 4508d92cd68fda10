// Curved cells and polyhedra. against_vtk_cells.py checks each type's order of nodes.
#include "Files.h"

#include <vtkmlike/VectorAnalysis.h>
#include <vtkmlike/internal/CellShapeTable.h>

#include <map>
#include <numeric>
#include <random>
#include <set>
#include <sstream>

namespace testing
{
namespace
{

using IdRing = std::vector<Id>;

/// A mesh that becomes a legacy file, with the linear point field "f".
class UncutMesh
{
public:
  /// Points at the same position are one.
  Id At(const Vec3f_64& point)
  {
    const auto [entry, isNew] = Numbers.emplace(point, std::ssize(Points));
    if (isNew)
    {
      Points.push_back(point);
    }
    return entry->second;
  }

  void Add(int type, const IdRing& ids) { Cells.emplace_back(type, ids); }

  void AddPolyhedron(const std::vector<IdRing>& faces)
  {
    IdRing stream{ std::ssize(faces) };
    for (const IdRing& face : faces)
    {
      stream.push_back(std::ssize(face));
      stream.insert(stream.end(), face.begin(), face.end());
    }
    Add(42, stream);
  }

  static Float64 FieldAt(const Vec3f_64& point) { return Dot(point, Vec3f_64(1, -2, 3)); }

  std::string Spell() const
  {
    std::ostringstream text;
    text.precision(17);
    text << "UNSTRUCTURED_GRID\nPOINTS " << Points.size() << " double\n";
    std::ranges::for_each(Points,
                          [&](const Vec3f_64& p) { text << p[0] << ' ' << p[1] << ' ' << p[2] << '\n'; });
    std::size_t size = 0;
    std::ranges::for_each(Cells, [&](const auto& cell) { size += cell.second.size() + 1; });
    text << "CELLS " << Cells.size() << ' ' << size;
    for (const auto& cell : Cells)
    {
      text << '\n' << cell.second.size();
      std::ranges::for_each(cell.second, [&](Id id) { text << ' ' << id; });
    }
    text << "\nCELL_TYPES " << Cells.size() << '\n';
    std::ranges::for_each(Cells, [&](const auto& cell) { text << cell.first << '\n'; });
    text << "POINT_DATA " << Points.size() << "\nSCALARS f double\nLOOKUP_TABLE default\n";
    std::ranges::for_each(Points, [&](const Vec3f_64& point) { text << FieldAt(point) << '\n'; });
    return LegacyFile("ASCII", text.str());
  }

  std::vector<Vec3f_64> Points;

private:
  std::map<Vec3f_64, Id> Numbers;
  std::vector<std::pair<int, IdRing>> Cells;
};

/// Solids that are all the right way out, and whose faces cancel but for a given surface, tile its inside.
struct Tiling
{
  explicit Tiling(const cont::DataSet& data)
  {
    using namespace vtkmlike::internal;
    const auto points = data.GetCoordinateSystem().GetDataAsMultiplexer().ReadPortal();
    std::map<std::set<Id>, Float64> outer;
    for (Id cell = 0; cell < data.GetNumberOfCells(); ++cell)
    {
      const UInt8 shape = data.GetCellSet().GetCellShape(cell);
      Id ids[8] = {};
      data.GetCellSet().GetCellPointIds(cell, ids);
      Float64 volume = 0;
      for (IdComponent face = 0; face < CountFaces(shape); ++face)
      {
        std::set<Id> key;
        Vec3f_64 corners[4];
        for (IdComponent corner = 0; corner < 4; ++corner)
        {
          corners[corner] = points.Get(*key.insert(ids[FacePoint(shape, face, corner)]).first);
        }
        const Vec3f_64 area = Cross(corners[2] - corners[0], corners[3] - corners[1]) / 2.0;
        volume += Dot(corners[0] + corners[1] + corners[2] + corners[3], area) / 12;
        if (outer.erase(key) == 0)
        {
          outer[key] = Magnitude(area);
        }
      }
      Volume += volume;
      Least = std::min(Least, volume);
    }
    std::ranges::for_each(outer, [&](const auto& face) { Area += face.second; });
    OuterFaces = std::ssize(outer);
    const auto values = data.GetField("f").GetData().AsArrayHandle<cont::ArrayHandle<Float64>>().ReadPortal();
    for (Id point = 0; point < data.GetNumberOfPoints(); ++point)
    {
      FieldError = std::max(FieldError, std::abs(values.Get(point) - UncutMesh::FieldAt(points.Get(point))));
    }
  }

  void Check(Float64 volume, Float64 area) const
  {
    CHECK(Least > 1e-12);
    CHECK(std::abs(Volume - volume) < 1e-9 * volume);
    CHECK(std::abs(Area - area) < 1e-9 * area);
    CHECK(FieldError < 1e-12);
  }

  Float64 Volume = 0;
  Float64 Least = 1;
  Float64 Area = 0;
  Id OuterFaces = 0;
  Float64 FieldError = 0;
};

std::vector<IdRing> FacesOfBox(UncutMesh& mesh, const Id3& low)
{
  std::vector<IdRing> faces(6);
  for (IdComponent face = 0; face < 6; ++face)
  {
    for (const int corner : { 0, 1, 3, 2 })
    {
      Id3 place = low;
      place[face / 2] += face % 2;
      place[(face / 2 + 1) % 3] += corner % 2;
      place[(face / 2 + 2) % 3] += corner / 2;
      faces[static_cast<std::size_t>(face)].push_back(mesh.At(Vec3f_64(place)));
    }
  }
  return faces;
}

/// Adds the union of unit cubes as one polyhedron, whose faces are wound either way. Returns its area.
Float64 AddCubes(UncutMesh& mesh, const std::vector<Id3>& cubes)
{
  std::map<std::set<Id>, IdRing> outer;
  for (const Id3& cube : cubes)
  {
    for (const IdRing& face : FacesOfBox(mesh, cube))
    {
      if (const std::set<Id> key(face.begin(), face.end()); outer.erase(key) == 0)
      {
        outer[key] = face;
      }
    }
  }
  std::vector<IdRing> faces;
  std::ranges::for_each(outer, [&](const auto& entry) { faces.push_back(entry.second); });
  mesh.AddPolyhedron(faces);
  return static_cast<Float64>(faces.size());
}

void AddUnitHexahedron(UncutMesh& mesh, const Id3& low)
{
  const std::vector<IdRing> faces = FacesOfBox(mesh, low);
  IdRing ids = faces[4];
  ids.insert(ids.end(), faces[5].begin(), faces[5].end());
  mesh.Add(12, ids);
}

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
