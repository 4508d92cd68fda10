// libFuzzer's entry. Whatever the bytes are, reading them gives ErrorIO or a valid data set that can be
// written and read again. It works in the current folder, and FUZZ_FILE names the file, which chooses the
// parser.
#include <vtkmlike/io/FileFormats.h>
#include <vtkmlike/io/SeriesReader.h>
#include <vtkmlike/io/WriteDataSet.h>

#include <cstdio>
#include <cstdlib>
#include <string_view>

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
  if (!IsFor(name, { bytes, size }))
  {
    return -1;
  }
  std::FILE* const file = std::fopen(name, "wb");
  if (file == nullptr || std::fwrite(bytes, 1, size, file) != size || std::fclose(file) != 0)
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
