// Filters that take some of a mesh's cells or points, or pull them apart.
#include "Filters.h"

#include <vtkmlike/filter/contour/ContourFlyingEdges.h>
#include <vtkmlike/filter/contour/ContourMarchingCells.h>
#include <vtkmlike/filter/contour/SliceMultiple.h>
#include <vtkmlike/filter/entity_extraction/ExtractGeometry.h>
#include <vtkmlike/filter/entity_extraction/ExtractPoints.h>
#include <vtkmlike/filter/entity_extraction/Mask.h>
#include <vtkmlike/filter/entity_extraction/MaskPoints.h>
#include <vtkmlike/filter/entity_extraction/ThresholdPoints.h>
#include <vtkmlike/filter/geometry_refinement/ConvertToPointCloud.h>
#include <vtkmlike/filter/geometry_refinement/Shrink.h>

#include <algorithm>

namespace testing
{

namespace
{

/// The indices up to `count` that pass the test.
List<double> IndicesWhere(Id count, const std::function<bool(Id)>& test)
{
  List<double> passed;
  for (Id index = 0; index < count; ++index)
  {
    if (test(index))
    {
      passed.push_back(static_cast<double>(index));
    }
  }
  return passed;
}

DataSet MakeMarkedCells(MeshKind kind)
{
  return WithRandomMarks(WithCellIds(WithField(MakeBox(kind, { 6, 5, 5 }), Linear)),
                         cont::Field::Association::Cells);
}

/// Checks that each cell of `result` has `share` of the volume of its source, and returns the sources.
List<double> CheckShares(const DataSet& result, const DataSet& input, double share)
{
  const auto sources = NumbersOf(result.GetCellField("cell"));
  const auto whole = MeasuresOf(input);
  CHECK(Distance(MeasuresOf(result),
                 Tabulate(sources.Size(),
                          [&](Id i) { return share * Abs(whole[static_cast<Id>(sources[i])]); })) < 1e-14);
  return sources;
}

} // namespace

TEST_CASE("Cells are chosen by a function or a stride, right way out and without hidden ones")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    const DataSet data = MakeMarkedCells(kind);
    const auto marks = NumbersOf(data.GetGhostCellField());
    const auto cells = CellsOf(data.GetCellSet());
    const auto points = PointsOf(data);
    filter::entity_extraction::ExtractGeometry geometry;
    geometry.SetImplicitFunction(Sphere(0.83));
    for (int options = 0; options < 8; ++options)
    {
      CAPTURE(kind, options);
      geometry.SetExtractInside((options & 1) != 0);
      geometry.SetExtractBoundaryCells((options & 2) != 0);
      geometry.SetExtractOnlyBoundaryCells(options >= 4);
      const auto isKept = [&](Id cell)
      {
        const Id inside =
          std::ranges::count_if(cells[cell], [&](Id point) { return Magnitude(points[point]) < 0.83; });
        const bool isCrossed = inside > 0 && inside < cells[cell].Size();
        return marks[cell] != 32 &&
          (isCrossed ? options >= 2 : options < 4 && (inside > 0) == ((options & 1) != 0));
      };
      CHECK(CheckShares(Apply(geometry, data), data, 1) == IndicesWhere(cells.Size(), isKept));
    }

    filter::entity_extraction::Mask mask;
    mask.SetStride(7);
    for (const bool compacts : { false, true })
    {
      mask.SetCompactPoints(compacts);
      const DataSet result = Apply(mask, data);
      CHECK(CheckShares(result, data, 1) ==
            IndicesWhere(cells.Size(), [&](Id i) { return i % 7 == 0 && marks[i] != 32; }));
      CHECK((result.GetNumberOfPoints() < points.Size()) == compacts);
    }
    mask.SetStride(0);
    CHECK_ERROR(ErrorFilterExecution, "stride of at least 1, not 0", mask.Execute(data));
  }
}

TEST_CASE("A cell that touches a function's surface is on its own side, and on the boundary")
{
  const DataSet data = MakeBox(MeshKind::Uniform, { 11, 2, 2 });
  filter::entity_extraction::ExtractGeometry geometry;
  geometry.SetImplicitFunction(Plane(Vec3f_64(0.3), Vec3f_64(1, 0, 0)));
  CHECK(Apply(geometry, data).GetNumberOfCells() == 3);
  geometry.ExtractInsideOff();
  CHECK(Apply(geometry, data).GetNumberOfCells() == 7);
  geometry.ExtractOnlyBoundaryCellsOn();
  CHECK(Apply(geometry, data).GetNumberOfCells() == 2);
}

TEST_CASE("Chosen points become vertices, which keep their fields and marks")
{
  using namespace filter::entity_extraction;
  for (const MeshKind kind : AllMeshKinds)
  {
    DataSet data = WithRandomMarks(WithCellIds(WithField(MakeBox(kind, { 5, 4, 5 }), Linear)),
                                   cont::Field::Association::Points);
    const auto points = PointsOf(data);
    const auto marks = NumbersOf(data.GetPointField("vtkGhostType"));
    data.AddPointField("point", Tabulate(points.Size(), [](Id i) { return i; }));
    const auto check = [&](filter::Filter& filter, bool compacts, const std::function<bool(Id)>& test)
    {
      const DataSet result = Apply(filter, data);
      const auto expected = IndicesWhere(points.Size(), [&](Id i) { return marks[i] != 2 && test(i); });
      const auto cells = CellsOf(result.GetCellSet());
      REQUIRE(cells.size() == expected.size());
      const auto ids = NumbersOf(result.GetField("point"));
      const auto places = PointsOf(result);
      CHECK(Tabulate(cells.Size(),
                     [&](Id i) { return ids[result.HasCellField("point") ? i : cells[i][0]]; }) == expected);
      CHECK(Tabulate(cells.Size(), [&](Id i) { return places[cells[i][0]]; }) ==
            Tabulate(cells.Size(), [&](Id i) { return points[static_cast<Id>(expected[i])]; }));
      CHECK(NumbersOf(result.GetGhostCellField()) ==
            Tabulate(cells.Size(), [&](Id i) { return marks[static_cast<Id>(expected[i])]; }));
      CHECK((places.Size() == (compacts ? cells.Size() : points.Size()) && !result.HasField("cell")));
    };
    for (const bool option : { false, true })
    {
      CAPTURE(kind, option);
      ExtractPoints extract;
      extract.SetImplicitFunction(Sphere(0.83));
      extract.SetExtractInside(option);
      extract.SetCompactPoints(option);
      check(extract, option, [&](Id i) { return (Magnitude(points[i]) < 0.83) == option; });
      MaskPoints mask;
      mask.SetStride(7);
      mask.SetCompactPoints(option);
      check(mask, option, [](Id i) { return i % 7 == 0; });
      ThresholdPoints threshold;
      threshold.SetActiveField("f");
      threshold.SetThresholdBetween(1, 3);
      threshold.SetCompactPoints(option);
      check(threshold, option, [&](Id i) { return Linear(points[i]) >= 1 && Linear(points[i]) <= 3; });
      filter::geometry_refinement::ConvertToPointCloud cloud;
      cloud.SetAssociateFieldsWithCells(option);
      check(cloud, false, [](Id) { return true; });
      CHECK(cloud.Execute(data).HasCellField("f") == option);
    }
  }
}

TEST_CASE("A shrunk cell keeps its centre and its corners' values")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    const DataSet data = MakeMarkedCells(kind);
    const auto marks = NumbersOf(data.GetGhostCellField());
    filter::geometry_refinement::Shrink shrink;
    shrink.SetShrinkFactor(0.25);
    const DataSet result = Apply(shrink, data);
    CHECK(CheckShares(result, data, 1.0 / 64) ==
          IndicesWhere(marks.Size(), [&](Id i) { return marks[i] != 32; }));
    const auto points = PointsOf(result);
    const auto values = NumbersOf(result.GetPointField("f"));
    List<double> expected;
    for (const List<Id>& cell : CellsOf(result.GetCellSet()))
    {
      Vec3f_64 center(0);
      for (const Id point : cell)
      {
        center += points[point] / static_cast<double>(cell.Size());
      }
      for (const Id point : cell)
      {
        expected.push_back(Linear(center + 4.0 * (points[point] - center)));
      }
    }
    CHECK(Distance(values, expected) < 1e-13);
  }
}

TEST_CASE("Several slices add up, also on a face between partitions, and a contour has two more names")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    const DataSet data = WithField(MakeBox(kind, Id3(4)), [](const Vec3f_64& p) { return p[0]; });
    filter::contour::SliceMultiple slices;
    CHECK_ERROR(ErrorFilterExecution, "needs AddImplicitFunction", slices.Execute(data));
    slices.AddImplicitFunction(Plane(Vec3f_64(1), Vec3f_64(1, 0, 0)));
    slices.AddImplicitFunction(Plane(Vec3f_64(0.4), Vec3f_64(0, 1, -1)));
    CHECK(Abs(MeasureOf(Apply(slices, data)) - 1 - Sqrt(2.0)) < 1e-12);
    const cont::PartitionedDataSet twins =
      slices.Execute(cont::PartitionedDataSet({ data, MakeBox(kind, Id3(3), 1) }));
    CHECK(Abs(MeasureOf(twins.GetPartition(0)) + MeasureOf(twins.GetPartition(1)) - 2 - 2 * Sqrt(2.0)) <
          1e-12);
    CHECK_ERROR(ErrorBadValue, "no implicit function 2 among 2", slices.GetImplicitFunction(2));

    filter::contour::ContourFlyingEdges edges;
    filter::contour::ContourMarchingCells cubes;
    for (filter::contour::Contour* const contour :
         std::initializer_list<filter::contour::Contour*>{ &edges, &cubes })
    {
      contour->SetActiveField("f");
      contour->SetIsoValue(0.4);
      CHECK(Abs(MeasureOf(Apply(*contour, data)) - 1) < 1e-12);
    }
  }
}

} // namespace testing
