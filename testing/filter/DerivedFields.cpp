// Fields that are not plain arrays. The host compiler builds this file, so on a GPU it shows what the
// library's own kernels can do for such callers.
#include "Filters.h"

#include <vtkmlike/cont/ArrayHandleCartesianProduct.h>
#include <vtkmlike/cont/ArrayHandleCast.h>
#include <vtkmlike/cont/ArrayHandleCompositeVector.h>
#include <vtkmlike/cont/ArrayHandleConcatenate.h>
#include <vtkmlike/cont/ArrayHandleConstant.h>
#include <vtkmlike/cont/ArrayHandleCounting.h>
#include <vtkmlike/cont/ArrayHandleExtractComponent.h>
#include <vtkmlike/cont/ArrayHandleGrid.h>
#include <vtkmlike/cont/ArrayHandleGroupVec.h>
#include <vtkmlike/cont/ArrayHandleIndex.h>
#include <vtkmlike/cont/ArrayHandlePermutation.h>
#include <vtkmlike/cont/ArrayHandleReverse.h>
#include <vtkmlike/cont/ArrayHandleTransform.h>
#include <vtkmlike/cont/ArrayHandleView.h>
#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/filter/contour/Contour.h>

namespace testing
{

using namespace cont;

namespace
{

void MoveToDevice(const auto& array)
{
  Token token;
  array.PrepareForInPlace(Device(), token);
}

Cube<Vec2f> MakeCube(const Id3& extents)
{
  const Cube<Vec2f> cube(extents);
  const auto values = RandomValues<Vec2f>(ReduceProduct(extents));
  const auto portal = cube.WritePortal();
  for (Id i = 0; i < values.Size(); ++i)
  {
    portal.Set(i, values[i]);
  }
  MoveToDevice(cube);
  return cube;
}

List<double> Read(const UnknownArrayHandle& array, bool mayMove)
{
  UnknownArrayHandle copy;
  const Traffic traffic;
  ArrayCopy(array, copy);
  CHECK((mayMove || traffic.Uploaded() + traffic.Downloaded() == 0));
  return NumbersOf(make_FieldPoint("copy", copy));
}

/// The library must find the values that the array's own portal gives.
template <typename Array>
void CheckRead(const Array& array, bool mayMove = false)
{
  const List<double> found = Read(array, mayMove);
  List<double> expected;
  for (const auto& value : ToList(array))
  {
    for (IdComponent c = 0; c < vtkmlike::internal::FlatSize<typename Array::ValueType>; ++c)
    {
      expected.push_back(static_cast<double>(vtkmlike::internal::FlatComponent(value, c)));
    }
  }
  CHECK(Distance(found, expected) == 0);
}

} // namespace

TEST_CASE("A component of a grid is contoured where it lives")
{
  for (const Id3& size : { Id3(16, 9, 7), Id3(13, 9, 7) })
  {
    const Cube<Vec2f> cube = MakeCube(size);
    const auto component = make_ArrayHandleExtractComponent(cube, 1);
    DataSet data = DataSetBuilderUniform::Create(size);
    data.AddPointField("f", component);
    filter::contour::Contour contour;
    contour.SetActiveField("f");
    contour.SetIsoValue(0.25);
    const Traffic traffic;
    const DataSet surface = contour.Execute(data);
    CHECK(traffic.Downloaded() < ReduceProduct(size));
    CHECK(cube.IsOnHost() == !IsOnCuda());

    data.AddPointField("f", ToArray(ToList(component)));
    CHECK(surface.GetNumberOfCells() > 0);
    CHECK((PointsOf(surface) == PointsOf(contour.Execute(data))));
  }
}

TEST_CASE("Grids, their views and their components are read without a transfer")
{
  for (const Id3& size : { Id3(8, 5, 6), Id3(7, 5, 6) })
  {
    const Cube<Vec2f> cube = MakeCube(size);
    CAPTURE(size);
    CheckRead(cube);
    for (const Cube<Vec2f>& box :
         { cube.GetBox({ 1, 2, 3 }, { 4, 3, 2 }), cube.GetBox({ 0, 0, 2 }, { size[0], 5, 3 }),
           cube.GetBox({ 2, 2, 2 }, { 1, 1, 1 }), cube.GetBox({ 2, 2, 2 }, { 0, 1, 1 }) })
    {
      CheckRead(box);
      CheckRead(make_ArrayHandleReverse(make_ArrayHandleExtractComponent(box, 1)));
    }
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      CheckRead(make_ArrayHandleView(cube.GetPlane(axis, 3), 4, 20));
      CheckRead(cube.GetLine(axis, { 1, 2, 3 }));
    }
  }
}

TEST_CASE("The library's derived arrays are read without a transfer")
{
  const auto numbers = [] { return ToDevice(RandomValues<Int16>(60)); };
  const auto indices = [] { return ToDevice<UInt8>({ 7, 0, 19, 7, 3 }); };
  CheckRead(make_ArrayHandleCast<Vec2f_64>(MakeCube({ 3, 4, 5 })));
  CheckRead(make_ArrayHandleCast<double>(make_ArrayHandleCast<UInt8>(numbers())));
  CheckRead(make_ArrayHandlePermutation(indices(), make_ArrayHandleGroupVec<3>(MakeCube({ 3, 4, 5 }))));
  CheckRead(make_ArrayHandleExtractComponent(make_ArrayHandleGroupVec<3>(MakeCube({ 3, 4, 5 })), 2));
  CheckRead(make_ArrayHandleReverse(make_ArrayHandleStride(numbers(), 40, -4, 50, 7, 3)));
  CheckRead(make_ArrayHandleCompositeVector(make_ArrayHandleConstant(Vec2f(1, 2), 24), MakeCube({ 2, 3, 4 }),
                                            make_ArrayHandleCounting(Vec2f(0.1F, 5), Vec2f(0.3F, -1), 24)));
  CheckRead(
    make_ArrayHandleCartesianProduct(numbers(), make_ArrayHandleCounting<Int16>(4, -3, 5), numbers()));
  CheckRead(
    make_ArrayHandleView(ArrayHandleUniformPointCoordinates({ 3, 4, 5 }, Vec3f(0.5F), Vec3f(3)), 7, 40));
  // Only the values that are asked for are computed.
  CheckRead(make_ArrayHandlePermutation(indices(), make_ArrayHandleReverse(ArrayHandleIndex(Id{ 1 } << 50))));

  Random random(3);
  for (int i = 0; i < 30; ++i)
  {
    const auto joined = make_ArrayHandleConcatenate(make_ArrayHandleView(numbers(), 0, random.Below(30)),
                                                    make_ArrayHandleCounting<Int16>(0, 1, 60));
    const auto part = make_ArrayHandleView(joined, random.Below(30), 30);
    CheckRead(make_ArrayHandleGroupVec<3>(make_ArrayHandleReverse(part)));
    CheckRead(make_ArrayHandlePermutation(indices(), joined));
    CheckRead(part);
  }
}

TEST_CASE("A functor that nvcc did not compile runs on the host")
{
  const auto first = [](const Vec2f& value) { return value[0]; };
  CheckRead(make_ArrayHandleView(make_ArrayHandleTransform(MakeCube({ 3, 4, 5 }), first), 5, 50), true);
}

TEST_CASE("A permutation with a bad index is refused")
{
  const auto values = ToDevice<float>({ 1, 2 });
  CHECK_ERROR(ErrorExecution, "index that is outside",
              ArrayCopy(UnknownArrayHandle(make_ArrayHandlePermutation(ToDevice<Id>({ 0, 2 }), values)),
                        ArrayHandle<float>()));
}

TEST_CASE("A grid must have the extents of its mesh, whichever comes first")
{
  DataSet mesh = DataSetBuilderUniform::Create(Id3(4, 3, 2));
  const Cube<Vec2f> turned(Id3(2, 3, 4));
  CHECK_ERROR(ErrorBadValue, "\"u\" is a grid of 2 x 3 x 4 values, but the mesh has 4 x 3 x 2 points",
              mesh.AddPointField("u", turned));
  CHECK_ERROR(ErrorBadValue, "is a grid of 2 x 3 x 4",
              mesh.AddPointField("u", make_ArrayHandleExtractComponent(turned, 0)));
  CHECK_ERROR(ErrorBadValue, "3 x 2 x 1 cells", mesh.AddCellField("k", turned.GetPlane(2, 0)));
  mesh.AddCellField("k", turned.GetBox(Id3(0), { 1, 3, 2 }));
  mesh.AddPointField("u", Cube<Vec2f>(Id3(4, 3, 2)));
  CHECK(mesh.GetNumberOfFields() == 3);

  DataSet fields;
  fields.AddPointField("u", turned);
  CHECK_ERROR(ErrorBadValue, "\"u\" is a grid of", fields.SetCellSet(mesh.GetCellSet()));
}

} // namespace testing
