// Pitched grids and their views. The extents are such that the pitch is never the width.
#include "Worklets.h"

#include <vtkmlike/cont/ArrayHandleGrid.h>
#include <vtkmlike/cont/ArrayRangeCompute.h>
#include <vtkmlike/worklet/WorkletPointNeighborhood.h>

#include <algorithm>

namespace testing
{

namespace
{

using cont::Cube;
using cont::Matrix;

/// Each point's value spells its coordinates.
Int32 Label(const Id3& p)
{
  return static_cast<Int32>(p[0] + 1000 * p[1] + 1000000 * p[2]);
}

/// The labels of a box, with i fastest.
List<Int32> Labels(const Id3& start, const Id3& n)
{
  return Tabulate(ReduceProduct(n),
                  [&](Id i) { return Label(start + Id3(i % n[0], i / n[0] % n[1], i / n[0] / n[1])); });
}

/// It lives on the device under test.
Cube<Int32> LabelledCube(const Id3& extents)
{
  const Cube<Int32> cube(extents);
  cont::Invoker{}(Assign{}, ToArray(Labels(Id3(0), extents)), cube);
  return cube;
}

struct SumThroughViews : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, WholeArrayIn, WholeArrayOut);

  template <typename In, typename Out>
  VTKMLIKE_EXEC void operator()(Id j, const In& cube, const Out& sums) const
  {
    Int32 sum = 0;
    for (const Int32 value : cube.GetPlane(1, j).GetLine(1, { 2, 0 }))
    {
      sum += value;
    }
    sums(j, 0) = sum;
    sums.At(j, 1) = cube.GetBox({ 1, j, 1 }, { 2, 1, 1 }).At(1, 0, 0) - cube(0, 0, 1);
  }
};

struct ReadAt : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, WholeArrayIn, FieldOut);

  template <typename In>
  VTKMLIKE_EXEC void operator()(const Id3& p, const In& cube, Int32& value) const
  {
    value = cube.At(p[0], p[1], p[2]);
  }
};

struct Slope : worklet::WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldOut);
  using ExecutionSignature = _3(_2);

  template <typename Field>
  VTKMLIKE_EXEC Int32 operator()(const Field& u) const
  {
    return u.Get(1, 1, 1) - u.Get(0, 0, 0);
  }
};

} // namespace

TEST_CASE("A grid's rows are aligned, and its padding is never seen")
{
  const auto cube = LabelledCube({ 5, 3, 2 });
  CHECK(cube.GetStrides() == Id3(1, 16, 48));
  CHECK(Matrix<Vec3f>(Id2(17, 2)).GetStrides() == Id2(1, 32));
  CHECK_VALUES(SeenByDevice(cube), Labels(Id3(0), { 5, 3, 2 }));
  CHECK_VALUES(cont::ArrayRangeCompute(cube), { Range(0, Label({ 4, 2, 1 })) });
  const auto portal = cube.ReadPortal();
  CHECK(portal(4, 2, 1) == Label({ 4, 2, 1 }));
  CHECK(reinterpret_cast<std::uintptr_t>(&portal(0, 1, 1)) % 64 == 0);
  CHECK(List<Int32>(portal.begin(), portal.end()) == Labels(Id3(0), { 5, 3, 2 }));
}

TEST_CASE("Every kind of view reads and writes its own points")
{
  const Id3 n{ 7, 5, 4 };
  const Id3 p{ 3, 2, 1 };
  const auto check = [&](const auto& makeView, const Id3& start, const Id3& extents)
  {
    const auto cube = LabelledCube(n);
    const auto view = makeView(cube);
    CHECK_VALUES(SeenByDevice(view), Labels(start, extents));
    cont::Invoker{}(Increment{}, view);
    const auto inView = Labels(start, extents);
    auto expected = Labels(Id3(0), n);
    for (Int32& label : expected)
    {
      label += std::binary_search(inView.begin(), inView.end(), label) ? 1 : 0;
    }
    CHECK_VALUES(cube, expected);
  };
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    const Id3 along{ axis == 0, axis == 1, axis == 2 };
    check([&](const auto& cube) { return cube.GetLine(axis, p); }, p * (1 - along), n * along + (1 - along));
    check([&](const auto& cube) { return cube.GetPlane(axis, p[axis]); }, p * along, n * (1 - along) + along);
  }
  check([&](const auto& cube) { return cube.GetBox(p, { 3, 2, 2 }); }, p, { 3, 2, 2 });
  check(
    [&](const auto& cube)
    {
      return cube.GetBox({ 1, 1, 1 }, { 5, 4, 3 })
        .GetPlane(0, 2)
        .GetBox({ 1, 0 }, { 2, 3 })
        .GetLine(1, { 1, 0 });
    },
    { 3, 3, 1 }, { 1, 1, 3 });
}

TEST_CASE("Any view copies to any other of its shape, and neither moves")
{
  for (const bool isTargetOnHost : { false, true })
  {
    const auto source = LabelledCube({ 6, 7, 9 });
    const Cube<Int32> target = LabelledCube({ 9, 8, 7 });
    if (isTargetOnHost)
    {
      target.ReleaseResourcesExecution();
    }
    target.GetPlane(1, 2)
      .GetBox({ 1, 0 }, { 7, 6 })
      .CopyFrom(source.GetPlane(0, 5).GetBox({ 0, 3 }, { 7, 6 }));
    source.GetBox({ 1, 1, 1 }, { 3, 2, 4 }).CopyFrom(target.GetBox({ 5, 6, 3 }, { 3, 2, 4 }));
    CHECK(target.IsOnHost() == (isTargetOnHost || !IsOnCuda()));
    CHECK(source.IsOnHost() == !IsOnCuda());
    CHECK_VALUES(target.GetBox({ 1, 2, 0 }, { 7, 1, 6 }), Labels({ 5, 0, 3 }, { 1, 7, 6 }));
    CHECK_VALUES(target.GetPlane(1, 3), Labels({ 0, 3, 0 }, { 9, 1, 7 }));
    CHECK_VALUES(source.GetBox({ 1, 1, 1 }, { 3, 2, 4 }), Labels({ 5, 6, 3 }, { 3, 2, 4 }));
    CHECK_ERROR(ErrorBadValue, "6 x 7 x 9 points cannot be copied to one of 9 x 8 x 7",
                target.CopyFrom(source));
  }

  const auto cube = LabelledCube({ 5, 5, 5 });
  cube.GetBox(Id3(1), Id3(4)).CopyFrom(cube.GetBox(Id3(0), Id3(4)));
  CHECK_VALUES(cube.GetBox(Id3(1), Id3(4)), Labels(Id3(0), Id3(4)));
}

TEST_CASE("Fill sets a view or a range, and a deep copy is independent")
{
  Random random(2);
  const auto cube = LabelledCube({ 7, 6, 6 });
  const auto box = cube.GetBox({ 1, 2, 1 }, { 5, 3, 4 });
  const Cube<Int32> copy;
  copy.DeepCopyFrom(box);
  auto expected = ToList(box);
  for (Int32 round = 0; round < 30; ++round)
  {
    const Id begin = random.Below(61);
    const Id end = begin + random.Below(61 - begin);
    box.Fill(round, begin, end);
    std::fill(expected.begin() + begin, expected.begin() + end, round);
    CHECK_VALUES(SeenByDevice(box), expected);
  }
  CHECK_VALUES(cube.GetPlane(0, 6), Labels({ 6, 0, 0 }, { 1, 6, 6 }));
  CHECK_VALUES(copy, Labels({ 1, 2, 1 }, { 5, 3, 4 }));
  cube.Fill(9);
  CHECK_VALUES(box, List<Int32>(60, 9));
}

TEST_CASE("Resize keeps the overlap, and views keep their place or throw")
{
  auto cube = LabelledCube({ 19, 4, 3 });
  const auto alias = cube;
  const auto kept = cube.GetLine(1, { 2, 0, 1 });
  const auto lost = cube.GetPlane(0, 18);
  const Traffic traffic;
  cube.Resize({ 5, 40, 2 });
  CHECK(traffic.Uploaded() + traffic.Downloaded() == 0);
  cube = {};
  CHECK(alias.GetExtents() == Id3(5, 40, 2));
  CHECK_VALUES(alias.GetBox(Id3(0), { 5, 4, 2 }), Labels(Id3(0), { 5, 4, 2 }));
  CHECK_VALUES(kept, Labels({ 2, 0, 1 }, { 1, 4, 1 }));
  CHECK_ERROR(ErrorBadValue, "1 x 4 x 3 points from (18, 0, 0) does not lie within its grid of 5 x 40 x 2",
              SeenByDevice(lost));
  CHECK_ERROR(ErrorBadValue, "cannot be resized", kept.Resize(9));
}

TEST_CASE("A view outlives its owner's handle")
{
  const auto plane = LabelledCube({ 3, 3, 3 }).GetPlane(2, 2);
  CHECK_VALUES(SeenByDevice(plane), Labels({ 0, 0, 2 }, { 3, 3, 1 }));
}

TEST_CASE("Empty grids are copied, assigned, filled and asked their extents")
{
  const Cube<float> none;
  Cube<float> flat(Id3(4, 0, 2));
  CHECK(none.GetExtents() == Id3(0));
  CHECK(Matrix<float>().GetExtents() == Id2(0));
  CHECK(flat.GetExtents() == Id3(4, 0, 2));
  flat.Fill(1);
  CHECK_VALUES(SeenByDevice(flat.GetPlane(0, 3)), {});
  flat.DeepCopyFrom(none);
  flat.CopyFrom(none);
  CHECK(flat.GetExtents() == Id3(0));
  flat = none;
  flat.Resize(Id3(2));
  CHECK(none.GetNumberOfValues() == 8);
}

TEST_CASE("Extents and views that overflow or do not fit are refused")
{
  const Id huge = std::numeric_limits<Id>::max();
  const auto cube = LabelledCube(Id3(3));
  CHECK_ERROR(ErrorBadValue, "overflow", cube.Resize(Id3(1 << 22)));
  CHECK_ERROR(ErrorBadAllocation, "overflows", cube.Resize({ huge, 1, 1 }));
  CHECK_ERROR(ErrorBadAllocation, "overflows", cube.Resize({ 1, 1 << 30, 1 << 30 }));
  CHECK_ERROR(ErrorBadValue, "2 x -1 x 1", Matrix<float>(Id2(2, -1)).Fill(0));
  CHECK_ERROR(ErrorBadValue, "does not lie within", cube.GetBox({ 2, 0, 0 }, { huge, 1, 1 }));
  CHECK_ERROR(ErrorBadValue, "does not lie within", cube.GetBox({ huge, 0, 0 }, { 2, 1, 1 }));
  CHECK_ERROR(ErrorBadValue, "does not lie within", cube.GetPlane(1, 3));
  CHECK_ERROR(ErrorBadValue, "no such axis", cube.GetPlane(2, 0).GetLine(2, Id2(0)));
  CHECK_ERROR(ErrorBadValue, "give it extents with Resize", cube.Allocate(5));
  CHECK_VALUES(cube, Labels(Id3(0), Id3(3)));
}

TEST_CASE("A kernel has indices, views and iterators, and At reports without trapping")
{
  const auto cube = LabelledCube({ 4, 3, 2 });
  const Matrix<Int32> sums(Id2(3, 2));
  cont::Invoker{}(SumThroughViews{}, cont::ArrayHandleIndex(3), cube, sums);
  CHECK_VALUES(sums, { 1000004, 1002004, 1004004, 2, 1002, 2002 });

  const ArrayHandle<Int32> values;
  CHECK_ERROR(ErrorExecution, "ReadAt: The point (4, 0, 0) is outside a grid of extents (4, 3, 2)",
              cont::Invoker{}(ReadAt{}, ToArray<Id3>({ Id3(4, 0, 0) }), cube, values));
  CHECK_ERROR(ErrorExecution, "A view from (0, 3, 0)",
              cont::Invoker{}(SumThroughViews{}, cont::ArrayHandleIndex(4), cube, Matrix<Int32>(Id2(4, 2))));
  CHECK_ERROR(ErrorBadValue, "The point (0, -1, 0)", cube.ReadPortal().At(0, -1, 0));
  cont::Invoker{}(ReadAt{}, ToArray<Id3>({ Id3(3, 2, 1) }), cube, values);
  CHECK_VALUES(values, { 1002003 });
}

TEST_CASE("Maps and stencils run over large grids, and shape their outputs")
{
  const Id3 n{ 83, 79, 85 };
  const auto box = LabelledCube(n + 3).GetBox({ 1, 2, 3 }, n);
  const Cube<Int32> copy;
  cont::Invoker{}(Assign{}, box, copy);
  CHECK(copy.GetExtents() == n);
  CHECK_VALUES(copy, Labels({ 1, 2, 3 }, n));

  cont::CellSetStructured<3> cells;
  cells.SetPointDimensions(n);
  cont::Invoker{}(Slope{}, cells, box, copy);
  CHECK_VALUES(copy,
               Tabulate(ReduceProduct(n),
                        [&](Id i) {
                          return Label(Min(n - 1 - Id3(i % n[0], i / n[0] % n[1], i / n[0] / n[1]), Id3(1)));
                        }));

  const auto sheet = LabelledCube({ 2, 801, 703 }).GetPlane(0, 1);
  const Matrix<Int32> slopes;
  cont::CellSetStructured<2> quads;
  quads.SetPointDimensions(sheet.GetExtents());
  cont::Invoker{}(Slope{}, quads, sheet, slopes);
  CHECK_VALUES(slopes, Tabulate(801 * 703, [](Id i) { return Label({ 0, i % 801 < 800, i / 801 < 702 }); }));
}

TEST_CASE("Grid arguments must fit the launch's shape, and may be views of one grid that do not overlap")
{
  const cont::Invoker invoke;
  const auto cube = LabelledCube({ 4, 4, 6 });
  invoke(Assign{}, cube.GetBox({ 0, 0, 0 }, { 1, 4, 6 }), cube.GetPlane(0, 3));
  CHECK_VALUES(cube.GetPlane(0, 3), Labels(Id3(0), { 1, 4, 6 }));
  CHECK_ERROR(ErrorBadValue, "overlaps", invoke(Assign{}, cube.GetPlane(0, 1), cube.GetPlane(1, 1)));
  CHECK_ERROR(ErrorBadValue, "has 4 x 3 x 1 points, but the input domain has 3 x 4 x 1",
              invoke(Assign{}, cube.GetPlane(2, 0).GetBox(Id2(0), { 3, 4 }),
                     cube.GetPlane(2, 1).GetBox(Id2(0), { 4, 3 })));
}

} // namespace testing
