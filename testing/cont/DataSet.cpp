// Arrays and cell sets of unknown type, fields, and the builders.
#include "Meshes.h"
#include "Worklets.h"

#include <vtkmlike/cont/ArrayHandleCounting.h>
#include <vtkmlike/cont/ArrayHandleGrid.h>
#include <vtkmlike/cont/ArrayHandleImplicit.h>
#include <vtkmlike/cont/ArrayHandleReverse.h>
#include <vtkmlike/cont/ArrayHandleTransform.h>
#include <vtkmlike/cont/CellLocatorGeneral.h>
#include <vtkmlike/cont/DataSetBuilderExplicit.h>
#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/cont/PartitionedDataSet.h>

namespace testing
{

namespace
{

using namespace cont;

template <typename T>
ArrayHandle<T> CopyAs(const UnknownArrayHandle& unknown)
{
  const ArrayHandle<T> copy;
  ArrayCopy(unknown, copy);
  return copy;
}

struct Halve
{
  VTKMLIKE_EXEC double operator()(Id value) const { return static_cast<double>(value) / 2; }
};

} // namespace

TEST_CASE("An unknown array gives back what it holds, and names what it does not")
{
  const auto pairs = ToArray<Vec2i_16>({ { 1, 2 }, { 3, 4 } });
  const UnknownArrayHandle unknown = pairs;
  CHECK(unknown.GetValueTypeName() == "Vec<Int16, 2>");
  CHECK(unknown.AsArrayHandle<ArrayHandle<Vec2i_16>>() == pairs);
  CHECK_VALUES(unknown.ExtractComponent<Int16>(1), { 2, 4 });
  CHECK_VALUES(CopyAs<Vec2f>(unknown), { { 1, 2 }, { 3, 4 } });
  CHECK_ERROR(ErrorBadType, "holds Vec<Int16, 2>, but Float32 was asked for",
              unknown.AsArrayHandle<ArrayHandle<float>>());
  CHECK_ERROR(ErrorBadType, "cannot be copied to one of Float32", CopyAs<float>(unknown));
  CHECK_ERROR(ErrorBadValue, "holds no array", CopyAs<float>({}));

  const UnknownArrayHandle wide(ToArray(Iota(14)), 7);
  CHECK(wide.GetNumberOfValues() == 2);
  wide.CastAndCallWithComponents([](const auto& components)
                                 { CHECK(static_cast<Id>(components.back().ReadPortal().Get(1)) == 13); });
  CHECK_ERROR(ErrorBadValue, "14 numbers cannot be cut into values of 3",
              UnknownArrayHandle(ToArray(Iota(14)), 3).IsValid());
  CHECK_VALUES(CopyAs<UInt64>(ToArray<Int64>({ (1LL << 62) + 1 })), { (1ULL << 62) + 1 });
}

TEST_CASE("Strided memory is read where it is, and computed arrays and grids are copied")
{
  const auto records = ToDevice(Iota(10));
  const auto column = [&](Id offset) { return make_ArrayHandleStride(records, 2, 5, offset); };
  const UnknownArrayHandle points =
    make_ArrayHandleReverse(make_ArrayHandleCompositeVector(column(3), column(0), column(1)));
  const Traffic traffic;
  const auto copy = CopyAs<Vec3f>(points);
  CHECK(traffic.Uploaded() + traffic.Downloaded() == 0);
  CHECK(points.ExtractComponent<Id>(0).GetBasicArray() == records);
  CHECK_VALUES(copy, { { 8, 5, 6 }, { 3, 0, 1 } });

  CHECK_VALUES(CopyAs<float>(make_ArrayHandleStride(records, 5, 1, 7, 2)), { 7, 8, 7, 8, 7 });
  CHECK_VALUES(CopyAs<Id>(make_ArrayHandleCounting(2.0, 3.0, 2)), { 2, 5 });
  const Matrix<Id> matrix(Id2(2, 5));
  Invoker{}(Assign{}, records, matrix);
  CHECK_VALUES(CopyAs<Id>(matrix), Iota(10));
}

TEST_CASE("A field with a functor in it is computed on the device")
{
  const auto transformed = make_ArrayHandleTransform(ToDevice(Iota(4)), Halve{});
  const auto picked =
    make_ArrayHandlePermutation(ToDevice<Id>({ 9, 2 }), make_ArrayHandleImplicit(Halve{}, Id{ 1 } << 50));
  const Traffic traffic;
  const auto halves = CopyAs<float>(transformed);
  const auto some = CopyAs<float>(picked);
  CHECK(traffic.Uploaded() + traffic.Downloaded() == 0);
  CHECK_VALUES(halves, { 0, 0.5F, 1, 1.5F });
  CHECK_VALUES(some, { 4.5F, 1 });
}

TEST_CASE("Every kind of mesh has its bounds, and its coordinates as one type of array")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    const DataSet box = MakeBox(kind, { 5, 3, 9 }, 1e6);
    const CoordinateSystem coordinates = box.GetCoordinateSystem();
    CHECK(coordinates.GetBounds() == Bounds(Vec3f_64(1e6), Vec3f_64(1e6 + 1)));
    CHECK_VALUES(SeenByDevice(coordinates.GetDataAsMultiplexer()),
                 ToList(CopyAs<Vec3f_64>(coordinates.GetData())));
  }
}

TEST_CASE("A flat grid has quadrilaterals whichever way it lies")
{
  for (const Id3 points : { Id3(1, 3, 2), Id3(3, 1, 2), Id3(3, 2, 1) })
  {
    const DataSet sheet = DataSetBuilderUniform::Create(points);
    CHECK(sheet.GetCellSet().AsCellSet<CellSetStructured<2>>().GetPointDimensions() == Id2(3, 2));
    CHECK(CellsOf(sheet.GetCellSet()) == List<List<Id>>{ { 0, 1, 4, 3 }, { 1, 2, 5, 4 } });
    CHECK(PointsOf(sheet).back() == Vec3f_64(points - 1));
  }
}

TEST_CASE("Bad connectivity is refused, naming the cell")
{
  const auto build =
    [](const std::vector<UInt8>& shapes, const std::vector<IdComponent>& sizes, const std::vector<Id>& ids)
  { return DataSetBuilderExplicit::Create(std::vector<Vec3f>(4, 0), shapes, sizes, ids); };
  CHECK_ERROR(ErrorBadValue, "Cell 1 uses point 4, but there are 4 points",
              build({ 1, 3, 1 }, { 1, 2, 1 }, { 0, 1, 4, -1 }));
  CHECK_ERROR(ErrorBadValue, "Cell 0 has the shape 11", build({ 11 }, { 1 }, { 0 }));
  CHECK_ERROR(ErrorBadValue, "Cell 0 has 2 points, which its shape, 7, cannot have",
              build({ 7 }, { 2 }, { 0, 1 }));
  CHECK_ERROR(ErrorBadValue, "Cell 0 has the ids from 0 up to 3, but there are 2",
              build({ 5 }, { 3 }, { 0, 1 }));
  CHECK_ERROR(ErrorBadValue, "use the ids from 0 up to 1, but there are 2", build({ 1 }, { 1 }, { 0, 1 }));
  CHECK_ERROR(ErrorBadValue, "1 cell shapes, but 0 cell sizes", build({ 1 }, {}, {}));
  CHECK_ERROR(ErrorBadValue, "4 point ids cannot be cut into cells of 3",
              CellSetSingleType<>().Fill(9, CELL_SHAPE_TRIANGLE, 3, ToDevice(Iota(4))));
  CHECK_ERROR(ErrorBadValue, "Cell 1 uses point 5",
              CellSetSingleType<>().Fill(5, CELL_SHAPE_TRIANGLE, 3, ToDevice(Iota(6))));
  CHECK(build({}, {}, {}).GetNumberOfCells() == 0);
}

TEST_CASE("Cells are added one at a time, and permuted")
{
  CellSetSingleType<> lines;
  lines.PrepareToAddCells(3, 6);
  for (Id i = 0; i < 3; ++i)
  {
    lines.AddCell(CELL_SHAPE_LINE, 2, Id2(i, i + 1));
  }
  lines.CompleteAddingCells(4);
  const auto some = make_CellSetPermutation(ToDevice<Id>({ 2, 0 }), lines);
  const UnknownCellSet fewer = make_CellSetPermutation(ToArray<Id>({ 0, 0 }), some);
  CHECK(CellsOf(fewer) == List<List<Id>>{ { 2, 3 }, { 2, 3 } });
  CHECK(some.GetFullCellSet().GetNumberOfCells() == 3);
  CHECK_ERROR(ErrorBadType, "is CellSetPermutation<CellSetSingleType>",
              fewer.AsCellSet<CellSetSingleType<>>());
  CHECK_ERROR(ErrorBadValue, "no cell 3 among 3", make_CellSetPermutation(ToArray<Id>({ 3 }), lines));
}

TEST_CASE("A permutation of cells of unknown kind gives those cells back")
{
  const UnknownCellSet grid = DataSetBuilderUniform::Create(Id2(3, 3)).GetCellSet();
  const UnknownCellSet full = make_CellSetPermutation(ToArray<Id>({ 3, 0 }), grid).GetFullCellSet();
  CHECK(full.IsType<CellSetStructured<2>>());
  CHECK(full.GetNumberOfCells() == 4);
  CHECK(grid.AsCellSet<UnknownCellSet>().IsValid());

  const auto twice = make_CellSetPermutation(
    ToArray<Id>({ 1 }),
    make_CellSetPermutation(ToArray<Id>({ 3, 2 }), grid.AsCellSet<CellSetStructured<2>>()));
  CHECK_VALUES(twice.GetValidCellIds(), { 2 });
  CHECK(twice.GetFullCellSet().GetCellDimensions() == Id2(2, 2));
}

TEST_CASE("A field or coordinates made from a temporary vector own its values")
{
  const Field field = make_Field("ids", Field::Association::Points, std::vector<Id>{ 4, 5 }, CopyFlag::Off);
  const auto coordinates = make_CoordinateSystem("coords", std::vector<Vec3f>(2, Vec3f(7)), CopyFlag::Off);
  CHECK_VALUES(CopyAs<Id>(field.GetData()), { 4, 5 });
  CHECK(coordinates.GetBounds() == Bounds(7, 7, 7, 7, 7, 7));
  // Borrowed memory could not grow.
  CHECK_NOTHROW(field.GetData().Allocate(3));
  CHECK_NOTHROW(coordinates.GetData().Allocate(3));
}

TEST_CASE("Coordinates refuse a new array that does not have three components")
{
  CoordinateSystem coordinates("coords", Id3(2, 2, 2));
  CHECK_ERROR(ErrorBadValue, "three components", coordinates.SetData(ToArray<Vec4f>({ { 1, 2, 3, 4 } })));
  CHECK(coordinates.GetNumberOfPoints() == 8);
  coordinates.SetData(ToArray<Vec3f>({ { 1, 2, 3 } }));
  CHECK(coordinates.GetBounds() == Bounds(1, 1, 2, 2, 3, 3));
}

TEST_CASE("Coordinates that were given another kind of array as a Field are refused where they are used")
{
  const DataSet grid = DataSetBuilderUniform::Create(Id3(2));
  for (const UnknownArrayHandle& array : { UnknownArrayHandle(ToArray(List<Vec4f>(8, Vec4f(1)))),
                                           UnknownArrayHandle(ToArray(List<float>(8, 1))) })
  {
    CoordinateSystem coordinates = grid.GetCoordinateSystem();
    static_cast<Field&>(coordinates).SetData(array);
    CHECK_ERROR(ErrorBadValue, "three components", coordinates.GetBounds());
    CHECK_ERROR(ErrorBadValue, "three components", coordinates.GetDataAsMultiplexer());
    CHECK_ERROR(ErrorBadValue, "three components", DataSet().AddCoordinateSystem(coordinates));
    CellLocatorGeneral locator;
    locator.SetCellSet(grid.GetCellSet());
    locator.SetCoordinates(coordinates);
    CHECK_ERROR(ErrorBadValue, "three components", locator.Update());
  }
  CHECK_ERROR(ErrorBadValue, "three components", CoordinateSystem().GetBounds());
}

TEST_CASE("Fields must fit, and a missing one lists those that there are")
{
  DataSet data = DataSetBuilderUniform::Create(3);
  data.AddCellField("mass", std::vector<double>{ 2, -1 });
  CHECK_VALUES(data.GetField("mass").GetRange(), { Range(-1, 2) });
  CHECK_ERROR(ErrorBadValue, "The field \"heat\" has 2 values, but there are 3 points",
              data.AddPointField("heat", ToArray(Iota(2))));
  CHECK_ERROR(ErrorBadValue, "\"coords\" has 3 values, but there are 0 points",
              data.SetCellSet(CellSetExplicit<>()));
  CHECK_ERROR(ErrorBadValue, "Coordinates are a point field of three components",
              data.AddPointField("coords", ToArray(Iota(3))));
  CHECK_ERROR(ErrorBadValue,
              "no field \"mass\" (points). The fields are: \"coords\" (points, Vec<Float32, 3>), \"mass\" "
              "(cells, Float64).",
              data.GetPointField("mass"));

  PartitionedDataSet parts(data);
  parts.InsertPartition(0, {});
  parts.AddPartitionsField("rank", ToArray(Iota(2)));
  CHECK(parts.GetPartition(1).GetNumberOfCells() == 2);
  CHECK_ERROR(ErrorBadValue, "no partition 2 among 2", parts.GetPartition(2));
  parts.AppendPartitions(parts.GetPartitions());
  CHECK(parts.GetPartition(3).GetNumberOfCells() == 2);

  data.AddPointField("wind", std::vector<Vec3f>(3));
  CHECK_ERROR(ErrorBadValue, "no coordinate system \"wind\"", data.GetCoordinateSystem("wind"));
  CHECK(data.GetCoordinateSystem("coords").GetNumberOfPoints() == 3);
}

TEST_CASE("A mesh can be built a point and a cell at a time")
{
  DataSetBuilderExplicitIterative builder;
  builder.AddPoint(9, 9, 9);
  builder.Begin("where");
  const std::vector<Id> ids{ builder.AddPoint(0, 0), builder.AddPoint(2, 0), builder.AddPoint({ 0, 1, 3 }) };
  builder.AddCell(CELL_SHAPE_TRIANGLE, ids);
  builder.AddCell(CELL_SHAPE_LINE, { 2, 0 });
  const DataSet data = builder.Create();
  CHECK(data.GetCoordinateSystem("where").GetBounds() == Bounds(0, 2, 0, 1, 0, 3));
  CHECK((CellsOf(data.GetCellSet()) == List<List<Id>>{ { 0, 1, 2 }, { 2, 0 } }));
  builder.AddCell(CELL_SHAPE_VERTEX, { 3 });
  CHECK_THROWS_AS(builder.Create(), ErrorBadValue);
}

} // namespace testing
