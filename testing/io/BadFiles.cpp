#include "Files.h"
#include "Meshes.h"
#include "NiftiFile.h"

#include <sys/stat.h>

namespace testing
{

namespace
{

/// Each file is refused with its message.
void CheckRefusals(const std::string& name, const std::vector<std::pair<std::string, std::string>>& cases)
{
  Folder folder;
  for (const auto& [bytes, message] : cases)
  {
    const std::string refusal = folder.Refusal(name, bytes);
    CHECK_HOLDS(refusal, message);
    CHECK(refusal.starts_with(name));
  }
}

std::string Repeat(const std::string& text, int times)
{
  std::string all;
  for (int i = 0; i < times; ++i)
  {
    all += text;
  }
  return all;
}

} // namespace

TEST_CASE("What is not a data file is refused")
{
  CheckRefusals("a.vtk",
                { { "", "a.vtk: the file is empty." },
                  { "\n\x1B[0m", "line 2: the file begins with \"%1B[0m\", so it is not legacy VTK" },
                  { "\xFF\xFE#\0"s, "line 1: the text is UTF-16; save it as UTF-8." },
                  { "<html/>", "line 1: the XML begins with the element \"html\", not VTKFile." } });
  Folder folder;
  REQUIRE(mkfifo(folder.PathOf("pipe.vtk").c_str(), 0600) == 0);
  CHECK_HOLDS(folder.ErrorOf([&] { folder.Read("pipe.vtk"); }), "pipe.vtk: is a folder, a pipe or a device");
}

TEST_CASE("Bad legacy files are refused quickly, with their place")
{
  const auto mesh = [](const std::string& rest)
  { return LegacyFile("ASCII", "UNSTRUCTURED_GRID\nPOINTS 2 float\n0 0 0 1 1 1\n" + rest); };
  const auto row = [](const std::string& rest)
  { return LegacyFile("ASCII", "STRUCTURED_POINTS\nDIMENSIONS 3 1 1\nPOINT_DATA 3\n" + rest); };
  CheckRefusals(
    "a.vtk",
    { { LegacyFile("TEXT", ""), "line 3: expected ASCII or BINARY after the title, but found \"TEXT\"." },
      { LegacyFile("ASCII", "TABLE"), "line 4: data sets of the kind \"TABLE\" are not supported." },
      { LegacyFile("ASCII", "POLYDATA\n"), "the data set has no POINTS." },
      { LegacyFile("ASCII", "POLYDATA\nPOINTS 999999999 float\n0"),
        "line 5: POINTS needs 2999999997 values, but the file has room for at most 1;" },
      { LegacyFile("BINARY", "POLYDATA\nPOINTS 999999999 float\n12345678"),
        "byte 79: POINTS ends after 2 of 2999999997 values." },
      { LegacyFile("ASCII", "POLYDATA\nPOINTS -1 float"),
        "line 5: the count after POINTS must be a whole number from 0 to" },
      { LegacyFile("ASCII", "STRUCTURED_POINTS\nDIMENSIONS 4294967296 4294967296 2"),
        "line 5: the grid has more points than the limit" },
      { LegacyFile("ASCII", "STRUCTURED_POINTS\nDIMENSIONS 2 2 2 SPACING 1 nan 1"), "must be finite." },
      { LegacyFile("ASCII", "STRUCTURED_GRID\nDIMENSIONS 2 2 2"),
        "the dimensions need 8 POINTS, but there are 0." },
      { LegacyFile("BINARY", "STRUCTURED_POINTS DIMENSIONS 2 2 2 POINT_DATA 8 SCALARS t char\nLOOKUP_T"),
        "SCALARS \"t\" must be followed by LOOKUP_TABLE." },
      { mesh("2 2 2"),
        "line 7: expected a keyword of this kind of data set, but found \"2\". The section before it has "
        "more" },
      { mesh("POINTS 0 float"), "line 7: POINTS is given twice." },
      { mesh("CELLS 1 3\n2 0 2\nCELL_TYPES 1\n3"), "a.vtk: cell 0 uses point 2, but there are 2 points" },
      { mesh("CELLS 2 4\n1 0 1 -1\nCELL_TYPES 2\n1 1"), "a.vtk: cell 1 uses point -1," },
      { mesh("CELLS 1 3\n2 0 1\nCELL_TYPES 1\n11"),
        "cell 0 has 2 points, which its type, 11 (voxel), cannot have." },
      { mesh("CELLS 1 3\n2 0 1\nCELL_TYPES 1\n78"),
        "cell 0 is of type 78 (Bezier tetrahedron), which is not supported" },
      { mesh("CELLS 1 3\n2 0 1\nCELL_TYPES 1\n259"), "cell 0 is of type 259 (unknown)" },
      { mesh("CELLS 1 3\n2 0 1\n"), "there are 1 cells, but 0 cell types." },
      { mesh("CELLS 1 3\n9 0 1\n"),
        "CELLS: cell 0 has 9 points, but the list's size of 3 leaves room for 2." },
      { mesh("CELLS 1 3\n1 0 1\n"), "CELLS: the 1 cells take 2 numbers, not 3." },
      { mesh("CELLS 99999999999 3\n2 0 1\n"), "line 7: CELLS cannot have 99999999999 cells in 3 numbers." },
      { mesh("CELLS 3 2\nOFFSETS int\n0 5 2\nCONNECTIVITY int\n0 1"),
        "CELLS: the offsets fall from 5 to 2 at cell 1." },
      { mesh("POINT_DATA 3"), "line 7: POINT_DATA has 3 values, but there are 2 points." },
      { row("SCALARS t float\n1.000 2.000\n"), "array \"t\" ends after 2 of 3 values." },
      { row("SCALARS t float\n1\n2,5\n3"),
        "line 9: array \"t\" needs 3 numbers of type Float32, but has \"2,5\" after 1 of them. Numbers take "
        "a decimal point" },
      { row("SCALARS t unsigned_char\n1 2 256"), "but has \"256\"" },
      { row("SCALARS t int\n1 2 2.5"), "but has \"2.5\"" },
      { row("SCALARS t half\n1 2 3"), R"(line 7: array "t" is of the unknown type "half".)" },
      { row("COLOR_SCALARS t 1\n1 2 3"), "holds 2, but colours in text run from 0 to 1." },
      { row("FIELD f 1\nt 99999999 3 int"),
        "the number of components of array \"t\" must be a whole number from 1 to 65536" },
      { row("FIELD f 1\nt 1 3 string\none\n"), "array \"t\" ends after 1 of 3 values." },
      { row(std::string(1 << 20, 'x')),
        "line 7: a word or line is longer than the limit of 65536 bytes." } });
}

TEST_CASE("Bad XML files are refused quickly, with their place")
{
  const std::string text = "type='Int8' format='ascii'";
  const auto raw = [](Id count, const std::string& root, const std::string& bytes)
  { return RowFile(count, root, "type='Int8' format='appended' offset='0'", "", AppendedRaw(bytes)); };
  const auto packed = [&](UInt32 count, UInt32 size, const std::string& block) {
    return raw(count, WithZlib, Bytes<UInt32>({ 1, size, 0, static_cast<UInt32>(block.size()) }) + block);
  };
  const auto mesh = [](const std::string& ids, const std::string& ends, const std::string& types)
  {
    return XmlFile("UnstructuredGrid", "", "",
                   "<Piece NumberOfPoints='1' NumberOfCells='1'><Points>" +
                     AsciiArray("Float32", "p", "0 0 0", 3) + "</Points><Cells>" +
                     AsciiArray("UInt64", "connectivity", ids) + AsciiArray("Float32", "offsets", ends) +
                     AsciiArray("UInt8", "types", types) + "</Cells></Piece>");
  };
  const std::string zeros = Zlib(std::string(1 << 20, '\0'));
  const std::string shared = "<DataArray Name='a' type='Int8' format='appended' offset='0'>";
  CheckRefusals(
    "a.vti",
    { { RowFile(2, "", text, "1 2").substr(0, 182), "line 5: the file ends inside the element" },
      { RowFile(2, "", text, "1 < 2"), "line 5: this is not valid XML" },
      { XmlFile("HyperTreeGrid", "", "", ""),
        "line 2: files of the type \"HyperTreeGrid\" are not supported." },
      { "<!DOCTYPE a [<!ENTITY b 'c'>]><VTKFile/>", "line 1: a DOCTYPE with declarations" },
      { Repeat("<a>", 100'000), "or 64 deep." },
      { XmlFile("ImageData", "", "Spacing='0,5 1 1'", ""),
        "line 3: Spacing must be 3 numbers, not \"0,5 1 1\"." },
      { RowFile(Id{ 1 } << 41, "", text, "1"),
        "line 4: Extent \"1 2199023255552 0 0 0 0\" passes the limit" },
      { RowFile(Id{ 1 } << 33, "", text, "1"),
        "line 5: array \"a\" needs 8589934592 values, but the file has room for at most 1;" },
      { RowFile(3, "", text, "10 20"), "line 5: array \"a\" ends after 2 of 3 values." },
      { RowFile(2, "", text, "1\n2\n3"), "line 7: array \"a\" has more than its 2 values" },
      { RowFile(2, "", "type='Float16'", ""), R"(array "a" needs a type of numbers, not "Float16".)" },
      { RowFile(2, "", "type='Int8' format='binary'", "AgAA\nAA*="),
        R"(line 6: array "a" has "*" where base64 cannot.)" },
      { RowFile(2, "", "type='Int8' format='appended' offset='0'", ""),
        "is appended, but the file has no AppendedData" },
      { Replace(raw(2, "", "12"), "offset='0'", "offset='99'"),
        "line 5: array \"a\" begins at offset 99, but the appended data end after" },
      { raw(2, "compressor='vtkZfpDataCompressor'", ""),
        "line 2: the compressor \"vtkZfpDataCompressor\" is not supported" },
      { raw(2, "header_type='UInt16'", ""), "line 2: the header_type \"UInt16\" is not supported." },
      { raw(3, "", Bytes<UInt32>({ 2 }) + "12"), "array \"a\" ends after 2 of 3 values." },
      { raw(4'000'000'000, "", Bytes<UInt32>({ 4'000'000'000 })), " of 4000000000 values." },
      { raw(2, WithZlib, Bytes<UInt32>({ 4'000'000'000, 1, 1 })),
        "array \"a\" ends inside the lengths before its data." },
      { raw(2, WithZlib, Bytes<UInt32>({ 1, 2, 2, 4'000'000'000 })),
        "array \"a\" ends inside its compressed data." },
      { packed(4'000'000'000, 4'000'000'000, zeros), "compressed bytes cannot hold." },
      { packed(16, 1 << 20, zeros), "array \"a\" declares 1048576 bytes, but its 16 values take 16." },
      { packed(16, 16, zeros), "compressed block 1 of 1 inflates past its declared size." },
      { packed(16, 16, Zlib("123")), "compressed block 1 of 1 inflates to less than its declared size." },
      { packed(3, 3, Replace(Zlib("123"), "3", "4")), "compressed block 1 of 1 is corrupt." },
      { Replace(packed(1 << 20, 1 << 20, zeros), "<PointData>",
                "<PointData>" + Repeat(shared + "</DataArray>", 500)),
        "times the file's size." },
      { mesh("1", "1", "1"), "cell 0 uses point 1, but there are 1 points" },
      { mesh("18446744073709551615", "1", "1"), "cell 0 uses point -1," },
      { mesh("0", "nan", "1"), "line 5: the last offset of Cells is -1" },
      { mesh("0", "1e10", "1"), "array \"connectivity\" needs 10000000000 values" },
      { mesh("0", "1", "41"), "cell 0 is of type 41 (convex point set), which is not supported" },
      { XmlFile("PPolyData", "", "", "<Piece Source='b'/><Piece Source='b'/>"),
        "line 4: the piece \"b\" is listed twice." } });
}

TEST_CASE("Bad volumes are refused quickly, with their place")
{
  const auto nrrd = [](const std::string& sizes, const std::string& rest)
  { return "NRRD0004\ntype: short\nendian: big\ndimension: 3\nsizes: " + sizes + "\nencoding: " + rest; };
  const std::string packed = Gzip("12345678");
  CheckRefusals(
    "a.nrrd",
    { { nrrd("2 2 1", "raw\n\n123456"), "byte 74: the volume ends after 3 of 4 values." },
      { nrrd("2 2 1", "raw\nbyte skip: -1\n\n123456"), "the volume ends after 3 of 4 values." },
      { nrrd("2000 2000 2000", "raw\n\n"), "the volume ends after 0 of 8000000000 values." },
      { nrrd("2000 2000 2000", "gzip\n\n" + packed),
        "the volume needs 8000000000 values, but the file has room for at most" },
      { nrrd("2000 2000 2000", "ascii\n\n1"), "the volume needs 8000000000 values" },
      { nrrd("4294967296 4294967296 1", "raw\n\n"),
        "line 5: sizes \"4294967296 4294967296 1\" passes the limit" },
      { nrrd("2 0 1", "raw\n\n"), "line 5: sizes \"2 0 1\" must be 3 whole numbers above 0." },
      { nrrd("2 2 1", "gzip\n\n" + Gzip(std::string(1 << 24, '\0'))),
        "the volume inflates past its declared size of 8 bytes." },
      { nrrd("2 2 2", "gzip\n\n" + packed), "the volume ends after 4 of 8 values." },
      { nrrd("2 2 1", "gzip\n\n" + packed.substr(0, packed.size() - 1)),
        "the file ends inside the compressed samples." },
      { nrrd("2 2 1", "gzip\n\n" + packed.substr(0, packed.size() - 8) + "12345678"),
        "the compressed samples are corrupt." },
      { nrrd("2 2 1", "bzip2\n\n"), "line 6: encoding \"bzip2\" is not supported." },
      { nrrd("1 1 1", "hex\n\n00zz"),
        "line 8: the volume needs 2 hexadecimal bytes, but has \"zz\" after 1 of them." },
      { nrrd("1 1 1", "raw\ntype: float\n\n1234"), R"(line 7: type is "float", but type was "short".)" },
      { nrrd("1 1 1", "raw\nspace origin: (1,2\n\n12"), "line 7: space origin \"(1,2\" must be vectors" },
      { nrrd("1 1 1", "raw\ndata file: s%d 1 2000000000 1\n"), "for at most 100000 files." },
      { nrrd("1 1 1", "raw\ndata file: LIST\n"), "1 samples cannot be shared equally by 0 files." },
      { Replace(nrrd("1 1 1", "raw\n\n12"), "endian: big\n", ""), "the header ends without \"endian\"." },
      { Replace(nrrd("2 2 2 2", "raw\n\n"), "dimension: 3", "dimension: 4"),
        "a volume has at most three axes in space" } });

  const std::string meta = "NDims = 1\nDimSize = 4\nElementType = MET_CHAR\nElementDataFile = LOCAL\n";
  CheckRefusals(
    "a.mha",
    { { meta + "123", "byte 69: the volume ends after 3 of 4 values." },
      { "CompressedData = True\n" + meta + Zlib("12345"),
        "the volume inflates past its declared size of 4 bytes." },
      { "ElementSpacing = 0,5\n" + meta + "1234",
        "line 1: ElementSpacing \"0,5\" must be 1 numbers, with decimal points." },
      { "ObjectType = Tube\n" + meta, "line 1: ObjectType \"Tube\" is not supported." },
      { Replace(meta, "CHAR", "STRING"), "line 3: ElementType \"MET_STRING\" is not supported." },
      { "NDims 1\n", R"(line 1: expected a line of the form "key = value", but found "NDims 1".)" },
      { Repeat("a = b\n", 100'001), "the header is longer than the limit of 100000 lines." } });
}

TEST_CASE("Each compressor's best is read back, and its damaged blocks are refused")
{
  const io::Compressor compressor = GENERATE(io::Compressor::ZLIB, io::Compressor::LZ4, io::Compressor::LZMA);
  Folder folder;
  const auto write = [&](Id count)
  {
    cont::DataSet data = folder.Read("a.vti", RowFile(1, "", "type='Int8' format='ascii'", "0"));
    data.AddField(
      { "zeros", cont::Field::Association::WholeDataSet,
        cont::make_ArrayHandle(std::vector<Int8>(static_cast<std::size_t>(count)), CopyFlag::On) });
    folder.Write(data, "a.vti", { .Compress = true, .CompressWith = compressor });
    CHECK(folder.Read("a.vti").GetField("zeros").GetNumberOfValues() == count);
    return folder.Get("a.vti");
  };
  write(200'000);
  const std::string good = write(77);
  const std::string lengths = Bytes<UInt64>({ 1, 65'536, 77 });
  const auto declaring = [&](UInt64 size)
  {
    return Replace(Replace(good, lengths, Bytes<UInt64>({ 1, size, size })), "\"77\"",
                   '"' + std::to_string(size) + '"');
  };
  std::string damaged = good;
  damaged.replace(good.find(lengths) + 32, 4, 4, '\xFF');
  CheckRefusals("a.vti",
                { { declaring(78), "block 1 of 1 inflates to less than its declared size." },
                  { declaring(76), "inflates past its declared size." },
                  { declaring(4'000'000'000), "compressed bytes cannot hold." },
                  { damaged, "block 1 of 1 is corrupt" } });
}

TEST_CASE("Bad STL and OBJ files are refused")
{
  const std::string facet = "solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 0 0 0\n";
  const std::string whole = facet + "vertex 0 0 0\nendloop\nendfacet\n";
  CheckRefusals("a.stl",
                { { "solid" + std::string(75, ' ') + Bytes<UInt32>({ 4'000'000'000 }) + std::string(60, '\0'),
                    "byte 80: the binary STL declares 4000000000 triangles, but has room for 1;" },
                  { "hello", R"(line 1: expected "solid", but found "hello".)" },
                  { facet + "endloop", R"(line 6: expected "vertex", but found "endloop".)" },
                  { facet + "vertex 0,5 0 0", "found \"0,5\". Numbers take a decimal point." },
                  { whole, R"(expected "facet" or "endsolid", but the file ends.)" },
                  { whole + std::string(70'000, 'x'), "longer than the limit of 65536 bytes." } });
  const std::string points = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
  CheckRefusals(
    "a.obj",
    { { points + "f 1 2 4000000000000", "refers to \"v\" number 4000000000000, but the file has 3." },
      { points + "f 1//1 2//1 3//1", "refers to \"vn\" number 1, but the file has 0." },
      { points + "f 0 1 2", "line 4: an index must be a whole number" },
      { points + "f 1 2 -4", "down to -3, but is \"-4\"." },
      { points + "f 1 2", "line 4: the cell needs at least 3 points, but has 2." },
      { points + "v 1 2", "line 4: \"v\" needs 3 to 7 numbers." },
      { points + "v 1,5 2 3", "needs numbers with decimal points, but has \"1,5\"." },
      { points + Repeat("f 1 \\\n", 20'000), "a continued line is longer than the limit" },
      { "d\x86\1", "line 1: expected a statement of OBJ" },
      { "some words", "so it is not OBJ." } });
}

TEST_CASE("Bad PLY files are refused")
{
  const std::string header =
    "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float y\n"
    "property float z\nelement face 1\nproperty list uint int vertex_indices\nend_header\n";
  const std::string binary = Replace(header, "ascii", "binary_big_endian");
  const std::string textured = Replace(header, "end_", "property list uchar float texcoord\nend_");
  const auto widen = [](const std::string& text, int columns)
  { return Replace(text, "element face", Repeat("property double a\n", columns) + "element face"); };
  CheckRefusals(
    "a.ply",
    { { Replace(binary, "vertex 1", "vertex 4000000000") + std::string(16, '\0'),
        "the element \"vertex\" needs 4000000000 rows, but the file has room for at most 1;" },
      { Replace(header, "face 1", "face 4000000000") + "0 0 0 0", "\"face\" needs 4000000000 rows" },
      { Replace(header, "face 1", "face 2000000000000"), "line 7: an element needs a name and a count" },
      { binary + std::string(12, '\0') + "\xFF\xFF\xFF\xFF",
        "row 1 of 1 of the element \"face\" is cut short" },
      { header + "0 0 0\n3 0 0 1", "cell 0 uses point 1, but there are 1 points" },
      { header + "0 0 0\n3 0 0 -1", "line 11: row 1 of 1 of the element \"face\" has -1 as the index" },
      { header + "0 0,5 0\n0", "needs a number of type Float32, but has \"0,5\"." },
      { header + "0 0 0\n0\n3 0 0 0", "line 12: 8 bytes follow the last element" },
      { textured + "0 0 0\n3 0 0 0 2 0 0", "has 2 texture coordinates for 3 corners." },
      { widen(textured, 600) + Repeat("0 ", 603) + "3 0 0 0 6 0 0 1 1 2 2", "pass the limit of 4096." },
      { widen(header, 10'001) + Repeat("0 ", 10'005), "more fields than the limit of 10000." },
      { Replace(header, "float z", "float w") + "0 0 0 0", R"(the element "vertex" has no property "z".)" },
      { Replace(header, "float z", "half z"), "line 6: \"half\" is not a type of PLY." },
      { Replace(header, "ascii", "binary"), "line 2: \"format binary 1.0\" names none of" },
      { Replace(header, "end_header\n", ""), "the header has no \"end_header\"." } });
}

TEST_CASE("Bad NIfTI files are refused")
{
  const auto header = [](const NiftiFile& file) { return file.GetHeader(); };
  const std::string vast = header({ .Dim = { 3, 2000, 2000, 2000 } });
  CheckRefusals(
    "a.nii",
    { { vast + "12", "the volume ends after 1 of 8000000000 values." },
      { Gzip(vast + "12"), "the volume needs 8000000000 values, but the file has room for at most" },
      { Gzip(header({}) + "12"), "the volume ends after 1 of 4 values." },
      { header({ .Version = 2, .Dim = { 3, 1e18, 1e18, 1e18 } }), "passes the limit of 2^40 samples." },
      { header({ .Version = 2, .Dim = { 900 } }), "dim[0] is 900, but a NIfTI image has 1 to 7 axes." },
      { header({ .Dim = { 3, 2, -1, 2 } }), "dim[2] is -1, but must be above 0." },
      { header({ .Dim = { 5, 1, 1, 1, 300, 300 } }), "give 90000 components, which passes the limit" },
      { header({ .Datatype = 1536 }), "the datatype 1536 (FLOAT128) is not supported." },
      { header({ .Offset = 1e30 }), "but must be at least 0 and below 2^31." },
      { header({ .Sform = { 0 } }), "the transform puts all samples along axis 1 in one place." },
      { header({ .Sform = { Nan64(), 0, 1 } }) + "12345678", "must be finite." },
      { vast.substr(0, 100), "the header ends after 100 of 348 bytes." },
      { "text", "is not NIfTI" } });
  CheckRefusals("a.hdr",
                { { header({ .IsPair = true }), "there is no \"a.img\" beside it." },
                  { Replace(vast, "n+1", "   "), "Analyze 7.5" } });
}

TEST_CASE("A file that is cut anywhere is refused, or has lost nothing of what it gives")
{
  cont::DataSet data = MakeBox(MeshKind::Tetrahedra, { 2, 2, 2 });
  data.AddPointField("t", std::vector<Int8>{ 1, 2, 3, 4, 5, 6, 7, 8 });
  const std::string name = GENERATE("a.vtk"s, "a.vtu"s);
  const int form = GENERATE(0, 1, 2);
  Folder folder;
  folder.Write(data, name, { form == 0 ? io::FileType::ASCII : io::FileType::BINARY, form == 2 });
  const std::string bytes = folder.Get(name);
  for (std::size_t size = 0; size < bytes.size(); ++size)
  {
    std::string got;
    const std::string refusal =
      folder.ErrorOf([&] { got = Spell(folder.Read(name, bytes.substr(0, size))); });
    // A legacy file has no mark at its end, so it can stop after any section.
    const bool isPart =
      name == "a.vtk" && Spell(data).starts_with(got.substr(0, got.find_last_not_of('\n') + 1));
    INFO(size << " bytes: " << refusal);
    CHECK((got.empty() ? refusal.starts_with(name) : got == Spell(data) || isPart));
  }
}

} // namespace testing
