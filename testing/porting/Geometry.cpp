#include "Testing.h"

#include <vtkmlike/Geometry.h>

namespace testing
{

TEST_CASE("Rays, lines and segments measure to their nearest points, and cross where they should")
{
  const Vec2f_64 behind(-3, 4);
  CHECK(Ray2<Float64>().DistanceTo(behind) == 5);
  CHECK(Line2<Float64>().DistanceTo(behind) == 4);
  CHECK(LineSegment2<Float64>().DistanceTo({ 4, 4 }) == 5);
  CHECK(LineSegment2<Float64>(behind, behind).DistanceTo({ 0, 0 }) == 5);
  CHECK(!Ray2<Float64>(behind, { 0, 0 }).IsValid());

  Vec2f_64 point(0);
  const Ray2<Float64> down(behind, { 0, -2 });
  CHECK((Line2<Float64>().Intersect(down, point) && point == Vec2f_64(-3, 0)));
  CHECK(!Ray2<Float64>().Intersect(down, point));
  CHECK(!Line2<Float64>().Intersect(Ray2<Float64>(behind, { 0, 1 }), point));
  CHECK(!Line2<Float64>().Intersect(Line2<Float64>(behind, { 1, 0 }), point));
  CHECK(LineSegment2<Float64>().PerpendicularBisector().DistanceTo({ 0.5, 9 }) == 0);
  CHECK(
    (LineSegment2<Float64>().IntersectInfinite({ { 5, 1 }, { 5, 2 } }, point) && point == Vec2f_64(5, 0)));
}

TEST_CASE("Planes and spheres hold the points that they are made from or meet")
{
  Random random(5);
  for (int round = 0; round < 50; ++round)
  {
    const auto p = random.Next<Vec<Vec3f_64, 4>>();
    const auto plane = make_PlaneFromPointAndLineSegment(p[0], LineSegment3<Float64>(p[1], p[2]));
    const auto other = LineSegment3<Float64>(p[0], p[3]).PerpendicularBisector();
    const auto sphere = make_SphereFrom4Points(p[0], p[1], p[2], p[3]);
    Line3<Float64> line;
    bool coincide = true;
    CHECK((plane.Intersect(other, line, coincide) && !coincide));
    CHECK(Abs(plane.DistanceTo(line.Evaluate(2))) + Abs(other.DistanceTo(line.Evaluate(2))) < 1e-9);
    CHECK(Abs(plane.DistanceTo(p[1])) + Abs(plane.DistanceTo(plane.ClosestPoint(p[3]))) < 1e-12);
    CHECK((sphere.Classify(p[1], 1e-6) == 0 && sphere.Classify(p[3], 1e-6) == 0 &&
           sphere.Contains(sphere.Center)));

    Float64 t = 0;
    Vec3f_64 point(0);
    CHECK((other.Intersect(LineSegment3<Float64>(p[0], p[3]), t, coincide) && Abs(t - 0.5) < 1e-12));
    CHECK((plane.Intersect(Ray3<Float64>(p[3], p[1] - p[3]), t, point, coincide) &&
           Magnitude(point - p[1]) < 1e-9));
    CHECK(!plane.Intersect(Ray3<Float64>(p[3], p[3] - p[1]), t, point, coincide));
  }
  CHECK(Abs(make_CircleFrom3Points<Float64>({ 0, 0 }, { 6, 0 }, { 0, 8 }).Radius - 5) < 1e-14);
  CHECK(!make_CircleFrom3Points<Float64>({ 0, 0 }, { 1, 1 }, { 3, 3 }).IsValid());
}

} // namespace testing
