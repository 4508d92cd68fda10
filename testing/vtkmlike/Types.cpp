#include "Testing.h"

#include <vtkmlike/Bounds.h>
#include <vtkmlike/Pair.h>
#include <vtkmlike/TypeTraits.h>

namespace testing
{

static_assert(sizeof(Id) == 8 && sizeof(Vec3f_32) == 12 && sizeof(Vec4ui_8) == 4);
static_assert(std::is_trivially_copyable_v<Pair<Id, Vec3f>> && std::is_trivially_copyable_v<Bounds>);
static_assert(VecTraits<Vec<Vec2f, 3>>::NUM_COMPONENTS == 3 && VecTraits<double>::NUM_COMPONENTS == 1);
static_assert(std::is_same_v<VecTraits<Vec<Vec2f, 3>>::BaseComponentType, float>);
static_assert(std::is_same_v<VecTraits<Vec<Vec2f, 3>>::ReplaceBaseComponentType<Id>, Vec<Id2, 3>>);
static_assert(std::is_same_v<TypeTraits<Vec3f>::NumericTag, TypeTraitsRealTag>);

TEST_CASE("Vec arithmetic works component by component")
{
  const Id3 a{ 2, 4, 6 };
  const Id3 b{ 1, 2, -3 };
  CHECK(a + b == Id3(3, 6, 3));
  CHECK(a - b == Id3(1, 2, 9));
  CHECK(a * b == Id3(2, 8, -18));
  CHECK(a / b == Id3(2, 2, -2));
  CHECK(-b == Id3(-1, -2, 3));
  CHECK(12 / a == Id3(6, 3, 2));
  CHECK(a * 0.5 == Id3(1, 2, 3));
  CHECK(Dot(a, b) == -8);
  CHECK(ReduceSum(a) == 12);
  CHECK(ReduceProduct(a) == 48);
  CHECK(Dot(Vec2ui_8(200), Vec2ui_8(200)) == 80000);

  Vec<Vec2f, 2> nested{ { 1, 2 }, { 3, 4 } };
  nested *= 2;
  nested += Vec2f(1, 0);
  CHECK(nested == Vec<Vec2f, 2>({ 3, 4 }, { 7, 8 }));
}

TEST_CASE("Vecs and Pairs convert, order and print")
{
  CHECK(Id3(Vec3f(1.9F, -1.9F, 0)) == Id3(1, -1, 0));
  CHECK(Vec<int, 5>(7) == make_Vec(7, 7, 7, 7, 7));
  CHECK(Id3(1, 2, 9) < Id3(1, 3, 0));
  CHECK_FALSE(Id3(1, 2, 3) < Id3(1, 2, 3));
  CHECK(make_Pair(1, 9.0) < make_Pair(2, 0.0));
  CHECK(make_Pair(1, 9.0) > make_Pair(1, 0.0));
  CHECK(make_Pair(1, 2.0) + make_Pair(3, 4.0) == make_Pair(4, 6.0));

  std::ostringstream text;
  text << make_Pair(Vec2ui_8(65, 0), Int8{ -1 });
  CHECK(text.str() == "[[65,0],-1]");
}

TEST_CASE("A Range starts empty, grows, and ignores NaN")
{
  Range range;
  CHECK_FALSE(range.IsNonEmpty());
  CHECK(range.Length() == 0);
  range.Include(Nan64());
  CHECK_FALSE(range.IsNonEmpty());
  range.Include(3);
  range.Include(-1.0F);
  range.Include(Nan32());
  CHECK(range == Range(-1, 3));
  CHECK(range.Center() == 1);
  CHECK(range.Contains(3));
  CHECK_FALSE(range.Contains(3.5));
  CHECK(range + Range(5, 6) == Range(-1, 6));
  CHECK(range + Range(9, 8) == range);
  CHECK(range.Intersection(Range(2, 9)) == Range(2, 3));
  CHECK_FALSE(range.Intersection(Range(4, 9)).IsNonEmpty());
}

TEST_CASE("Bounds enclose the points that they are given")
{
  Bounds bounds;
  CHECK(bounds.Volume() == 0);
  bounds.Include(Vec3f(1, 5, -2));
  bounds.Include(Id3(3, 2, 2));
  CHECK(bounds == Bounds(1, 3, 2, 5, -2, 2));
  CHECK(bounds.Volume() == 24);
  CHECK(bounds.Area() == 6);
  CHECK(bounds.Center() == Vec3f_64(2, 3.5, 0));
  CHECK(bounds.Contains(Vec3f(1, 2, 2)));
  CHECK_FALSE(bounds.Contains(Vec3f(1, 2, 3)));
  CHECK(bounds + Bounds() == bounds);
}

} // namespace testing
