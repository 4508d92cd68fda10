#include "Files.h"
#include "Growth.h"

#include <vtkmlike/cont/DataSetBuilderExplicit.h>
#include <vtkmlike/io/Files.h>

#include <numeric>
#include <random>

namespace testing
{

namespace
{

const std::string SquareAsStl = "solid a square\n"
                                "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 1 1 0\n"
                                "endloop\nendfacet\n"
                                "facet normal 0 0 1\nouter loop\nvertex -0 0 0\nvertex 1 1 0\nvertex 0 1 0\n"
                                "endloop\nendfacet\n"
                                "endsolid a square\n";
const std::string SquareAsObj = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3\nf 1 3 4\n";
const std::string SquareAsPly =
  "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\n"
  "property float z\nelement face 2\nproperty list uchar int vertex_indices\n"
  "end_header\n0 0 0\n1 0 0\n1 1 0\n0 1 0\n3 0 1 2\n3 0 2 3\n";
const std::string SpelledSquare = "0 0 0, 1 0 0, 1 1 0, 0 1 0\n5(0 1 2) 5(0 2 3)\n";

std::string SquareAsBinaryStl(std::string title, UInt32 count = 2, UInt16 lastAttribute = 0)
{
  title.resize(80, ' ');
  return title + Bytes<UInt32>({ count }) + Bytes<float>({ 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 1, 0 }) +
    Bytes<UInt16>({ 0 }) + Bytes<float>({ 0, 0, 1, 0, 0, 0, 1, 1, 0, 0, 1, 0 }) +
    Bytes<UInt16>({ lastAttribute });
}

std::string Capitals(std::string text)
{
  for (char& letter : text)
  {
    letter = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
  }
  return text;
}

} // namespace

TEST_CASE("A surface in text is the same however it was saved")
{
  const std::string files[][2] = { { "a.stl", SquareAsStl },
                                   { "a.obj", SquareAsObj },
                                   { "a.ply", SquareAsPly } };
  Folder folder;
  for (const auto& [name, text] : files)
  {
    const std::string forms[] = { text,
                                  Replace(text, "\n", "\r\n"),
                                  Replace(text, "\n", "\r"),
                                  Replace(text, "\n", " \n\n\t"),
                                  Replace(text, " ", " \t "),
                                  Replace(text, "1 1 0", "+1. 1.0E+000 0e0"),
                                  "\xEF\xBB\xBF\n" + text,
                                  text.substr(0, text.size() - 1),
                                  Capitals(text) };
    for (const std::string& form : forms)
    {
      CAPTURE(form);
      CHECK(Spell(folder.Read(name, form)) == SpelledSquare);
    }
    CHECK(Spell(folder.Read(Capitals(name), text)) == SpelledSquare);
    CHECK(Spell(folder.Read("unnamed", text)) == SpelledSquare);
    CHECK(io::ListFiles(folder.PathOf(name)).size() == 1);
  }
  CHECK(folder.Warnings.empty());
}

TEST_CASE("Binary STL may begin with anything, and have a count that is too low")
{
  Folder folder;
  for (const char* title : { "", "solid a\nfacet", "<part>", "\xFF\xFE", "# vtk", "ply\n" })
  {
    CHECK(Spell(folder.Read("a.stl", SquareAsBinaryStl(title))) == SpelledSquare);
  }
  CHECK(Spell(folder.Read("unnamed", SquareAsBinaryStl("part"))) == SpelledSquare);
  CHECK(Spell(folder.Read("a.stl", SquareAsBinaryStl("solid") + "\r\n")) == SpelledSquare);
  CHECK(SpellFields(folder.Read("a.stl", SquareAsBinaryStl("", 2, 513))) == "cell attribute UInt16: 0, 513");
  CHECK(folder.Warnings.empty());
  CHECK(Spell(folder.Read("a.stl", SquareAsBinaryStl("solid", 0))) == SpelledSquare);
  CHECK(Spell(folder.Read("a.stl", SquareAsBinaryStl("") + "end")) == SpelledSquare);
  CHECK(folder.Warnings ==
        "a.stl: it declares 0 triangles, but holds 2; all are read.\n"
        "a.stl: the 3 bytes after the triangles are not read.\n");
}

TEST_CASE("The solids of an STL file share their points, and are numbered")
{
  Folder folder;
  const std::string second =
    Replace(Replace(SquareAsStl, "normal 0 0 1", "normal -1.#IND ? ?"), "end", "end ");
  CHECK(Spell(folder.Read("a.stl", SquareAsStl + second)) ==
        "0 0 0, 1 0 0, 1 1 0, 0 1 0\n5(0 1 2) 5(0 2 3) 5(0 1 2) 5(0 2 3)\ncell solid Int32: 0, 0, 1, 1");
}

TEST_CASE("STL merges just the points that are in the same place")
{
  std::mt19937 dice(19);
  std::vector<Vec3f_64> corners(900);
  std::vector<Id> separate;
  std::vector<Id> shared;
  std::vector<Vec3f_64> distinct;
  // Text keeps steps that floats would lose.
  const bool isText = GENERATE(false, true);
  for (Vec3f_64& corner : corners)
  {
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      corner[axis] = 1 + static_cast<Float64>(dice() % 7) * (isText ? 0x1p-50 : 0x1p-20);
    }
    separate.push_back(std::ssize(separate));
    shared.push_back(std::find(distinct.begin(), distinct.end(), corner) - distinct.begin());
    distinct.insert(distinct.end(), shared.back() == std::ssize(distinct) ? 1 : 0, corner);
  }
  Folder folder;
  folder.Write(cont::DataSetBuilderExplicit::Create(corners, CellShapeTagTriangle{}, 3, separate), "a.stl",
               { isText ? io::FileType::ASCII : io::FileType::BINARY });
  const cont::DataSet got = folder.Read("a.stl");
  const cont::DataSet want =
    cont::DataSetBuilderExplicit::Create(distinct, CellShapeTagTriangle{}, 3, shared);
  CHECK(SpellCells(got) == SpellCells(want));
  CHECK(got.GetCoordinateSystem().GetBounds() == want.GetCoordinateSystem().GetBounds());
  CHECK(got.GetCoordinateSystem().GetData().GetBaseComponentTypeName() == (isText ? "Float64" : "Float32"));
}

TEST_CASE("PLY gives back the fields that were written, with their names, components and roles")
{
  Folder folder;
  cont::DataSet data = folder.Read("a.obj", SquareAsObj);
  const auto add = [&](const char* name, IdComponent components, auto zero,
                       std::optional<cont::Field::Role> role, const std::vector<std::string>& names)
  {
    std::vector<decltype(zero)> numbers(4 * static_cast<std::size_t>(components));
    std::iota(numbers.begin(), numbers.end(), zero);
    cont::Field field(name, cont::Field::Association::Points,
                      { cont::make_ArrayHandle(numbers, CopyFlag::On), components });
    field.SetComponentNames(names);
    field.SetRole(role.value_or(cont::Field::Role::Scalars), role.has_value());
    data.AddField(field);
  };
  add("my normals", 3, 0.1F, cont::Field::Role::Normals, {});
  add("paint", 3, UInt8{ 240 }, cont::Field::Role::Colors, {});
  add("uv", 2, 0.5F, cont::Field::Role::TextureCoordinates, {});
  add("flow 100%", 3, 0.1, {}, { "east", "", "up down" });
  for (const char* name : { "u", "v", "x", "alpha", "a_0", "a_1" })
  {
    add(name, 1, UInt8{ 7 }, {}, {});
  }
  data.AddCellField("flow 100%", std::vector<Float64>{ -1e300, 1.0 / 3 });
  for (const io::FileType type : { io::FileType::ASCII, io::FileType::BINARY })
  {
    folder.Write(data, "a.ply", { type });
    const cont::DataSet got = folder.Read("a.ply");
    CHECK(Spell(got) == Spell(data));
    CHECK(SpellRoles(got) == Replace(SpellRoles(data), "Colors", "Scalars Colors"));
  }
  CHECK(folder.Warnings.empty());
}

TEST_CASE("PLY's properties may have any order, type and byte order")
{
  const bool isBig = GENERATE(false, true);
  const std::string header = "ply\nformat binary_"s + (isBig ? "big" : "little") +
    "_endian 1.0\ncomment field vertex heat 9 stale\nobj_info a\n"
    "element camera 1\nproperty list short double view\n"
    "element edge 1\nproperty uchar kind\nproperty int vertex2\nproperty uint16 vertex1\n"
    "element vertex 2\nproperty uchar heat\nproperty float blue\nproperty float green\nproperty float red\n"
    "property double z\nproperty list uchar uchar tags\nproperty short y\nproperty float32 x\nend_header\n";
  const auto vertex = [&](float x)
  {
    return "\n" + Bytes<float>({ 1, 0.5F, 0 }, isBig) + Bytes<double>({ 0.1 }, isBig) + "\2ab" +
      Bytes<Int16>({ -2 }, isBig) + Bytes<float>({ x }, isBig);
  };
  const std::string rows = Bytes<Int16>({ 1 }, isBig) + Bytes<double>({ 5 }) + "\7" +
    Bytes<Int32>({ 0 }, isBig) + Bytes<UInt16>({ 1 }, isBig) + vertex(3) + vertex(4);
  for (const char* end : { "\n", "\r\n", "\r" })
  {
    Folder folder;
    const cont::DataSet data = folder.Read("a.ply", Replace(header, "\n", end) + rows);
    CHECK(Spell(data) ==
          "3 -2 0.1, 4 -2 0.1\n3(0 1)\npoint heat UInt8: 10, 10; point RGB UInt8: 0 128 255, 0 128 255; "
          "cell kind UInt8: 7");
    CHECK(SpellRoles(data) == "point RGB Scalars Colors; ");
    CHECK(folder.Warnings == "a.ply: the element \"camera\" is skipped, and 1 more.\n");
  }
}

TEST_CASE("PLY may have strips, a texture at its corners, or only points")
{
  Folder folder;
  const std::string faces = "3 0 1 2\n3 0 2 3\n";
  const std::string strips =
    Replace(Replace(SquareAsPly, "face 2", "tristrips 1"), faces, "9 0 1 3 2 -1 0 1 2 -1");
  CHECK(SpellCells(folder.Read("a.ply", strips)) == "5(0 1 3) 5(3 1 2) 5(0 1 2)");
  const std::string textured =
    Replace(Replace(SquareAsPly, "end_", "property list uchar float texcoord\nend_"), faces,
            "3 0 1 2 6 0 0 1 0 1 1\n3 0 2 3 6 0 0 5 5 0 1\n");
  CHECK(
    Spell(folder.Read("a.ply", textured)) ==
    "0 0 0, 1 0 0, 1 1 0, 0 1 0, 1 1 0\n5(0 1 2) 5(0 4 3)\npoint TCoords Float32: 0 0, 1 0, 1 1, 0 1, 5 5");
  CHECK(Spell(folder.Read("a.ply", Replace(Replace(SquareAsPly, "face 2", "face 0"), faces, ""))) ==
        "0 0 0, 1 0 0, 1 1 0, 0 1 0\n\n");
  CHECK(folder.Warnings.empty());
}

TEST_CASE("OBJ has faces, lines and points, in groups")
{
  Folder folder;
  CHECK(Spell(folder.Read("a.obj",
                          "# a comment \\\nmtllib a.mtl\no one\nf 1 2 3 \\\n 4 # ahead\nv 0 0 0 1\n"
                          "v 1 0 0 1 0 0.2\nv 1 1 0\nv 0 0.1 0\ns off\nusemtl a#1\nl -1 -2 1\nusemtl a#2\n"
                          "g b\np 1 2\nusemtl a#1\nl 1 2\ncstype bezier\n")) ==
        "0 0 0, 1 0 0, 1 1 0, 0 0.1 0\n9(0 1 2 3) 4(3 2 0) 1(0) 1(1) 3(0 1)\n"
        "point RGB UInt8: 255 255 255, 255 0 51, 255 255 255, 255 255 255; "
        "cell group Int32: 0, 0, 1, 1, 1; cell material Int32: 0, 1, 2, 2, 1");
  CHECK(folder.Warnings ==
        "a.obj: statements such as \"cstype\" are not supported, and are skipped: 1 in all.\n");
}

TEST_CASE("A point of OBJ is copied only where its corners disagree")
{
  Folder folder;
  const std::string points = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";
  const std::string normals = "vn 0 0 1\nvn 0 0 1\nvn 0 1 0\n";
  const cont::DataSet data =
    folder.Read("a.obj", points + normals + "vt 0.5\nvt 1 2 3\nf 1/1/1 2/2/1 3/2/1\nf 1/1/2 3/2/-1 4/1/3\n");
  CHECK(Spell(data) ==
        "0 0 0, 1 0 0, 1 1 0, 0 1 0, 1 1 0\n5(0 1 2) 5(0 4 3)\n"
        "point TCoords Float32: 0.5 0, 1 2, 1 2, 0.5 0, 1 2; "
        "point Normals Float32: 0 0 1, 0 0 1, 0 0 1, 0 1 0, 0 1 0");
  CHECK(SpellRoles(data) == "point Normals Normals; point TCoords TCoords; ");
  CHECK(SpellFields(folder.Read("a.obj", points + normals + "vn 1 0 0")) ==
        "point Normals Float32: 0 0 1, 0 0 1, 0 1 0, 1 0 0");
  CHECK(folder.Warnings.empty());
  CHECK(SpellRoles(folder.Read("a.obj", points + normals + "f 1//1 2//1 3//1\nf 1 3 4")).empty());
  CHECK_HOLDS(folder.Warnings, "only some faces have \"vn\"");
}

TEST_CASE("A surface of ten times the size takes about ten times as long")
{
  const std::string name = GENERATE("a.stl"s, "a.obj"s, "a.ply"s);
  Folder folder;
  // Every triangle brings three new points. In OBJ and PLY it does so by giving new values to the same
  // corners.
  const auto make = [&](int count)
  {
    if (name == "a.stl")
    {
      return "solid\n" +
        NumberRows("facet outer loop vertex @ 0 0 vertex 0 @ 0 vertex 0 0 @ endloop endfacet\n", count, 1) +
        "endsolid";
    }
    if (name == "a.obj")
    {
      return SquareAsObj + NumberRows("g @\nvn @ 0 0\nf 1//-1 2//-1 3//-1\n", count, 1);
    }
    return Replace(SquareAsPly.substr(0, SquareAsPly.find("3 0 1 2")), "face 2",
                   "face " + std::to_string(count) + "\nproperty list uchar float texcoord") +
      NumberRows("6 @ 0 @ 0 @ 0 3 0 1 2\n", count, 1);
  };
  CheckGrowth(folder, name, 1'500, make,
              [&](const std::string&) { return folder.Read(name).GetNumberOfPoints() / 3; });
}

} // namespace testing
