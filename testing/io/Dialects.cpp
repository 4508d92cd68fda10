// Files that bend their format's rules, as those of real programs do.
#include "Files.h"

namespace testing
{

namespace
{

std::string RowOf(Id points, const std::string& rest)
{
  const std::string count = std::to_string(points);
  return LegacyFile("ASCII",
                    "STRUCTURED_POINTS\nDIMENSIONS " + count + " 1 1\nPOINT_DATA " + count + "\n" + rest);
}

} // namespace

TEST_CASE("Numbers that touch are told apart in every kind of text")
{
  const std::string numbers = " 0.5E+01-0.4D+01-0.25-100-1.5-100.25+2.-3-100";
  const std::string values = "Float64: 5, -4, -2.5e-101, -1.5, -100.25, 2, -3, -100";
  Folder folder;
  CHECK(SpellFields(folder.Read("a.vtk", RowOf(8, "SCALARS a double\n" + numbers))) == "point a " + values);
  CHECK(SpellFields(folder.Read("a.vti", RowFile(8, "", "type='Float64' format='ascii'", numbers))) ==
        "point a " + values);
  CHECK(SpellFields(folder.Read("a.vti",
                                XmlFile("ImageData", "", "",
                                        "<FieldData>" + AsciiArray("Float64", "a", numbers) +
                                          "</FieldData>"))) == "whole a " + values);
  CHECK(SpellFields(folder.Read(
          "a.nrrd", "NRRD0004\ntype: double\ndimension: 1\nsizes: 8\nencoding: ascii\n\n" + numbers)) ==
        "point scalars " + values);
  CHECK(Spell(folder.Read("a.mha",
                          "NDims = 2\nDimSize = 2 1\nOffset = 1.0-2.0\nElementType = MET_INT\nBinaryData = "
                          "False\nElementDataFile = LOCAL\n7-8")) ==
        "1 -2 0, 2 -2 0\n3(0 1)\npoint scalars Int32: 7, -8");
  CHECK(SpellPoints(folder.Read(
          "a.vtk", LegacyFile("ASCII", "STRUCTURED_POINTS\nEXTENT -2-1 0 0 0 0\nORIGIN 0.0-1.0-2.0"))) ==
        "-2 -1 -2, -1 -1 -2");

  // The run is longer than a word may be, and than the buffer.
  const List<Int32> many = Tabulate(50'000, [](Id index) { return static_cast<Int32>(-1 - index); });
  std::string run;
  for (const Int32 number : many)
  {
    run += std::to_string(number);
  }
  CHECK_VALUES(folder.Read("a.vtk", RowOf(50'000, "SCALARS a int\n" + run))
                 .GetField("a")
                 .GetData()
                 .AsArrayHandle<ArrayHandle<Int32>>(),
               many);
  CHECK_HOLDS(folder.Refusal("a.vtk", RowOf(2, "SCALARS a float\n0.5E+010.4E+01")),
              "but has \"0.5E+010.4E+01\"");
  CHECK(folder.Warnings.empty());
}

TEST_CASE("A legacy header may join, wrap or shorten its lines")
{
  const std::string clean = LegacyFile("ASCII",
                                       "POLYDATA\nPOINTS 1 float\n1 2 3\nPOINT_DATA 1\nSCALARS s int "
                                       "2\nLOOKUP_TABLE default\n7 8\nFIELD f 1\nt 1 1 double\n9\n");
  const std::string forms[] = { Replace(clean, "int 2", "int2"),
                                Replace(clean, "int 2", "int, 2"),
                                Replace(clean, "int 2", "int,2"),
                                Replace(clean, "int 2", "int , 2"),
                                Replace(clean, "int 2", "int\n 2"),
                                Replace(Replace(clean, "1 float", "1float"), "1 1 double", "1, 1,double"),
                                Replace(clean, "title", "a title that is\nwrapped over\nthree lines"),
                                "# vtk DataFile\n" + Replace(clean.substr(clean.find("title")), " ", "\n"),
                                clean + "CELL_DATA 0\n" };
  Folder folder;
  for (const std::string& form : forms)
  {
    INFO(form);
    CHECK(Spell(folder.Read("a.vtk", form)) == "1 2 3\n\npoint s Int32: 7 8; point t Float64: 9");
  }
  const std::string flat = "1 2 0, 4 2 0, 1 6 0, 4 6 0";
  CHECK(SpellPoints(folder.Read(
          "a.vtk",
          LegacyFile("ASCII", "STRUCTURED_POINTS\nDIMENSIONS 2 2\nORIGIN 1 2\nSPACING 3 4\nCELL_DATA 0"))) ==
        flat);
  CHECK(SpellPoints(folder.Read(
          "a.vti", XmlFile("ImageData", "", "Origin='1 2' Spacing='3 4'", "<Piece Extent='0 1 0 1'/>"))) ==
        flat);
  CHECK(folder.Warnings.empty());
  CHECK_HOLDS(folder.Refusal("a.vtk", Replace(clean, "int 2", "float64")), "unknown type \"float64\"");
}

TEST_CASE("An array of the wrong length costs a warning, and not the file")
{
  Folder folder;
  CHECK(SpellFields(folder.Read("a.vtk",
                                RowOf(2,
                                      "FIELD f 2\nodd 1 3 int\n1 2 3\ngood 1 2 int\n4 5\nCELL_DATA "
                                      "0\nSCALARS none int\nLOOKUP_TABLE default\n"))) ==
        "point good Int32: 4, 5");
  CHECK(folder.Warnings ==
        "a.vtk: array \"odd\" is skipped, since it has 3 values, but there are 2 points.\n"
        "a.vtk: array \"none\" is skipped, since it has 0 values, but there are 1 cells.\n");
}

TEST_CASE("A space in a legacy name is named as the cause")
{
  Folder folder;
  for (const char* const line :
       { "SCALARS air speed 2 double 1", "VECTORS air speed 2 float",
         "TEXTURE_COORDINATES air speed 2 2 float", "FIELD f 1\nair speed 2 1 1 int" })
  {
    CHECK_HOLDS(folder.Refusal("a.vtk", RowOf(1, line + "\n1"s)), "the name \"air speed 2\" has a space");
  }
  CHECK_HOLDS(folder.Refusal("a.vtk", RowOf(1, "COLOR_SCALARS my rgb 3\n1 1 1")), "\"my rgb\" has a space");
  CHECK_HOLDS(folder.Refusal("a.vtk", RowOf(1, "FIELD Field Data 0")), "\"Field Data\" has a space");
}

TEST_CASE("MetaImage headers are read as people write them")
{
  const std::string clean = "NDims = 2\nDimSize = 2 1\nOffset = 1 2\nElementSpacing = 3 4\nTransformMatrix = "
                            "0 1 -1 0\nElementType = MET_UCHAR\nElementDataFile = a.raw\n";
  const std::string expected = "1 2 0, 1 5 0\n3(0 1)\npoint scalars UInt8: 7, 8";
  Folder folder;
  folder.Put("a.raw", "\7\10");
  folder.Put("b.raw.gz", Gzip("\7\10"));
  folder.Put("c.raw.gz", Gzip("skip\7\10"));
  folder.Put("s1.raw.gz", Gzip("\7"));
  folder.Put("s2.raw.gz", Gzip("\10"));
  const std::string forms[] = { Replace(clean, " =", ":"),
                                Replace(Replace(Replace(clean, "3 4", "3 4 1"), "1 2", "1 2 0"), "2 1\n",
                                        "2 1 1\n"),
                                Replace(clean, "0 1 -1 0", "0 1 0\n -1 0 0\n 0 0 1"),
                                Replace(clean, "a.raw", "b.raw"),
                                Replace(clean, "a.raw", "b.raw.gz"),
                                Replace(clean, "a.raw", "s%d.raw 1 2 1"),
                                "HeaderSize = 4\n" + Replace(clean, "a.raw", "c.raw") };
  for (const std::string& form : forms)
  {
    INFO(form);
    CHECK(Spell(folder.Read("a.mhd", form)) == expected);
  }
  CHECK(folder.Warnings.empty());
  CHECK_HOLDS(folder.Refusal("a.mhd", Replace(clean, "2 1\n", "2 1 5\n")), "must be 2 whole numbers");
  CHECK(SpellPoints(folder.Read("a.mhd",
                                "NDims = 3\nDimSize = 1 1 2\nOffset = 1 2 3 0\nElementSpacing = 4 5 6 7\n"
                                "ElementType = MET_UCHAR\nElementDataFile = a.raw\n")) == "1 2 3, 1 2 9");
}

TEST_CASE("A format that is not read is named")
{
  const std::string cases[][3] = {
    { "IM0001", std::string(128, '\0') + "DICM", "DICOM." },
    { "a.mha", std::string(128, '\0') + "DICM", "DICOM." },
    { "a.vtk.gz", Gzip("x"), "a gzip archive." },
    { "a.stl", "version https://git-lfs.github.com/spec/v1\n", "a Git LFS pointer." },
    { "a.exo", "\x89HDF\r\n", "HDF5 by its contents, and Exodus II by its name." },
    { "a.e-s002", "CDF\2", "NetCDF (as Exodus II is)." },
    { "a.msh", "$MeshFormat\n", "Gmsh." },
    { "a.case", "# by a solver\nFORMAT\n", "EnSight by its name." },
    { "a.xmf", "<Xdmf/>", "XDMF by its name." }
  };
  Folder folder;
  for (const auto& [name, bytes, format] : cases)
  {
    CHECK_HOLDS(folder.Refusal(name, bytes), (name + ": the file is ").append(format));
  }
}

TEST_CASE("No name from a file can steer the terminal through a message")
{
  // A control sequence introducer in UTF-8, as a lone byte and spelled too long; an override and an isolate.
  const std::string name = "%C2%9B%9B%E0%82%9B%E2%80%AE%E2%81%A6";
  Folder folder;
  folder.Read("a.vtk", RowOf(1, "FIELD f 1\ngröße温" + name + " 1 2 int\n1 2"));
  CHECK_HOLDS(folder.Warnings, "array \"größe温" + name + "\" is skipped");
  CHECK_HOLDS(
    folder.Refusal("a.pvtu", XmlFile("PUnstructuredGrid", "", "", "<Piece Source='&#x9B;&#x202E;'/>")),
    "%C2%9B%E2%80%AE: cannot be opened");
}

} // namespace testing
