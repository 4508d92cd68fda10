// Filters that compute one value from each point's or cell's own.
#include "Filters.h"

#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/filter/field_transform/CompositeVectors.h>
#include <vtkmlike/filter/field_transform/CylindricalCoordinateTransform.h>
#include <vtkmlike/filter/field_transform/GenerateIds.h>
#include <vtkmlike/filter/field_transform/LogValues.h>
#include <vtkmlike/filter/field_transform/PointElevation.h>
#include <vtkmlike/filter/field_transform/PointTransform.h>
#include <vtkmlike/filter/field_transform/SphericalCoordinateTransform.h>
#include <vtkmlike/filter/field_transform/Warp.h>
#include <vtkmlike/filter/vector_analysis/CrossProduct.h>
#include <vtkmlike/filter/vector_analysis/DotProduct.h>

namespace testing
{

namespace transform = filter::field_transform;

namespace
{

/// How far the points of `result` are from those of `input`, moved by `move(point, index)`.
double MissOfPoints(const DataSet& result,
                    const DataSet& input,
                    const std::function<Vec3f_64(const Vec3f_64&, Id)>& move)
{
  const auto before = PointsOf(input);
  const auto after = PointsOf(result);
  REQUIRE(after.size() == before.size());
  CHECK((CellsOf(result.GetCellSet()) == CellsOf(input.GetCellSet())));
  return Distance(Tabulate(before.Size(), [&](Id i) { return Magnitude(after[i] - move(before[i], i)); }),
                  List<double>(before.size(), 0));
}

} // namespace

TEST_CASE("Points are moved in doubles, and the newest coordinates come first")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    DataSet data = WithField(MakeBox(kind, { 3, 4, 3 }, 1e6), Linear);
    const auto ways = RandomValues<Vec2f_32>(data.GetNumberOfPoints());
    data.AddPointField("way", ways);
    transform::PointTransform affine;
    CHECK(PointsOf(Apply(affine, data)) == PointsOf(data));
    affine.SetRotationZ(-270);
    CHECK(MissOfPoints(Apply(affine, data), data,
                       [](const Vec3f_64& p, Id) { return Vec3f_64(-p[1], p[0], p[2]); }) == 0);
    affine.SetRotation(120, 2, 2, 2);
    CHECK(MissOfPoints(Apply(affine, data), data,
                       [](const Vec3f_64& p, Id) { return Vec3f_64(p[2], p[0], p[1]); }) < 1e-8);
    vtkmlike::Matrix<Float64, 4, 4> matrix{};
    matrix[0] = { 0, 2, 0, 1 };
    matrix[1] = { -1, 0, 0, 0 };
    matrix[2] = { 0, 0, 1, 4 };
    affine.SetTransform(matrix);
    CHECK(MissOfPoints(Apply(affine, data), data,
                       [](const Vec3f_64& p, Id) { return Vec3f_64(2 * p[1] + 1, -p[0], p[2] + 4); }) == 0);

    transform::Warp warp;
    const DataSet lifted = Apply(warp, Apply(affine, data));
    affine.SetTranslation(1, 2, 3);
    const DataSet twice = Apply(affine, lifted);
    CHECK((twice.GetCoordinateSystemName() == "transform" && twice.GetNumberOfCoordinateSystems() == 3));
    CHECK(MissOfPoints(twice, data,
                       [](const Vec3f_64& p, Id)
                       { return Vec3f_64(2 * p[1] + 2, 2 - p[0], p[2] + 8); }) < 1e-8);
    warp.SetDirectionField("way");
    warp.SetScaleField("f");
    warp.SetScaleFactor(-2);
    CHECK(MissOfPoints(Apply(warp, data), data,
                       [&](const Vec3f_64& p, Id i)
                       { return p - 2 * Linear(p) * Vec3f_64(ways[i][0], ways[i][1], 0); }) < 1e-8);
    warp.SetChangeCoordinateSystem(false);
    const DataSet kept = Apply(warp, data);
    CHECK((PointsOf(kept) == PointsOf(data) && kept.HasPointField("Warp")));
    warp.SetDirectionField("f");
    CHECK_ERROR(ErrorFilterExecution, "as its direction, which \"f\" is not", warp.Execute(data));
    CHECK_ERROR(ErrorBadValue, "axis that is not zero", affine.SetRotation(1, 0, 0, 0));
  }
}

TEST_CASE("Cylindrical and spherical coordinates have their ranges of angles, and can be undone")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    const DataSet data = MakeBox(kind, Id3(5), -0.5);
    const auto azimuth = [](const Vec3f_64& p, double lowest)
    {
      const double angle = std::atan2(p[1], p[0]);
      return angle < lowest ? angle + 2 * Pi<double>() : angle;
    };
    transform::CylindricalCoordinateTransform cylinder;
    const DataSet round = Apply(cylinder, data);
    CHECK(MissOfPoints(round, data,
                       [&](const Vec3f_64& p, Id) {
                         return Vec3f_64(std::hypot(p[0], p[1]), azimuth(p, -Pi<double>() / 2), p[2]);
                       }) < 1e-13);
    cylinder.SetCylindricalToCartesian();
    CHECK(MissOfPoints(Apply(cylinder, round), data, [](const Vec3f_64& p, Id) { return p; }) < 1e-13);

    transform::SphericalCoordinateTransform sphere;
    const DataSet ball = Apply(sphere, data);
    CHECK(MissOfPoints(ball, data,
                       [&](const Vec3f_64& p, Id)
                       {
                         const double radius = Magnitude(p);
                         return Vec3f_64(radius, radius > 0 ? std::acos(p[2] / radius) : 0, azimuth(p, 0));
                       }) < 1e-10);
    sphere.SetSphericalToCartesian();
    CHECK(MissOfPoints(Apply(sphere, ball), data, [](const Vec3f_64& p, Id) { return p; }) < 1e-13);
  }
}

TEST_CASE("A change of system keeps the old coordinates, given a name or an active field")
{
  DataSet data = MakeBox(MeshKind::Uniform, Id3(2));
  data.AddPointField("place", std::vector<Vec3f_64>(8, Vec3f_64(0, 3, 4)));
  const std::string old = data.GetCoordinateSystemName();
  transform::CylindricalCoordinateTransform cylinder;
  CHECK(cylinder.Execute(data).GetNumberOfCoordinateSystems() == 1);
  cylinder.SetOutputFieldName("round");
  transform::SphericalCoordinateTransform sphere;
  sphere.SetUseCoordinateSystemAsField(false);
  sphere.SetActiveField("place");
  const DataSet round = Apply(cylinder, data);
  const DataSet ball = Apply(sphere, data);
  CHECK(round.GetCoordinateSystemName() == "round");
  CHECK(ball.GetCoordinateSystemName() == "place_2");
  CHECK(Abs(ball.GetCoordinateSystem().GetBounds().X.Min - 5) < 1e-14);
  CHECK(round.GetCoordinateSystem(old).GetBounds() == data.GetCoordinateSystem().GetBounds());
  CHECK(ball.GetCoordinateSystem(old).GetBounds() == data.GetCoordinateSystem().GetBounds());
}

TEST_CASE("Elevations, logarithms and ids are those of a plain loop")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    const DataSet data = WithCellIds(WithField(MakeBox(kind, { 4, 3, 5 }), Linear));
    const auto points = PointsOf(data);
    const auto atPoints = [&](const auto& value)
    { return Tabulate(points.Size(), [&](Id i) { return value(points[i]); }); };
    transform::PointElevation elevation;
    elevation.SetLowPoint(0.25, 0.25, 9);
    elevation.SetHighPoint(0.75, 0.75, 9);
    elevation.SetRange(10, -10);
    CHECK(Distance(NumbersOf(Apply(elevation, data).GetPointField("elevation")),
                   atPoints([](const Vec3f_64& p) { return 10 - 20 * Clamp(p[0] + p[1] - 0.5, 0.0, 1.0); })) <
          1e-13);
    elevation.SetHighPoint(0.25, 0.25, 9);
    CHECK_ERROR(ErrorFilterExecution, "finite and differ", elevation.Execute(data));

    transform::LogValues logarithm;
    logarithm.SetActiveField("f");
    logarithm.SetMinValue(0.5);
    using Base = transform::LogValues::LogBase;
    for (const auto& base : { std::pair(Base::E, 1.0), std::pair(Base::TWO, std::log(2.0)),
                              std::pair(Base::TEN, std::log(10.0)) })
    {
      logarithm.SetBaseValue(base.first);
      CHECK(Distance(NumbersOf(Apply(logarithm, data).GetPointField("log")),
                     atPoints([&](const Vec3f_64& p)
                              { return std::log(Max(Linear(p), 0.5)) / base.second; })) < 1e-13);
    }

    transform::GenerateIds ids;
    const DataSet numbered = Apply(ids, data);
    CHECK_VALUES(numbered.GetPointField("pointids").GetData().AsArrayHandle<ArrayHandle<Id>>(),
                 Tabulate(points.Size(), [](Id i) { return i; }));
    ids.SetUseFloat(true);
    ids.SetGeneratePointIds(false);
    const DataSet floats = Apply(ids, data);
    CHECK((floats.GetCellField("cellids").GetData().IsValueType<float>() && !floats.HasField("pointids")));
    CHECK(NumbersOf(floats.GetCellField("cellids")) == NumbersOf(data.GetField("cell")));
  }
}

TEST_CASE("Composite vectors keep each bit, and products are those of a plain loop")
{
  DataSet data = WithField(MakeBox(MeshKind::Mixed, Id3(3)), Linear);
  const Id count = data.GetNumberOfCells();
  const auto a = RandomValues<Id>(count, 1);
  const auto b = RandomValues<Id>(count, 2);
  const auto small = RandomValues<Int8>(count, 3);
  const auto u = RandomValues<Vec3f_32>(count, 4);
  const auto v = RandomValues<Vec3f_64>(count, 5);
  data.AddCellField("a", a);
  data.AddCellField("b", b);
  data.AddCellField("small", small);
  data.AddCellField("u", u);
  data.AddCellField("v", v);
  transform::CompositeVectors composite;
  composite.SetFieldNameList({ "small", "small", "small", "small", "small" });
  const DataSet five = Apply(composite, data);
  composite.SetFieldNameList({ "b", "a" });
  CHECK(composite.GetNumberOfFields() == 2);
  CHECK_VALUES(
    Apply(composite, data).GetCellField("CompositedField").GetData().AsArrayHandle<ArrayHandle<Id2>>(),
    Tabulate(count, [&](Id i) { return Id2(b[i], a[i]); }));
  composite.SetActiveField(1, "small");
  CHECK_VALUES(
    Apply(composite, data).GetCellField("CompositedField").GetData().AsArrayHandle<ArrayHandle<Vec2f_64>>(),
    Tabulate(count, [&](Id i) { return Vec2f_64(static_cast<double>(b[i]), small[i]); }));
  composite.SetActiveField(1, "f");
  CHECK_ERROR(ErrorFilterExecution, "\"f\" is not a scalar with the association", composite.Execute(data));

  filter::vector_analysis::CrossProduct cross;
  cross.SetPrimaryField("u");
  CHECK_ERROR(ErrorFilterExecution, "needs SetSecondaryField", cross.Execute(data));
  cross.SetSecondaryField("v");
  const auto crossed = [&](Id i)
  {
    const Id row = i / 3;
    const auto next = static_cast<IdComponent>((i + 1) % 3);
    const auto last = static_cast<IdComponent>((i + 2) % 3);
    return u[row][next] * v[row][last] - u[row][last] * v[row][next];
  };
  CHECK(Distance(NumbersOf(Apply(cross, data).GetCellField("crossproduct")), Tabulate(3 * count, crossed)) <
        1e-15);

  filter::vector_analysis::DotProduct dot;
  dot.SetPrimaryField("u");
  dot.SetSecondaryField("v");
  CHECK(Distance(
          NumbersOf(Apply(dot, data).GetCellField("dotproduct")),
          Tabulate(count, [&](Id i) { return u[i][0] * v[i][0] + u[i][1] * v[i][1] + u[i][2] * v[i][2]; })) <
        1e-15);
  dot.SetUseCoordinateSystemAsSecondaryField(true);
  CHECK_ERROR(ErrorFilterExecution, "need the same association", dot.Execute(data));
  dot.SetUseCoordinateSystemAsSecondaryField(false);
  dot.SetPrimaryField("CompositedField");
  dot.SetSecondaryField("CompositedField");
  CHECK(NumbersOf(Apply(dot, five).GetCellField("dotproduct")) ==
        Tabulate(count, [&](Id i) { return 5.0 * small[i] * small[i]; }));
}

TEST_CASE("A warp by a field of doubles gives doubles, also from coordinates of floats")
{
  DataSet image = cont::DataSetBuilderUniform::Create(Id2(2));
  image.AddPointField("way", List<Vec3f_64>(4, Vec3f_64(1e-12, 0, 0)));
  image.AddPointField("height", List<double>(4, 0.1));
  transform::Warp byVectors;
  CHECK(Apply(byVectors, image).GetCoordinateSystem().GetData().IsBaseComponentType<Float32>());
  byVectors.SetDirectionField("way");
  CHECK(PointsOf(Apply(byVectors, image))[1] == Vec3f_64(1 + 1e-12, 0, 0));
  transform::Warp byScalars;
  byScalars.SetScaleField("height");
  CHECK(PointsOf(Apply(byScalars, image))[1] == Vec3f_64(1, 0, 0.1));
}

} // namespace testing
