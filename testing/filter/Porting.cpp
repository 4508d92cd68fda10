// What a program written for VTK-m counts on, in the base class and in the filters' options.
#include "EveryFilter.h"
#include "Filters.h"

#include <vtkmlike/cont/DataSetBuilderExplicit.h>
#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/filter/MapFieldPermutation.h>
#include <vtkmlike/filter/contour/Contour.h>
#include <vtkmlike/filter/contour/Slice.h>
#include <vtkmlike/filter/density_estimate/Statistics.h>
#include <vtkmlike/filter/entity_extraction/ExtractStructured.h>
#include <vtkmlike/filter/geometry_refinement/Tetrahedralize.h>
#include <vtkmlike/filter/geometry_refinement/Triangulate.h>
#include <vtkmlike/filter/mesh_info/CellMeasures.h>
#include <vtkmlike/filter/resampling/Probe.h>
#include <vtkmlike/filter/vector_analysis/Gradient.h>

#include <algorithm>

namespace testing
{

namespace
{

using Owner = cont::Field::Association;
using Passing = filter::FieldSelection::Mode;

void PassAsItIs(DataSet& result, const cont::Field& field)
{
  result.AddField(field);
}

/// Opens what the base has for a user's filter.
struct OpenFilter : filter::Filter
{
  using Filter::CastAndCallScalarField;
  using Filter::CastAndCallVecField;
  using Filter::CreateResult;
  using Filter::CreateResultCoordinateSystem;
  using Filter::GetFieldFromDataSet;

  /// It gives the device that it ran on.
  DataSet DoExecute(const DataSet& input) override
  {
    const int device = cont::internal::ResolveLibraryDevice(cont::DeviceAdapterTagAny{}).GetValue();
    return CreateResultField(input, "device", Owner::WholeDataSet, ToArray<int>({ device }));
  }
};

/// One cell, whose points are listed from number `first` on.
DataSet MakeOneCell(UInt8 shape, const List<Vec3f_64>& corners, Id first = 0)
{
  const Id count = corners.Size();
  const auto points = Tabulate(count, [&](Id i) { return corners[(i + count - first) % count]; });
  return cont::DataSetBuilderExplicit::Create(
    ToArray(points), ToArray<UInt8>({ shape }), ToArray<IdComponent>({ static_cast<IdComponent>(count) }),
    ToArray(Tabulate(count, [&](Id i) { return (i + first) % count; })));
}

List<double> SlopesAtPoints(const DataSet& data)
{
  const auto gradient = Make<filter::vector_analysis::Gradient>();
  gradient->SetComputePointGradient(true);
  return NumbersOf(Apply(*gradient, data).GetField("Gradients"));
}

double TimesXY(const Vec3f_64& p)
{
  return p[0] * p[1];
}

} // namespace

TEST_CASE("A field that is added to a selection of none is passed, and to one of all is left out")
{
  filter::FieldSelection only(Passing::None);
  filter::FieldSelection except(Passing::All);
  only.AddField("a");
  except.AddField("a");
  CHECK((only.IsFieldSelected("a") && !only.IsFieldSelected("b") && only.GetMode() == Passing::Select));
  CHECK(
    (!except.IsFieldSelected("a") && except.IsFieldSelected("b") && except.GetMode() == Passing::Exclude));
  CHECK((except.HasField("a", Owner::Cells) && !except.HasField("b")));

  only.AddField("a", Owner::Cells, Passing::Exclude);
  only.SetMode(Passing::Exclude);
  CHECK((only.IsFieldSelected("a", Owner::Points) && !only.IsFieldSelected("a", Owner::Cells)));
  CHECK((only.IsFieldSelected("b") && only.GetFieldMode("a") == Passing::Select));
  only.SetMode(Passing::None);
  except.ClearFields();
  CHECK(
    (only.GetFieldMode("a") == Passing::None && !only.IsFieldSelected("a") && except.IsFieldSelected("a")));
}

TEST_CASE("Every form of SetFieldsToPass selects the fields that it names")
{
  const DataSet data = WithCellIds(WithField(MakeBox(MeshKind::Uniform, Id3(2)), Linear));
  OpenFilter open;
  const auto passed = [&]
  {
    const DataSet result = open.Execute(data);
    return std::string(result.HasField("f") ? "f" : "") + (result.HasField("cell") ? "c" : "");
  };
  open.SetFieldsToPass({});
  CHECK(passed().empty());
  open.SetFieldsToPass(std::string("f"));
  CHECK(passed() == "f");
  open.SetFieldsToPass("f", Passing::Exclude);
  CHECK(passed() == "c");
  open.SetFieldsToPass("f", Owner::Cells, Passing::Exclude);
  CHECK(passed() == "fc");
  open.SetFieldsToPass({ "cell", Owner::Cells });
  CHECK(passed() == "c");
  open.SetFieldsToPass({ { "f", Owner::Points }, { "cell", Owner::Points } });
  CHECK(passed() == "f");
  open.SetFieldsToPass({ std::pair<std::string, Owner>("f", Owner::Any) }, Passing::Exclude);
  CHECK(passed() == "c");
  open.SetFieldsToPass({ Pair<std::string, Owner>("f", Owner::Any) });
  CHECK(passed() == "f");
  open.SetFieldsToPass({ "f", "cell" });
  CHECK(passed() == "fc");
  open.SetFieldsToPass(filter::FieldSelection("f"), Passing::None);
  CHECK(passed().empty());
}

TEST_CASE("A user's filter has numbered coordinates, every form of result, and the invoker's device")
{
  DataSet data = WithField(MakeBox(MeshKind::Uniform, Id3(2)), Linear);
  const auto others = ToArray(List<Vec3f_32>(8, Vec3f_32(7)));
  data.AddCoordinateSystem("others", others);
  OpenFilter open;
  open.SetActiveField("f");
  open.SetUseCoordinateSystemAsField(2, true);
  open.SetActiveCoordinateSystem(2, 1);
  CHECK((open.GetNumberOfActiveFields() == 3 && !open.GetUseCoordinateSystemAsField()));
  CHECK((open.GetFieldFromDataSet(data).GetName() == "f" &&
         open.GetFieldFromDataSet(2, data).GetName() == "others"));
  CHECK_ERROR(ErrorBadValue, "no -1", open.SetActiveCoordinateSystem(-1, 0));

  const DataSet moved = open.CreateResultCoordinateSystem(data, data.GetCellSet(), "new", others, PassAsItIs);
  CHECK((moved.GetCoordinateSystemName() == "new" && moved.HasField("f")));
  auto onlyFirst = [count = 0](DataSet& result, const cont::Field& field) mutable
  { result.AddField(count++ == 0 ? field : result.GetField(0)); };
  CHECK(open.CreateResult(data, data.GetCellSet(), onlyFirst).GetNumberOfFields() == 1);
  cont::PartitionedDataSet parts(data);
  parts.AddGlobalField("kept", ToArray<int>({ 1 }));
  parts.AddGlobalField("lost", ToArray<int>({ 2 }));
  open.SetFieldsToPass("kept");
  const cont::PartitionedDataSet twice = open.CreateResult(parts, cont::PartitionedDataSet({ data, data }));
  CHECK((twice.GetNumberOfPartitions() == 2 && twice.HasField("kept") && !twice.HasField("lost")));

  double sum = 0;
  open.CastAndCallScalarField(ToArray<int>({ 3 }),
                              [&](const auto& array) { sum += array.ReadPortal().Get(0); });
  open.CastAndCallVecField<3>(others, [&](const auto& array) { sum += array.ReadPortal().Get(0)[1]; });
  CHECK(sum == 10);
  CHECK_ERROR(ErrorFilterExecution, "The array holds",
              open.CastAndCallScalarField(others, [](const auto&) {}));
  cont::CoordinateSystem picked;
  filter::MapFieldPermutation(data.GetCoordinateSystem(), ToArray<Id>({ 7 }), picked);
  CHECK(NumbersOf(picked) == List<double>(3, 1));

  CHECK(NumbersOf(open.Execute(data).GetField("device"))[0] == Device().GetValue());
  const cont::DeviceAdapterId serial = cont::DeviceAdapterTagSerial{};
  open.SetInvoker(cont::Invoker(serial));
  CHECK(NumbersOf(open.Execute(data).GetField("device"))[0] == serial.GetValue());
}

TEST_CASE("A point's gradient is the mean of its cells' derivatives at that point")
{
  // These fields are in their cells' own spaces of functions, so the derivatives are exact.
  const List<Vec3f_64> cube{ { 0, 0, 0 }, { 2, 0, 0 }, { 2, 3, 0 }, { 0, 3, 0 },
                             { 0, 0, 5 }, { 2, 0, 5 }, { 2, 3, 5 }, { 0, 3, 5 } };
  const auto check = [](UInt8 shape, const List<Vec3f_64>& corners,
                        const std::function<double(const Vec3f_64&)>& field,
                        const std::function<Vec3f_64(const Vec3f_64&)>& slope)
  {
    CAPTURE(shape);
    const DataSet cell = MakeOneCell(shape, corners, 2);
    CHECK(Distance(SlopesAtPoints(WithField(cell, field)),
                   NumbersOf(WithVectors(cell, slope).GetField("f"))) < 1e-12);
  };
  check(CELL_SHAPE_QUAD, { cube[0], cube[1], cube[2], cube[3] }, TimesXY,
        [](const Vec3f_64& p) { return Vec3f_64(p[1], p[0], 0); });
  check(
    CELL_SHAPE_HEXAHEDRON, cube, [](const Vec3f_64& p) { return p[0] * p[1] * p[2]; },
    [](const Vec3f_64& p) { return Vec3f_64(p[1] * p[2], p[0] * p[2], p[0] * p[1]); });
  check(
    CELL_SHAPE_WEDGE, { cube[0], cube[1], cube[3], cube[4], cube[5], cube[7] },
    [](const Vec3f_64& p) { return (p[0] + 2 * p[1]) * p[2]; },
    [](const Vec3f_64& p) { return Vec3f_64(p[2], 2 * p[2], p[0] + 2 * p[1]); });

  DataSet pyramid =
    MakeOneCell(CELL_SHAPE_PYRAMID, { { 0, 0, 0 }, { 1, 0, 0 }, { 1, 1, 0 }, { 0, 1, 0 }, { 0.5, 0.5, 1 } });
  pyramid.AddPointField("f", std::vector<double>{ 0, 0, 1, 0, 2 });
  CHECK(Distance(SlopesAtPoints(pyramid), { 0, 0, 2, 0, 1, 1.5, 1, 1, 2, 1, 0, 1.5, 0.5, 0.5, 1.75 }) <
        1e-12);

  for (const Id count : { 8, 20000 })
  {
    CAPTURE(count);
    // A segment from x - 1 to x has the slope 2x - 1, and the first point takes the first segment's.
    const auto square = [](const Vec3f_64& p) { return p[0] * p[0]; };
    const auto along = Tabulate(count, [](Id i) { return Vec3f_64(static_cast<double>(i), 0, 0); });
    check(CELL_SHAPE_POLY_LINE, along, square,
          [](const Vec3f_64& p) { return Vec3f_64(Abs(2 * p[0] - 1), 0, 0); });
    // A long rectangle, most of whose corners are straight.
    const auto outline =
      Tabulate(count,
               [&](Id i)
               { return Vec3f_64(static_cast<double>(Min(i, count - 1 - i)), 2 * i < count ? 0 : 4096, 0); });
    check(CELL_SHAPE_POLYGON, outline, Linear,
          [](const Vec3f_64&) { return Vec3f_64(Slope[0], Slope[1], 0); });
  }
}

TEST_CASE("A grid's hexahedra, when listed, give the grid's point gradients and contour normals")
{
  const DataSet grid = WithField(MakeBox(MeshKind::Uniform, { 5, 4, 3 }),
                                 [](const Vec3f_64& p) { return TimesXY(p) + p[2] * p[2]; });
  List<Id> ids;
  for (const List<Id>& cell : CellsOf(grid.GetCellSet()))
  {
    ids.insert(ids.end(), cell.begin(), cell.end());
  }
  DataSet listed =
    cont::DataSetBuilderExplicit::Create(ToArray(PointsOf(grid)), CellShapeTagHexahedron{}, 8, ToArray(ids));
  listed.AddField(grid.GetField("f"));
  CHECK(Distance(SlopesAtPoints(listed), SlopesAtPoints(grid)) < 1e-12);

  const auto contour = Make<filter::contour::Contour>();
  contour->SetIsoValue(0.45);
  const auto sortedNormals = [&](const DataSet& data)
  {
    List<double> numbers = NumbersOf(Apply(*contour, data).GetField("normals"));
    std::ranges::sort(numbers);
    return numbers;
  };
  CHECK(Distance(sortedNormals(listed), sortedNormals(grid)) < 1e-6);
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

TEST_CASE("A slice has normals and the function's values, unless they are turned off")
{
  const DataSet data = MakeBox(MeshKind::Mixed, Id3(4));
  filter::contour::Slice slice;
  slice.SetImplicitFunction(Plane(Vec3f_64(0.25), { 0, 0, 2 }));
  slice.SetIsoValue(2, 0.5);
  CHECK((slice.GetNumberOfIsoValues() == 3 && slice.GetIsoValue(1) == 0));
  CHECK_ERROR(ErrorBadValue, "no iso value -1", slice.SetIsoValue(-1, 0));
  const DataSet cut = Apply(slice, data);
  CHECK(Abs(MeasureOf(cut) - 3) < 1e-12);
  CHECK(cut.GetField("sliceScalars").GetData().IsValueType<Float32>());
  CHECK(Distance(NumbersOf(cut.GetField("sliceScalars")),
                 NumbersOf(WithField(cut, [](const Vec3f_64& p) { return 2 * p[2] - 0.5; }).GetField("f"))) <
        1e-12);
  CHECK(VectorsOf(cut.GetField("normals")) == List<Vec3f_64>(PointsOf(cut).size(), { 0, 0, 1 }));

  slice.SetFieldsToPass(Passing::None);
  CHECK(Apply(slice, data).GetNumberOfFields() == 2);
  slice.SetFieldsToPass(Passing::All);
  slice.SetGenerateNormals(false);
  slice.SetGenerateScalars(false);
  CHECK(Apply(slice, data).GetNumberOfFields() == 1);
}

TEST_CASE("A contour's points name their edges, and its fast normals are those of its triangles")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    CAPTURE(kind);
    const DataSet data = WithField(MakeBox(kind, { 5, 4, 3 }), MagnitudeSquared<Vec3f_64>);
    const auto corners = PointsOf(data);
    const auto values = NumbersOf(data.GetField("f"));
    const auto contour = Make<filter::contour::Contour>();
    contour->SetIsoValue(0.9);
    contour->SetFieldsToPass(Passing::None);
    contour->SetComputeFastNormals(true);
    contour->SetFlipNormals(kind == MeshKind::Rectilinear);
    const DataSet surface = Apply(*contour, data);
    const auto points = PointsOf(surface);
    List<Vec3f_64> sums(points.size(), Vec3f_64(0));
    for (const List<Id>& ids : CellsOf(surface.GetCellSet()))
    {
      for (const Id id : ids)
      {
        sums[id] += Normal(Cross(points[ids[1]] - points[ids[0]], points[ids[2]] - points[ids[0]]));
      }
    }
    contour->SetAddInterpolationEdgeIds(true);
    const auto ends = NumbersOf(Apply(*contour, data).GetField("edgeIds"));
    const auto normals = VectorsOf(surface.GetField("normals"));
    REQUIRE((!points.empty() && ends.Size() == 2 * points.Size()));
    for (Id i = 0; i < points.Size(); ++i)
    {
      const auto from = static_cast<Id>(ends[2 * i]);
      const auto to = static_cast<Id>(ends[2 * i + 1]);
      const double weight = (0.9 - values[from]) / (values[to] - values[from]);
      CHECK((from < to && Magnitude(Lerp(corners[from], corners[to], weight) - points[i]) < 1e-12));
      CHECK(Magnitude(normals[i] - Normal(sums[i])) < 1e-5);
    }

    filter::contour::Slice slice;
    slice.SetImplicitFunction(Box(Vec3f_64(-1), { 2, 2, 0.3 }));
    slice.SetAddInterpolationEdgeIds(true);
    slice.SetComputeFastNormals(true);
    const DataSet side = Apply(slice, data);
    CHECK(NumbersOf(side.GetField("edgeIds")) == List<double>(2 * PointsOf(side).size(), -1));
    CHECK(VectorsOf(side.GetField("normals"))[0][2] > 0.999);
  }
}

TEST_CASE("A contour cuts the cells of the dimension that is chosen")
{
  // The solid reaches to x = 1, the triangle to 2 and the line to 3.
  const DataSet data = WithCellIds(WithField(
    cont::DataSetBuilderExplicit::Create(
      std::vector<Vec3f_64>{ { 0, 0, 0 }, { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }, { 2, 0, 0 }, { 3, 0, 0 } },
      std::vector<UInt8>{ CELL_SHAPE_LINE, CELL_SHAPE_TRIANGLE, CELL_SHAPE_TETRA },
      std::vector<IdComponent>{ 2, 3, 4 }, std::vector<Id>{ 0, 5, 0, 4, 2, 0, 1, 2, 3 }),
    [](const Vec3f_64& p) { return p[0]; }));
  const auto contour = Make<filter::contour::Contour>();
  const auto sources = [&](double level)
  {
    contour->SetIsoValue(level);
    return NumbersOf(Apply(*contour, data).GetField("cell"));
  };
  CHECK(Distance(sources(0.5), { 0, 1, 2 }) == 0);
  contour->SetInputCellDimensionToAuto();
  CHECK(Distance(sources(0.5), { 2 }) + Distance(sources(1.5), { 1 }) + Distance(sources(2.5), { 0 }) == 0);
  CHECK(sources(4).empty());
  contour->SetInputCellDimensionToPolyhedra();
  CHECK((Distance(sources(0.5), { 2 }) == 0 && sources(1.5).empty()));
  contour->SetInputCellDimensionToLines();
  CHECK(Distance(sources(0.5), { 0 }) == 0);
  contour->SetInputCellDimensionToPolygons();
  CHECK(Distance(sources(0.5), { 1 }) == 0);
  const DataSet none = Apply(*contour, WithCellIds(WithField(MakeBox(MeshKind::Uniform, Id3(3)), Linear)));
  CHECK((none.GetNumberOfCells() == 0 && none.HasField("cell")));
}

TEST_CASE("Each partition has its own statistics, and global fields describe them all")
{
  cont::PartitionedDataSet parts;
  for (const double first : { 2, 9 })
  {
    parts.AppendPartition(
      WithField(MakeBox(MeshKind::Uniform, Id3(2)), [&](const Vec3f_64& p) { return first + 2 * p[0]; }));
  }
  const cont::PartitionedDataSet result = Make<filter::density_estimate::Statistics>()->Execute(parts);
  REQUIRE(result.GetNumberOfPartitions() == 2);
  CHECK(NumbersOf(result.GetPartition(0).GetField("Mean"))[0] == 3);
  CHECK(NumbersOf(result.GetPartition(1).GetField("Mean"))[0] == 10);
  CHECK(NumbersOf(result.GetField("Mean", Owner::Global))[0] == 6.5);
  CHECK(NumbersOf(result.GetField("PopulationVariance", Owner::Global))[0] == 13.25);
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

TEST_CASE("A probe takes bare points, and a box of a grid its two corners")
{
  const DataSet data = WithField(MakeBox(MeshKind::Uniform, Id3(5)), Linear);
  filter::resampling::Probe probe;
  probe.SetGeometry(std::vector<Vec3f_32>{ Vec3f_32(0.5F), Vec3f_32(3) });
  const DataSet probed = Apply(probe, data);
  CHECK(Distance(NumbersOf(probed.GetField("f")), { 3, Nan64() }) < 1e-12);
  CHECK(CellsOf(probed.GetCellSet()) == List<List<Id>>{ { 0 }, { 1 } });
  CHECK_THROWS_AS(probe.SetGeometry(ToArray<float>({ 1, 2, 3 })), cont::ErrorBadValue);

  filter::entity_extraction::ExtractStructured extract;
  extract.SetVOI(Id3(1, 0, 2), Id3(3, 5, 5));
  CHECK(Apply(extract, data).GetCoordinateSystem().GetBounds() == Bounds(0.25, 0.5, 0, 1, 0.5, 1));
}

TEST_CASE("A box of a grid knows its global start")
{
  DataSet data = MakeBox(MeshKind::Uniform, Id3(5));
  auto cells = data.GetCellSet().AsCellSet<cont::CellSetStructured<3>>();
  cells.SetGlobalPointDimensions({ 40, 50, 60 });
  cells.SetGlobalPointIndexStart({ 10, 20, 30 });
  data.SetCellSet(cells);
  filter::entity_extraction::ExtractStructured extract;
  extract.SetVOI(Id3(1, 2, 2), Id3(4, 3, 5));
  const DataSet sheet = Apply(extract, data);
  const auto flat = sheet.GetCellSet().AsCellSet<cont::CellSetStructured<2>>();
  CHECK((flat.GetGlobalPointIndexStart() == Id2(11, 32) && flat.GetGlobalPointDimensions() == Id2(40, 60)));

  extract.SetVOI(Id3(0, 0, 1), Id3(1, 1, 3));
  const auto line = Apply(extract, sheet).GetCellSet().AsCellSet<cont::CellSetStructured<1>>();
  CHECK((line.GetGlobalPointIndexStart() == 33 && line.GetGlobalPointDimensions() == 60));
}

} // namespace testing
