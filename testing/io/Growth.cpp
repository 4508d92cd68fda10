// The time to read a file grows no faster than the file, whichever part of it grows. Surfaces.cpp has the
// same check for surfaces.
#include "Growth.h"
#include "NiftiFile.h"

#include <vtkmlike/io/SeriesReader.h>

#include <algorithm>
#include <cmath>

namespace testing
{

namespace
{

Id CountPointsIn(const std::string& path)
{
  return io::ReadDataSet(path, { [](const std::string&) {} }).GetNumberOfPoints();
}

/// A legacy mesh whose points wind twice round a circle, or a star, at two heights.
std::string RingsFile(int points, double dent, const std::string& cells, int count, int type)
{
  std::ostringstream text;
  text << "UNSTRUCTURED_GRID\nPOINTS " << points << " double\n";
  text.precision(17);
  for (int i = 0; i < points; ++i)
  {
    const double angle = 4 * Pi() * i / points;
    const double radius = 1 - dent * (i % 2);
    text << radius * std::cos(angle) << ' ' << radius * std::sin(angle) << ' ' << 2 * i / points << '\n';
  }
  text << "CELLS " << count << ' ' << std::ranges::count(cells, ' ') << '\n'
       << cells << "\nCELL_TYPES " << count << '\n'
       << NumberRows(std::to_string(type) + ' ', count);
  return LegacyFile("ASCII", text.str());
}

} // namespace

TEST_CASE("An index of ten times the size takes about ten times as long")
{
  Folder folder;
  const auto countSteps = [](const std::string& path) { return io::SeriesReader(path).GetNumberOfSteps(); };
  const auto pvd = [](int count)
  { return XmlFile("Collection", "", "", NumberRows("<DataSet timestep='-@' file='@.vti'/>", count)); };
  CheckGrowth(folder, "a.pvd", 500, pvd, countSteps);
  const auto series = [](int count)
  { return "{\"files\": [" + NumberRows(R"({"name": "@.vti", "time": -@},)", count) + "]}"; };
  CheckGrowth(folder, "a.series", 500, series, countSteps);

  // Both the blocks and the index's own fields grow.
  const std::string field = "<DataArray type='Int8' Name='@' NumberOfTuples='1' format='ascii'>1</DataArray>";
  const auto blocks = [&](int count)
  {
    for (int block = 0; block < count; ++block)
    {
      folder.Put("block" + std::to_string(block) + ".obj", "v 0 0 0\np 1\n");
    }
    return XmlFile("vtkMultiBlockDataSet", "", "", NumberRows("<DataSet file='block@.obj'/>", count),
                   "<FieldData>" + NumberRows(field, count) + "</FieldData>");
  };
  CheckGrowth(folder, "a.vtm", 40, blocks, CountPointsIn);
}

TEST_CASE("The parts of a step share their indexes' fields, up to the limit")
{
  Folder folder;
  const auto putPart = [&](const std::string& name, const std::string& prefix, int fields)
  {
    const std::string field =
      "<DataArray type='Int8' Name='" + prefix + "@' NumberOfTuples='1' format='ascii'>1</DataArray>";
    folder.Put(name,
               XmlFile("vtkMultiBlockDataSet", "", "", "",
                       "<FieldData>" + NumberRows(field, fields) + "</FieldData>"));
  };
  const auto open = [&](int parts)
  {
    const std::string text = XmlFile("Collection", "", "", NumberRows("<DataSet file='@.vtm'/>", parts));
    return io::SeriesReader(folder.Put("a.pvd", text)).OpenStep(0);
  };
  putPart("0.vtm", "a", 3);
  putPart("1.vtm", "a", 5);
  CHECK(open(2).GetFields().size() == 5);
  for (int part = 2; part < 102; ++part)
  {
    putPart(std::to_string(part) + ".vtm", std::to_string(part) + "_", 100);
  }
  CHECK_HOLDS(folder.ErrorOf([&] { open(102); }), "more fields than the limit of 10000.");
}

TEST_CASE("Compressed data of ten times the size take about ten times as long, even in the smallest pieces")
{
  Folder folder;
  const auto nifti = [](int count)
  {
    const NiftiFile file{ .Dim = { 2, 10, count / 10.0 } };
    const std::string sample = Gzip("12");
    std::string bytes = Gzip(file.GetHeader());
    for (int i = 0; i < count; ++i)
    {
      bytes += sample;
    }
    return bytes;
  };
  CheckGrowth(folder, "a.nii.gz", 1000, nifti, CountPointsIn);

  for (const io::Compressor compressor : { io::Compressor::LZ4, io::Compressor::LZMA })
  {
    // The writer's block for one byte is repeated.
    folder.Write(folder.Read("one.vti", RowFile(1, "", "type='Int8' format='ascii'", "7")), "one.vti",
                 { .Compress = true, .CompressWith = compressor });
    const std::string one = folder.Get("one.vti");
    const std::size_t header = one.find(Bytes<UInt64>({ 1, 65'536, 1 }));
    REQUIRE(header != std::string::npos);
    const std::string length = one.substr(header + 24, 8);
    const std::string block = one.substr(header + 32, static_cast<unsigned char>(length[0]));
    const auto xml = [&](int count)
    {
      std::string lengths = Bytes<UInt64>({ static_cast<UInt64>(count), 1, 1 });
      std::string blocks;
      for (int i = 0; i < count; ++i)
      {
        lengths += length;
        blocks += block;
      }
      return RowFile(count,
                     "header_type='UInt64' compressor='vtk"s +
                       (compressor == io::Compressor::LZ4 ? "LZ4" : "LZMA") + "DataCompressor'",
                     "type='Int8' format='appended' offset='0'", "", AppendedRaw(lengths + blocks));
    };
    CheckGrowth(folder, "a.vti", 100, xml, CountPointsIn);
  }
}

TEST_CASE("Ten times the cells to cut, or a cell of ten times the size, take about ten times as long")
{
  Folder folder;
  const auto many = [](int count)
  { return RingsFile(count + count % 2, 0, NumberRows("10 0 1 2 3 4 5 6 7 8 @ ", count), count, 24); };
  CheckGrowth(folder, "quadratic.vtk", 200, many, CountPointsIn);

  const auto lagrange = [](int count)
  {
    const auto side = static_cast<int>(std::ceil(std::cbrt(count)));
    const int nodes = side * side * side;
    return RingsFile(nodes, 0, std::to_string(nodes) + ' ' + NumberRows("@ ", nodes), 1, 72);
  };
  CheckGrowth(folder, "lagrange.vtk", 1000, lagrange, CountPointsIn);

  for (const double dent : { 0.0, 0.5 })
  {
    const auto prism = [dent](int sides)
    {
      std::ostringstream faces;
      faces << 7 * sides + 3 << ' ' << sides + 2 << ' ';
      for (int i = 0; i < 2 * sides; ++i)
      {
        faces << (i % sides == 0 ? std::to_string(sides) + ' ' : "") << i << ' ';
      }
      for (int i = 0; i < sides; ++i)
      {
        faces << "4 " << i << ' ' << (i + 1) % sides << ' ' << sides + (i + 1) % sides << ' ' << sides + i
              << ' ';
      }
      return RingsFile(2 * sides, dent, faces.str(), 1, 42);
    };
    CheckGrowth(folder, "polyhedron.vtk", 100, prism, CountPointsIn);
  }
}

} // namespace testing
