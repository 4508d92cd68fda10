#include "Filters.h"

#include <vtkmlike/cont/DataSetBuilderRectilinear.h>
#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/filter/image_processing/GaussianSmooth.h>

#include <cmath>
#include <numeric>

namespace testing
{

namespace
{

using filter::image_processing::GaussianSmooth;

/// The weighted mean of the finite numbers in a box round each, in an image that is mirrored at its faces.
List<double> BlurPlainly(const List<double>& numbers, const Id3& extents, const Vec3f_64& sigma)
{
  const Id components = numbers.Size() / ReduceProduct(extents);
  // For each axis, how much of each place goes into each.
  List<List<double>> shares(3);
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    const Id n = extents[axis];
    shares[axis].resize(static_cast<std::size_t>(n * n));
    const Id radius = std::lround(4 * sigma[axis]);
    for (Id to = 0; to < n; ++to)
    {
      for (Id step = -radius; step <= radius; ++step)
      {
        Id from = to + step;
        while (from < 0 || from >= n)
        {
          from = from < 0 ? -1 - from : 2 * n - 1 - from;
        }
        shares[axis][to * n + from] +=
          step == 0 ? 1 : std::exp(-0.5 * std::pow(static_cast<double>(step) / sigma[axis], 2));
      }
    }
  }
  const Id nx = extents[0];
  const Id ny = extents[1];
  const Id nz = extents[2];
  const auto blur = [&](Id index)
  {
    const Id own = index / components;
    double sum = 0;
    double total = 0;
    for (Id other = 0; other < nx * ny * nz; ++other)
    {
      if (const double value = numbers[other * components + index % components]; std::isfinite(value))
      {
        const double share = shares[0][own % nx * nx + other % nx] *
          shares[1][own / nx % ny * ny + other / nx % ny] * shares[2][own / nx / ny * nz + other / nx / ny];
        sum += share * value;
        total += share;
      }
    }
    return std::isfinite(numbers[index]) ? sum / total : numbers[index];
  };
  return Tabulate(numbers.Size(), blur);
}

constexpr Vec3f_64 PixelSize{ 0.5, 2, -1 };

DataSet MakeImageOf(const Id3& points, const cont::UnknownArrayHandle& values, bool isOfCells = false)
{
  DataSet image = cont::DataSetBuilderUniform::Create(points, Vec3f_64(1), PixelSize);
  image.AddField("f", isOfCells ? cont::Field::Association::Cells : cont::Field::Association::Points, values);
  return image;
}

/// `steps` are the standard deviations in pixels.
GaussianSmooth MakeGaussian(const Vec3f_64& steps)
{
  GaussianSmooth gaussian;
  gaussian.SetActiveField("f");
  gaussian.SetSigma(steps * Abs(PixelSize));
  return gaussian;
}

cont::Field BlurImage(const DataSet& image, const Vec3f_64& steps)
{
  GaussianSmooth gaussian = MakeGaussian(steps);
  return Apply(gaussian, image).GetField("smoothed");
}

template <typename T, typename Real>
void CheckBlurOfType(double tolerance)
{
  for (const Id3& points : { Id3(5, 4, 3), Id3(34, 2, 2) })
  {
    const DataSet image = MakeImageOf(points, ToArray(RandomValues<T>(ReduceProduct(points))));
    const cont::Field smooth = BlurImage(image, Vec3f_64(0.9));
    CHECK(smooth.GetData().IsBaseComponentType<Real>());
    CHECK(Distance(NumbersOf(smooth), BlurPlainly(NumbersOf(image.GetField("f")), points, Vec3f_64(0.9))) <
          tolerance);
  }
}

} // namespace

TEST_CASE("Gaussian smoothing is the weighted mean of a mirrored image, whatever its shape and the bell's")
{
  const std::pair<Id3, Vec3f_64> cases[] = {
    { { 7, 10, 9 }, { 1, 0.6, 1.3 } }, { { 45, 4, 3 }, { 2.2, 0, 0.7 } }, { { 32, 35, 1 }, { 0, 0.8, 9 } },
    { { 1, 33, 5 }, { 9, 30, 4 } },    { { 3, 1, 2 }, { 11, 1, 0.3 } },   { { 70, 1, 1 }, { 1.5, 1, 1 } }
  };
  for (const auto& [points, steps] : cases)
  {
    CAPTURE(points, steps);
    const auto values = RandomValues<double>(ReduceProduct(points));
    const auto smooth = NumbersOf(BlurImage(MakeImageOf(points, ToArray(values)), steps));
    CHECK(Distance(smooth, BlurPlainly(values, points, steps)) < 1e-13);
    CHECK(Abs(std::reduce(smooth.begin(), smooth.end()) - std::reduce(values.begin(), values.end())) < 1e-11);
    const List<float> constant(values.size(), 0.3F);
    CHECK(NumbersOf(BlurImage(MakeImageOf(points, ToArray(constant)), steps)) ==
          List<double>(values.size(), 0.3F));
  }
}

TEST_CASE(
  "Gaussian smoothing takes any type and number of components, and rounds only if asked or for colours")
{
  CheckBlurOfType<UInt8, Float32>(1e-3);
  CheckBlurOfType<Int8, Float32>(1e-3);
  CheckBlurOfType<Int16, Float32>(0.1);
  CheckBlurOfType<UInt16, Float32>(0.1);
  CheckBlurOfType<Int32, Float64>(1e-4);
  CheckBlurOfType<Vec3f_32, Float32>(1e-6);
  CheckBlurOfType<Vec<Float64, 5>, Float64>(1e-14);

  DataSet image = MakeImageOf({ 12, 5, 1 }, ToArray(RandomValues<Vec3ui_8>(60)));
  GaussianSmooth gaussian = MakeGaussian(Vec3f_64(1));
  const auto exact = NumbersOf(Apply(gaussian, image).GetField("smoothed"));
  gaussian.SetRoundIntegers(true);
  const auto rounded = NumbersOf(Apply(gaussian, image).GetField("smoothed"));
  CHECK(rounded == Tabulate(exact.Size(), [&](Id i) { return std::round(exact[i]); }));
  cont::Field colors = image.GetField("f");
  colors.SetRole(cont::Field::Role::Colors);
  image.AddField(colors);
  colors = BlurImage(image, Vec3f_64(1));
  CHECK((colors.HasRole(cont::Field::Role::Colors) && colors.GetData().IsBaseComponentType<UInt8>()));
  CHECK(NumbersOf(colors) == rounded);
}

TEST_CASE("NaN, infinities and hidden values stay as they are, and are left out of their neighbours")
{
  const Vec3f_64 steps(1, 0.7, 0.5);
  for (const Id3& extents : { Id3(6, 5, 4), Id3(33, 3, 2) })
  {
    auto values = RandomValues<double>(ReduceProduct(extents));
    DataSet image =
      WithRandomMarks(MakeImageOf(extents + 1, ToArray(values), true), cont::Field::Association::Cells);
    const auto marks = NumbersOf(image.GetGhostCellField());
    const auto holed = BlurPlainly(
      Tabulate(values.Size(), [&](Id i) { return marks[i] == 32 ? Nan64() : values[i]; }), extents, steps);
    CHECK(Distance(NumbersOf(BlurImage(image, steps)),
                   Tabulate(values.Size(), [&](Id i) { return marks[i] == 32 ? values[i] : holed[i]; })) <
          1e-13);

    values[17] = Nan64();
    values[100] = Infinity64();
    image = MakeImageOf(extents, ToArray(values));
    CHECK(Distance(NumbersOf(BlurImage(image, steps)), BlurPlainly(values, extents, steps)) < 1e-13);

    const auto huge = Tabulate(values.Size(), [](Id i) { return i % 3 == 0 ? -3e38F : 3e38F; });
    image = MakeImageOf(extents, ToArray(huge));
    CHECK(Distance(NumbersOf(BlurImage(image, steps)),
                   BlurPlainly(NumbersOf(image.GetField("f")), extents, steps)) < 1e33);
  }
}

TEST_CASE("Gaussian smoothing takes turned and evenly spaced grids, and refuses other meshes and labels")
{
  const Id3 points(4, 3, 3);
  DataSet image = MakeImageOf(points, ToArray(RandomValues<double>(36)));
  const auto expected = NumbersOf(BlurImage(image, Vec3f_64(1)));
  DataSet even = cont::DataSetBuilderRectilinear::Create(
    std::vector{ 0.0, 0.5, 1.0, 1.5 }, std::vector{ 0.0, 2.0, 4.0 }, std::vector{ 2.0, 1.0, 0.0 });
  even.AddField(image.GetField("f"));
  CHECK(NumbersOf(BlurImage(even, Vec3f_64(1))) == expected);
  const ImagePlacement place{ Vec3f_64(0), PixelSize, { { 0.6, 0.8, 0 }, { 0.8, -0.6, 0 }, { 0, 0, 1 } } };
  image.AddPointField(image.GetCoordinateSystemName(), cont::ArrayHandleImagePointCoordinates(points, place));
  CHECK(Distance(NumbersOf(BlurImage(image, Vec3f_64(1))), expected) < 1e-15);

  const auto blurBox = [](MeshKind kind)
  { BlurImage(WithField(MakeBox(kind, Id3(4)), Linear), Vec3f_64(1)); };
  CHECK_ERROR(ErrorFilterExecution, "evenly spaced", blurBox(MeshKind::Rectilinear));
  CHECK_ERROR(ErrorFilterExecution, "needs an image", blurBox(MeshKind::Curvilinear));
  CHECK_ERROR(ErrorFilterExecution, "structured grid", blurBox(MeshKind::Mixed));
  CHECK_ERROR(ErrorFilterExecution, "finite and at least 0, not -1e-09.",
              BlurImage(image, Vec3f_64(1, -1e-9, 1) / Abs(PixelSize)));
  CHECK_ERROR(ErrorFilterExecution, "limit is 2^24", BlurImage(image, Vec3f_64(1e300)));
  cont::Field labels = image.GetField("f");
  labels.SetRole(cont::Field::Role::Labels);
  image.AddField(labels);
  CHECK_ERROR(ErrorFilterExecution, "never blended", BlurImage(image, Vec3f_64(1)));
}

} // namespace testing
