#include "Files.h"

#include <vtkmlike/io/VTKDataSetReader.h>
#include <vtkmlike/io/VTKPolyDataReader.h>
#include <vtkmlike/io/VTKStructuredPointsReader.h>

#include <algorithm>
#include <sstream>

namespace testing
{

namespace
{

const std::string Square = "POINTS 4 float\n0 0 0 1 0 0\n0 1 0 1 1 0\n";
const std::string TwoPoints = "STRUCTURED_POINTS\nDIMENSIONS 2 1 1\nPOINT_DATA 2\n";

} // namespace

TEST_CASE("A legacy file reads the same however it was saved")
{
  const std::string clean = LegacyFile("ASCII",
                                       "POLYDATA\n" + Square +
                                         "METADATA\nINFORMATION 0\n\nPOLYGONS 1 4\n3 0 1 2\n"
                                         "CELL_DATA 1\nSCALARS t int 2\nLOOKUP_TABLE default\n7 -8\n");
  std::string lower = clean;
  std::transform(lower.begin(), lower.end(), lower.begin(), [](char letter) { return std::tolower(letter); });
  const std::string forms[] = { clean,
                                lower,
                                Replace(Replace(clean, "float", "FLOAT"), "# vtk", "# VTK"),
                                Replace(clean, "\n", "\r\n"),
                                Replace(clean, "\n", "\r"),
                                Replace(clean, "\n", "\n\n"),
                                Replace(clean, "\n\n", "\n"),
                                Replace(clean, "\n", " \t\n  "),
                                Replace(clean, " ", "\t "),
                                "\xEF\xBB\xBF" + clean,
                                "\n\n" + clean,
                                clean.substr(0, clean.size() - 1),
                                Replace(clean, "title", ""),
                                Replace(clean, "title\n", ""),
                                Replace(clean, "title", "BINARY"),
                                Replace(clean, "title", "Binary dataset"),
                                Replace(clean, "LOOKUP_TABLE default\n", ""),
                                Replace(clean, "7 -8", "+7 -8.0") };
  Folder folder;
  for (const std::string& form : forms)
  {
    INFO(form);
    CHECK(Spell(folder.Read("A.VTK", form)) == "0 0 0, 1 0 0, 0 1 0, 1 1 0\n5(0 1 2)\ncell t Int32: 7 -8");
  }
  CHECK(folder.Warnings.empty());
}

TEST_CASE("A legacy binary block needs no line break after it, and may begin with one")
{
  const std::string end = GENERATE("\n"s, "\r\n"s);
  const std::string gap = GENERATE(""s, "\n"s);
  const std::string file = LegacyFile("BINARY", "UNSTRUCTURED_GRID" + end + "POINTS 2 double" + end) +
    Bytes<double>({ 0, 0, 0, 1, 2, 3 }, true) + gap + "CELLS 1 3" + end + Bytes<Int32>({ 2, 1, 0 }, true) +
    gap + "CELL_TYPES 1" + end + Bytes<Int32>({ 3 }, true) + gap +
    "POINT_DATA 2\nSCALARS a char 1\nLOOKUP_TABLE t" + end + "\n " + gap +
    "SCALARS b short\nLOOKUP_TABLE default" + end + "\n\r \t" + gap + "FIELD f 2\nid 1 2 vtkIdType" + end +
    Bytes<Int32>({ -1, 5 }, true) + gap + "on 1 2 bit" + end + "\x80" + gap;
  CHECK(Spell(Folder().Read("a.vtk", file)) ==
        "0 0 0, 1 2 3\n3(1 0)\npoint a Int8: 10, 32; point b Int16: 2573, 8201; point id Int64: -1, 5; point "
        "on UInt8: 1, 0");
}

TEST_CASE("Every kind of legacy attribute becomes a field")
{
  Folder folder;
  const cont::DataSet data = folder.Read(
    "a.vtk",
    LegacyFile("ASCII",
               "STRUCTURED_POINTS\nFIELD f 1\nTIME 1 1 double\n2.5\nDIMENSIONS 2 1 1\nCELL_DATA 1\n"
               "COLOR_SCALARS c 3\n0 0.5 1\nLOOKUP_TABLE table 1\n0 0 0 1\nVECTORS v short\n1 2 3\nNORMALS n "
               "float\n0 0 1\n"
               "TEXTURE_COORDINATES uv 2 double\n.5 1.\nTENSORS t unsigned_char\n1 2 3 4 5 6 7 8 9\nTENSORS6 "
               "s long\n1 2 3 4 5 6\n"
               "GLOBAL_IDS g vtkIdType\n9\nPEDIGREE_IDS p string\nsome%20text\nEDGE_FLAGS e unsigned_int\n1\n"
               "FIELD f 3\nNULL_ARRAY\nwords 2 1 string\n\nSCALARS\nair%20speed%25%C3%A9%zz 1 1 "
               "vtktypeuint64\n18446744073709551615\n"));
  CHECK(
    SpellFields(data) ==
    "whole TIME Float64: 2.5; cell c UInt8: 0 128 255; cell v Int16: 1 2 3; cell n Float32: 0 0 1; "
    "cell uv Float64: 0.5 1; cell t UInt8: 1 2 3 4 5 6 7 8 9; cell s Int64: 1 2 3 4 5 6; cell g Int64: 9; "
    "cell e UInt32: 1; cell air speed%é%zz UInt64: 18446744073709551615");
  CHECK(folder.Warnings ==
        "a.vtk: colour table \"table\" is skipped.\na.vtk: array \"p\" is skipped, since it holds strings.\n"
        "a.vtk: array \"words\" is skipped, since it holds strings.\n");
}

TEST_CASE("Legacy metadata end where the next array begins")
{
  const std::string metadata =
    "METADATA\nCOMPONENT_NAMES\n\nsecond%20one\nINFORMATION 2\nNAME RANGE LOCATION vtkDataArray\n"
    "DATA 2 0 1\nNAME LABELS LOCATION vtkAbstractArray\nDATA 2\nfirst\nsecond\n\n";
  const std::string body = TwoPoints + "FIELD f 3\na 2 2 int\n1 2 3 4\n" + metadata + "DATA 1 2 int\n5 6\n" +
    metadata + "NULL_ARRAY\nFIELD g 2\nb 1 2 int\n7 8\nmetadata 1 2 int\n9 0\n";
  CHECK(SpellFields(Folder().Read("a.vtk", LegacyFile("ASCII", body))) ==
        "point a Int32: 1 2, 3 4; point DATA Int32: 5, 6; point b Int32: 7, 8; point metadata Int32: 9, 0");
}

TEST_CASE("Reals are read in every spelling")
{
  const std::string body =
    "STRUCTURED_POINTS\nDIMENSIONS 6 1 1\nPOINT_DATA 6\n"
    "SCALARS f float 2\nnan NaN -inf +Infinity 1e-45 1.4E-40 1e-60 -1e60 -0 1.5D+2 1.#INF 1.#QNAN\n"
    "SCALARS d double\n4.9e-324 1e-310 -1e-400 1.7976931349e+308 0.25-100 1.000000e+000";
  CHECK(SpellFields(Folder().Read("a.vtk", LegacyFile("ASCII", body))) ==
        "point f Float32: nan nan, -inf inf, 1e-45 1.4e-40, 0 -inf, -0 150, inf nan; "
        "point d Float64: 5e-324, 1e-310, -0, inf, 2.5e-101, 1");
}

TEST_CASE("Cells become the shapes that a cell set has, and keep their values")
{
  Folder folder;
  const std::string cube = "POINTS 8 int\n0 0 0 1 0 0 0 1 0 1 1 0 0 0 1 1 0 1 0 1 1 1 1 1\n";
  const cont::DataSet mesh = folder.Read(
    "a.vtk",
    LegacyFile("ASCII",
               "UNSTRUCTURED_GRID\n" + cube +
                 "CELLS 7 29\n8 0 1 2 3 4 5 6 7\n5 0 1 2 3 4\n4 0 1 2 3\n2 6 7\n"
                 "2 1 2\n1 3\n0\nCELL_TYPES 7\n11 6 8 2 7 4 6\nCELL_DATA 7\nSCALARS c int\n0 1 2 3 4 5 6\n"));
  CHECK(SpellCells(mesh) ==
        "12(0 1 3 2 4 5 7 6) 5(0 1 2) 5(2 1 3) 5(2 3 4) 9(0 1 3 2) 1(6) 1(7) 3(1 2) 1(3) 0()");
  CHECK(SpellFields(mesh) == "cell c Int32: 0, 1, 1, 1, 2, 3, 3, 4, 5, 6");

  // Cell values count the sections in a fixed order, whatever their order in the file.
  const cont::DataSet surface = folder.Read(
    "a.vtk",
    LegacyFile("ASCII",
               "POLYDATA\n" + Square +
                 "TRIANGLE_STRIPS 1 5\n4 0 1 2 3\nLINES 3 5\nOFFSETS int\n0 2 5\n"
                 "CONNECTIVITY int\n0 1 1 2 3\nVERTICES 1 3\n2 3 2\nCELL_DATA 4\nSCALARS c int\n0 1 2 3\n"));
  CHECK(SpellCells(surface) == "1(3) 1(2) 3(0 1) 4(1 2 3) 5(0 1 2) 5(2 1 3)");
  CHECK(SpellFields(surface) == "cell c Int32: 0, 0, 1, 2, 3, 3");

  const std::string strip = LegacyFile("ASCII", "POLYDATA\n" + Square + "TRIANGLE_STRIPS 1 5\n4 0 1 2 3\n");
  CHECK(folder.Read("a.vtk", strip).GetCellSet().IsType<cont::CellSetSingleType<>>());
}

TEST_CASE("Legacy grids lie where the file puts them")
{
  Folder folder;
  const auto read = [&](const std::string& body) { return folder.Read("a.vtk", LegacyFile("ASCII", body)); };
  const cont::DataSet flat = read("STRUCTURED_POINTS\nORIGIN 5 0 1\nASPECT_RATIO 1 -2 0.5\nDIMENSIONS 1 3 3\n"
                                  "CELL_DATA 4\nSCALARS c int\n1 2 3 4");
  CHECK(Spell(flat) ==
        "5 0 1, 5 -2 1, 5 -4 1, 5 0 1.5, 5 -2 1.5, 5 -4 1.5, 5 0 2, 5 -2 2, 5 -4 2\n"
        "9(0 1 4 3) 9(1 2 5 4) 9(3 4 7 6) 9(4 5 8 7)\ncell c Int32: 1, 2, 3, 4");
  CHECK(flat.GetCellSet().IsType<cont::CellSetStructured<2>>());
  CHECK(flat.GetCoordinateSystem().GetData().IsType<cont::ArrayHandleUniformPointCoordinates>());

  CHECK(SpellPoints(read("STRUCTURED_POINTS\nEXTENT 2 3 -1 -1 0 0\nSPACING 0.5 3 1\n")) ==
        "1 -3 0, 1.5 -3 0");
  CHECK(SpellPoints(read("STRUCTURED_POINTS\nDIMENSIONS 2 1 1\nORIGIN 16777216 0 0\n")) ==
        "16777216 0 0, 16777217 0 0");
  CHECK(SpellPoints(read("STRUCTURED_POINTS\nDIMENSIONS 2 1 1\nDIRECTION 0 -1 0 1 0 0 0 0 1\n")) ==
        "0 0 0, 0 1 0");
  CHECK(Spell(read("STRUCTURED_POINTS\nDIMENSIONS 1 1 1\nCELL_DATA 1\nSCALARS c int\n4")) ==
        "0 0 0\n1(0)\ncell c Int32: 4");
  CHECK(SpellPoints(
          read("RECTILINEAR_GRID\nDIMENSIONS 2 1 1\nX_COORDINATES 2 int\n1 4\nY_COORDINATES 1 double\n0.1\n"
               "Z_COORDINATES 1 float\n2")) == "1 0.1 2, 4 0.1 2");
  CHECK(SpellCells(read("STRUCTURED_GRID\nDIMENSIONS 2 1 2\n" + Square)) == "9(0 1 3 2)");
}

TEST_CASE("No array is lost for its name")
{
  Folder folder;
  const cont::DataSet data = folder.Read(
    "a.vtk",
    LegacyFile(
      "ASCII",
      TwoPoints +
        "SCALARS a int\n1 2\nSCALARS a int\n3 4\nSCALARS a_2 int\n5 6\nSCALARS coordinates int\n7 8\n"));
  CHECK(Spell(data) ==
        "0 0 0, 1 0 0\n3(0 1)\npoint a Int32: 1, 2; point a_3 Int32: 3, 4; point a_2 Int32: 5, 6; "
        "point coordinates Int32: 7, 8");
  CHECK(folder.Warnings == "a.vtk: another array \"a\" is read as \"a_3\".\n");
}

TEST_CASE("VTKDataSetReader reads once, when it is asked")
{
  const Folder folder;
  io::VTKDataSetReader reader(folder.PathOf("a.vtk").c_str());
  CHECK(folder.ErrorOf([&] { reader.ReadDataSet(); }) ==
        "a.vtk: cannot be opened (No such file or directory).");
  folder.Put("a.vtk", LegacyFile("ASCII", TwoPoints));
  CHECK(reader.GetDataSet().GetNumberOfPoints() == 0);
  CHECK(reader.ReadDataSet().GetNumberOfPoints() == 2);
  folder.Put("a.vtk", "");
  CHECK(&reader.ReadDataSet() == &reader.GetDataSet());
}

TEST_CASE("The reader for one kind of legacy file refuses the others, and prints its header")
{
  const Folder folder;
  const std::string path = folder.Put(
    "a.vtk", "# vtk DataFile Version 3.0\nmy title\nASCII\nDATASET STRUCTURED_POINTS\nDIMENSIONS 2 2 2\n");
  io::VTKStructuredPointsReader reader(path);
  CHECK(reader.ReadDataSet().GetNumberOfPoints() == 8);
  std::ostringstream summary;
  reader.PrintSummary(summary);
  CHECK_HOLDS(
    summary.str(),
    "a.vtk\n\tVersion: 3.0\n\tTitle: my title\n\tFormat: ASCII\n\tDataSet type: STRUCTURED_POINTS\nDataSet:");
  CHECK_HOLDS(folder.ErrorOf([&] { io::VTKPolyDataReader(path).ReadDataSet(); }),
              "this reader is for POLYDATA");
}

} // namespace testing
