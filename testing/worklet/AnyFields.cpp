// The tags for fields of any type, and for cells that a worklet makes.
#include "Meshes.h"

#include <vtkmlike/cont/ArrayHandleIndex.h>
#include <vtkmlike/cont/ArrayHandleReverse.h>
#include <vtkmlike/worklet/AnyFields.h>
#include <vtkmlike/worklet/CellsOut.h>
#include <vtkmlike/worklet/MaskSelect.h>
#include <vtkmlike/worklet/WorkletMapField.h>
#include <vtkmlike/worklet/WorkletMapTopology.h>

#include <cmath>

namespace testing
{

namespace
{

using cont::UnknownArrayHandle;
using worklet::AsComponents;
using worklet::AsPoint;
using worklet::AsScalar;
using worklet::AsVector;
using worklet::RealOut;

struct ScaleAll : worklet::WorkletMapField
{
  using ControlSignature = void(AsComponents<FieldIn>, AsComponents<FieldOut>);
  using FastTypes = vtkmlike::List<Float32, Int16>;
  Float64 Factor;

  template <typename Value>
  VTKMLIKE_EXEC void operator()(const Value& value, Value& scaled) const
  {
    scaled = value * Factor;
  }
};

struct SplitVector : worklet::WorkletMapField
{
  using ControlSignature = void(AsVector<FieldIn>, RealOut, AsVector<FieldOut>);
  using FastTypes = vtkmlike::List<Float64>;

  VTKMLIKE_EXEC void operator()(const Vec3f_64& vector, Float64& sum, Vec3f_64& turned) const
  {
    sum = ReduceSum(vector);
    turned = { vector[2], vector[0], vector[1] };
  }
};

struct CopyMasked : worklet::WorkletMapField
{
  using ControlSignature = void(AsScalar<FieldIn>, RealOut);
  using MaskType = worklet::MaskSelect;
  using FastTypes = vtkmlike::List<>;

  VTKMLIKE_EXEC void operator()(Float64 value, Float64& copy) const { copy = value; }
};

struct WeighCorners : worklet::WorkletVisitCellsWithPoints
{
  using ControlSignature = void(CellSetIn, AsScalar<FieldInPoint>, AsPoint<FieldInPoint>, FieldOut);
  using ExecutionSignature = void(CellShape, _2, _3, _4);
  using FastTypes = vtkmlike::List<Float32>;
  using FastCells = vtkmlike::List<CellShapeTagTetra, cont::CellSetStructured<3>>;

  VTKMLIKE_EXEC void operator()(auto shape, const auto& values, const auto& corners, Float64& sum) const
  {
    sum = shape.Id;
    for (IdComponent i = 0; i < values.GetNumberOfComponents(); ++i)
    {
      sum += (i + 1) * values[i] * ReduceSum(corners[i]);
    }
  }
};

/// Item i makes `count` cells, of i % 3 + 1 points each unless `Size` is set.
struct MakeSome : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, worklet::CellsOut);
  using ExecutionSignature = void(InputIndex, _1, _2);
  IdComponent Size = 0;
  bool ChangesItsMind = false;

  VTKMLIKE_EXEC void operator()(Id item, int count, exec::CellWriter& writer) const
  {
    const IdComponent size = Size > 0 ? Size : static_cast<IdComponent>(item % 3) + 1;
    for (int cell = 0; cell < count + (ChangesItsMind && !writer.IsCounting()); ++cell)
    {
      writer.Begin(size == 1 ? CELL_SHAPE_VERTEX : (size == 2 ? CELL_SHAPE_LINE : CELL_SHAPE_TRIANGLE), item);
      for (IdComponent i = 0; i < size; ++i)
      {
        writer.Add(item + cell + i);
      }
    }
  }
};

template <typename T>
List<T> NumbersOf(const UnknownArrayHandle& array)
{
  REQUIRE(array.IsBaseComponentType<T>());
  return ToList(ArrayHandle<T>({ *array.GetErased().GetInterleaved() }));
}

template <typename T>
void CheckScaling()
{
  for (const IdComponent components : { 1, 2, 3, 7 })
  {
    for (const Id count : { 0, 37, 300001 })
    {
      CAPTURE(sizeof(T), components, count);
      const List<UInt8> bytes = RandomValues<UInt8>(count * components);
      const auto numbers = Tabulate(count * components, [&](Id i) { return static_cast<T>(bytes[i] % 100); });
      UnknownArrayHandle scaled;
      cont::Invoker{}(ScaleAll{ {}, 1.25 }, UnknownArrayHandle(ToArray(numbers), components), scaled);
      CHECK(scaled.GetNumberOfComponentsFlat() == components);
      const auto expected = [&](Id i)
      {
        const double exact = 1.25 * static_cast<double>(numbers[i]);
        return static_cast<T>(std::is_integral_v<T> ? std::round(exact) : exact);
      };
      CHECK((NumbersOf<T>(scaled) == Tabulate(count * components, expected)));
    }
  }
}

} // namespace

TEST_CASE("A worklet takes any type and number of components, whether or not it is compiled for them")
{
  CheckScaling<Float32>();
  CheckScaling<Float64>();
  CheckScaling<Int16>();
  CheckScaling<UInt8>();
  CheckScaling<Int64>();
}

TEST_CASE("An integer output is rounded to the nearest value that it can hold")
{
  const cont::Invoker invoke;
  UnknownArrayHandle out;
  invoke(ScaleAll{ {}, 2.5 }, ToArray<Int16>({ 1, -1, 3, 20000, -20000 }), out);
  CHECK(NumbersOf<Int16>(out) == List<Int16>{ 3, -3, 8, 32767, -32768 });

  const auto reals = ToArray<Float64>({ 0.49999999999999994, -0.5, 1e30, -1e30, Nan64() });
  out = ArrayHandle<Int32>();
  invoke(ScaleAll{ {}, 1 }, reals, out);
  CHECK(NumbersOf<Int32>(out) == List<Int32>{ 0, -1, INT32_MAX, INT32_MIN, 0 });
  out = ArrayHandle<UInt64>();
  invoke(ScaleAll{ {}, 1 }, reals, out);
  CHECK(NumbersOf<UInt64>(out) == List<UInt64>{ 0, 0, UINT64_MAX, 0, 0 });
}

TEST_CASE("Derived arrays, flat vectors and unwanted outputs go through the same worklet")
{
  const cont::Invoker invoke;
  UnknownArrayHandle sums;
  UnknownArrayHandle turned;
  invoke(SplitVector{}, make_ArrayHandleReverse(ToArray<Vec3f_64>({ { 1, 2, 3 }, { 4, 5, 6 } })), sums,
         turned);
  CHECK(NumbersOf<Float64>(sums) == List<Float64>{ 15, 6 });
  CHECK(NumbersOf<Float64>(turned) == List<Float64>{ 6, 4, 5, 3, 1, 2 });

  std::optional<UnknownArrayHandle> unwanted;
  turned = {};
  invoke(SplitVector{}, ToArray<Vec<Int8, 2>>({ { 1, 2 }, { -4, 5 } }), unwanted, turned);
  CHECK(!unwanted);
  CHECK(NumbersOf<Float32>(turned) == List<Float32>{ 0, 1, 2, 0, -4, 5 });

  turned = ArrayHandle<Vec2f_32>();
  invoke(SplitVector{}, cont::ArrayHandleUniformPointCoordinates({ 2, 1, 1 }, { 1, 2, 3 }, Vec3f(1)), sums,
         turned);
  CHECK(NumbersOf<Float64>(sums) == List<Float64>{ 6, 7 });
  CHECK(NumbersOf<Float32>(turned) == List<Float32>{ 3, 1, 3, 2 });

  invoke(CopyMasked{}, worklet::MaskSelect(ToArray<UInt8>({ 0, 1 })), ToArray<Int32>({ 8, 9 }), sums);
  CHECK(NumbersOf<Float64>(sums) == List<Float64>{ 6, 9 });
}

TEST_CASE("Fields of any type are checked like any others")
{
  const cont::Invoker invoke;
  UnknownArrayHandle out;
  UnknownArrayHandle other;
  CHECK_ERROR(ErrorBadType, "argument 1 has 1 components, but needs 3",
              invoke(SplitVector{}, ToArray<Float32>({ 1 }), out, other));
  CHECK_ERROR(ErrorBadType, "argument 1 holds no array",
              invoke(ScaleAll{ {}, 1 }, UnknownArrayHandle(), out));
  CHECK(!out.IsValid());
  out = cont::ArrayHandleIndex(1);
  CHECK_ERROR(ErrorBadType, "argument 2 is an output", invoke(ScaleAll{ {}, 1 }, ToArray<Id>({ 1 }), out));

  const cont::DataSet box = MakeBox(MeshKind::Tetrahedra, Id3(2));
  const UnknownArrayHandle points = box.GetCoordinateSystem().GetData();
  CHECK_ERROR(
    ErrorBadValue, "has 2 values",
    invoke(WeighCorners{}, box.GetCellSet(), ToArray<Int8>({ 1, 2 }), points, ArrayHandle<Float64>()));
  const auto values = ToArray(List<Float64>(8));
  CHECK_ERROR(ErrorBadValue, "overlap", invoke(WeighCorners{}, box.GetCellSet(), values, points, values));
}

TEST_CASE("A worklet's fast forms see the same cells, values and corners as its general one")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    const cont::DataSet box = MakeBox(kind, { 9, 4, 5 });
    const List<Vec3f_64> points = PointsOf(box);
    const List<UInt8> bytes = RandomValues<UInt8>(box.GetNumberOfPoints());
    const auto floats = Tabulate(box.GetNumberOfPoints(), [&](Id i) -> Float32 { return bytes[i]; });
    const cont::UnknownCellSet some =
      cont::make_CellSetPermutation(ToArray<Id>({ 40, 3, 4 }), box.GetCellSet());
    for (const cont::UnknownCellSet& cells : { box.GetCellSet(), some })
    {
      const List<List<Id>> ids = CellsOf(cells);
      const auto weigh = [&](Id cell)
      {
        Float64 sum = cells.GetCellShape(cell);
        for (int weight = 1; const Id point : ids[cell])
        {
          sum += weight++ * Float64{ floats[point] } * ReduceSum(points[point]);
        }
        return sum;
      };
      for (const UnknownArrayHandle& field :
           { UnknownArrayHandle(ToArray(floats)), UnknownArrayHandle(ToArray(bytes)) })
      {
        const ArrayHandle<Float64> sums;
        cont::Invoker{}(WeighCorners{}, cells, field, box.GetCoordinateSystem().GetData(), sums);
        const List<Float64> found = ToList(sums);
        REQUIRE(std::ssize(found) == cells.GetNumberOfCells());
        for (Id cell = 0; cell < cells.GetNumberOfCells(); ++cell)
        {
          // The reference has a uniform grid's coordinates as floats.
          CHECK(std::abs(found[cell] - weigh(cell)) <= 1e-6 * std::abs(weigh(cell)));
        }
      }
    }
  }
}

TEST_CASE("A worklet makes any number of cells for each item, in order")
{
  for (const Id items : { 0, 1, 5000 })
  {
    for (const IdComponent size : { 0, 3 })
    {
      const List<UInt8> bytes = RandomValues<UInt8>(items);
      const auto counts = Tabulate(items, [&](Id i) { return bytes[i] % 4; });
      worklet::NewCells made(items + 5, size > 0 ? CELL_SHAPE_TRIANGLE : CELL_SHAPE_EMPTY);
      cont::Invoker{}(MakeSome{ {}, size }, ToArray(counts), made);
      List<List<Id>> cells;
      List<Id> sources;
      for (Id item = 0; item < items; ++item)
      {
        for (int cell = 0; cell < counts[item]; ++cell)
        {
          cells.push_back(Tabulate(size > 0 ? size : item % 3 + 1, [&](Id i) { return item + cell + i; }));
          sources.push_back(item);
        }
      }
      CHECK((CellsOf(made.GetCellSet()) == cells));
      CHECK_VALUES(made.GetSources(), sources);
      CHECK(made.GetCellSet().IsType<cont::CellSetSingleType<>>() == (size > 0));
      CHECK(made.GetData().Connectivity.IsNarrow());
    }
  }
}

TEST_CASE("Cells that a worklet gets wrong are refused")
{
  const auto make = [](const MakeSome& worklet, worklet::NewCells made)
  {
    cont::Invoker{}(worklet, ToArray<int>({ 1, 2 }), made);
    Wait();
    return made.GetCellSet();
  };
  CHECK_ERROR(ErrorExecution, "more or fewer points",
              make({ {}, 2 }, worklet::NewCells(9, CELL_SHAPE_TRIANGLE)));
  CHECK_ERROR(ErrorExecution, "other cells than it did", make({ {}, 3, true }, worklet::NewCells(9)));
  CHECK_ERROR(ErrorBadValue, "point", make({ {}, 3 }, worklet::NewCells(4)));
  CHECK_ERROR(ErrorBadValue, "no fixed number of points", worklet::NewCells(9, CELL_SHAPE_POLYGON));
}

} // namespace testing
