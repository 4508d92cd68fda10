// Cuts by boxes, slices that lie on a mesh's faces, and cuts of concave and mixed cells.
#include "Filters.h"

#include <vtkmlike/BinaryPredicates.h>
#include <vtkmlike/cont/DataSetBuilderExplicit.h>
#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/filter/contour/ClipWithField.h>
#include <vtkmlike/filter/contour/ClipWithImplicitFunction.h>
#include <vtkmlike/filter/contour/Contour.h>
#include <vtkmlike/filter/contour/Slice.h>
#include <vtkmlike/filter/entity_extraction/ExternalFaces.h>
#include <vtkmlike/filter/entity_extraction/Threshold.h>
#include <vtkmlike/internal/CellShapeTable.h>

#include <algorithm>

namespace testing
{

namespace
{

DataSet KeepPart(const DataSet& data, const ImplicitFunctionGeneral& function, bool keepsInside)
{
  filter::contour::ClipWithImplicitFunction clip;
  clip.SetImplicitFunction(function);
  clip.SetInvertClip(keepsInside);
  return Apply(clip, data);
}

DataSet SliceBy(const DataSet& data, const ImplicitFunctionGeneral& function)
{
  filter::contour::Slice slice;
  slice.SetImplicitFunction(function);
  slice.SetGenerateNormals(true);
  return Apply(slice, data);
}

/// The number of vertices, the length, the area and the volume.
List<double> TotalsOf(const DataSet& data)
{
  List<double> totals(4);
  const auto measures = MeasuresOf(data);
  for (Id cell = 0; cell < measures.Size(); ++cell)
  {
    const IdComponent dimension = vtkmlike::internal::DimensionOf(data.GetCellSet().GetCellShape(cell));
    totals[dimension] += dimension == 0 ? 1 : measures[cell];
  }
  return totals;
}

/// The sum of the triangles' areas times their unit normals.
Vec3f_64 VectorAreaOf(const DataSet& surface)
{
  const auto points = PointsOf(surface);
  Vec3f_64 sum(0);
  for (const List<Id>& cell : CellsOf(surface.GetCellSet()))
  {
    sum += Cross(points[cell[1]] - points[cell[0]], points[cell[2]] - points[cell[0]]) / 2;
  }
  return sum;
}

double AreaOfBox(const Vec3f_64& size)
{
  return 2 * Dot(size, Vec3f_64(size[1], size[2], size[0]));
}

DataSet Moved(DataSet data, const std::function<Vec3f_64(const Vec3f_64&)>& move)
{
  const auto points = PointsOf(data);
  data.AddPointField(data.GetCoordinateSystemName(),
                     Tabulate(points.Size(), [&](Id i) { return move(points[i]); }));
  return data;
}

} // namespace

TEST_CASE("A box cuts any mesh exactly, into parts that meet face to face")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    Random random(7);
    const DataSet data = WithField(MakeBox(kind, { 5, 3, 5 }), Linear);
    for (int trial = 0; trial < 8; ++trial)
    {
      // Sides fall on grid lines, on cells' centres, beyond the mesh, or anywhere.
      const auto side = [&]
      {
        return trial < 4 || random.Below(2) == 0 ? static_cast<double>(random.Below(11) - 1) / 8
                                                 : 0.5 + random.Next<double>() / 2;
      };
      const Vec3f_64 a{ side(), side(), side() };
      const Vec3f_64 b{ side(), side(), side() };
      const Box box = trial == 0 ? Box(Vec3f_64(0.3), Vec3f_64(0.4)) : Box(Min(a, b), Max(a, b) + 0.125);
      CAPTURE(kind, trial);
      const Vec3f_64 size =
        Max(Min(box.GetMaxPoint(), Vec3f_64(1)) - Max(box.GetMinPoint(), Vec3f_64(0)), Vec3f_64(0));
      filter::entity_extraction::ExternalFaces faces;
      for (const bool isInside : { true, false })
      {
        CAPTURE(isInside);
        const DataSet part = KeepPart(data, box, isInside);
        CHECK(Abs(MeasureOf(part) - (isInside ? ReduceProduct(size) : 1 - ReduceProduct(size))) < 1e-12);
        CHECK(Distance(NumbersOf(part.GetField("f")), NumbersOf(WithField(part, Linear).GetField("f"))) <
              1e-12);
        if (isInside && ReduceProduct(size) > 0)
        {
          CHECK(Abs(MeasureOf(Apply(faces, part)) - AreaOfBox(size)) < 1e-12);
        }
        else if (trial == 0)
        {
          CHECK(Abs(MeasureOf(Apply(faces, part)) - 6 - AreaOfBox(size)) < 1e-12);
        }
      }
    }
  }
}

TEST_CASE("A clip through a mesh's points has no cell without size, and no point twice")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    for (const Id3& size : { Id3(5), Id3(5, 5, kind == MeshKind::Uniform ? 1 : 2) })
    {
      Random random(9);
      const DataSet data =
        WithField(MakeBox(kind, size), [&](const Vec3f_64&) { return static_cast<double>(random.Below(3)); });
      for (const bool isByField : { false, true })
      {
        CAPTURE(kind, size, isByField);
        double total = 0;
        for (const bool isInverted : { false, true })
        {
          filter::contour::ClipWithField clip;
          clip.SetActiveField("f");
          clip.SetClipValue(1);
          clip.SetInvertClip(isInverted);
          const DataSet half =
            isByField ? Apply(clip, data) : KeepPart(data, Plane(Vec3f_64(0.5), { 1, 1, 0 }), isInverted);
          CHECK(std::ranges::min(MeasuresOf(half)) > 1e-12);
          auto points = PointsOf(half);
          std::ranges::sort(points, SortLess{});
          CHECK(std::ranges::adjacent_find(points) == points.end());
          total += MeasureOf(half);
        }
        CHECK(Abs(total - 1) < 1e-12);
      }
    }
  }
  const DataSet sheet = Moved(MakeBox(MeshKind::Uniform, { 7, 7, 1 }),
                              [](const Vec3f_64& p) { return Vec3f_64(p[0], p[1], -(p[0] + 2 * p[1]) / 3); });
  CHECK(KeepPart(sheet, Plane({ 1, 2, 3 }), false).GetNumberOfCells() == 36);
  CHECK(KeepPart(sheet, Plane({ 1, 2, 3 }), true).GetNumberOfCells() == 0);
}

TEST_CASE("A slice by a box is closed, faces outwards and has the box's area")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    for (const Box& box : { Box(Vec3f_64(0.3), Vec3f_64(0.4)), Box({ 0.25, 0.1, 0 }, { 0.75, 0.5, 0.9 }),
                            Box(Vec3f_64(0), Vec3f_64(1)) })
    {
      CAPTURE(kind, box.GetMinPoint()[0]);
      const DataSet sides = SliceBy(WithField(MakeBox(kind, { 5, 3, 4 }), Linear), box);
      CHECK(Abs(MeasureOf(sides) - AreaOfBox(box.GetMaxPoint() - box.GetMinPoint())) < 1e-12);
      CHECK(UnmatchedEdges(sides).empty());
      CHECK(Distance(NumbersOf(sides.GetField("f")), NumbersOf(WithField(sides, Linear).GetField("f"))) <
            1e-12);
      const auto points = PointsOf(sides);
      const auto normals = VectorsOf(sides.GetField("normals"));
      CHECK(std::ranges::all_of(CellsOf(sides.GetCellSet()),
                                [&](const List<Id>& c)
                                {
                                  const Vec3f_64 area =
                                    Cross(points[c[1]] - points[c[0]], points[c[2]] - points[c[0]]);
                                  return Dot(area, normals[c[0]]) > -1e-15;
                                }));
    }
  }
}

TEST_CASE("A slice by a box that only touches a mesh, or has no thickness, gives that part of a plane once")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    const DataSet data = MakeBox(kind, { 5, 3, 5 });
    for (const Range z :
         { Range(1, 2), Range(-1, 0), Range(0, 0), Range(0.3, 0.3), Range(0.5, 0.5), Range(1, 1) })
    {
      CAPTURE(kind, z.Min, z.Max);
      const DataSet face = SliceBy(data, Box({ 0.25, 0.1, z.Min }, { 0.6, 2, z.Max }));
      CHECK(Distance(TotalsOf(face), { 0, 0, 0.35 * 0.9, 0 }) < 1e-12);
      CHECK(Abs(VectorAreaOf(face)[2] - (z.Max == 2 ? -0.315 : 0.315)) < 1e-12);
    }
  }
  const Box onSheet({ 0.25, 0.25, 0 }, { 0.75, 0.5, 1 });
  CHECK(Distance(TotalsOf(SliceBy(MakeBox(MeshKind::Uniform, { 5, 5, 1 }), onSheet)), { 0, 0, 0.125, 0 }) ==
        0);
}

TEST_CASE("A box cuts flat grids and lines exactly, and a negative offset shrinks it")
{
  const Box box({ 0.25, 0.3, -1 }, { 0.75, 0.4, 1 });
  const DataSet square = MakeBox(MeshKind::Uniform, { 5, 3, 1 });
  CHECK(Distance(TotalsOf(KeepPart(square, box, true)), { 0, 0, 0.05, 0 }) < 1e-14);
  CHECK(Distance(TotalsOf(KeepPart(square, box, false)), { 0, 0, 0.95, 0 }) < 1e-14);
  CHECK(Distance(TotalsOf(SliceBy(square, box)), { 0, 1.2, 0, 0 }) < 1e-14);
  const Box around({ 0.3, -1, -1 }, { 0.4, 1, 1 });
  const DataSet line = MakeBox(MeshKind::Uniform, { 3, 1, 1 });
  CHECK(Distance(TotalsOf(KeepPart(line, around, false)), { 0, 0.9, 0, 0 }) < 1e-14);
  CHECK(Distance(TotalsOf(SliceBy(line, around)), { 2, 0, 0, 0 }) == 0);

  filter::contour::ClipWithImplicitFunction clip;
  clip.SetImplicitFunction(Box(Vec3f_64(0), Vec3f_64(1)));
  clip.SetOffset(-0.1);
  clip.SetInvertClip(true);
  CHECK(Abs(MeasureOf(Apply(clip, MakeBox(MeshKind::Uniform, Id3(2)))) - 0.512) < 1e-14);
}

TEST_CASE("A slice on any face of a mesh gives that face once, facing along the plane's normal")
{
  const Vec3f_64 axes[] = { Vec3f_64(2, 2, -1) / 3, Vec3f_64(-1, 2, 2) / 3, Vec3f_64(2, -1, 2) / 3 };
  for (const MeshKind kind : AllMeshKinds)
  {
    const DataSet straight = MakeBox(kind, { 4, 5, 3 });
    const DataSet turned = Moved(
      straight, [&](const Vec3f_64& p) { return 7.3 + axes[0] * p[0] + axes[1] * p[1] + axes[2] * p[2]; });
    for (IdComponent choice = 0; choice < 36; ++choice)
    {
      CAPTURE(kind, choice);
      const bool isTurned = choice >= 18;
      const Vec3f_64 axis =
        isTurned ? axes[choice % 3] : Vec3f_64(choice % 3 == 0, choice % 3 == 1, choice % 3 == 2);
      const Vec3f_64 normal = choice / 3 % 2 == 0 ? axis : -axis;
      const Vec3f_64 origin = (isTurned ? 7.3 : 0) + axis * (choice / 6 % 3 * 0.5);
      const DataSet face = SliceBy(isTurned ? turned : straight, Plane(origin, normal));
      CHECK(Abs(MeasureOf(face) - 1) < 1e-12);
      CHECK(Magnitude(VectorAreaOf(face) - normal) < 1e-12);
    }
  }
}

TEST_CASE("A typed plane finds the face of a grid of floats, but one between coarse floats stays there")
{
  const DataSet grid = cont::DataSetBuilderUniform::Create(Id3(4), Vec3f(0.3F), Vec3f(0.1F));
  for (const double z : { 0.3, 0.4, 0.6 })
  {
    for (const double way : { -1, 1 })
    {
      CHECK(Abs(MeasureOf(SliceBy(grid, Plane({ 0, 0, z }, { 0, 0, way }))) - 0.09) < 1e-6);
    }
  }
  const DataSet map = WithField(cont::DataSetBuilderUniform::Create(Id3(2), Vec3f(0, 0, 4e6F), Vec3f(1)),
                                [](const Vec3f_64& p) { return p[2] - 4e6; });
  CHECK(Distance(NumbersOf(SliceBy(map, Plane({ 0, 0, 4e6 + 0.25 }, { 0, 0, 1 })).GetField("f")),
                 List<double>(4, 0.25)) == 0);
}

TEST_CASE("A slice on a step, or between two partitions, gives each face once")
{
  // Half of the lower layer is taken away.
  DataSet data = MakeBox(MeshKind::Uniform, Id3(3));
  data.AddCellField("f", std::vector<double>{ 0, 1, 0, 1, 1, 1, 1, 1 });
  filter::entity_extraction::Threshold threshold;
  threshold.SetActiveField("f");
  threshold.SetThresholdAbove(0.5);
  const Plane middle(Vec3f_64(0.5), { 0, 0, 1 });
  CHECK(MeasureOf(SliceBy(threshold.Execute(data), middle)) == 1);

  cont::PartitionedDataSet halves;
  for (const double z : { 0.0, 0.5 })
  {
    halves.AppendPartition(
      cont::DataSetBuilderUniform::Create(Id3(3), Vec3f_64(0, 0, z), Vec3f_64(0.5, 0.5, 0.25)));
  }
  filter::contour::Slice slice;
  slice.SetImplicitFunction(middle);
  const cont::PartitionedDataSet faces = slice.Execute(halves);
  CHECK(MeasureOf(faces.GetPartition(0)) + MeasureOf(faces.GetPartition(1)) == 1);

  slice.SetImplicitFunction(Box(Vec3f_64(0.25), { 0.75, 0.75, 0.5 }));
  const cont::PartitionedDataSet sides = slice.Execute(halves);
  CHECK(MeasureOf(sides.GetPartition(0)) + MeasureOf(sides.GetPartition(1)) == AreaOfBox({ 0.5, 0.5, 0.25 }));

  const DataSet square = MakeBox(MeshKind::Uniform, { 3, 3, 1 });
  CHECK(Distance(TotalsOf(SliceBy(square, Plane({ 0, 1, 0 }))), { 0, 1, 0, 0 }) == 0);
  CHECK(Distance(TotalsOf(SliceBy(square, Plane({ 0, 0, 1 }))), { 0, 0, 1, 0 }) == 0);
}

TEST_CASE("Flat cells and lines beside solids are cut too")
{
  const DataSet data = WithField(
    cont::DataSetBuilderExplicit::Create(
      std::vector<Vec3f_64>{ { 0, 0, 0 }, { 2, 0, 0 }, { 0, 2, 0 }, { 0, 0, 2 }, { -3, 0, 0 }, { -3, 0, 2 } },
      std::vector<UInt8>{ CELL_SHAPE_TETRA, CELL_SHAPE_QUAD, CELL_SHAPE_LINE, CELL_SHAPE_TRIANGLE },
      std::vector<IdComponent>{ 4, 4, 2, 3 }, std::vector<Id>{ 0, 1, 2, 3, 0, 3, 5, 4, 4, 3, 0, 1, 2 }),
    [](const Vec3f_64& p) { return p[2]; });
  CHECK(Distance(TotalsOf(SliceBy(data, Plane({ 0, 0, 1 }, { 0, 0, 1 }))), { 1, 3, 0.5, 0 }) < 1e-14);
  // The triangle is also the solid's face, and counts once.
  CHECK(Distance(TotalsOf(SliceBy(data, Plane({ 0, 0, 1 }))), { 1, 3, 2, 0 }) < 1e-14);
  filter::contour::Contour contour;
  contour.SetActiveField("f");
  contour.SetIsoValues({ 1, 5, 0.5 });
  CHECK(Distance(TotalsOf(Apply(contour, data)), { 2, 6, 0.5 + 1.125, 0 }) < 1e-14);
}

TEST_CASE("A concave polygon of any size is clipped and sliced rightly")
{
  for (const Id teeth : { 2, 100 })
  {
    // A comb, whose teeth are 1 wide and 2 long, on a back that is 1 thick.
    const auto width = static_cast<double>(2 * teeth - 1);
    std::vector<Vec3f_64> points{ { 0, 0, 0 }, { width, 0, 0 } };
    for (Id tooth = teeth - 1; tooth >= 0; --tooth)
    {
      const auto x = static_cast<double>(2 * tooth);
      points.insert(points.end(), { { x + 1, 3, 0 }, { x, 3, 0 }, { x, 1, 0 }, { x - 1, 1, 0 } });
    }
    points.resize(points.size() - 2);
    const DataSet comb = cont::DataSetBuilderExplicit::Create(
      points, std::vector<UInt8>{ CELL_SHAPE_POLYGON },
      std::vector<IdComponent>{ static_cast<IdComponent>(points.size()) },
      Tabulate(std::ssize(points), [](Id i) { return i; }));
    const Plane plane({ 0, 2, 0 }, { 0, 1, 0 });
    const auto count = static_cast<double>(teeth);
    CHECK(Abs(MeasureOf(KeepPart(comb, plane, false)) - count) < 1e-9);
    CHECK(Abs(MeasureOf(KeepPart(comb, plane, true)) - count - width) < 1e-9);
    CHECK(Abs(MeasureOf(SliceBy(comb, plane)) - count) < 1e-9);
    CHECK(Abs(MeasureOf(KeepPart(comb, Box({ 0.5, 0.5, -1 }, { 2.5, 2, 1 }), true)) - 2) < 1e-9);
  }
}

} // namespace testing
