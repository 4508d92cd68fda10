// The data sets in the files that earlier releases wrote. WriteSamples.cpp includes this header when it is
// built against such a release, so it uses only names that version 0.1.0 has.
#pragma once

#include <vtkmlike/cont/DataSetBuilderCurvilinear.h>
#include <vtkmlike/cont/DataSetBuilderExplicit.h>
#include <vtkmlike/cont/DataSetBuilderRectilinear.h>
#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/io/WriteDataSet.h>

#include <limits>
#include <numeric>

namespace testing::samples
{

using namespace vtkmlike;
using cont::DataSet;
using Association = cont::Field::Association;

/// `count` values from the index `first` on, of a sequence that has the extremes of T and needs all its
/// digits.
template <typename T>
std::vector<T> Sequence(Id first, Id count)
{
  using Limits = std::numeric_limits<T>;
  std::vector<T> values;
  for (Id index = first; index < first + count; ++index)
  {
    const T extremes[] = { Limits::lowest(), Limits::max(), Limits::denorm_min() };
    values.push_back(index < 3 ? extremes[index] : static_cast<T>(static_cast<double>(index % 380) / 3));
  }
  return values;
}

/// Adds point or cell fields to a data set. If that is a piece, `First` is its first item's index in the
/// whole.
struct FieldAdder
{
  DataSet& Data;
  Association Where;
  Id First = 0;

  Id Count() const
  {
    return Where == Association::Points ? Data.GetNumberOfPoints() : Data.GetNumberOfCells();
  }

  template <typename T>
  void Add(const std::string& name, IdComponent components = 1) const
  {
    const auto flat = cont::make_ArrayHandleMove(Sequence<T>(First * components, Count() * components));
    Data.AddField(name, Where, cont::UnknownArrayHandle(flat, components));
  }

  template <typename T>
  void AddRepeating(const std::string& name, const std::vector<T>& period) const
  {
    std::vector<T> values;
    for (Id index = First; index < First + Count(); ++index)
    {
      values.push_back(period[static_cast<std::size_t>(index) % period.size()]);
    }
    Data.AddField(name, Where, cont::make_ArrayHandleMove(std::move(values)));
  }
};

/// A scalar and a vector at the points, and an integer at the cells.
inline DataSet WithPlainFields(DataSet data, Id firstPoint = 0, Id firstCell = 0)
{
  FieldAdder{ data, Association::Points, firstPoint }.Add<Float32>("f");
  FieldAdder{ data, Association::Points, firstPoint }.Add<Float64>("velocity", 3);
  FieldAdder{ data, Association::Cells, firstCell }.Add<Int16>("f");
  return data;
}

inline void AddEveryType(const FieldAdder& fields)
{
  fields.Add<Int8>("a");
  fields.Add<UInt8>("b", 3);
  fields.Add<Int16>("c", 2);
  fields.Add<UInt16>("d");
  fields.Add<Int32>("e", 4);
  fields.Add<UInt32>("f");
  fields.Add<Int64>("g");
  fields.Add<UInt64>("h", 6);
  fields.Add<Float32>("i", 9);
  fields.Add<Float64>("j");
  fields.Add<Float32>("normals", 3);
  constexpr Float64 infinity = std::numeric_limits<Float64>::infinity();
  fields.AddRepeating<Float64>("missing",
                               { std::numeric_limits<Float64>::quiet_NaN(), infinity, -infinity, -0.0 });
}

/// Names that need escapes, or that look like a format's own words.
inline void AddAwkwardNames(const FieldAdder& fields)
{
  for (const char* name :
       { "METADATA", "two words", " padded ", "100%20", "<a href=\"'&amp;'\">", "tab\tand\nline",
         "\xCF\x81 (kg/m\xC2\xB3)", "NULL_ARRAY", "POINT_DATA", "LOOKUP_TABLE", "1", "#", "Points",
         "connectivity", "x", "vertex_indices", "end_header", "a_0" })
  {
    fields.Add<Int16>(name);
  }
  fields.Add<Int16>("a", 2);
}

/// Names that meant nothing to version 0.1.0 and to which later ones give a meaning, on values that do not
/// fit it.
inline void AddReservedNames(const FieldAdder& fields)
{
  for (const char* name : { "vtkGhostType", "vtkGhostLevels", "TimeValue", "vtkOriginalCellIds",
                            "HigherOrderDegrees", "rgb", "red", "green", "blue", "u", "v", "nx", "ny", "nz" })
  {
    fields.AddRepeating<Float32>(name, { 0.25F, -7, 300.5F });
  }
}

inline void AddGhostMarks(const FieldAdder& fields)
{
  const UInt8 hidden = fields.Where == Association::Points ? 2 : 32;
  fields.AddRepeating<UInt8>("vtkGhostType", { 0, 1, hidden });
}

inline DataSet AtPointsAndCells(DataSet data, void (*add)(const FieldAdder&))
{
  add({ data, Association::Points });
  add({ data, Association::Cells });
  return data;
}

enum class Grid
{
  Uniform,
  Rectilinear,
  Curvilinear
};

/// The layers of a grid of 3 x 2 x n points, from the layer `first` on.
inline DataSet MakeLayers(Grid kind, Id first, Id layers)
{
  const Id3 size{ 3, 2, layers };
  std::vector<Float64> heights(static_cast<std::size_t>(layers));
  std::iota(heights.begin(), heights.end(), first);
  std::vector<Vec3f_64> points;
  for (Id index = 6 * first; index < 6 * (first + layers); ++index)
  {
    points.push_back(Vec3f_64(Id3{ index % 3, index / 3 % 2, index / 6 }) +
                     0.01 * static_cast<double>(index));
  }
  const DataSet grids[] = {
    cont::DataSetBuilderUniform::Create(size, Vec3f_64{ 0.1, -2, heights[0] }, Vec3f_64{ 0.5, -1, 1 }),
    cont::DataSetBuilderRectilinear::Create<std::vector<Float64>>({ 0, 0.1, 4 }, { 1, -1 }, heights),
    cont::DataSetBuilderCurvilinear::Create(points, size)
  };
  return WithPlainFields(grids[static_cast<int>(kind)], 6 * first, 2 * first);
}

/// Triangles that share no points, from the number `first` on.
inline DataSet MakeTriangles(Id first, Id count)
{
  std::vector<Vec3f_32> points;
  for (Id index = 3 * first; index < 3 * (first + count); ++index)
  {
    points.push_back(Vec3f_32(Id3{ index, index % 3 / 2, -index / 3 }) / 4);
  }
  std::vector<Id> ids(points.size());
  std::iota(ids.begin(), ids.end(), 0);
  return cont::DataSetBuilderExplicit::Create(points, CellShapeTagTriangle{}, 3, ids);
}

/// Cells of these shapes and sizes on the corners of a cube.
inline DataSet MakeCells(const std::vector<UInt8>& shapes, const std::vector<IdComponent>& sizes)
{
  const std::vector<Vec3f_64> corners{ { 0, 0, 0 },   { 0.1, 0, 0 },   { 0.1, 0.1, 0 },   { 0, 0.1, 0 },
                                       { 0, 0, 0.1 }, { 0.1, 0, 0.1 }, { 0.1, 0.1, 0.1 }, { 0, 0.1, 0.1 } };
  std::vector<Id> ids;
  for (const IdComponent size : sizes)
  {
    ids.resize(ids.size() + static_cast<std::size_t>(size));
    std::iota(ids.end() - size, ids.end(), 0);
  }
  return WithPlainFields(cont::DataSetBuilderExplicit::Create(corners, shapes, sizes, ids));
}

struct Sample
{
  std::string Name;
  DataSet Data;
  std::vector<std::string> Extensions;
};

inline std::vector<Sample> ListSamples()
{
  using Uniform = cont::DataSetBuilderUniform;
  const DataSet triangles = MakeTriangles(0, 4);
  DataSet wholeFields = Uniform::Create(Id3(2));
  wholeFields.AddField("TimeValue", Association::WholeDataSet, cont::make_ArrayHandle<Float64>({ 0.1 }));
  wholeFields.AddField("no values", Association::WholeDataSet, cont::ArrayHandle<Int32>());
  wholeFields.AddField("table", Association::WholeDataSet,
                       cont::make_ArrayHandle<Id2>({ { 1, 2 }, { 3, 4 } }));
  DataSet twoTimes = triangles;
  twoTimes.AddField("TimeValue", Association::WholeDataSet, cont::make_ArrayHandle<Int32>({ 1, 2 }));
  DataSet point = Uniform::Create(Id3(1));
  point.SetCellSet(
    cont::DataSetBuilderExplicit::Create(std::vector<Vec3f>(1), CellShapeTagVertex{}, 1, std::vector<Id>(1))
      .GetCellSet());
  // It fills several compressed blocks.
  DataSet longRow = Uniform::Create(Id{ 16384 });
  FieldAdder{ longRow, Association::Points }.Add<Int64>("f");

  const std::vector<std::string> image{ "vtk", "vti", "vtr", "vts", "vtu" };
  const std::vector<std::string> surface{ "vtk", "vtu", "vtp", "ply" };
  return {
    { "uniform", MakeLayers(Grid::Uniform, 0, 3), image },
    { "rectilinear", MakeLayers(Grid::Rectilinear, 0, 3), { "vtk", "vtr", "vts", "vtu" } },
    { "curvilinear", MakeLayers(Grid::Curvilinear, 0, 3), { "vtk", "vts", "vtu" } },
    { "sheet",
      WithPlainFields(Uniform::Create(Id3{ 3, 1, 2 })),
      { "vtk", "vti", "vtr", "vts", "vtp", "ply" } },
    { "row", WithPlainFields(Uniform::Create(Id3{ 1, 4, 1 })), image },
    { "point", WithPlainFields(point), image },
    { "long-row", longRow, { "vti" } },
    { "solids",
      MakeCells({ CELL_SHAPE_HEXAHEDRON, CELL_SHAPE_WEDGE, CELL_SHAPE_PYRAMID, CELL_SHAPE_TETRA,
                  CELL_SHAPE_EMPTY, CELL_SHAPE_POLYGON, CELL_SHAPE_VERTEX },
                { 8, 6, 5, 4, 0, 3, 1 }),
      { "vtk", "vtu" } },
    { "flat",
      MakeCells({ CELL_SHAPE_VERTEX, CELL_SHAPE_LINE, CELL_SHAPE_POLY_LINE, CELL_SHAPE_TRIANGLE,
                  CELL_SHAPE_QUAD, CELL_SHAPE_POLYGON },
                { 1, 2, 4, 3, 4, 5 }),
      { "vtk", "vtu", "vtp" } },
    { "polygons", MakeCells({ CELL_SHAPE_TRIANGLE, CELL_SHAPE_QUAD, CELL_SHAPE_POLYGON }, { 3, 4, 5 }),
      surface },
    { "no-cells", MakeCells({}, {}), surface },
    { "empty", WithPlainFields(MakeTriangles(0, 0)), { "vtk", "vtu", "vtp", "ply", "stl" } },
    { "triangles", triangles, { "stl" } },
    { "types", AtPointsAndCells(triangles, AddEveryType), surface },
    { "names", AtPointsAndCells(triangles, AddAwkwardNames), surface },
    { "reserved", AtPointsAndCells(triangles, AddReservedNames), surface },
    { "ghost-mesh", AtPointsAndCells(triangles, AddGhostMarks), surface },
    { "ghost-grid", AtPointsAndCells(Uniform::Create(Id3(3)), AddGhostMarks), image },
    { "whole-fields", wholeFields, image },
    { "two-times", twoTimes, { "vtk", "vtp" } },
  };
}

/// A data set that two ranks write under an index.
struct SplitSample
{
  Sample Whole;
  DataSet Pieces[2];
  /// If so, the second piece starts at the point (0, 0, 1).
  bool IsGrid;
};

inline std::vector<SplitSample> ListSplitSamples()
{
  const auto split = [](Grid kind, const char* name, const std::vector<std::string>& extensions)
  {
    return SplitSample{ { name, MakeLayers(kind, 0, 4), extensions },
                        { MakeLayers(kind, 0, 2), MakeLayers(kind, 1, 3) },
                        true };
  };
  const auto triangles = [](Id first, Id count)
  {
    DataSet data = MakeTriangles(first, count);
    AddEveryType({ data, Association::Points, 3 * first });
    AddAwkwardNames({ data, Association::Cells, first });
    AddGhostMarks({ data, Association::Cells, first });
    return data;
  };
  return {
    split(Grid::Uniform, "split-uniform", { "pvti", "pvtr", "pvts" }),
    split(Grid::Rectilinear, "split-rectilinear", { "pvtr" }),
    split(Grid::Curvilinear, "split-curvilinear", { "pvts" }),
    { { "split-mesh", triangles(0, 4), { "pvtu", "pvtp" } }, { triangles(0, 1), triangles(1, 3) }, false },
    { { "one-piece", triangles(0, 3), { "pvtp" } }, { triangles(0, 0), triangles(0, 3) }, false },
  };
}

struct Encoding
{
  /// The folder of the files that are written so.
  const char* Name;
  io::FileType Type;
  bool Compress;
};

inline constexpr Encoding Encodings[] = { { "ascii", io::FileType::ASCII, false },
                                          { "binary", io::FileType::BINARY, false },
                                          { "zlib", io::FileType::BINARY, true } };

inline std::string PathOf(const Sample& sample, const Encoding& encoding, const std::string& extension)
{
  return std::string(encoding.Name) + "/" + sample.Name + "." + extension;
}

} // namespace testing::samples
