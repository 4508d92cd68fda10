// The implicit functions, alone and in the filters that take them.
#include "Filters.h"

#include <vtkmlike/filter/contour/ClipWithImplicitFunction.h>
#include <vtkmlike/filter/contour/Slice.h>
#include <vtkmlike/filter/entity_extraction/ExtractPoints.h>

namespace testing
{

namespace
{

struct KnownFunction
{
  ImplicitFunctionGeneral Function;
  std::function<double(const Vec3f_64&)> Expected;
};

/// Each crosses the unit cube.
List<KnownFunction> MakeKnownFunctions()
{
  Plane plane;
  plane.SetOrigin({ 0.3, 9, 9 });
  plane.SetNormal({ -2, 0, 0 });
  Sphere sphere;
  sphere.SetCenter({ 1, 0, 0 });
  sphere.SetRadius(0.8);
  Box box;
  box.SetBounds(Bounds(0, 0, -9, 9, -9, 9));
  box.SetMinPoint({ -9, -9, -9 });
  box.SetMaxPoint({ 9, 0.3, 9 });
  MultiPlane<3> wedge;
  wedge.AddPlane({ 0.7, 0, 0 }, { 1, 0, 0 });
  wedge.AddPlane({ 0, 0.4, 0 }, { 0, -3, 0 });
  // One wall leans in over the unit square.
  const Vec3f_32 corners[] = { { 0, 0, -1 },    { 1, 0, -1 }, { 1, 1, -1 }, { 0, 1, -1 },
                               { 0.75F, 0, 0 }, { 1, 0, 0 },  { 1, 1, 0 },  { 0.75F, 1, 0 } };
  Frustum frustum(corners);
  frustum.SetPlane(1, { 0, 0, 0.2 }, { 0, 0, 1 });
  List<KnownFunction> all;
  all.push_back({ plane, [](const Vec3f_64& p) { return 0.6 - 2 * p[0]; } });
  all.push_back({ sphere, [](const Vec3f_64& p) { return Dot(p, p) - 2 * p[0] + 0.36; } });
  all.push_back({ box, [](const Vec3f_64& p) { return p[1] - 0.3; } });
  all.push_back({ Cylinder({ 0, 0, 0.5 }, { 3, 3, 0 }, 0.3), [](const Vec3f_64& p) {
                   return Pow(p[0] - p[1], 2.0) / 2 + Pow(p[2] - 0.5, 2.0) - 0.09;
                 } });
  all.push_back({ wedge, [](const Vec3f_64& p) { return Max(p[0] - 0.7, 1.2 - 3 * p[1]); } });
  all.push_back(
    { frustum, [](const Vec3f_64& p) {
       return std::max({ -1 - p[2], p[2] - 0.2, -p[1], p[0] - 1, p[1] - 1, 0.6 * (p[2] + 1) - 0.8 * p[0] });
     } });
  all.push_back({ Frustum(), [](const Vec3f_64& p) {
                   return std::max({ Abs(p[0]), Abs(p[1]), Abs(p[2]) }) - 0.5;
                 } });
  return all;
}

} // namespace

TEST_CASE("Each implicit function has the values of its formula, and the gradient of those")
{
  static_assert(std::is_trivially_copyable_v<ImplicitFunctionGeneral>);
  Random random(3);
  cont::Token token;
  for (int number = 0; const KnownFunction& known : MakeKnownFunctions())
  {
    CAPTURE(number++);
    const ImplicitFunctionGeneral function = known.Function.PrepareForExecution(Device(), token);
    for (int trial = 0; trial < 50; ++trial)
    {
      const Vec3f_64 point = 2.0 * random.Next<Vec3f_64>();
      const Vec3f_64 step = 1e-7 * random.Next<Vec3f_64>();
      CHECK(Abs(ImplicitFunctionValueFunctor(function)(point) - known.Expected(point)) < 1e-12);
      CHECK(Abs(known.Expected(point + step) - known.Expected(point) - Dot(function.Gradient(point), step)) <
            1e-12);
    }
  }
  CHECK(Box(0, 1, 2, 3, 4, 5).GetBounds() == Bounds(0, 1, 2, 3, 4, 5));
  CHECK(Cylinder({ 0, 0, 2 }, 1).Value({ 0, 2, 7 }) == 3);

  Vec3f_32 points[6];
  Vec3f_32 normals[6];
  Frustum().GetPlanes(points, normals);
  points[3][1] = 2;
  CHECK(Frustum(points, normals).Value({ 0, 5, 0 }) == 3);
  MultiPlane<7> many = Frustum().GetPlanes();
  many.AddPlane(Vec3f_64(0), Vec3f_64(1));
  CHECK(many.GetPlane(6).GetNormal() == Vec3f_64(1));
  CHECK_THROWS_AS(many.AddPlane(Vec3f_64(0), Vec3f_64(1)), std::length_error);
  CHECK_THROWS_AS(ImplicitFunctionGeneral(many), std::length_error);
  CHECK(MultiPlane<3>().Value(Vec3f_64(0)) == NegativeInfinity64());
}

TEST_CASE("Each implicit function extracts, clips and slices")
{
  for (const MeshKind kind : { MeshKind::Uniform, MeshKind::Mixed })
  {
    for (int number = 0; const KnownFunction& known : MakeKnownFunctions())
    {
      CAPTURE(kind, number++);
      const DataSet data = WithField(MakeBox(kind, Id3(8)), known.Expected);
      filter::entity_extraction::ExtractPoints extract;
      extract.SetImplicitFunction(known.Function);
      CHECK(Apply(extract, data).GetNumberOfCells() ==
            std::ranges::count_if(NumbersOf(data.GetField("f")), [](double value) { return value < 1e-12; }));

      filter::contour::ClipWithImplicitFunction clip;
      clip.SetImplicitFunction(known.Function);
      clip.SetOffset(0.01);
      const DataSet outside = Apply(clip, data);
      CHECK(Abs(std::ranges::min(NumbersOf(outside.GetField("f"))) - 0.01) < 1e-12);
      clip.SetInvertClip(true);
      CHECK(Abs(MeasureOf(outside) + MeasureOf(Apply(clip, data)) - 1) < 1e-9);

      filter::contour::Slice slice;
      slice.SetImplicitFunction(known.Function);
      const List<double> values = NumbersOf(Apply(slice, data).GetField("f"));
      CHECK((!values.empty() && Distance(values, List<double>(values.size(), 0)) < 1e-12));
    }
  }
}

} // namespace testing
