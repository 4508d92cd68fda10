#include "Files.h"

#include <vtkmlike/io/internal/Pieces.h>

#include <algorithm>

namespace testing
{

namespace
{

/// A piece with one triangle and one line, whose values are all `value`.
std::string PolyPiece(const std::string& value)
{
  const auto list = [](const std::string& ids, const std::string& end)
  { return AsciiArray("Int32", "connectivity", ids) + AsciiArray("UInt8", "offsets", end); };
  return "<Piece NumberOfPoints='3' NumberOfPolys='1' NumberOfLines='1'><Points>" +
    AsciiArray("Float32", "p", Replace("0 0 v 1 0 v 0 1 v", "v", value), 3) + "</Points><Polys>" +
    list("0 1 2", "3") + "</Polys><Lines>" + list("2 0", "2") + "</Lines><CellData>" +
    AsciiArray("Int8", "c", value + " -" + value) + "</CellData></Piece>";
}

std::string GridPiece(const std::string& extent,
                      const std::string& points,
                      const std::string& cells,
                      const std::string& more = "")
{
  return "<Piece Extent='" + extent + "'><PointData>" + AsciiArray("Int8", "p", points) +
    "</PointData><CellData>" + AsciiArray("Int8", "c", cells) + "</CellData>" + more + "</Piece>";
}

} // namespace

TEST_CASE("Binary XML arrays are read in every encoding")
{
  const bool isBig = GENERATE(false, true);
  const bool isWide = GENERATE(false, true);
  // With 0 the data are not compressed. The others fill the last block exactly for some counts.
  const std::size_t block = GENERATE(0U, 8U, 12U, 4096U);
  Folder folder;
  for (const Id count : { 1, 2, 3, 4, 6, 2048 })
  {
    const List<Int16> values = RandomValues<Int16>(count);
    const std::string bytes = Bytes<Int16>(values, isBig);
    std::string payload = block == 0 ? bytes : "";
    std::vector<UInt64> lengths{ bytes.size() };
    if (block > 0)
    {
      lengths = { (bytes.size() + block - 1) / block, block,
                  count == 4 ? std::min<UInt64>(8, block) : bytes.size() % block };
      for (std::size_t at = 0; at < bytes.size(); at += block)
      {
        payload += Zlib(bytes.substr(at, block));
        lengths.push_back(Zlib(bytes.substr(at, block)).size());
      }
    }
    const std::string head =
      isWide ? Bytes(lengths, isBig) : Bytes(std::vector<UInt32>(lengths.begin(), lengths.end()), isBig);
    const std::string root = (isBig ? "byte_order='BigEndian' "s : ""s) +
      (isWide ? "header_type='UInt64' " : "") + (block > 0 ? WithZlib : "");
    const auto check = [&](const std::string& format, const std::string& text, const std::string& tail)
    {
      INFO(root << " " << format << " " << count);
      const cont::DataSet data =
        folder.Read("a.vti", RowFile(count, root, "type='Int16' " + format, text, tail));
      CHECK_VALUES(data.GetField("a").GetData().AsArrayHandle<ArrayHandle<Int16>>(), values);
    };
    check("format='appended' offset='2'", "", AppendedRaw(("<&" + head).append(payload)));
    for (const std::string& text : { Base64(head) + Base64(payload), Base64(head + payload) })
    {
      check("format='binary'", "\n  " + text + "\n", "");
      check("format='binary'", Replace(Replace(text, "A", "A\r\n "), "B", "B&#10;"), "");
      check("format='appended' offset='4'", "",
            "<AppendedData encoding='base64'>_AAAA" + text + "</AppendedData>");
    }
  }
  CHECK(folder.Warnings.empty());
}

TEST_CASE("An XML file reads the same however it was saved")
{
  const std::string clean = RowFile(3, "", "type='Float32' format='ascii'", "\n1 nan\n1e-45\n");
  const std::string forms[] = {
    clean,
    Replace(clean, "\n", "\r\n"),
    "\xEF\xBB\xBF" + clean,
    "\n \n" + clean,
    Replace(Replace(Replace(clean, "DataArray", "dataarray"), "ascii", "ASCII"), "Name", "NAME"),
    Replace(clean, "1 nan", "1 <!-- 5 <AppendedData> -->nan"),
    Replace(clean, "1 nan", "<![CDATA[1 nan]]>"),
    Replace(clean, "1 nan", "1&#32;nan"),
    Replace(clean, "<PointData>", "<PointData/><PointData>"),
    Replace(clean, "1 nan", "<InformationKey><Value>7</Value></InformationKey>1 nan"),
    Replace(clean, "<VTKFile", "<!DOCTYPE VTKFile>\n<VTKFile"),
    Replace(clean, "<VTKFile", "<VTKFile compressor='vtkLZ4DataCompressor'")
  };
  Folder folder;
  for (const std::string& form : forms)
  {
    INFO(form);
    CHECK(Spell(folder.Read("A.VTK", form)) ==
          "1 0 0, 2 0 0, 3 0 0\n3(0 1) 3(1 2)\npoint a Float32: 1, nan, 1e-45");
  }
}

TEST_CASE("An image honours its extent, spacing and direction")
{
  Folder folder;
  const auto read = [&](const std::string& direction)
  {
    return folder.Read("a.vti",
                       XmlFile("ImageData", "",
                               "Origin='10 20 30' Spacing='2 -3 4' Direction='" + direction + "'",
                               "<Piece Extent='1 2 -1 0 5 5'/>"));
  };
  const cont::DataSet mirrored = read("-1 0 0 0 1 0 0 0 1");
  CHECK(SpellPoints(mirrored) == "8 23 50, 6 23 50, 8 20 50, 6 20 50");
  CHECK(mirrored.GetCoordinateSystem().GetData().IsType<cont::ArrayHandleUniformPointCoordinates>());

  const cont::DataSet turned = read("0 -1 0 1 0 0 0 0 1");
  CHECK(SpellPoints(turned) == "7 22 50, 7 24 50, 10 22 50, 10 24 50");
  CHECK(turned.GetCoordinateSystem().GetBounds() == Bounds(7, 10, 22, 24, 50, 50));
  folder.Write(turned, "b.vti");
  CHECK(Spell(folder.Read("b.vti")) == Spell(turned));
}

TEST_CASE("Field data, strings and time steps")
{
  Folder folder;
  const std::string step = Replace(AsciiArray("Int8", "t", "1 2"), "format", "TimeStep='0' format");
  const cont::DataSet data = folder.Read(
    "a.vti",
    XmlFile("ImageData", "", "",
            "<FieldData><Array type='String' Name='who'>65 0</Array>" +
              AsciiArray("Float64", "a &amp; é", "1 2 3 4", 2) +
              "<DataArray type='UInt8' Name='b' format='binary'>" + Base64(Bytes<UInt32>({ 2 }) + "\5\6") +
              "</DataArray></FieldData><Piece Extent='0 1 0 0 0 0'><PointData>" + step +
              Replace(step, "1 2", "3 4") + AsciiArray("Int8", "", "5 6") + "</PointData></Piece>"));
  CHECK(SpellFields(data) ==
        "whole a & é Float64: 1 2, 3 4; whole b UInt8: 5, 6; point t Int8: 1, 2; point unnamed Int8: 5, 6");
  CHECK(folder.Warnings ==
        "a.vti: array \"t\" is read only at its first time step.\na.vti: array \"who\" is skipped, since it "
        "holds strings.\na.vti: an array without a name is read as \"unnamed\".\n");
}

TEST_CASE("Pieces that each number their points from 0 are joined")
{
  const std::string expected =
    "0 0 1, 1 0 1, 0 1 1, 0 0 2, 1 0 2, 0 1 2\n3(2 0) 5(0 1 2) 3(5 3) 5(3 4 5)\ncell c Int8: 1, -1, 2, -2";
  const std::string empty = "<Piece NumberOfPoints='0'/>";
  Folder folder;
  CHECK(Spell(folder.Read("a.vtp",
                          XmlFile("PolyData", "", "", empty + PolyPiece("1") + empty + PolyPiece("2")))) ==
        expected);

  folder.Put("parts/0.vtp", XmlFile("PolyData", "", "", PolyPiece("1")));
  folder.Put("1.vtp", XmlFile("PolyData", "", "", empty));
  folder.Put("2.vtp",
             XmlFile("PolyData", "", "",
                     Replace(PolyPiece("2"), "</CellData>", AsciiArray("Int8", "d", "0 0") + "</CellData>")));
  const std::string index = XmlFile(
    "PPolyData", "", "", R"(<Piece Source='parts\0.vtp'/><Piece Source='1.vtp'/><Piece Source='2.vtp'/>)");
  CHECK(Spell(folder.Read("a.pvtp", index)) == expected);
  CHECK(folder.Warnings == "a.pvtp: array \"d\" is skipped, since only some pieces have it.\n");

  folder.Put("parts/0.vtp", "not read");
  CHECK(io::internal::ReadIndex(folder.PathOf("a.pvtp")).size() == 3);
  CHECK(SpellPoints(io::internal::ReadPieces(folder.PathOf("a.pvtp"), 1, 3)) == "0 0 2, 1 0 2, 0 1 2");
  CHECK(io::internal::ReadPieces(folder.PathOf("a.pvtp"), 1, 1).GetNumberOfPoints() == 0);
  CHECK_HOLDS(folder.ErrorOf([&] { io::internal::ReadPieces(folder.PathOf("a.pvtp"), 1, 4); }),
              "no pieces from 1 up to 4 among 3");
  CHECK_HOLDS(
    folder.Refusal(
      "a.vtp", XmlFile("PolyData", "", "", PolyPiece("1") + Replace(PolyPiece("2"), "'Int8'", "'Int16'"))),
    "a.vtp, piece 1: array \"c\" holds Int16, but Int8 in a.vtp, piece 0.");
}

TEST_CASE("The pieces of a grid are put in their places")
{
  const std::string fields = "point p Int8: 1, 2, 3, 4, 5, 6; cell c Int8: 7, 8";
  const auto axes = [](const std::string& x)
  {
    return "<Coordinates>" + AsciiArray("Float32", "x", x) + AsciiArray("Float32", "y", "0 5") +
      AsciiArray("Float32", "z", "9") + "</Coordinates>";
  };
  const std::string left = GridPiece("1 2 0 1 0 0", "1 2 4 5", "7", axes("0 1"));
  const std::string right = GridPiece("2 3 0 1 0 0", "2 3 5 6", "8", axes("1 4"));
  Folder folder;
  CHECK(Spell(folder.Read("a.vtr", XmlFile("RectilinearGrid", "", "", right + left))) ==
        "0 0 9, 1 0 9, 4 0 9, 0 5 9, 1 5 9, 4 5 9\n9(0 1 4 3) 9(1 2 5 4)\n" + fields);

  // One file has a layer of ghosts that the index leaves out, and the other counts its indices from 0.
  folder.Put("0.vti", XmlFile("ImageData", "", "", GridPiece("1 3 0 1 0 0", "1 2 0 4 5 0", "7 0")));
  folder.Put("1.vti", XmlFile("ImageData", "", "", GridPiece("0 1 0 1 0 0", "2 3 5 6", "8")));
  const std::string second = "<Piece Extent='2 3 0 1 0 0' Source='1.vti'/>";
  const std::string index = XmlFile("PImageData", "", "WholeExtent='1 3 0 1 0 0' Spacing='2 1 1'",
                                    second + "<Piece Extent='1 2 0 1 0 0' Source='0.vti'/>");
  CHECK(Spell(folder.Read("a.pvti", index)) ==
        "2 0 0, 4 0 0, 6 0 0, 2 1 0, 4 1 0, 6 1 0\n9(0 1 4 3) 9(1 2 5 4)\n" + fields);
  CHECK(SpellFields(io::internal::ReadPieces(folder.PathOf("a.pvti"), 1, 2)) ==
        "point p Int8: 1, 2, 4, 5; cell c Int8: 7");

  CHECK(folder.Refusal("a.pvti", Replace(index, second, "")) ==
        "a.pvti, line 3: the pieces do not add up to the WholeExtent.");
  CHECK_HOLDS(folder.Refusal("a.pvti", Replace(index, "'2 3", "'2 4")),
              "1.vti: its extent does not hold the one that a.pvti gives it.");
  CHECK_HOLDS(folder.Refusal("a.pvti", Replace(Replace(index, second, ""), "'1 2 0 1", "'1 2 1 1")),
              "0.vti: its cells do not fit into a.pvti, which is flat where it is not.");
  CHECK_HOLDS(folder.Refusal("a.pvti", Replace(index, "1.vti", "a.pvti")),
              "a piece of a.pvti must be of the type ImageData.");
  CHECK_HOLDS(folder.Refusal("a.pvti", Replace(index, "1.vti", "2.vti")), "2.vti: cannot be opened");
  CHECK(folder.Refusal("a.vti", XmlFile("ImageData", "", "", left + left + Replace(right, "'2 3", "'4 5"))) ==
        "a.vti: the pieces leave a gap in the grid at index 3 0 0.");
}

TEST_CASE("A joined grid has no cells that are marked as copies")
{
  const auto marked = [](const std::string& piece)
  { return Replace(Replace(piece, "Name='c'", "Name='vtkGhostType'"), "Int8", "UInt8"); };
  const std::string pieces = marked(GridPiece("1 3 0 1 0 0", "1 2 3 4 5 6", "32 1")) +
    marked(GridPiece("1 3 0 1 0 0", "1 2 3 4 5 6", "33 0"));
  CHECK_HOLDS(SpellFields(Folder().Read("a.vti", XmlFile("ImageData", "", "", pieces))),
              "cell vtkGhostType UInt8: 32, 0");
}

TEST_CASE("Pieces that are written under an index read as one")
{
  Folder folder;
  const std::string place = "Origin='1 2 3' Spacing='0.5 1 1'";
  const std::string bodies[] = { GridPiece("1 2 0 1 0 0", "1 2 4 5", "7"),
                                 GridPiece("2 3 0 1 0 0", "2 3 5 6", "8") };
  const cont::DataSet whole = folder.Read("a.vti", XmlFile("ImageData", "", place, bodies[0] + bodies[1]));
  for (const std::string extension : { "vti", "vtr", "vts" })
  {
    std::vector<io::internal::IndexEntry> entries;
    std::vector<cont::DataSet> parts;
    for (const Id piece : { 0, 1 })
    {
      parts.push_back(folder.Read("b.vti", XmlFile("ImageData", "", place, bodies[piece])));
      entries.push_back(
        { "<" + std::to_string(piece) + "'>." + extension, { { 4 + piece, 0, 0 }, { 2, 2, 1 } } });
      io::internal::WritePiece(parts.back(), folder.PathOf(entries.back().Source), entries.back().Box.First);
    }
    io::internal::WriteIndex(parts[0], folder.PathOf("c.p" + extension), entries);
    CHECK(Spell(folder.Read("c.p" + extension)) == Spell(whole));
  }
}

TEST_CASE("Progress rises to 1, and its function can cancel a read")
{
  Folder folder;
  const Id count = 1 << 21;
  const std::string bytes = Bytes<UInt32>({ 4 * count }) + std::string(4 * count, '\0');
  const std::string paths[] = {
    folder.Put("a.vti",
               RowFile(count, "", "type='Int32' format='appended' offset='0'", "", AppendedRaw(bytes))),
    folder.Put(
      "a.vtk",
      LegacyFile(
        "BINARY",
        "STRUCTURED_POINTS DIMENSIONS 128 128 128 POINT_DATA 2097152 SCALARS a int LOOKUP_TABLE t\n" +
          bytes.substr(4))),
    folder.Put("a.pvti",
               XmlFile("PImageData", "", "WholeExtent='1 2097152 0 0 0 0'",
                       "<Piece Extent='1 2097152 0 0 0 0' Source='a.vti'/>")),
    folder.Put("a.mha",
               "NDims = 1\nDimSize = 2097152\nElementType = MET_INT\nElementDataFile = LOCAL\n" +
                 bytes.substr(4))
  };
  for (const std::string& path : paths)
  {
    std::vector<double> fractions;
    io::ReadDataSet(path, { .OnProgress = [&](double fraction) { fractions.push_back(fraction); } });
    REQUIRE(fractions.size() >= 8);
    CHECK(std::is_sorted(fractions.begin(), fractions.end()));
    CHECK(fractions.front() < 0.2);
    CHECK(fractions.back() == 1);
    CHECK(MessageOf<std::range_error>(
            [&] {
              io::ReadDataSet(path, { .OnProgress = [](double) { throw std::range_error("stop"); } });
            }) == "stop");
  }
}

} // namespace testing
