#include "Testing.h"

#include <vtkmlike/BinaryOperators.h>
#include <vtkmlike/Bounds.h>
#include <vtkmlike/CellTraits.h>
#include <vtkmlike/Hash.h>
#include <vtkmlike/LowerBound.h>
#include <vtkmlike/NewtonsMethod.h>
#include <vtkmlike/RangeId2.h>
#include <vtkmlike/RangeId3.h>
#include <vtkmlike/Transform3D.h>
#include <vtkmlike/Tuple.h>
#include <vtkmlike/TypeList.h>
#include <vtkmlike/UpperBound.h>
#include <vtkmlike/VecFlat.h>
#include <vtkmlike/VecVariable.h>
#include <vtkmlike/Version.h>

#include <algorithm>

namespace testing
{
namespace
{

template <typename A, typename B>
using Common = std::common_type_t<A, B>;

using Three = vtkmlike::List<int, float, int>;
static_assert(ListSize<Three>::value == 3 && ListHas<Three, float>::value && !ListHas<Three, char>::value);
static_assert(ListIndexOf<Three, float>::value == 1 && ListIndexOf<Three, char>::value == -1);
static_assert(std::is_same_v<ListAt<Three, 1>, float> &&
              std::is_same_v<ListApply<Three, Tuple>, Tuple<int, float, int>>);
static_assert(std::is_same_v<ListRemoveIf<Three, std::is_floating_point>, ListFill<int, 2>>);
static_assert(std::is_same_v<ListIntersect<Three, TypeListFieldScalar>, vtkmlike::List<float>>);
static_assert(std::is_same_v<ListTransform<ListFill<int, 2>, std::add_pointer_t>, ListFill<int*, 2>>);
static_assert(
  std::is_same_v<ListAt<ListCross<Three, TypeListFieldScalar>, 3>, vtkmlike::List<float, double>>);
static_assert(std::is_same_v<ListReduce<Three, Common, char>, float>);
static_assert(ListAny<Three, std::is_floating_point>::value &&
              !ListAll<Three, std::is_floating_point>::value);
static_assert(ListSize<TypeListAll>::value == 40 && ListSize<ListAppend<>>::value == 0);

static_assert(CellTraits<CellShapeTagWedge>::NUM_POINTS == 6 &&
              CellTraits<CellShapeTagPolygon>::TOPOLOGICAL_DIMENSIONS == 2);
static_assert(std::is_same_v<CellTraits<CellShapeTagPolyLine>::IsSizeFixed, CellTraitsTagSizeVariable>);
static_assert(std::is_same_v<TypeTraits<const Vec3f&>::DimensionalityTag, TypeTraitsVectorTag>);
static_assert(std::is_same_v<TypeTraits<Id*>::NumericTag, TypeTraitsIntegerTag> &&
              VecTraits<const Id3*>::NUM_COMPONENTS == 3);

#ifdef VTKMLIKE_ENABLE_TBB
static_assert(cont::DeviceAdapterTagTBB::IsEnabled);
#else
static_assert(!cont::DeviceAdapterTagTBB::IsEnabled);
#endif

template <IdComponent Size>
void CheckSolving(Random& random)
{
  Matrix<Float64, Size, Size> a{};
  for (IdComponent row = 0; row < Size; ++row)
  {
    a[row] = random.Next<Vec<Float64, Size>>();
  }
  // This needs a swap of rows.
  a(0, 0) = Size > 1 ? 0 : 2;
  const auto x = random.Next<Vec<Float64, Size>>();
  bool isValid = false;
  CHECK(Magnitude(SolveLinearSystem(a, MatrixMultiply(a, x), isValid) - x) < 1e-9);
  CHECK(isValid);
  const auto inverse = MatrixInverse(a, isValid);
  CHECK(Magnitude(MatrixMultiply(x, MatrixMultiply(a, inverse)) - x) < 1e-9);
  CHECK(Abs(MatrixDeterminant(MatrixTranspose(a)) * MatrixDeterminant(inverse) - 1) < 1e-9);
  a[Size - 1] = 0;
  CHECK(IsNan(MatrixInverse(a, isValid)(0, 0)));
  CHECK((!isValid && MatrixDeterminant(a) == 0));
}

template <typename T>
std::string Printed(const T& value)
{
  std::ostringstream text;
  text << value;
  return text.str();
}

} // namespace

TEST_CASE("Small matrices solve, invert and give determinants")
{
  Random random(3);
  for (int round = 0; round < 20; ++round)
  {
    CheckSolving<1>(random);
    CheckSolving<2>(random);
    CheckSolving<3>(random);
    CheckSolving<5>(random);
  }
  auto swapped = Transform3DScale(2.0, 3.0, 5.0);
  Swap(swapped[0], swapped[3]);
  CHECK(MatrixDeterminant(swapped) == -30);
  bool isValid = false;
  CHECK(MatrixInverse(Transform3DScale(0x1p-100F), isValid) == Transform3DScale(0x1p100F));
  CHECK(VecTraits<decltype(swapped)>::GetComponent(swapped, 12) == 2);
}

TEST_CASE("Maps of space turn to the right hand, and shift points but not directions")
{
  const auto move = MatrixMultiply(Transform3DTranslate(5.0, 0.0, 1.0), Transform3DRotateZ(-270.0));
  CHECK(Transform3DPoint(move, { 2, 1, 0 }) == Vec3f_64(4, 2, 1));
  CHECK(Transform3DVector(move, { 2, 1, 0 }) == Vec3f_64(-1, 2, 0));
  CHECK(Transform3DPoint(Transform3DRotateX(-90.0), { 0, 1, 0 }) == Vec3f_64(0, 0, -1));
  CHECK(Magnitude(Transform3DPoint(Transform3DRotate(120.0, 2.0, 2.0, 2.0), { 1, 2, 3 }) -
                  Vec3f_64(3, 1, 2)) < 1e-14);
  auto perspective = MatrixIdentity<Float64, 4>();
  MatrixSetRow(perspective, 3, { 0, 0, 1, 0 });
  CHECK(Transform3DPointPerspective(perspective, { 2, 6, 4 }) == Vec3f_64(0.5, 1.5, 1));
}

TEST_CASE("Newton's method finds where a circle meets a line, or says that it cannot")
{
  const auto function = [](const Vec2f_64& p) { return Vec2f_64(Dot(p, p), p[0] - p[1]); };
  const auto jacobian = [](const Vec2f_64& p)
  {
    Matrix<Float64, 2, 2> rows{};
    rows[0] = 2 * p;
    rows[1] = { 1, -1 };
    return rows;
  };
  const auto found = NewtonsMethod(jacobian, function, Vec2f_64(25, 1), Vec2f_64(9, 1), 1e-9);
  CHECK((found.Valid && found.Converged && Magnitude(found.Solution - Vec2f_64(4, 3)) < 1e-9));
  CHECK(!NewtonsMethod(jacobian, function, Vec2f_64(25, 1), Vec2f_64(9, 1), 1e-9, 2).Converged);
  CHECK(!NewtonsMethod(jacobian, function, Vec2f_64(25, 1)).Valid);
}

TEST_CASE("Boxes of indices grow to hold what they are given, and no more")
{
  RangeId3 box;
  CHECK(!box.IsNonEmpty());
  box.Include(Id3(5, -2, 7));
  box.Include(RangeId3(6, 9, 0, 1, 7, 8));
  CHECK(Printed(box) == "{ X:[5..9), Y:[-2..1), Z:[7..8) }");
  CHECK((box.Dimensions() == Id3(4, 3, 1) && box.Center() == Id3(7, 0, 7)));
  CHECK((box.Contains({ 8, 0, 7 }) && !box.Contains({ 8, 0, 8 }) && box + RangeId3() == box));
  CHECK(RangeId2(Id2(1, 2), Id2(3, 4)).Union({ 0, 1, 0, 9 }) == RangeId2(0, 3, 0, 9));
}

TEST_CASE("Searches in kernels agree with the standard library's")
{
  Random random(4);
  for (const Id count : { 0, 1, 2, 7, 64 })
  {
    auto sorted = Tabulate(count, [&](Id) { return random.Below(9); });
    std::sort(sorted.begin(), sorted.end());
    const auto array = ToArray<Id>(sorted);
    for (Id value = -1; value < 10; ++value)
    {
      CHECK(LowerBound(sorted.data(), sorted.data() + count, value) ==
            std::lower_bound(sorted.data(), sorted.data() + count, value));
      CHECK(UpperBound(array.ReadPortal(), value) ==
            std::upper_bound(sorted.begin(), sorted.end(), value) - sorted.begin());
    }
  }
}

TEST_CASE("Hashes are those of Viskores")
{
  CHECK(Hash(Id2(1, 2)) == 630422190);
  CHECK(Hash(Vec3i_32(1, -2, 3)) == 3645996943);
  CHECK(Hash(VecVariable<Id, 4>(Id2(-5, Id{ 1 } << 40))) == 3430012755);
}

TEST_CASE("Ranges, bounds and nested Vecs are taken apart into their numbers")
{
  VecFlat<Bounds> flat = Bounds(1, 2, 3, 4, 5, 6);
  CHECK((flat.GetNumberOfComponents() == 6 && flat[3] == 4));
  flat[4] = -1;
  const Bounds back = flat;
  CHECK(back.Z == Range(-1, 6));
  const Vec<Id2, 5> nested{ { 1, 2 }, { 3, 4 }, { 5, 6 }, { 7, 8 }, { 9, 10 } };
  CHECK(make_VecFlat(nested)[7] == 8);
  const Vec<Id2, 5> again = make_VecFlat(nested);
  CHECK(again == nested);
  CHECK(VecTraits<const Vec<Id2, 5>*>::GetComponent(&nested, 2) == Id2(5, 6));
}

TEST_CASE("Minimum and Maximum keep a Vec whole, and NaN loses")
{
  CHECK((Minimum{}(Id2(1, 9), Id2(2, 3)) == Id2(1, 9) && Maximum{}(Id2(1, 9), Id2(1, 3)) == Id2(1, 9)));
  CHECK(Minimum{}(Vec2f(Nan32(), 0), Vec2f(7, 1)) == Vec2f(7, 1));
  CHECK(Maximum{}(Vec2f(Nan32(), 0), Vec2f(7, 1)) == Vec2f(7, 1));
  CHECK(Min(Id2(1, 9), Id2(2, 3)) == Id2(1, 3));
}

TEST_CASE("A tuple's members, a list's types and the shapes are visited in order")
{
  auto tuple = MakeTuple(1, 2.5, Id2(3, 4));
  static_assert(std::is_trivially_copyable_v<decltype(tuple)> && TupleSize<decltype(tuple)>::value == 3);
  Get<0>(tuple) = 7;
  std::string text;
  ForEach(Transform(tuple, [](const auto& member) { return member + member; }),
          [&](const auto& member) { text += Printed(member) + " "; });
  ListForEach([&](auto zero, const char* after) { text += Printed(sizeof(zero)) + after; },
              TypeListFieldScalar{}, ";");
  CHECK(text == "14 5 [6,8] 4;8;");
  CHECK(Apply(
          tuple, [](int first, int a, double b, const Id2&) { return first * a + b; }, 2) == 16.5);

  IdComponent points = 0;
  switch (UInt8{ CELL_SHAPE_PYRAMID })
  {
    vtkmlikeGenericCellShapeMacro(points = CellTraits<CellShapeTag>::NUM_POINTS);
  }
  CHECK(points == 5);
}

} // namespace testing
