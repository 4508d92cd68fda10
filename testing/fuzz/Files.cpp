// libFuzzer's entry. Whatever the bytes are, reading them gives ErrorIO or a valid data set that can be
// written and read again. It works in the current folder, and FUZZ_FILE names the file, which chooses the
// parser. Inputs that lack the text FUZZ_NEEDS are passed over. For cells.vtk, the bytes are not the file but
// a plan of it.
#include <vtkmlike/io/FileFormats.h>
#include <vtkmlike/io/SeriesReader.h>
#include <vtkmlike/io/WriteDataSet.h>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

namespace
{

using namespace vtkmlike;

void Ignore(const std::string&) {}

bool IsFor(std::string_view name, std::string_view bytes)
{
  const bool isXml = bytes.starts_with('<');
  const bool isLegacy = bytes.starts_with("# vtk");
  const bool isNrrd = bytes.starts_with("NRRD");
  const bool isPly = bytes.starts_with("ply");
  const bool isForXml = name.ends_with(".xml") || name.ends_with(".pvd") || name.ends_with(".vtm");
  return name.ends_with(".ply") == isPly && isForXml == isXml && name.ends_with(".vtk") == isLegacy &&
    name.ends_with(".nrrd") == isNrrd;
}

/// A legacy file of cells that must be cut, whose syntax is right whatever the bytes are. The points lie on a
/// coarse lattice, so that many are in one plane, line or place.
std::string SpellCells(std::string_view plan)
{
  const auto take = [&](std::size_t limit) -> std::size_t
  {
    const std::size_t byte = plan.empty() ? 0 : static_cast<unsigned char>(plan[0]);
    plan.remove_prefix(plan.empty() ? 0 : 1);
    return byte % limit;
  };
  const std::size_t points = 4 + take(60);
  std::string text = "# vtk DataFile Version 4.2\n\nASCII\nDATASET UNSTRUCTURED_GRID\nPOINTS " +
    std::to_string(points) + " float\n";
  for (std::size_t i = 0; i < 3 * points; ++i)
  {
    text += std::to_string(take(8)) + ' ';
  }

  // Types, with a number of nodes that they can have. A polyhedron is a prism on a polygon.
  constexpr std::size_t kinds[][2] = {
    { 42, 6 },  { 42, 8 },  { 42, 16 }, { 42, 24 }, { 10, 4 },  { 12, 8 },  { 13, 6 },  { 14, 5 },
    { 15, 10 }, { 16, 12 }, { 21, 3 },  { 22, 6 },  { 23, 8 },  { 24, 10 }, { 25, 20 }, { 26, 15 },
    { 27, 13 }, { 28, 9 },  { 29, 27 }, { 30, 6 },  { 31, 12 }, { 32, 18 }, { 33, 24 }, { 34, 7 },
    { 35, 4 },  { 36, 10 }, { 37, 19 }, { 68, 5 },  { 69, 10 }, { 70, 16 }, { 71, 15 }, { 71, 35 },
    { 72, 64 }, { 73, 21 }, { 73, 40 }, { 74, 5 }
  };
  std::vector<std::size_t> numbers;
  std::string types;
  std::size_t cells = 0;
  for (; cells < 6 && !plan.empty(); ++cells)
  {
    const auto [type, size] = kinds[take(std::size(kinds))];
    types += std::to_string(type) + ' ';
    std::vector<std::size_t> ids;
    while (ids.size() < size)
    {
      ids.push_back((ids.size() + take(points)) % points);
    }
    if (type == 42)
    {
      const std::size_t sides = size / 2;
      std::vector<std::size_t> faces{ sides + 2 };
      for (std::size_t i = 0; i < size; ++i)
      {
        faces.insert(faces.end(), i % sides == 0 ? 1 : 0, sides);
        faces.push_back(ids[i]);
      }
      for (std::size_t i = 0; i < sides; ++i)
      {
        faces.insert(faces.end(),
                     { 4, ids[i], ids[(i + 1) % sides], ids[sides + (i + 1) % sides], ids[sides + i] });
      }
      ids = faces;
    }
    numbers.push_back(ids.size());
    numbers.insert(numbers.end(), ids.begin(), ids.end());
  }
  text += "\nCELLS " + std::to_string(cells) + ' ' + std::to_string(numbers.size()) + '\n';
  for (const std::size_t number : numbers)
  {
    text += std::to_string(number) + ' ';
  }
  text += "\nCELL_TYPES " + std::to_string(cells) + '\n' + types + "\nPOINT_DATA " + std::to_string(points) +
    "\nSCALARS f short\nLOOKUP_TABLE default\n";
  for (std::size_t point = 0; point < points; ++point)
  {
    text += std::to_string(point) + ' ';
  }
  return text;
}

/// Of a series, the last step.
cont::DataSet ReadAny(const std::string& path)
{
  if (io::FindFileFormat(path, io::FileFormat::Series) == nullptr)
  {
    return io::ReadDataSet(path, { Ignore });
  }
  const io::SeriesReader series(path, { Ignore });
  return series.ReadStep(series.GetNumberOfSteps() - 1, { Ignore });
}

void CheckRewriting(const cont::DataSet& data, const std::string& path)
{
  try
  {
    io::WriteDataSet(data, path, { .OnWarning = Ignore });
  }
  catch (const io::ErrorIO&)
  {
    return;
  }
  // STL and PLY cut polygons and drop some cells, but must open too.
  const Id cells = io::ReadDataSet(path, { Ignore }).GetNumberOfCells();
  if (path.find(".vt") != std::string::npos && cells != data.GetNumberOfCells())
  {
    std::abort();
  }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size)
{
  static const char* const name = secure_getenv("FUZZ_FILE");
  static const char* const needed = secure_getenv("FUZZ_NEEDS");
  const std::string text =
    name == std::string_view("cells.vtk") ? SpellCells({ bytes, size }) : std::string(bytes, size);
  if (!IsFor(name, text) || (needed != nullptr && text.find(needed) == std::string::npos))
  {
    return -1;
  }
  std::FILE* const file = std::fopen(name, "wb");
  if (file == nullptr || std::fwrite(text.data(), 1, text.size(), file) != text.size() ||
      std::fclose(file) != 0)
  {
    std::abort();
  }

  cont::DataSet data;
  try
  {
    data = ReadAny(name);
  }
  catch (const io::ErrorIO&)
  {
    return 0;
  }
  data.CheckSizes();
  if (data.GetCellSet().GetData().Rank == 0)
  {
    cont::internal::CheckCells(data.GetCellSet().GetData());
  }
  // A grid without fields can be vast in a few bytes.
  if (data.GetNumberOfPoints() < 10'000)
  {
    const char* const outputs[] = { "out.vtk", "out.vtu", "out.vtp", "out.vts",
                                    "out.vtr", "out.vti", "out.stl", "out.ply" };
    CheckRewriting(data, outputs[size % std::size(outputs)]);
  }
  return 0;
}
