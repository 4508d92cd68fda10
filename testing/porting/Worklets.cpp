#include "Testing.h"

#include <vtkmlike/Transform3D.h>
#include <vtkmlike/Tuple.h>
#include <vtkmlike/VecVariable.h>
#include <vtkmlike/cont/CellLocatorTwoLevel.h>
#include <vtkmlike/cont/DataSetBuilderExplicit.h>
#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/cont/PointLocatorSparseGrid.h>
#include <vtkmlike/cont/UncertainArrayHandle.h>
#include <vtkmlike/exec/CellInterpolate.h>
#include <vtkmlike/worklet/DispatcherMapField.h>
#include <vtkmlike/worklet/DispatcherMapTopology.h>
#include <vtkmlike/worklet/DispatcherPointNeighborhood.h>
#include <vtkmlike/worklet/MaskSelect.h>
#include <vtkmlike/worklet/ScatterCounting.h>
#include <vtkmlike/worklet/StableSortIndices.h>

#include <algorithm>
#include <thread>

namespace testing
{
namespace
{

using cont::make_ArrayHandle;

struct TurnAndScale : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldIn, FieldOut);

  template <typename T>
  VTKMLIKE_EXEC void operator()(const Vec3f& point, T factor, Vec3f& result) const
  {
    const auto maps = MakeTuple(Transform3DRotateZ(90.0F), Transform3DScale(static_cast<Float32>(factor)));
    result = Transform3DPoint(MatrixMultiply(Get<0>(maps), Get<1>(maps)), point);
  }
};

struct TellPlace : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldInOut);
  using ExecutionSignature = _2(ThreadIndices, Device);
  using ScatterType = worklet::ScatterCounting;
  using MaskType = worklet::MaskSelect;

  template <typename Indices, typename Tag>
  VTKMLIKE_EXEC Id4 operator()(const Indices& at, Tag) const
  {
    return { at.GetThreadIndex(), at.GetInputIndex(), 10 * at.GetOutputIndex() + at.GetVisitIndex(),
             std::is_same_v<Tag, cont::DeviceAdapterTagCuda> };
  }
};

struct SpellCells : worklet::WorkletVisitPointsWithCells
{
  using ControlSignature = void(CellSetIn, FieldOutPoint);
  using ExecutionSignature = _2(CellIndices);

  template <typename Ids>
  VTKMLIKE_EXEC Id operator()(const Ids& cells) const
  {
    Id digits = 0;
    for (IdComponent i = 0; i < cells.GetNumberOfComponents(); ++i)
    {
      digits = 10 * digits + cells[i] + 1;
    }
    return digits;
  }
};

struct TellColumn : worklet::WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldOut);
  using ExecutionSignature = _3(_2);

  template <typename Field>
  VTKMLIKE_EXEC Id operator()(const Field& field) const
  {
    return field.Boundary->IJK[0] + field.Get(1, 0, 0);
  }
};

struct Triple : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldOut);

  template <typename In, typename Out>
  VTKMLIKE_EXEC void operator()(const In& in, Out& out) const
  {
    out = in;
    out += in;
    out += in;
  }
};

struct ScaleAndShift : worklet::WorkletMapField
{
  using ControlSignature = void(FieldInOut);

  template <typename Values>
  VTKMLIKE_EXEC void operator()(Values& values) const
  {
    values *= 3;
    values += 1;
  }
};

struct Reflect : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldOut);

  template <typename T>
  VTKMLIKE_EXEC void operator()(const Vec<T, 3>& point, Vec<T, 3>& image) const
  {
    image = -point;
  }
};

struct FindNearest : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, ExecObject, FieldOut);

  VTKMLIKE_EXEC void operator()(const Vec3f_64& point,
                                const exec::PointLocatorSparseGrid& locator,
                                Id& nearest) const
  {
    Float64 squared = 0;
    locator.FindNearestNeighbor(point, nearest, squared);
  }
};

/// Gives how many cells hold a point, the first two, and the field there in the first.
struct FindAll : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, ExecObject, WholeCellSetIn<>, WholeArrayIn, FieldOut);

  template <typename Mesh, typename Portal>
  VTKMLIKE_EXEC void operator()(const Vec3f& point,
                                const exec::CellLocatorGeneral& locator,
                                const Mesh& mesh,
                                const Portal& field,
                                Id4& found) const
  {
    Id2 cells(0);
    Vec<Vec3f, 2> places{};
    Float32 value = 0;
    if (locator.FindAllCells(point, cells, places) == ErrorCode::Success)
    {
      const typename Mesh::IndicesType points = mesh.GetIndices(cells[0]);
      exec::CellInterpolate(points, field, places[0], mesh.GetCellShape(cells[0]), value);
    }
    found = { locator.CountAllCells(point), cells[0], cells[1], static_cast<Id>(Round(value)) };
  }
};

} // namespace

TEST_CASE("Pointers, coordinates and uncertain arrays are arguments")
{
  const cont::CoordinateSystem points("", Id3(2, 1, 1), { 1, 2, 3 });
  const cont::UnknownArrayHandle factors = make_ArrayHandle<Id>({ 2, 3 });
  ArrayHandle<Vec3f> turned;
  const auto listed = factors.ResetTypes<vtkmlike::List<Float32, Id>, cont::StorageListBasic>();
  cont::Invoker{}(TurnAndScale{}, points, listed, &turned);
  CHECK_VALUES(turned, { { -4, 2, 6 }, { -6, 6, 9 } });
  CHECK_ERROR(ErrorBadValue, "null pointer",
              cont::Invoker{}(TurnAndScale{}, points, listed, static_cast<ArrayHandle<Vec3f>*>(nullptr)));
}

TEST_CASE("Coordinates come as floats to a worklet that cannot take doubles")
{
  const cont::CoordinateSystem points("", make_ArrayHandle<Vec3f_64>({ { 0.1, 2, 3 } }));
  const ArrayHandle<Vec3f_32> floats;
  const ArrayHandle<Vec3f_64> doubles;
  cont::Invoker{}(Reflect{}, points.GetDataAsMultiplexer(), floats);
  cont::Invoker{}(Reflect{}, points, doubles);
  CHECK_VALUES(floats, { { -0.1F, -2, -3 } });
  CHECK_VALUES(doubles, { { -0.1, -2, -3 } });
}

TEST_CASE("A dispatcher holds its scatter and mask, and a worklet learns its indices and device")
{
  const auto counts = make_ArrayHandle<Id>({ 0, 3, 1 });
  const worklet::ScatterCounting scatter(counts);
  const worklet::MaskSelect mask(make_ArrayHandle<UInt8>({ 0, 0, 1, 1 }));
  CHECK_VALUES(scatter.GetVisitArray(3), { 0, 1, 2, 0 });
  CHECK(mask.GetThreadRange(4) == 2);
  ArrayHandle<Id4> places;
  places.AllocateAndFill(4, 9);
  worklet::DispatcherMapField<TellPlace>(mask, scatter).Invoke(counts, places);
  CHECK_VALUES(places, { 9, 9, { 0, 1, 22, IsOnCuda() }, { 1, 2, 30, IsOnCuda() } });

  const auto grid =
    cont::DataSetBuilderUniform::Create(Id2(3, 3)).GetCellSet().AsCellSet<cont::CellSetStructured<2>>();
  const ArrayHandle<Id> cells;
  const ArrayHandle<Id> columns;
  worklet::DispatcherMapTopology<SpellCells>().Invoke(grid, cells);
  CHECK_VALUES(cells, { 1, 12, 2, 13, 1234, 24, 3, 34, 4 });
  worklet::DispatcherPointNeighborhood<TellColumn>().Invoke(&grid, cells, columns);
  CHECK_VALUES(columns, { 12, 3, 4, 1234, 25, 26, 34, 5, 6 });
}

TEST_CASE("A worklet writes an array of any number of components")
{
  const cont::UnknownArrayHandle in(make_ArrayHandle<Int16>({ 1, 2, 3, 4, 5, 6, 7, 8, 9, 10 }), 5);
  const cont::UnknownArrayHandle out = in.NewInstanceBasic();
  cont::Invoker{}(Triple{}, in.ExtractArrayFromComponents<Int16>(),
                  out.ExtractArrayFromComponents<Int16>(CopyFlag::Off));
  Id last = 0;
  out.CastAndCallWithExtractedArray([&](const auto& array)
                                    { last = static_cast<Id>(+array.ReadPortal().Get(1)[4]); });
  CHECK((out.GetNumberOfValues() == 2 && last == 30));

  const auto flat = make_ArrayHandle<Id>({ 1, 2, 3, 4 });
  cont::Invoker{}(ScaleAndShift{}, cont::make_ArrayHandleRuntimeVec(2, flat));
  CHECK_VALUES(flat, { 4, 7, 10, 13 });
}

TEST_CASE("Indices are sorted stably by their keys, and the first of each key is kept")
{
  const auto keys = make_ArrayHandle<Id>({ 5, 2, 5, 2, 1 });
  CHECK_VALUES(worklet::StableSortIndices::Sort(keys), { 4, 1, 3, 0, 2 });
  const auto some = make_ArrayHandle<Id>({ 3, 2, 0, 1 });
  worklet::StableSortIndices::Sort(keys, some);
  CHECK_VALUES(some, { 1, 3, 0, 2 });
  worklet::StableSortIndices::Unique(keys, some);
  CHECK_VALUES(some, { 1, 0 });
}

TEST_CASE("The point locator finds the lowest of the nearest points, whatever its bins")
{
  Random random(6);
  for (const Vec3f_64& stretch : { Vec3f_64(1), Vec3f_64(1000, 1, 0), Vec3f_64(0) })
  {
    // Whole numbers give many ties.
    auto points = Tabulate(300, [&](Id) { return Round(6.0 * random.Next<Vec3f_64>()) * stretch; });
    auto queries = Tabulate(
      200, [&](Id) { return Round(20.0 * random.Next<Vec3f_64>()) / 2.0 * Max(stretch, Vec3f_64(1)); });
    points[0][1] = queries[0][2] = Nan64();
    const auto expected = Tabulate(queries.Size(),
                                   [&](Id query)
                                   {
                                     Id best = -1;
                                     Float64 least = Infinity64();
                                     for (Id point = 0; point < points.Size(); ++point)
                                     {
                                       const Float64 squared =
                                         MagnitudeSquared(points[point] - queries[query]);
                                       best = squared < least ? point : best;
                                       least = Min(squared, least);
                                     }
                                     return best;
                                   });
    cont::PointLocatorSparseGrid locator;
    locator.SetCoordinates({ "", ToArray<Vec3f_64>(points) });
    const ArrayHandle<Id> nearest;
    cont::Invoker{}(FindNearest{}, ToArray<Vec3f_64>(queries), locator, nearest);
    CHECK_VALUES(nearest, expected);
    locator.SetNumberOfBins({ 7, 12, 3 });
    locator.SetRange({ Range(-2, 5), Range(-6, 6), Range(1, 90) });
    cont::Invoker{}(FindNearest{}, ToArray<Vec3f_64>(queries), locator, nearest);
    CHECK_VALUES(nearest, expected);
    CHECK_ERROR(ErrorBadValue, "0 x 1 x 1 bins", locator.SetNumberOfBins({ 0, 1, 1 }));
  }
}

TEST_CASE("Threads may share a point locator that has yet to sort its points, also after those have grown")
{
  const ArrayHandle<Vec3f_64> points;
  cont::PointLocatorSparseGrid locator;
  locator.SetCoordinates({ "", points });
  for (const Id count : { 500, 700, 900 })
  {
    const auto places = RandomValues<Vec3f_64>(count, static_cast<UInt64>(count));
    points.Allocate(count);
    std::ranges::copy(places, points.WritePortal().GetArray());
    const ArrayHandle<Id> nearest[4];
    {
      List<std::jthread> threads;
      for (const ArrayHandle<Id>& own : nearest)
      {
        threads.emplace_back([&] { cont::Invoker{ Device() }(FindNearest{}, points, locator, own); });
      }
    }
    for (const ArrayHandle<Id>& own : nearest)
    {
      CHECK_VALUES(own, Tabulate(count, [](Id point) { return point; }));
    }
  }
}

TEST_CASE("A cell locator lists all the cells that hold a point, and keeps the cells that it was given")
{
  cont::CellSetSingleType<> triangles;
  triangles.Fill(4, CELL_SHAPE_TRIANGLE, 3, make_ArrayHandle<Id>({ 0, 1, 2, 1, 3, 2, 0, 1, 3 }));
  cont::UnknownCellSet same;
  same.DeepCopyFrom(triangles);
  cont::CellLocatorTwoLevel locator;
  locator.SetCellSet(triangles);
  locator.SetCoordinates({ "", Id3(2, 2, 1), 0, 8 });
  triangles.Fill(4, CELL_SHAPE_VERTEX, 1, make_ArrayHandle<Id>({ 0 }));
  const ArrayHandle<Id4> found;
  cont::Invoker{}(FindAll{}, make_ArrayHandle<Vec3f>({ { 1, 3, 0 }, { 7, 5, 0 }, { 4, 4, 0 }, { 9, 9, 0 } }),
                  locator, same, make_ArrayHandle<Float32>({ 0, 8, 80, 88 }), found);
  CHECK_VALUES(found, { { 1, 0, -1, 31 }, { 2, 1, 2, 57 }, { 3, 0, 1, 44 }, { 0, -1, -1, 0 } });
}

} // namespace testing
