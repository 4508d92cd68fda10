#include "Files.h"
#include "Meshes.h"

#include <vtkmlike/cont/ArrayHandleCounting.h>
#include <vtkmlike/cont/DataSetBuilderExplicit.h>
#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/io/FileFormats.h>
#include <vtkmlike/io/VTKDataSetWriter.h>

#include <cmath>
#include <cstring>
#include <locale>

#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

namespace testing
{

namespace
{

const io::WriteOptions AllForms[] = { {}, { io::FileType::ASCII }, { .Compress = true } };

/// Random bytes as numbers of each type in turn, which gives reals of every size, infinite and NaN too.
void AddRandomFields(cont::DataSet& data, Random& random)
{
  using Owner = cont::Field::Association;
  const char* const names[] = { "a b",      "\"q'",       "<&amp;>", "größe", "%20",
                                "METADATA", "NULL_ARRAY", "x\ty\n",  " ",     "coordinates" };
  for (int type = 0; type < 10; ++type)
  {
    const auto scalar = static_cast<cont::internal::ScalarType>(type);
    const auto components = static_cast<IdComponent>(1 + random.Below(4));
    const Id owner = random.Below(3);
    const Id count = Id3(data.GetNumberOfPoints(), data.GetNumberOfCells(),
                         random.Below(3))[static_cast<IdComponent>(owner)];
    const auto bytes =
      ToDevice(RandomValues<UInt8>(count * components * cont::internal::SizeOf(scalar), random.Bits()));
    data.AddField(names[type], owner == 0 ? Owner::Points : (owner == 1 ? Owner::Cells : Owner::WholeDataSet),
                  cont::UnknownArrayHandle(bytes.GetStorage().Memory, scalar, components));
  }
}

cont::DataSet MakeFlat(const std::vector<Vec3f>& points,
                       const std::vector<UInt8>& shapes,
                       const std::vector<IdComponent>& sizes,
                       const std::vector<Id>& ids)
{
  return cont::DataSetBuilderExplicit::Create(points, shapes, sizes, ids);
}

/// The grid with each hexahedron's rings reversed.
cont::DataSet TurnInsideOut(cont::DataSet grid)
{
  std::vector<Id> ids;
  for (const List<Id>& c : CellsOf(grid.GetCellSet()))
  {
    ids.insert(ids.end(), { c[0], c[3], c[2], c[1], c[4], c[7], c[6], c[5] });
  }
  cont::CellSetSingleType<> cells;
  cells.Fill(grid.GetNumberOfPoints(), CELL_SHAPE_HEXAHEDRON, 8, cont::make_ArrayHandleMove(std::move(ids)));
  grid.SetCellSet(cells);
  return grid;
}

const std::vector<Vec3f> Corners = { { 0, 0, 0 }, { 2, 0, 0 }, { 0, 0.5F, 0 } };

} // namespace

TEST_CASE("Every mesh comes back from every format that can hold it")
{
  const std::vector<std::string> extensions = { "vti", "vtr", "vts", "vtu", "VTK" };
  Random random(6);
  Folder folder;
  for (const MeshKind kind : AllMeshKinds)
  {
    cont::DataSet data =
      MakeBox(kind, { 2 + random.Below(3), 2 + random.Below(3), 2 + random.Below(3) }, -0.25);
    AddRandomFields(data, random);
    for (std::size_t format = 0; format < extensions.size(); ++format)
    {
      const std::string name = "a." + extensions[format];
      INFO(name << " of mesh " << static_cast<int>(kind));
      if (format < std::min<std::size_t>(static_cast<std::size_t>(kind), 3))
      {
        CHECK_HOLDS(folder.ErrorOf([&] { folder.Write(data, name); }), name + ": this format holds only");
        continue;
      }
      // That grid is mirrored.
      const bool isTurned = kind == MeshKind::Rectilinear && name == "a.vtu";
      for (const io::WriteOptions& form : AllForms)
      {
        folder.Write(data, name, form);
        CHECK(Spell(folder.Read(name)) == Spell(isTurned ? TurnInsideOut(data) : data));
      }
    }
  }
}

TEST_CASE("Arrays that span many buffers and blocks come back")
{
  // The first fills its last compressed block, and the second needs more than one batch of them.
  const Id count = GENERATE(1 << 14, (1 << 21) + 5);
  const List<Int32> values = RandomValues<Int32>(count);
  cont::DataSet data = cont::DataSetBuilderUniform::Create(count);
  data.AddPointField("a", ToArray(values));
  Folder folder;
  const auto check = [&](const std::string& name, const io::WriteOptions& form)
  {
    folder.Write(data, name, form);
    CHECK_VALUES(folder.Read(name).GetField("a").GetData().AsArrayHandle<ArrayHandle<Int32>>(), values);
  };
  check("a.vti", { .Compress = true });
  check("a.vtk", { count < 1 << 20 ? io::FileType::ASCII : io::FileType::BINARY });
}

TEST_CASE("Flat grids, computed arrays, chosen cells and empty data are written")
{
  cont::DataSet flat = cont::DataSetBuilderUniform::Create(Id3(1, 3, 3));
  flat.AddCellField("n", cont::make_ArrayHandleCounting<Int16>(5, 2, 4));
  cont::DataSet chosen;
  chosen.SetCellSet(cont::make_CellSetPermutation(cont::make_ArrayHandle<Id>({ 3, 1 }), flat.GetCellSet()));
  chosen.AddCoordinateSystem(flat.GetCoordinateSystem());
  cont::DataSet empty = MakeFlat({}, {}, {}, {});
  empty.AddPointField("t", std::vector<Vec3f>());

  Folder folder;
  for (const io::WriteOptions& form : AllForms)
  {
    for (const char* name : { "a.vtk", "a.vtu", "a.vtp" })
    {
      for (const cont::DataSet& data : { flat, chosen, empty, MakeFlat(Corners, {}, {}, {}) })
      {
        folder.Write(data, name, form);
        CHECK(Spell(folder.Read(name)) == Spell(data));
      }
    }
    folder.Write(flat, "a.vti", form);
    CHECK(Spell(folder.Read("a.vti")) == Spell(flat));
  }
}

TEST_CASE("Polygonal files sort cells into sections, with their values")
{
  cont::DataSet data =
    MakeFlat(Corners, { 5, 3, 1, 7, 4 }, { 3, 2, 1, 3, 3 }, { 0, 1, 2, 0, 1, 2, 2, 1, 0, 1, 2, 0 });
  data.AddCellField("c", std::vector<Int8>{ 0, 1, 2, 3, 4 });
  Folder folder;
  folder.Write(data, "a.vtp");
  const cont::DataSet sorted = folder.Read("a.vtp");
  CHECK(SpellCells(sorted) == "1(2) 3(0 1) 4(1 2 0) 5(0 1 2) 5(2 1 0)");
  CHECK(SpellFields(sorted) == "cell c Int8: 2, 1, 4, 0, 3");
  for (const cont::DataSet& either : { data, sorted })
  {
    folder.Write(either, "a.vtk");
    CHECK(Spell(folder.Read("a.vtk")) == Spell(either));
  }
  CHECK_HOLDS(folder.Get("a.vtk"), "DATASET POLYDATA");
}

TEST_CASE("A small image is read from, and written as, exactly these legacy and XML bytes")
{
  const std::string legacy =
    "# vtk DataFile Version 5.1\nWritten by vtkmlike\nASCII\nDATASET STRUCTURED_POINTS\nDIMENSIONS 2 1 1\n"
    "ORIGIN 0.5 0 0\nSPACING 2 1 1\nPOINT_DATA 2\nSCALARS a%20b float 1\nLOOKUP_TABLE default\n1 -inf\n\n";
  const std::string head = R"(<?xml version="1.0"?>
<VTKFile type="ImageData" version="1.0" byte_order="LittleEndian" header_type="UInt64">
<ImageData WholeExtent="0 1 0 0 0 0" Origin="0.5 0 0" Spacing="2 1 1" Direction="1 0 0 0 1 0 0 0 1">
<Piece Extent="0 1 0 0 0 0">
<PointData Scalars="a b">
<DataArray type="Float32" Name="a b" NumberOfComponents="1" format=)";
  const std::string tail = "</PointData>\n</Piece>\n</ImageData>\n";
  const std::string text =
    head + "\"binary\">\nCAAAAAAAAAAAAIA/AACA/w==\n</DataArray>\n" + tail + "</VTKFile>\n";
  const std::string raw = head + "\"appended\" offset=\"0\"/>\n" + tail +
    "<AppendedData encoding=\"raw\">\n_" + Bytes<UInt64>({ 8, 0xFF800000'3F800000 }) +
    "\n</AppendedData>\n</VTKFile>\n";
  Folder folder;
  for (const std::string& bytes : { legacy, text, raw })
  {
    const std::string name = bytes == legacy ? "a.vtk" : "a.vti";
    const cont::DataSet data = folder.Read(name, bytes);
    CHECK(Spell(data) == "0.5 0 0, 2.5 0 0\n3(0 1)\npoint a b Float32: 1, -inf");
    folder.Write(data, name, { bytes == raw ? io::FileType::BINARY : io::FileType::ASCII });
    CHECK(folder.Get(name) == bytes);
  }
  CHECK(
    folder.Warnings ==
    "a.vtk: the field \"a b\" holds nan or inf, which VTK before 9.7 reads only from binary or XML files.\n");
}

TEST_CASE("STL and PLY hold a surface")
{
  cont::DataSet data = MakeFlat(Corners, { 5 }, { 3 }, { 0, 1, 2 });
  data.AddPointField("x", std::vector<Int64>{ 1, 2, 3 });
  data.AddCellField("a\nb", std::vector<Vec2ui_8>{ { 4, 5 } });
  Folder folder;
  folder.Write(data, "a.stl", { io::FileType::ASCII });
  CHECK(folder.Get("a.stl") ==
        "solid vtkmlike\nfacet normal 0 0 1\n outer loop\n  vertex 0 0 0\n  vertex 2 0 0\n  vertex 0 0.5 0\n"
        " endloop\nendfacet\nendsolid vtkmlike\n");
  CHECK(folder.Warnings ==
        "a.stl: this format cannot hold these fields, which are left out: \"x\", \"a%0Ab\".\n");
  folder.Write(data, "a.stl");
  CHECK(folder.Get("a.stl").substr(80) ==
        Bytes<UInt32>({ 1 }) + Bytes<float>({ 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 0.5F, 0 }) + "\0\0"s);

  const std::string header =
    " 1.0\ncomment Written by vtkmlike\ncomment field vertex x_ 1 x\ncomment field face a%0Ab_0 2 a%0Ab\n"
    "element vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
    "property double x_\nelement face 1\nproperty list uchar int vertex_indices\nproperty uchar a%0Ab_0\n"
    "property uchar a%0Ab_1\nend_header\n";
  folder.Write(data, "a.ply", { io::FileType::ASCII });
  CHECK(folder.Get("a.ply") == "ply\nformat ascii" + header + "0 0 0 1\n2 0 0 2\n0 0.5 0 3\n3 0 1 2 4 5\n");
  folder.Write(data, "a.ply");
  const auto vertex = [](float x, float y, double value) {
    return Bytes<float>({ x, y, 0 }) + Bytes<double>({ value });
  };
  CHECK(folder.Get("a.ply") ==
        "ply\nformat binary_little_endian" + header + vertex(0, 0, 1) + vertex(2, 0, 2) + vertex(0, 0.5F, 3) +
          "\3" + Bytes<Int32>({ 0, 1, 2 }) + "\4\5");
}

TEST_CASE("The triangles of a concave polygon cover just it")
{
  Random random(3);
  Folder folder;
  for (const IdComponent count : { 4, 4, 4, 5, 6, 9, 17, 40, 300 })
  {
    // Each corner is farther round the origin than the last, so the polygon never crosses itself.
    const auto points =
      Tabulate(count,
               [&](Id corner)
               {
                 const double angle = 6.283 * static_cast<double>(corner) / count;
                 return Vec3f(Vec3f_64(std::cos(angle), 0, std::sin(angle)) * (1.1 + random.Next<double>()));
               });
    double area = 0;
    for (Id corner = 0; corner < count; ++corner)
    {
      area += points[corner][0] * points[(corner + 1) % count][2] -
        points[corner][2] * points[(corner + 1) % count][0];
    }
    folder.Write(MakeFlat(points, { 7 }, { count }, Tabulate(count, [](Id corner) { return corner; })),
                 "a.stl");
    const std::string bytes = folder.Get("a.stl");
    REQUIRE(std::ssize(bytes) == 84 + 50 * (count - 2));
    for (std::size_t at = 84; at < bytes.size(); at += 50)
    {
      float v[12];
      std::memcpy(v, &bytes[at], sizeof(v));
      area -= std::abs((v[6] - v[3]) * (v[11] - v[5]) - (v[8] - v[5]) * (v[9] - v[3]));
    }
    CHECK(std::abs(area) < 1e-4);
  }
}

TEST_CASE("A write that fails leaves the old file whole, and nothing beside it")
{
  Folder folder;
  const cont::DataSet box = MakeBox(MeshKind::Tetrahedra, { 4, 4, 4 });
  const auto refusal = [&](const cont::DataSet& data, const std::string& name)
  {
    folder.Put(name, "old");
    const std::string message = folder.ErrorOf([&] { folder.Write(data, name); });
    CHECK(folder.Get(name) == "old");
    CHECK(folder.CountFiles() == 1);
    unlink(folder.PathOf(name).c_str());
    return message;
  };
  const auto named = [&](const std::string& name)
  {
    cont::DataSet data = box;
    data.AddPointField(name, std::vector<Int8>(64));
    return data;
  };
  CHECK_HOLDS(refusal(box, "a.obj"), "a.obj: the name must end in .vtk, .vti,");
  CHECK_HOLDS(refusal(box, "a.vtp"), "a.vtp: this format holds no solids, but cell 0 is one.");
  CHECK_HOLDS(refusal(MakeFlat(Corners, { 3 }, { 2 }, { 0, 1 }), "a.ply"),
              "holds only surfaces, but the data have lines.");
  CHECK_HOLDS(refusal(MakeFlat(Corners, { 1 }, { 1 }, { 0 }), "a.stl"),
              "holds only surfaces, but the data have vertices.");
  CHECK_HOLDS(refusal(named("bell\a"), "a.vtu"), "a.vtu: XML cannot hold the name \"bell%07\"");
  CHECK_HOLDS(refusal(named("caf\xE9"), "a.vtu"), "it must be UTF-8");
  CHECK_HOLDS(refusal(named(std::string(256, 'n')), "a.vtk"), "is longer than the 255 characters");
  CHECK_HOLDS(refusal(named(""), "a.vtk"), "needs a name");
  CHECK_HOLDS(refusal(cont::DataSetBuilderUniform::Create(2, std::nan(""), 1.0), "a.vti"), "must be finite.");
  CHECK(folder.ErrorOf([&] { folder.Write(box, "no/a.vtk"); }) ==
        "no/a.vtk: cannot be created (No such file or directory).");

  // A limit on the size of files acts as a full disk does, and raises no signal.
  folder.Put("a.vtu", "old");
  rlimit old{};
  getrlimit(RLIMIT_FSIZE, &old);
  const rlimit small{ 1000, old.rlim_max };
  setrlimit(RLIMIT_FSIZE, &small);
  const std::string message = folder.ErrorOf([&] { folder.Write(box, "a.vtu"); });
  setrlimit(RLIMIT_FSIZE, &old);
  CHECK(message == "a.vtu: cannot be written (File too large).");
  CHECK(folder.Get("a.vtu") == "old");
  CHECK(folder.CountFiles() == 1);
}

TEST_CASE("VTKDataSetWriter writes legacy files, through links and with the old permissions")
{
  Folder folder;
  const cont::DataSet data = MakeFlat(Corners, { 5 }, { 3 }, { 0, 1, 2 });
  REQUIRE(chmod(folder.Put("real", "old").c_str(), 0640) == 0);
  REQUIRE(symlink("real", folder.PathOf("link").c_str()) == 0);
  io::VTKDataSetWriter writer(folder.PathOf("link"));
  CHECK(writer.GetFileType() == io::FileType::BINARY);
  writer.WriteDataSet(data);
  CHECK_HOLDS(folder.Get("real"), "\nBINARY\n");
  writer.SetFileTypeToAscii();
  writer.WriteDataSet(data);
  CHECK_HOLDS(folder.Get("real"), "\nASCII\n");
  CHECK(Spell(folder.Read("link")) == Spell(data));
  struct stat status = {};
  stat(folder.PathOf("real").c_str(), &status);
  CHECK((status.st_mode & 0777) == 0640);

  REQUIRE(unlink(folder.PathOf("real").c_str()) == 0);
  writer.WriteDataSet(data);
  CHECK_HOLDS(folder.Get("real"), "\nASCII\n");
  REQUIRE(symlink("loop.vtk", folder.PathOf("loop.vtk").c_str()) == 0);
  CHECK_HOLDS(folder.ErrorOf([&] { folder.Write(data, "loop.vtk"); }), "cannot be replaced");
}

TEST_CASE("A locale with a decimal comma changes nothing", "[locale]")
{
  cont::DataSet data =
    cont::DataSetBuilderUniform::Create(Id2(1200, 2), Vec2f_64(0.1, 1234.5), Vec2f_64(0.25, 1.5));
  data.AddCellField("t", std::vector<double>(1199, 1234.5));
  Folder folder;
  const auto roundTrips = [&]
  {
    std::string all;
    for (const char* name : { "a.vtk", "a.vti", "a.vtu", "a.stl", "a.ply" })
    {
      folder.Write(data, name, { io::FileType::ASCII });
      all += folder.Get(name) + (name[2] == 'v' ? Spell(folder.Read(name)) : "");
    }
    return all +
      Spell(folder.Read(
        "a.nrrd",
        "NRRD0004\ntype: float\ndimension: 1\nsizes: 2\nspacings: 0.5\nencoding: ascii\n\n1.5 1.5e-60")) +
      Spell(folder.Read("a.mha",
                        "NDims = 1\nDimSize = 1\nOffset = 0.5\nElementType = MET_INT\nBinaryData = "
                        "False\nElementDataFile = LOCAL\n2.0"));
  };
  const std::string plain = roundTrips();
  const std::locale before = std::locale::global(std::locale("de_DE.UTF-8"));
  const std::string half = std::to_string(0.5);
  const std::string german = roundTrips();
  std::locale::global(before);
  CHECK(half == "0,500000");
  CHECK((german == plain));
}

TEST_CASE("The table of formats says which files are written, and which of them are read")
{
  using io::FileFormat;
  Folder folder;
  const cont::DataSet square = cont::DataSetBuilderUniform::Create(Id2(2));
  for (const FileFormat& format : io::GetFileFormats())
  {
    const std::string name = std::string("a") + format.Extension;
    CAPTURE(name);
    CHECK(io::FindFileFormat(name) == &format);
    if ((format.Traits & (FileFormat::Written | FileFormat::Index)) != FileFormat::Written)
    {
      CHECK_HOLDS(folder.ErrorOf([&] { folder.Write(square, name); }), "the name must end in");
      continue;
    }
    folder.Write(square, name);
    if ((format.Traits & FileFormat::Read) != 0)
    {
      CHECK(folder.Read(name).GetNumberOfPoints() == 4);
    }
  }
  CHECK(io::FindFileFormat("A.PVTU", FileFormat::Index) != nullptr);
  CHECK(io::FindFileFormat("a.vtu", FileFormat::Index) == nullptr);
  CHECK(io::ListExtensions(FileFormat::Meshes, FileFormat::Index) == ".vtk, .vtu, .vtp, .stl or .ply");
}

} // namespace testing
