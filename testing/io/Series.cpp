// Reading series and blocks.
#include "Files.h"

#include <vtkmlike/io/Files.h>
#include <vtkmlike/io/SeriesReader.h>

#include <algorithm>

namespace testing
{

namespace
{

/// A row of points, whose field "a" has these values.
std::string RowWithValues(const std::string& values, const std::string& form = "type='Int32'")
{
  const Id points = std::count(values.begin(), values.end(), ' ') + 1;
  return XmlFile("ImageData", "", "WholeExtent='0 " + std::to_string(points - 1) + " 0 0 0 0'",
                 "<Piece Extent='0 " + std::to_string(points - 1) +
                   " 0 0 0 0'><PointData><DataArray Name='a' " + form + " format='ascii'>" + values +
                   "</DataArray></PointData></Piece>");
}

std::string PvdOf(const std::string& body)
{
  return XmlFile("Collection", "", "", body);
}

std::string VtmOf(const std::string& body)
{
  return XmlFile("vtkMultiBlockDataSet", "", "", body);
}

std::string ValuesOfA(const cont::DataSet& data)
{
  return SpellValues(data.GetField("a").GetData());
}

std::string NamesOfBlocks(const io::BlockReader& blocks)
{
  std::string names;
  for (const io::Block& block : blocks.GetBlocks())
  {
    names += block.GetName() + ";";
  }
  return names;
}

void PutRows(const Folder& folder)
{
  folder.Put("0.vti", RowWithValues("1 2"));
  folder.Put("1.vti", RowWithValues("3 4 5"));
  folder.Put("2.vti", RowWithValues("6.5 7", "type='Float32'"));
}

} // namespace

TEST_CASE("A series reads only its index, and then only the step that is asked for")
{
  const Folder folder;
  const std::string indexes[][2] = {
    { "a.pvd",
      PvdOf("<DataSet timestep='10' file='1.vti'/><DataSet timestep='-2.5' file='0.vti'/>"
            "<DataSet timestep='9' group='' part='0' file='absent.vti'/>") },
    { "A.PVD",
      "\xEF\xBB\xBF\r\n<vtkfile TYPE='collection'>\r\n<collection><!-- c --><dataset TimeStep=' 1.0D+1 ' "
      "FILE='.\\1.vti'/><dataset timestep='-.25e1' file='0.vti'/><dataset timestep='+9' "
      "file='absent.vti'/></collection></vtkfile>" },
    { "a.vti.series", R"({"file-series-version": "1.0", "files": [{"name": "1.vti", "time": 10},
           {"time": -2.5, "name": "0.vti"}, {"name": "absent.vti", "time": 9e0}]})" },
    { "a.series",
      "\xEF\xBB\xBF"
      R"( {"note": {"files": [1]}, "more": [",]\""], "Files": [{"Name": "1.vti",
           "Time": "10", "x": {"time": 3, "name": "b"}}, {"time": -2.5, "name": "0\u002evti",},
           {"name": "absent.vti", "time": 9}, ], "z": [{}]})" }
  };
  const int form = GENERATE(0, 1, 2, 3);
  const std::string& name = indexes[form][0];
  CAPTURE(name);
  const io::SeriesReader series(folder.Put(name, indexes[form][1]));
  CHECK(series.GetTimes() == std::vector<Float64>{ -2.5, 9, 10 });
  PutRows(folder);
  CHECK(ValuesOfA(series.ReadStep(0)) == "1, 2");
  const cont::DataSet last = series.ReadStep(2);
  CHECK(ValuesOfA(last) == "3, 4, 5");
  CHECK(last.GetTime() == 10);
  CHECK(last.GetGridPlace().has_value());
  CHECK_HOLDS(folder.ErrorOf([&] { series.ReadStep(1); }), "absent.vti: cannot be opened");
  CHECK_HOLDS(folder.ErrorOf([&] { series.ReadStep(3); }), "there is no step 3 among 3.");
  CHECK_HOLDS(folder.ErrorOf([&] { io::ReadDataSet(folder.PathOf(name)); }), "is a series of 3 steps");
  for (const auto& [time, step] : { std::pair(NegativeInfinity64(), 0),
                                    { 3.25, 0 },
                                    { 3.3, 1 },
                                    { 9, 1 },
                                    { 9.6, 2 },
                                    { Infinity64(), 2 } })
  {
    CHECK(series.FindStep(time) == step);
  }
}

TEST_CASE("A step has its parts by group, and the blocks of those that are files of blocks")
{
  const Folder folder;
  PutRows(folder);
  folder.Put("b.vtm", VtmOf("<DataSet name='in' file='0.vti'/><DataSet name='out' file='1.vti'/>"));
  const io::SeriesReader series(folder.Put(
    "a.pvd",
    PvdOf("<DataSet timestep='0' group='air' part='0' file='0.vti'/><DataSet timestep='1' file='b.vtm'/>"
          "<DataSet timestep='0' group='air' part='1' file='1.vti'/><DataSet timestep='0' name='lid' "
          "file='2.vti'/>"
          "<DataSet timestep='2' file='2.vti'/><DataSet timestep='2' file='b.vtm'/>")));
  CHECK(NamesOfBlocks(series.OpenStep(0)) == "air/0;air/1;lid;");
  CHECK(NamesOfBlocks(series.OpenStep(1)) == "in;out;");
  CHECK(NamesOfBlocks(series.OpenStep(2)) == "0;1/in;1/out;");
  CHECK(ValuesOfA(series.ReadStep(0)) == "1, 2, 3, 4, 5, 6.5, 7");
  const cont::DataSet air = series.OpenStep(0).Select({ "air" }).ReadJoined();
  CHECK(SpellCells(air) == "3(0 1) 3(2 3) 3(3 4)");
  CHECK(air.GetTime() == 0);
  CHECK(series.OpenStep(2).ReadPartitions().GetPartition(2).GetTime() == 2);
  CHECK(io::ListFiles(series.GetPath()).back() == folder.PathOf("1.vti"));
}

TEST_CASE("A time that a restart lists again is not counted twice unnoticed")
{
  Folder folder;
  PutRows(folder);
  const std::string again =
    "<DataSet timestep='1' part='0' file='0.vti'/><DataSet timestep='1.0' part='0' file=";
  CHECK(ValuesOfA(folder.Read("a.pvd", PvdOf(again + "'./0.vti'/>"))) == "1, 2");
  CHECK(folder.Warnings.empty());
  CHECK(ValuesOfA(folder.Read("a.pvd", PvdOf(again + "'1.vti'/>"))) == "1, 2, 3, 4, 5");
  CHECK_HOLDS(folder.Warnings, "a.pvd: several files have the same time and part, first at 1.");
  CHECK(ValuesOfA(folder.Read(
          "a.series", R"({"files": [{"name": "1.vti", "time": 1}, {"name": "0.vti", "time": 1}]})")) ==
        "1, 2");
  CHECK_HOLDS(folder.Warnings, "first at 1. The last that is listed is read.");
  CHECK(!folder.Read("a.pvd", PvdOf("<DataSet file='0.vti'/>")).GetTime());
}

TEST_CASE("Nested blocks have names, and are read when asked for")
{
  const Folder folder;
  const std::string time = "<FieldData><DataArray type='Float32' Name='TimeValue' NumberOfTuples='1' "
                           "format='ascii'>4</DataArray></FieldData>";
  const io::BlockReader blocks(folder.Put(
    "a.vtm",
    XmlFile(
      "vtkMultiBlockDataSet", "", "",
      "<DataSet index='0' name='a &amp; b' file='0.vti'/><DataSet index='1'/><Block index='2' name='wall'>"
      "<Piece name='top'><DataSet index='5' file='1.vti'/></Piece><DataSet name='topmost' "
      "file='2.vti'/></Block>"
      "<DataSet name='again' file='0.vti'/>",
      time)));
  CHECK(NamesOfBlocks(blocks) == "a & b;wall/top/5;wall/topmost;again;");
  CHECK(blocks.GetBlocks()[1].Names == std::vector<std::string>{ "wall", "top", "5" });
  folder.Put("1.vti", RowWithValues("3 4 5"));
  CHECK(ValuesOfA(blocks.ReadBlock(1)) == "3, 4, 5");
  CHECK(blocks.Select({ "wall/top" }).ReadJoined().GetTime() == 4);
  const std::vector<std::string> unknown{ "wall", "wal" };
  CHECK_HOLDS(folder.ErrorOf([&] { blocks.Select(unknown); }),
              R"(no block "wal". The blocks are "a & b", "wall/top/5")");
  CHECK_HOLDS(folder.ErrorOf([&] { blocks.ReadBlock(4); }), "no block 4 among 4");

  PutRows(folder);
  std::vector<double> progress;
  const cont::DataSet all =
    io::ReadDataSet(blocks.GetPath(), { {}, [&](double done) { progress.push_back(done); } });
  CHECK(ValuesOfA(all) == "1, 2, 3, 4, 5, 6.5, 7");
  CHECK((std::is_sorted(progress.begin(), progress.end()) && progress.back() == 1));
  CHECK(blocks.ReadPartitions().GetNumberOfPartitions() == 4);
  CHECK_HOLDS(folder.ErrorOf([&] { io::RequireInputSpared(blocks.GetPath(), folder.PathOf("2.vti")); }),
              "this is a part of the input");
}

TEST_CASE("Joined blocks keep the fields that they agree on")
{
  Folder folder;
  PutRows(folder);
  const std::string both = VtmOf("<DataSet file='0.vti'/><DataSet file='1.vti'/>");
  folder.Put("1.vti", RowWithValues("9007199254740993 4", "type='Int64'"));
  CHECK(SpellFields(folder.Read("a.vtm", both)) == "point a Int64: 1, 2, 9007199254740993, 4");
  folder.Put("1.vti", Replace(RowWithValues("3 4", "type='Int32' NumberOfComponents='2'"), "3 4", "3 4 5 6"));
  CHECK(SpellFields(folder.Read("a.vtm", both)).empty());
  CHECK_HOLDS(folder.Warnings, "array \"a\" is skipped, since its components differ");
  CHECK(folder.Read("a.vtm", VtmOf("")).GetNumberOfPoints() == 0);
}

TEST_CASE("An index is the same however it was saved")
{
  const std::string files[][2] = {
    { "a.pvd", PvdOf("\n<DataSet timestep='2.5' part='0' file='sub/1.vti'/>\n") },
    { "a.vtm", VtmOf("\n<Block index='0'>\n<DataSet index='0' file='sub/1.vti'/>\n</Block>\n") },
    { "a.series", "{ \"files\": [\n{ \"name\": \"sub/1.vti\", \"time\": 2.5 }\n] }" }
  };
  Folder folder;
  folder.Put("sub/1.vti", RowWithValues("3 4 5"));
  for (const auto& [name, text] : files)
  {
    const std::string expected = Spell(folder.Read(name, text));
    CHECK(ValuesOfA(folder.Read(name)) == ValuesOfA(folder.Read("sub/1.vti")));
    const std::string forms[] = { Replace(text, "\n", "\r\n"),
                                  Replace(text, "\n", "\r"),
                                  Replace(Replace(text, " ", " \t\n"), "=", " = "),
                                  "\xEF\xBB\xBF\n" + text + "\n\n",
                                  Replace(text, "2.5", "25E-1"),
                                  Replace(text, "sub/", name == "a.series" ? R"(.\\sub\\)" : R"(.\sub\)"),
                                  Replace(Replace(Replace(text, "<DataSet ", "<dataset "), "file", "FILE"),
                                          "time", "Time") };
    for (const std::string& form : forms)
    {
      CAPTURE(form);
      CHECK(Spell(folder.Read(name, form)) == expected);
    }
    const std::string capitals = name == "a.pvd" ? "A.PVD" : (name == "a.vtm" ? "A.VTM" : "A.SERIES");
    CHECK(Spell(folder.Read(capitals, text)) == expected);
  }
  CHECK(folder.Warnings.empty());
}

TEST_CASE("A bad index of steps or blocks is refused with the cause")
{
  Folder folder;
  const std::string cases[][3] = {
    { "a.pvd", PvdOf("<DataSet timestep='0,5' file='a'/>"), "timestep must be a finite number, not \"0,5\"" },
    { "a.pvd", PvdOf("<DataSet timestep='nan' file='a'/>"), "timestep must be a finite number" },
    { "a.pvd", PvdOf("<DataSet timestep='1'/>"), "names no file" },
    { "a.pvd", PvdOf("<DataSet timestep='1' file='a'/><DataSet file='b'/>"),
      "only some DataSets have a timestep" },
    { "a.pvd", PvdOf("<DataSet timestep='1' file='a.pvd'/>"), "is a series itself" },
    { "a.pvd", PvdOf(""), "is a series of 0 steps" },
    { "a.pvd", "<VTKFile type='Collection'><Collection>", "ends inside the element \"Collection\"" },
    { "a.pvd", RowWithValues("1 2"), "that of a series, but its type is \"ImageData\"" },
    { "a.xml", PvdOf(""), "needs a name that ends in .pvd" },
    { "a.vtm", VtmOf("<DataSet file='a.vtm'/>"), "must be a data set, not a series or a file of blocks" },
    { "a.vtm", VtmOf("<Block name='" + std::string(1025, 'x') + "'/>"), "limit of 1024 bytes" },
    { "a.series", "", "the file is empty" },
    { "a.series", "[]", "there is no list \"files\"" },
    { "a.series", R"({"files": ["a"]})", "entry 1 of \"files\" must be an object" },
    { "a.series", R"({"files": [{"name": "a", "time": 1}, {"time": 2}]})",
      R"(entry 2 of "files" needs a "name")" },
    { "a.series", R"({"files": [{"name": "a", "time": null}]})", "needs a \"time\"" },
    { "a.series", "{\"files\":\n[{'name'", "line 2: this is not valid JSON, at" },
    { "a.series", R"({"files": [)", "it ends too soon" },
    { "a.series", std::string(65, '['), "limit of 64 deep" }
  };
  for (const auto& [name, text, cause] : cases)
  {
    CHECK_HOLDS(folder.Refusal(name, text), cause);
  }
  const std::string loop = folder.Put("a.vtm", VtmOf("<DataSet file='a.vtm'/>"));
  CHECK(io::ListFiles(loop).size() == 2);
}

} // namespace testing
