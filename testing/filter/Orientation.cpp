// SurfaceNormals on surfaces whose cells wind either way.
#include "Filters.h"

#include <vtkmlike/cont/DataSetBuilderExplicit.h>
#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/filter/entity_extraction/ExternalFaces.h>
#include <vtkmlike/filter/vector_analysis/SurfaceNormals.h>

#include <algorithm>

namespace testing
{

namespace
{

using filter::vector_analysis::SurfaceNormals;

struct Faces
{
  List<Vec3f_64> Points;
  List<List<Id>> Cells;

  /// Adds a box's surface, which faces outwards.
  void AddSkin(MeshKind kind, const Vec3f_64& scale, double shift)
  {
    const DataSet skin = filter::entity_extraction::ExternalFaces().Execute(MakeBox(kind, { 4, 3, 5 }));
    for (List<Id> cell : CellsOf(skin.GetCellSet()))
    {
      std::ranges::for_each(cell, [&](Id& id) { id += Points.Size(); });
      Cells.push_back(cell);
    }
    for (const Vec3f_64& point : PointsOf(skin))
    {
      Points.push_back(point * scale + shift);
    }
  }

  void Turn(Id cell) { std::reverse(Cells[cell].begin() + 1, Cells[cell].end()); }

  DataSet Build() const
  {
    std::vector<UInt8> shapes;
    std::vector<IdComponent> sizes;
    std::vector<Id> ids;
    for (const List<Id>& cell : Cells)
    {
      shapes.push_back(cell.size() == 2 ? CELL_SHAPE_LINE : CELL_SHAPE_POLYGON);
      sizes.push_back(static_cast<IdComponent>(cell.size()));
      ids.insert(ids.end(), cell.begin(), cell.end());
    }
    return WithCellIds(cont::DataSetBuilderExplicit::Create(Points, shapes, sizes, ids));
  }
};

/// The numbers of the normals of the cells, and then of the points.
List<double> BothNormalsOf(const DataSet& data)
{
  List<double> numbers = NumbersOf(data.GetCellField("Normals"));
  const List<double> more = NumbersOf(data.GetPointField("Normals"));
  numbers.insert(numbers.end(), more.begin(), more.end());
  return numbers;
}

} // namespace

TEST_CASE("Each closed sheet is wound like most of its cells, or outwards, or inwards")
{
  // A box, a small one within it, and a thin one far away. Most cells of the last two are turned.
  Faces outwards;
  outwards.AddSkin(MeshKind::Mixed, Vec3f_64(1), 0);
  const Id firstCells = outwards.Cells.Size();
  outwards.AddSkin(MeshKind::Tetrahedra, Vec3f_64(1e-9), 0.5);
  outwards.AddSkin(MeshKind::Uniform, { 100, 1, 0.01 }, 1e6);
  Faces mixed = outwards;
  Faces majority = outwards;
  Faces inwards = outwards;
  Random random(5);
  for (Id cell = 0; cell < outwards.Cells.Size(); ++cell)
  {
    inwards.Turn(cell);
    if (cell >= firstCells)
    {
      majority.Turn(cell);
    }
    if ((random.Below(5) == 0) != (cell >= firstCells))
    {
      mixed.Turn(cell);
    }
  }
  for (Faces* const faces : { &outwards, &mixed, &majority, &inwards })
  {
    faces->Cells.push_back({ 0, 1 });
  }
  const DataSet input = mixed.Build();

  SurfaceNormals normals;
  CHECK(CellsOf(Apply(normals, input).GetCellSet()) == majority.Cells);
  normals.SetGenerateCellNormals(true);
  SurfaceNormals plain = normals;
  plain.SetConsistency(false);
  const auto check = [&](const Faces& cells, const Faces& facing)
  {
    const DataSet result = Apply(normals, input);
    CHECK(CellsOf(result.GetCellSet()) == cells.Cells);
    CHECK(Distance(BothNormalsOf(result), BothNormalsOf(plain.Execute(facing.Build()))) < 1e-6);
    CHECK(NumbersOf(result.GetField("cell")) == NumbersOf(input.GetField("cell")));
  };
  check(majority, majority);
  normals.SetAutoOrientNormals(true);
  check(outwards, outwards);
  normals.SetFlipNormals(true);
  check(inwards, inwards);
  normals.SetConsistency(false);
  check(mixed, inwards);
  CHECK(CellsOf(input.GetCellSet()) == mixed.Cells);
}

TEST_CASE("An open sheet faces the way that it bulges, and flat, hidden and one-sided ones stay")
{
  SurfaceNormals normals;
  normals.SetAutoOrientNormals(true);
  const DataSet flat = cont::DataSetBuilderUniform::Create(Id2(5), Vec2f_32(-2), Vec2f_32(1));
  CHECK(Apply(normals, flat).GetCellSet().IsType<cont::CellSetStructured<2>>());
  normals.SetUseCoordinateSystemAsField(false);
  normals.SetActiveField("f");
  for (const double way : { -1, 1 })
  {
    const DataSet dome =
      WithVectors(flat, [&](const Vec3f_64& p) { return Vec3f_64(p[0], p[1], -way * MagnitudeSquared(p)); });
    const DataSet result = Apply(normals, dome);
    CHECK(VectorsOf(result.GetField("Normals"))[12][2] * way > 0.999);
    CHECK(CellsOf(result.GetCellSet())[0][1] == (way > 0 ? 1 : 5));
  }
  normals.SetUseCoordinateSystemAsField(true);

  Faces box;
  box.AddSkin(MeshKind::Uniform, { -1, 1, 1 }, 0);
  DataSet mirrored = box.Build();
  mirrored.SetGhostCellField(
    ToArray(Tabulate(box.Cells.Size(), [](Id cell) -> UInt8 { return cell == 0 ? 32 : 0; })));
  for (Id cell = 1; cell < box.Cells.Size(); ++cell)
  {
    box.Turn(cell);
  }
  CHECK(CellsOf(Apply(normals, mirrored).GetCellSet()) == box.Cells);

  const Faces strip{ { { 0, 0, 0 }, { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }, { 1, 1, 1 } },
                     Tabulate(5,
                              [](Id i) {
                                return List<Id>{ i, (i + 1) % 5, (i + 2) % 5 };
                              }) };
  normals.SetFlipNormals(true);
  CHECK(CellsOf(Apply(normals, strip.Build()).GetCellSet()) == strip.Cells);
}

TEST_CASE("Normals take the output field's name, unless they have their own")
{
  const DataSet sheet = WithField(cont::DataSetBuilderUniform::Create(Id2(2)), Linear);
  SurfaceNormals normals;
  normals.SetOutputFieldName("f");
  normals.SetGenerateCellNormals(true);
  const DataSet both = Apply(normals, sheet);
  CHECK(
    (VectorsOf(both.GetPointField("f")) == List<Vec3f_64>(4, { 0, 0, 1 }) && both.HasCellField("Normals")));
  normals.SetPointNormalsName("up");
  CHECK(Apply(normals, sheet).HasPointField("up"));
  normals.SetGeneratePointNormals(false);
  CHECK(Apply(normals, sheet).HasCellField("f"));
}

} // namespace testing
