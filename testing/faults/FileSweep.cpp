// Fails each call of operator new in turn while files are written and read. A sanitizer shows what is then
// destroyed twice, or never.
#include "Heap.h"
#include "Work.h"

#include <vtkmlike/cont/ErrorBadAllocation.h>
#include <vtkmlike/io/ErrorIO.h>
#include <vtkmlike/io/ReadDataSet.h>
#include <vtkmlike/io/WriteDataSet.h>

#include <filesystem>
#include <fstream>

#include <unistd.h>

namespace testing
{

namespace
{

void IgnoreWarning(const std::string&) {}

/// `work` gives a number, which a run that has lost an allocation must give too unless it throws.
void SweepFileWork(const std::function<Id()>& work)
{
  const Id expected = work();
  const Id2 held = BytesHeldEverywhere();
  for (int skip = 0;; ++skip)
  {
    CAPTURE(skip);
    bool isRight = true;
    InjectHeapFaults(skip, 1);
    try
    {
      isRight = work() == expected;
    }
    catch (const io::ErrorIO& error)
    {
      isRight = std::string_view(error.what()).find("memory") != std::string_view::npos;
    }
    catch (const cont::ErrorBadAllocation&)
    {
    }
    catch (const std::bad_alloc&)
    {
    }
    const bool hasFailed = InjectHeapFaults(0, 0) == 0;
    REQUIRE(isRight);
    REQUIRE(BytesHeldEverywhere() == held);
    if (!hasFailed)
    {
      return;
    }
  }
}

} // namespace

TEST_CASE("Whichever call of operator new fails, reading or writing a file throws and loses nothing")
{
  const std::filesystem::path folder =
    std::filesystem::temp_directory_path() / ("vtkmlike-faults-" + std::to_string(getpid()));
  REQUIRE(std::filesystem::create_directory(folder));
  const auto sweepReading = [&](const std::string& name)
  {
    CAPTURE(name);
    const std::string path = folder / name;
    SweepFileWork(
      [&]
      {
        const DataSet data = io::ReadDataSet(path, { IgnoreWarning });
        return data.GetNumberOfFields() + 10 * data.GetNumberOfCells() + 1000 * data.GetNumberOfPoints();
      });
  };
  const auto sweepBoth = [&](const std::string& name, MeshKind kind, const Id3& points, bool compress)
  {
    CAPTURE(name);
    const std::string path = folder / name;
    const DataSet data = WithField(MakeBox(kind, points), Linear);
    const io::WriteOptions options{ .Compress = compress, .OnWarning = IgnoreWarning };
    SweepFileWork(
      [&]
      {
        io::WriteDataSet(data, path, options);
        return Id{ 0 };
      });
    sweepReading(name);
  };
  sweepBoth("a.vtk", MeshKind::Tetrahedra, Id3(2), false);
  sweepBoth("a.vti", MeshKind::Uniform, Id3(2), false);
  sweepBoth("a.vtr", MeshKind::Rectilinear, Id3(2), false);
  sweepBoth("a.vtu", MeshKind::Tetrahedra, Id3(2), true);
  sweepBoth("a.stl", MeshKind::Uniform, { 2, 2, 1 }, false);
  sweepBoth("a.ply", MeshKind::Uniform, { 2, 2, 1 }, false);
  // No failed write has left a file behind.
  CHECK(std::distance(std::filesystem::directory_iterator(folder), {}) == 6);

  const char* const texts[][2] = {
    { "a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0 0 1\ng top\nf 1//1 2//1 3//1\n" },
    { "a.nrrd", "NRRD0004\ntype: uchar\ndimension: 1\nsizes: 2\nencoding: raw\n\n12" },
    { "a.vtm",
      "<VTKFile type='vtkMultiBlockDataSet'><vtkMultiBlockDataSet><DataSet file='a.obj'/><DataSet "
      "file='a.nrrd'/>"
      "</vtkMultiBlockDataSet></VTKFile>" },
    { "a.pvd",
      "<VTKFile type='Collection'><Collection><DataSet timestep='1' file='a.nrrd'/></Collection></VTKFile>" },
    { "a.series", R"({"files": [{"name": "a.nrrd", "time": 1}]})" },
    { "cut.vtk",
      "# vtk DataFile Version 4.2\n\nASCII\nDATASET UNSTRUCTURED_GRID\nPOINTS 6 float\n"
      "0 0 0 2 0 0 0 2 0 1 0 0 1 1 0 0 1 1\nCELLS 2 25\n6 0 1 2 3 4 5\n17 4 3 0 2 1 3 0 1 5 3 1 2 5 3 2 0 5\n"
      "CELL_TYPES 2\n22 42\n" }
  };
  for (const auto& [name, text] : texts)
  {
    std::ofstream(folder / name) << text;
    sweepReading(name);
  }
  std::filesystem::remove_all(folder);
}

} // namespace testing
