// What a file says beside its numbers, and formats that cannot hold the numbers.
#include "Files.h"

#include <vtkmlike/cont/DataSetBuilderExplicit.h>
#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/io/internal/Pieces.h>

namespace testing
{

namespace
{

using Role = cont::Field::Role;

/// Adds a point field of random bytes, as numbers of the type T.
template <typename T>
void AddWithRoles(cont::DataSet& data,
                  const std::string& name,
                  IdComponent components,
                  const std::vector<Role>& roles,
                  const std::vector<std::string>& names = {})
{
  const List<UInt8> bytes = RandomValues<UInt8>(data.GetNumberOfPoints() * components);
  cont::Field field = cont::make_FieldPoint(
    name, { cont::make_ArrayHandleMove(std::vector<T>(bytes.begin(), bytes.end())), components });
  for (const Role role : roles)
  {
    field.SetRole(role);
  }
  field.SetComponentNames(names);
  data.AddField(field);
}

cont::DataSet MakeTriangle(const Vec3f_64& corner, Float64 size)
{
  return cont::DataSetBuilderExplicit::Create(
    std::vector{ corner, corner + Vec3f_64(0, size, 0), corner + Vec3f_64(0, 0, size) },
    std::vector<UInt8>{ 5 }, std::vector<IdComponent>{ 3 }, std::vector<Id>{ 0, 1, 2 });
}

} // namespace

TEST_CASE("Roles, names of components and time come back from VTK's formats")
{
  const bool areColorsActive = GENERATE(false, true);
  cont::DataSet data = cont::DataSetBuilderUniform::Create(Id3(8, 9, 1));
  AddWithRoles<Float32>(data, "first", 1, {});
  AddWithRoles<Float32>(data, "other", 3, {}, { "a b", "<&>", "NULL_ARRAY" });
  AddWithRoles<Int8>(data, "original vector", 2, { Role::Scalars }, { "", "second" });
  AddWithRoles<Float64>(data, "u", 3, { Role::Vectors }, { "Ux" });
  AddWithRoles<Float32>(data, "N", 3, { Role::Normals });
  AddWithRoles<Float32>(data, "uv", 2, { Role::TextureCoordinates });
  AddWithRoles<Float32>(data, "stress", areColorsActive ? 6 : 9, { Role::Tensors });
  AddWithRoles<Int64>(data, "g", 1, { Role::GlobalIds });
  AddWithRoles<Int32>(data, "p", 1, { Role::PedigreeIds });
  AddWithRoles<UInt8>(data, "paint", 4, { Role::Colors, areColorsActive ? Role::Scalars : Role::Colors });
  data.SetTime(0.1);

  Folder folder;
  const auto check = [&](const std::string& name)
  {
    INFO(name);
    const cont::DataSet read = folder.Read(name);
    CHECK(SpellRoles(read) == SpellRoles(data));
    CHECK(read.GetTime() == 0.1);
    for (Id index = 0; index < data.GetNumberOfFields(); ++index)
    {
      const cont::Field& field = data.GetField(index);
      CHECK((field.GetName() == data.GetCoordinateSystemName() ||
             SpellValues(read.GetField(field.GetName()).GetData()) == SpellValues(field.GetData())));
    }
  };
  for (const std::string extension : { "vti", "vtr", "vts", "vtu", "vtp" })
  {
    for (const io::FileType type : { io::FileType::ASCII, io::FileType::BINARY })
    {
      folder.Write(data, "a." + extension, { type });
      check("a." + extension);
      folder.Write(folder.Read("a." + extension), "a.vtk", { type });
      check("a.vtk");
    }
    io::internal::WriteIndex(data, folder.PathOf("a.p" + extension),
                             { { "a." + extension, { Id3(0), Id3(8, 9, 1) } } });
    check("a.p" + extension);
  }
  CHECK(folder.Warnings.empty());
}

TEST_CASE("The mark of labels comes back from VTK's formats, and bytes of labels are not taken for colours")
{
  cont::DataSet data = cont::DataSetBuilderUniform::Create(Id3(3, 2, 2));
  AddWithRoles<UInt8>(data, "layers", 3, { Role::Labels, Role::Scalars });
  AddWithRoles<Int64>(data, "parts", 1, { Role::Labels });
  AddWithRoles<Int64>(data, "counts", 1, {});
  AddWithRoles<Float32>(data, "organs", 1, { Role::Labels });
  Folder folder;
  for (const std::string name : { "a.vti", "a.vtu", "a.vtk" })
  {
    for (const io::FileType type : { io::FileType::ASCII, io::FileType::BINARY })
    {
      folder.Write(data, name, { type });
      CHECK(SpellRoles(folder.Read(name)) == SpellRoles(data));
    }
  }
  CHECK(folder.Get("a.vti").find("IdType") == std::string::npos);
  CHECK(folder.Warnings.empty());
}

TEST_CASE("Files give roles as VTK takes them")
{
  Folder folder;
  CHECK(SpellRoles(folder.Read(
          "a.vtk",
          LegacyFile("ASCII",
                     "STRUCTURED_POINTS DIMENSIONS 1 1 1 POINT_DATA 1\nSCALARS a int\n1\nSCALARS b "
                     "int\n2\nCOLOR_SCALARS c 1\n1\nCELL_DATA 1\nSCALARS d unsigned_char 3\n1 2 3"))) ==
        "cell d Scalars Colors; point a Scalars; point c Colors; ");

  folder.Put("0.vti", RowFile(1, "", "type='Int8' NumberOfComponents='3' format='ascii'", "1 2 3"));
  const std::string body = "<PPointData Vectors='a' Scalars='absent'><PDataArray Name='a' ComponentName2='w' "
                           "ComponentName3='x'/></PPointData><Piece Extent='1 1 0 0 0 0' Source='0.vti'/>";
  CHECK(SpellRoles(folder.Read("a.pvti", XmlFile("PImageData", "", "WholeExtent='1 1 0 0 0 0'", body))) ==
        "point a Vectors (||w); ");

  const std::string empty =
    "<FieldData><DataArray Name='e' type='Int8' NumberOfTuples='0' NumberOfComponents='65536' "
    "ComponentName1='b' ComponentName65535='z'/></FieldData>";
  CHECK(SpellRoles(folder.Read("a.vti", XmlFile("ImageData", "", "", empty))) == "whole e (|b); ");

  const std::string volume =
    "NRRD0004\ntype: uchar\ndimension: 2\nsizes: 3 1\nkinds: list domain\nencoding: ascii\n\n1 2 3";
  CHECK(SpellRoles(folder.Read("a.nrrd", volume)) == "point scalars Scalars Colors; ");
  CHECK(SpellRoles(folder.Read("a.nrrd", Replace(volume, "uchar", "float"))) ==
        "point scalars Scalars Vectors; ");
}

TEST_CASE("A field without a role is made active only if no other could be meant")
{
  cont::DataSet data = MakeTriangle(0, 1);
  AddWithRoles<Float32>(data, "p", 1, {});
  AddWithRoles<Float32>(data, "u", 3, {});
  AddWithRoles<Float32>(data, "normals", 3, {});
  Folder folder;
  folder.Write(data, "a.vtp");
  CHECK(SpellRoles(folder.Read("a.vtp")) == "point normals Normals; point p Scalars; point u Vectors; ");
  AddWithRoles<Float32>(data, "t", 1, {});
  folder.Write(data, "a.vtp");
  CHECK(SpellRoles(folder.Read("a.vtp")) == "point normals Normals; point u Vectors; ");
}

TEST_CASE("A grid keeps its extent, its whole, its directions and its anatomical space")
{
  const std::string place = R"(Origin="0.1 0.2 0.3" Spacing="0.7 2 3" Direction="-1 0 0 0 1 0 0 0 1")";
  Folder folder;
  const cont::DataSet image =
    folder.Read("a.vti",
                XmlFile("ImageData", "",
                        place + " WholeExtent='0 20 -4 -4 0 9' AnatomicalSpace='right-anterior-superior'",
                        "<Piece Extent='10 11 -4 -4 3 5'/>"));
  for (const std::string name : { "b.vti", "b.vtr", "b.vts" })
  {
    INFO(name);
    folder.Write(image, name);
    const cont::DataSet grid = folder.Read(name);
    CHECK(grid.GetGridPlace().value().WholePoints == Id3(21, 1, 10));
    folder.Write(grid, "c.vtk");
    folder.Write(folder.Read("c.vtk"), "c.vts");
    for (const cont::DataSet& data : { grid, folder.Read("c.vtk"), folder.Read("c.vts") })
    {
      const cont::GridPlace found = data.GetGridPlace().value();
      CHECK((found.Start == Id3(10, -4, 3) && found.Points == Id3(2, 1, 3)));
      CHECK(found.AnatomicalSpace == "right-anterior-superior");
      CHECK(SpellPoints(data) == SpellPoints(image));
    }
  }
  CHECK_HOLDS(folder.Get("b.vti"), "WholeExtent=\"10 11 -4 -4 3 5\" " + place);

  const auto spaceOf = [&](const std::string& name, const std::string& bytes)
  { return folder.Read(name, bytes).GetGridPlace().value().AnatomicalSpace; };
  CHECK(spaceOf("a.nrrd", "NRRD0004\ntype: uchar\ndimension: 1\nsizes: 2\nspace: LAS\nencoding: raw\n\n12") ==
        "left-anterior-superior");
  CHECK(spaceOf("a.mha",
                "NDims = 1\nDimSize = 2\nAnatomicalOrientation = RAI\nElementType = "
                "MET_CHAR\nElementDataFile = LOCAL\n12") == "left-posterior-superior");
}

TEST_CASE("The cells of a mirrored grid are not written inside out")
{
  Folder folder;
  const auto cellsOf = [&](const Vec3f& spacing)
  {
    folder.Write(cont::DataSetBuilderUniform::Create(Id3(2), Vec3f(0), spacing), "a.vts");
    folder.Write(folder.Read("a.vts"), "a.vtu");
    return SpellCells(folder.Read("a.vtu"));
  };
  CHECK(cellsOf({ 1, -2, 3 }) == "12(0 2 3 1 4 6 7 5)");
  CHECK(cellsOf({ -1, -2, 3 }) == "12(0 1 3 2 4 5 7 6)");
}

TEST_CASE("A legacy image begins as ITK needs it to")
{
  cont::DataSet data = cont::DataSetBuilderUniform::Create(Id3(2, 1, 1));
  data.SetTime(2);
  AddWithRoles<Int8>(data, "original vector", 2, {});
  Folder folder;
  folder.Write(data, "a.vtk", { io::FileType::ASCII });
  CHECK_HOLDS(folder.Get("a.vtk"), "STRUCTURED_POINTS\nDIMENSIONS 2 1 1\n");
  CHECK_HOLDS(folder.Get("a.vtk"), "POINT_DATA 2\nSCALARS o%72iginal%20v%65ctor char 2\n");
}

TEST_CASE("PLY has normals, colours and texture coordinates under the names that readers know")
{
  cont::DataSet data = MakeTriangle(0, 1);
  AddWithRoles<Int8>(data, "t", 1, {});
  AddWithRoles<Int8>(data, "flow", 2, {}, { "", "y" });
  AddWithRoles<Float32>(data, "N", 3, { Role::Normals });
  AddWithRoles<UInt8>(data, "paint", 4, { Role::Scalars });
  AddWithRoles<Float32>(data, "uv", 2, { Role::TextureCoordinates });
  Folder folder;
  folder.Write(data, "a.ply");
  CHECK_HOLDS(
    Replace(folder.Get("a.ply"), "\nproperty", ","),
    "double z, float nx, float ny, float nz, uchar red, uchar green, uchar blue, uchar alpha, float s, float t, char t_, char flow_0, char flow_y\n"s);
}

TEST_CASE("A format that would change the data is refused, and one that would not is named")
{
  Folder folder;
  const auto refusal = [&](const cont::DataSet& data, const std::string& name)
  { return folder.ErrorOf([&] { folder.Write(data, name); }); };
  for (const cont::DataSet& data :
       { MakeTriangle({ 5e5, 6000000.1, 0 }, 0.1), MakeTriangle({ 5e5, 6000000.2, 0 }, 30),
         MakeTriangle(0, 1e300), MakeTriangle(0, 1e-60) })
  {
    CHECK_HOLDS(refusal(data, "a.stl"), "Write a .ply or .vtp file, or STL as text.");
  }
  cont::DataSet data = MakeTriangle({ -152.461, 148.986, -1432.1 }, 0.3);
  for (const Int64 large : { (Int64{ 1 } << 53) + 1, std::numeric_limits<Int64>::max() })
  {
    data.AddCellField("id", std::vector{ large });
    CHECK_HOLDS(refusal(data, "a.ply"), "those of the field \"id\". Write a .vtp or .vtk file.");
  }
  data.AddCellField("id", std::vector{ std::numeric_limits<UInt64>::max() });
  CHECK_HOLDS(refusal(data, "a.ply"), "PLY has no integers of 64 bits");
  CHECK(folder.CountFiles() == 0);

  data.AddCellField("id", std::vector{ -(Int64{ 1 } << 53) });
  folder.Write(data, "a.ply");
  folder.Write(data, "a.stl");
  folder.Write(MakeTriangle({ 5e5, 6e6, 0 }, 1), "b.stl");
  folder.Write(MakeTriangle({ 5e5, 6000000.1, 0 }, 0.1), "c.stl", { io::FileType::ASCII });
  CHECK(folder.CountFiles() == 4);
}

} // namespace testing
