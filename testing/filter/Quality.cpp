// The metrics of cells.
#include "Filters.h"

#include <vtkmlike/cont/DataSetBuilderExplicit.h>
#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/filter/mesh_info/MeshQualityArea.h>
#include <vtkmlike/filter/mesh_info/MeshQualityVolume.h>

#include <cmath>

namespace testing
{

namespace
{

using filter::mesh_info::CellMetric;

struct LoneCell
{
  UInt8 Shape;
  List<Vec3f_64> Points;
};

/// With `isMoved`, the cells are turned and shifted.
DataSet MakeLoneCells(const List<LoneCell>& cells, bool isMoved = false)
{
  std::vector<Vec3f_64> points;
  std::vector<UInt8> shapes;
  std::vector<IdComponent> counts;
  std::vector<Id> ids;
  for (const LoneCell& cell : cells)
  {
    shapes.push_back(cell.Shape);
    counts.push_back(static_cast<IdComponent>(cell.Points.size()));
    for (const Vec3f_64& p : cell.Points)
    {
      ids.push_back(std::ssize(points));
      points.push_back(isMoved ? Vec3f_64(p[2] + 100, 0.6 * p[0] - 0.8 * p[1], 0.8 * p[0] + 0.6 * p[1] - 7)
                               : p);
    }
  }
  return cont::DataSetBuilderExplicit::Create(points, shapes, counts, ids);
}

List<double> RatingsOf(const DataSet& data, CellMetric metric)
{
  filter::mesh_info::MeshQuality quality(metric);
  return NumbersOf(Apply(quality, data).GetCellField(quality.GetMetricName()));
}

} // namespace

TEST_CASE("Irregular cells have the metrics that Viskores 1.2 gives, wherever they lie")
{
  const Vec3f_64 a(0, 0, 0);
  const Vec3f_64 b(2, 0.1, 0.2);
  const Vec3f_64 c(2.4, 1.3, -0.1);
  const Vec3f_64 d(0.3, 1.6, 0.3);
  const Vec3f_64 e(0.5, 1.3, -0.1);
  const List<LoneCell> cells{
    { CELL_SHAPE_TRIANGLE, { a, b, e } },
    { CELL_SHAPE_POLYGON, { a, b, c, d } },
    { CELL_SHAPE_TETRA, { a, b, e, { 0.4, 0.2, 1.7 } } },
    { CELL_SHAPE_HEXAHEDRON,
      { a, b, c, d, { 0.2, -0.1, 3 }, { 1.8, 0.3, 3.2 }, { 2.2, 1.5, 2.6 }, { 0.1, 1.4, 2.9 } } },
    { CELL_SHAPE_LINE, { a, b } }
  };
  const List<std::pair<CellMetric, List<double>>> table{
    { CellMetric::Area, { 1.291, 2.909, 0, 0, 0 } },
    { CellMetric::AspectGamma, { 0, 0, 1.170, 0, 0 } },
    { CellMetric::AspectRatio, { 1.205, 1.424, 1.264, 2.007, 0 } },
    { CellMetric::Condition, { 1.094, 1.229, 1.124, 1.478, 0 } },
    { CellMetric::DiagonalRatio, { -1, 0.8309, -1, 0.8675, -1 } },
    { CellMetric::Dimension, { -1, -1, -1, 1.034, -1 } },
    { CellMetric::Jacobian, { 0, 2.336, 4.287, 5.584, 0 } },
    { CellMetric::MaxAngle, { 71.98, 109.2, -1, -1, -1 } },
    { CellMetric::MaxDiagonal, { -1, -1, -1, 4.051, -1 } },
    { CellMetric::MinAngle, { 41.29, 75.75, -1, -1, -1 } },
    { CellMetric::MinDiagonal, { -1, -1, -1, 3.514, -1 } },
    { CellMetric::Oddy, { -1, 0.6985, -1, 3.842, -1 } },
    { CellMetric::ScaledJacobian, { 0.7619, 0.8929, 0.7058, 0.7967, -2 } },
    { CellMetric::Shape, { 0.9145, 0.8139, 0.9007, 0.6842, -1 } },
    { CellMetric::Shear, { -1, 0.8929, -1, 0.7967, -1 } },
    { CellMetric::Skew, { -1, 0.1947, -1, 0.2195, -1 } },
    { CellMetric::Stretch, { -1, 0.6731, -1, 0.5558, -1 } },
    { CellMetric::Taper, { -1, 0.2522, -1, 0.2548, -1 } }
  };
  const DataSet plain = MakeLoneCells(cells);
  const DataSet moved = MakeLoneCells(cells, true);
  for (const auto& row : table)
  {
    const List<double> found = RatingsOf(plain, row.first);
    CAPTURE(row.first, found);
    for (Id cell = 0; cell < cells.Size(); ++cell)
    {
      CHECK(std::abs(found[cell] - row.second[cell]) <= 5e-4 * std::abs(row.second[cell]));
    }
    CHECK(Distance(RatingsOf(moved, row.first), found) < 1e-10);
  }
  // Viskores only estimates the volume of a hexahedron with warped faces.
  const List<double> sizes = MeasuresOf(plain);
  CHECK(Distance(RatingsOf(plain, CellMetric::Volume), { 0, 0, sizes[2], sizes[3], 0 }) < 1e-13);
}

TEST_CASE("A brick's metrics follow from its sides, also in a mirrored grid")
{
  for (const double scale : { 1e-9, 0.7, 3e11 })
  {
    const DataSet grid = cont::DataSetBuilderUniform::Create(Id3(2), Vec3f_64(0), scale * Vec3f_64(2, -6, 1));
    const double inverses = 1.0 / 4 + 1.0 / 36 + 1;
    const List<std::pair<CellMetric, double>> table{
      { CellMetric::AspectRatio, 6 },
      { CellMetric::Condition, std::sqrt(41 * inverses) / 3 },
      { CellMetric::Dimension, scale / std::sqrt(inverses) },
      { CellMetric::Jacobian, 12 * scale * scale * scale },
      { CellMetric::Oddy, (16 + 1296 + 1 - 41.0 * 41 / 3) / std::pow(12, 4.0 / 3) },
      { CellMetric::ScaledJacobian, 1 },
      { CellMetric::ShapeAndSize, 3 * std::cbrt(144) / 41 },
      { CellMetric::Stretch, std::sqrt(3.0 / 41) },
      { CellMetric::Volume, 12 * scale * scale * scale }
    };
    for (const auto& row : table)
    {
      CAPTURE(scale, row.first);
      CHECK(std::abs(RatingsOf(grid, row.first)[0] / row.second - 1) < 1e-13);
    }
  }
}

TEST_CASE("Cells that are dented, folded, inside out or collapsed are rated as bad")
{
  const Vec3f_64 o(0);
  const List<LoneCell> cells{ { CELL_SHAPE_QUAD, { o, { 3, 0, 0 }, { 1, 1, 0 }, { 0, 3, 0 } } },
                              { CELL_SHAPE_TETRA, { o, { 0, 1, 0 }, { 1, 0, 0 }, { 0, 0, 1 } } },
                              { CELL_SHAPE_TRIANGLE, List<Vec3f_64>(3, o) },
                              { CELL_SHAPE_QUAD, List<Vec3f_64>(4, o) },
                              { CELL_SHAPE_TETRA, List<Vec3f_64>(4, o) },
                              { CELL_SHAPE_HEXAHEDRON, List<Vec3f_64>(8, o) } };
  const DataSet bad = MakeLoneCells(cells);
  CHECK(RatingsOf(bad, CellMetric::Condition) == List<double>(6, Infinity64()));
  CHECK(RatingsOf(bad, CellMetric::Shape) == List<double>(6, 0));
  CHECK(Distance(RatingsOf(bad, CellMetric::ScaledJacobian), { -0.6, -std::sqrt(0.5), 0, 0, 0, 0 }) < 1e-14);
  CHECK(Distance(RatingsOf(bad, CellMetric::MaxAngle),
                 { 360 - std::acos(-0.8) * 180 / Pi<double>(), -1, 0, 0, -1, -1 }) < 1e-11);

  // The normals at the first one's odd corners are 45 degrees apart, and those at its even ones have the
  // cosine 2/3.
  const List<LoneCell> quads{ { CELL_SHAPE_QUAD, { o, { 1, -1, 0 }, { 2, 0, 0 }, { 1, 1, 1 } } },
                              { CELL_SHAPE_QUAD, { o, { 1, 0, 0 }, { 1, 1, 0 }, { 0, Nan64(), 0 } } } };
  CHECK(Distance(RatingsOf(MakeLoneCells(quads), CellMetric::Warpage), { std::pow(2.0 / 3, 3), Nan64() }) <
        1e-14);
}

TEST_CASE("Sizes are compared with the mean of the cells that count")
{
  for (const MeshKind kind : { MeshKind::Rectilinear, MeshKind::Tetrahedra })
  {
    const DataSet data = WithRandomMarks(MakeBox(kind, Id3(4)), cont::Field::Association::Cells);
    const auto marks = NumbersOf(data.GetGhostCellField());
    const auto sizes = MeasuresOf(data);
    double total = 0;
    double count = 0;
    for (Id cell = 0; cell < marks.Size(); ++cell)
    {
      total += marks[cell] == 0 ? std::abs(sizes[cell]) : 0;
      count += marks[cell] == 0 ? 1 : 0;
    }
    const filter::mesh_info::MeshQualityVolume volume;
    CHECK(Distance({ volume.ComputeTotalVolume(data), volume.ComputeAverageVolume(data) },
                   { total, total / count }) < 1e-14);
    CHECK(filter::mesh_info::MeshQualityArea{}.ComputeTotalArea(data) == 0);
    const auto expected = [&](Id cell)
    {
      const double share = std::abs(sizes[cell]) * count / total;
      return marks[cell] > 1 ? 0 : std::pow(Min(share, 1 / share), 2);
    };
    CHECK(Distance(RatingsOf(data, CellMetric::RelativeSizeSquared), Tabulate(marks.Size(), expected)) <
          1e-13);
  }
}

} // namespace testing
