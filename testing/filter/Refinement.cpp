// Splitting cells into simplices, and measuring them.
#include "EveryFilter.h"
#include "Filters.h"

#include <vtkmlike/cont/DataSetBuilderCurvilinear.h>
#include <vtkmlike/cont/DataSetBuilderExplicit.h>
#include <vtkmlike/cont/DataSetBuilderRectilinear.h>
#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/filter/entity_extraction/ExternalFaces.h>
#include <vtkmlike/filter/geometry_refinement/Tetrahedralize.h>
#include <vtkmlike/filter/geometry_refinement/Triangulate.h>
#include <vtkmlike/filter/mesh_info/CellMeasures.h>
#include <vtkmlike/filter/vector_analysis/SurfaceNormals.h>

#include <algorithm>

namespace testing
{

TEST_CASE("Tetrahedra fill the box, are not inside out even if it is mirrored, and meet face to face")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    CAPTURE(kind);
    filter::geometry_refinement::Tetrahedralize split;
    const DataSet tetrahedra = Apply(split, MakeBox(kind, { 6, 5, 7 }));
    CHECK(std::ranges::min(MeasuresOf(tetrahedra)) > 0);
    CHECK(Abs(MeasureOf(tetrahedra) - 1) < 1e-12);
    filter::entity_extraction::ExternalFaces faces;
    CHECK(Abs(MeasureOf(Apply(faces, tetrahedra)) - 6) < 1e-12);
  }
}

TEST_CASE("Hidden cells give no simplices, and the rest of a mirrored grid is not inside out")
{
  const Id3 size(4, 3, 3);
  const DataSet uniform = cont::DataSetBuilderUniform::Create(size, Vec3f_64(0), Vec3f_64(1, -1, 1));
  const std::vector<double> up{ 0, 1, 2 };
  filter::geometry_refinement::Tetrahedralize solids;
  for (DataSet grid :
       { uniform, cont::DataSetBuilderRectilinear::Create(std::vector<double>{ 3, 2, 1, 0 }, up, up),
         cont::DataSetBuilderCurvilinear::Create(ToArray(PointsOf(uniform)), size) })
  {
    CHECK(Distance(MeasuresOf(Apply(solids, grid)), List<double>(72, 1.0 / 6)) < 1e-12);
    grid.SetGhostCellField(ToArray(Tabulate(12, [](Id cell) -> UInt8 { return cell > 1 ? 32 : 0; })));
    CHECK(Distance(MeasuresOf(Apply(solids, grid)), List<double>(12, 1.0 / 6)) < 1e-12);
  }
  DataSet sheet = WithCellIds(cont::DataSetBuilderUniform::Create(Id2(4, 2)));
  sheet.SetGhostCellField(cont::make_ArrayHandle<UInt8>({ 0, 32, 1 }));
  filter::geometry_refinement::Triangulate flats;
  const DataSet triangles = Apply(flats, sheet);
  CHECK(Distance(NumbersOf(triangles.GetField("cell")), { 0, 0, 2, 2 }) == 0);
  CHECK(Distance(NumbersOf(triangles.GetGhostCellField()), { 0, 0, 1, 1 }) == 0);
}

TEST_CASE("Triangles cover flat grids along each axis, and a concave polygon from any first point")
{
  filter::geometry_refinement::Triangulate split;
  for (const Id3& size : { Id3(1, 4, 5), Id3(4, 1, 5), Id3(4, 5, 1) })
  {
    const DataSet triangles = Apply(split, WithCellIds(MakeBox(MeshKind::Rectilinear, size)));
    CHECK(Distance(NumbersOf(triangles.GetField("cell")),
                   Tabulate(24, [](Id i) { return Floor(static_cast<double>(i) / 2); })) == 0);
    CHECK(Abs(MeasureOf(triangles) - 1) < 1e-12);
  }
  const std::vector<Vec3f_64> cup{ { 0, 0, 0 }, { 3, 0, 0 }, { 3, 3, 0 }, { 2, 3, 0 },
                                   { 2, 1, 0 }, { 1, 1, 0 }, { 1, 3, 0 }, { 0, 3, 0 } };
  for (Id first = 0; first < 8; ++first)
  {
    const DataSet triangles =
      Apply(split,
            cont::DataSetBuilderExplicit::Create(cup, CellShapeTagPolygon{}, 8,
                                                 Tabulate(8, [&](Id i) { return (i + first) % 8; })));
    CHECK(triangles.GetNumberOfCells() == 6);
    CHECK(MeasureOf(triangles) == 7);
  }
}

TEST_CASE("Cell measures are those of a fan of simplices, in the dimensions that are asked for")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    for (const Id3& size : { Id3(5, 4, 6), Id3(5, 1, 6), Id3(1, 7, 1) })
    {
      CAPTURE(kind, size);
      const DataSet data =
        MakeBox(size[0] > 1 && size[1] > 1 ? kind : std::min(kind, MeshKind::Curvilinear), size, 1000);
      const auto measures = MeasuresOf(data);
      filter::mesh_info::CellMeasures all;
      CHECK(Distance(NumbersOf(Apply(all, data).GetField("measure")),
                     Tabulate(measures.Size(), [&](Id i) { return Abs(measures[i]); })) < 1e-12);
      filter::mesh_info::CellMeasures areas(filter::mesh_info::IntegrationType::Area);
      CHECK((NumbersOf(Apply(areas, data).GetField("measure"))[0] > 0) == (size[1] == 1));
    }
  }
}

TEMPLATE_TEST_CASE("Random simplices have a plain loop's normals and measures, stored as one shape or as any",
                   "",
                   Vec3f_32,
                   Vec3f_64)
{
  constexpr Id cells = 777;
  Random random(5);
  const auto draw = [&](Id = 0) { return random.Below(100); };
  const auto points = Tabulate(100, [&](Id) { return TestType(Id3{ draw(), draw(), draw() }); });
  for (const IdComponent size : { 3, 4 })
  {
    const bool isFlat = size == 3;
    const auto ids = Tabulate(cells * size, draw);
    const auto side = [&](Id cell, Id corner)
    { return Vec3f_64(points[ids[size * cell + corner]] - points[ids[size * cell]]); };
    const auto area = [&](Id cell) { return Cross(side(cell, 1), side(cell, 2)); };
    const auto normal = [&](Id i) { return isFlat ? area(i / 3)[static_cast<IdComponent>(i % 3)] : 0; };
    const auto measure = [&](Id i) { return isFlat ? Magnitude(area(i)) / 2 : Dot(area(i), side(i, 3)) / 6; };

    using Builder = cont::DataSetBuilderExplicit;
    const List<UInt8> shapes(cells, isFlat ? CELL_SHAPE_TRIANGLE : CELL_SHAPE_TETRA);
    for (const DataSet& mesh :
         { isFlat ? Builder::Create(ToArray(points), CellShapeTagTriangle{}, size, ToArray(ids))
                  : Builder::Create(ToArray(points), CellShapeTagTetra{}, size, ToArray(ids)),
           Builder::Create(ToArray(points), ToArray(shapes), ToArray(List<IdComponent>(cells, size)),
                           ToArray(ids)) })
    {
      filter::vector_analysis::SurfaceNormals normals;
      normals.SetGenerateCellNormals(true);
      normals.SetNormalizeCellNormals(false);
      normals.SetConsistency(false);
      CHECK(Distance(NumbersOf(Apply(normals, mesh).GetCellField("Normals")), Tabulate(3 * cells, normal)) ==
            0);
      filter::mesh_info::CellMeasures measures;
      CHECK(Distance(NumbersOf(Apply(measures, mesh).GetField("measure")), Tabulate(cells, measure)) < 0.01);
    }
  }
}

TEST_CASE("Surface normals follow the winding, at cells and at points")
{
  const DataSet roof = cont::DataSetBuilderExplicit::Create(
    std::vector<Vec3f_64>{ { 0, 0, 0 }, { 2, 0, 0 }, { 0, 2, 0 }, { 0, 0, 1 }, { 7, 7, 7 } },
    std::vector<UInt8>{ CELL_SHAPE_TRIANGLE, CELL_SHAPE_TRIANGLE, CELL_SHAPE_LINE },
    std::vector<IdComponent>{ 3, 3, 2 }, std::vector<Id>{ 0, 1, 2, 0, 2, 3, 0, 4 });
  filter::vector_analysis::SurfaceNormals normals;
  const double half = Sqrt(0.5);
  CHECK(Distance(NumbersOf(Apply(normals, roof).GetPointField("Normals")),
                 { half, 0, half, 0, 0, 1, half, 0, half, 1, 0, 0, 0, 0, 0 }) < 1e-7);
  normals.SetGenerateCellNormals(true);
  normals.SetNormalizeCellNormals(false);
  normals.SetFlipNormals(true);
  const DataSet flipped = Apply(normals, roof);
  CHECK(Distance(NumbersOf(flipped.GetCellField("Normals")), { 0, 0, -4, -2, 0, 0, 0, 0, 0 }) == 0);
  CHECK(Abs(NumbersOf(flipped.GetPointField("Normals"))[0] + 2 / Sqrt(20.0)) < 1e-7);
}

TEST_CASE("A cell's measure is signed, and is taken from the active field on request")
{
  using filter::mesh_info::IntegrationType;
  const DataSet tetra =
    WithVectors(MakeOneCell(CELL_SHAPE_TETRA, { { 0, 0, 0 }, { 2, 0, 0 }, { 0, 3, 0 }, { 0, 0, -1 } }),
                [](const Vec3f_64& p) { return p * Vec3f_64(1, 1, -2); });
  const auto measures = Make<filter::mesh_info::CellMeasures>();
  const auto volume = [&] { return NumbersOf(Apply(*measures, tetra).GetField("measure"))[0]; };
  CHECK(volume() == -1);
  measures->SetUseCoordinateSystemAsField(false);
  measures->SetMeasureToVolume();
  CHECK(volume() == 2);
  measures->SetMeasureToArea();
  CHECK(volume() == 0);
  measures->SetMeasureToArcLength();
  CHECK((measures->GetMeasure() & IntegrationType::AllMeasures) == IntegrationType::ArcLength);
  measures->SetMeasureToAll();
  CHECK(volume() == 2);
  CHECK_ERROR(ErrorFilterExecution, "3 components", measures->Execute(WithField(tetra, Linear)));
}

TEST_CASE("A grid of the wrong dimension is not cut into simplices")
{
  const DataSet volume = MakeBox(MeshKind::Curvilinear, Id3(3));
  const DataSet sheet = cont::DataSetBuilderUniform::Create(Id2(3));
  CHECK_ERROR(ErrorFilterExecution, "Cut it into tetrahedra",
              filter::geometry_refinement::Triangulate().Execute(volume));
  CHECK_ERROR(ErrorFilterExecution, "this has 2",
              filter::geometry_refinement::Tetrahedralize().Execute(sheet));
}

} // namespace testing
