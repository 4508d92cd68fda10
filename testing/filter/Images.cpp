// Filters on the points of grids: regions, medians and differences.
#include "Filters.h"

#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/filter/connected_components/ImageConnectivity.h>
#include <vtkmlike/filter/image_processing/ImageDifference.h>
#include <vtkmlike/filter/image_processing/ImageMedian.h>

#include <algorithm>

namespace testing
{

namespace
{

constexpr Id3 ImageSizes[] = { { 9, 1, 1 }, { 9, 7, 1 }, { 6, 5, 4 } };

Id3 PixelAt(Id index, const Id3& size)
{
  return { index % size[0], index / size[0] % size[1], index / size[0] / size[1] };
}

Id StepsBetween(Id a, Id b, const Id3& size)
{
  const Id3 gap = Abs(PixelAt(a, size) - PixelAt(b, size));
  return Max(Max(gap[0], gap[1]), gap[2]);
}

DataSet MakeMarkedImage(const Id3& size)
{
  return WithRandomMarks(cont::DataSetBuilderUniform::Create(size), cont::Field::Association::Points);
}

} // namespace

TEST_CASE("An image's regions are those that a flood finds")
{
  filter::connected_components::ImageConnectivity regions;
  regions.SetActiveField("f");
  for (const Id3& size : ImageSizes)
  {
    for (const Id colors : { 1, 2, 3, 7 })
    {
      CAPTURE(size, colors);
      DataSet image = MakeMarkedImage(size);
      const auto marks = NumbersOf(image.GetField("vtkGhostType"));
      Random random(5);
      const auto paint = Tabulate(marks.Size(), [&](Id) { return random.Below(colors); });
      const auto expected =
        Flood(marks, 2, [&](Id a, Id b) { return paint[a] == paint[b] && StepsBetween(a, b, size) == 1; });
      // Doubles cannot tell these apart.
      image.AddPointField("f", Tabulate(marks.Size(), [&](Id i) { return paint[i] + (Id{ 1 } << 60); }));
      CHECK(NumbersOf(Apply(regions, image).GetPointField("component")) == expected);
      image.AddPointField("f", Tabulate(marks.Size(), [&](Id i) { return static_cast<UInt8>(paint[i]); }));
      CHECK(NumbersOf(Apply(regions, image).GetPointField("component")) == expected);
    }
  }
  CHECK_ERROR(ErrorFilterExecution, "needs a structured grid",
              regions.Execute(WithField(MakeBox(MeshKind::Mixed, Id3(2)), Linear)));
}

TEST_CASE("Long runs are joined wherever they touch, zeros are equal, and NaN is alone")
{
  filter::connected_components::ImageConnectivity regions;
  regions.SetActiveField("f");
  const float colors[] = { 0.0F, -0.0F, 1, 2, 3, 4, 5, Nan32() };
  Random random(6);
  for (const Id3& size : { Id3(70, 2, 2), Id3(32, 3, 3), Id3(5, 7, 7), Id3(1, 9, 9) })
  {
    for (const Id length : { 1, 3, 20 })
    {
      CAPTURE(size, length);
      float color = 0;
      const auto paint =
        Tabulate(ReduceProduct(size),
                 [&](Id) { return color = random.Below(length) == 0 ? colors[random.Below(8)] : color; });
      DataSet image;
      cont::CellSetStructured<3> grid;
      grid.SetPointDimensions(size);
      image.SetCellSet(grid);
      image.AddPointField("f", paint);
      CHECK(NumbersOf(Apply(regions, image).GetPointField("component")) ==
            Flood(List<double>(paint.size(), 0), 2,
                  [&](Id a, Id b) { return paint[a] == paint[b] && StepsBetween(a, b, size) == 1; }));
    }
  }
}

TEST_CASE("A median is the middle of the sorted square, without NaN and hidden points")
{
  for (const Id3& size : ImageSizes)
  {
    DataSet image = MakeMarkedImage(size);
    const auto marks = NumbersOf(image.GetField("vtkGhostType"));
    auto values = RandomValues<float>(marks.Size());
    values[4] = Nan32();
    image.AddPointField("f", values);
    filter::image_processing::ImageMedian median;
    median.SetActiveField("f");
    for (const Id side : { 3, 5 })
    {
      const auto middle = [&](Id point)
      {
        List<float> seen;
        for (Id n = 0; n < side * side; ++n)
        {
          const Id3 at =
            Clamp(PixelAt(point, size) + Id3(n % side - side / 2, n / side - side / 2, 0), Id3(0), size - 1);
          if (const Id other = at[0] + size[0] * (at[1] + size[1] * at[2]); marks[other] != 2 && other != 4)
          {
            seen.push_back(values[other]);
          }
        }
        std::ranges::sort(seen);
        return marks[point] == 2 || seen.empty() ? values[point] : seen[seen.Size() / 2];
      };
      CHECK_VALUES(Apply(median, image).GetPointField("median").GetData().AsArrayHandle<ArrayHandle<float>>(),
                   Tabulate(marks.Size(), middle));
      median.Perform5x5();
    }
  }
}

TEST_CASE("A median keeps its field's type, in long rows and among many NaNs")
{
  const Id3 size(37, 6, 2);
  DataSet image = cont::DataSetBuilderUniform::Create(size);
  const auto random = RandomValues<double>(ReduceProduct(size));
  const auto check = [&]<typename T>(const List<T>& values)
  {
    image.AddPointField("f", values);
    filter::image_processing::ImageMedian median;
    median.SetActiveField("f");
    for (const Id side : { 3, 5 })
    {
      const auto middle = [&](Id point)
      {
        List<T> seen;
        for (Id n = 0; n < side * side; ++n)
        {
          const Id3 at =
            Clamp(PixelAt(point, size) + Id3(n % side - side / 2, n / side - side / 2, 0), Id3(0), size - 1);
          seen.push_back(values[at[0] + size[0] * (at[1] + size[1] * at[2])]);
        }
        std::erase_if(seen, [](T value) { return value != value; });
        std::ranges::sort(seen);
        return seen.empty() ? values[point] : seen[seen.Size() / 2];
      };
      CHECK_VALUES(Apply(median, image).GetPointField("median").GetData().AsArrayHandle<ArrayHandle<T>>(),
                   Tabulate(values.Size(), middle));
      median.Perform5x5();
    }
  };
  check(Tabulate(random.Size(),
                 [&](Id i) { return random[i] < static_cast<double>(i % 37) / 30 ? Nan64() : random[i]; }));
  check(Tabulate(random.Size(), [&](Id i) { return static_cast<Int16>(random[i] * 60000 - 30000); }));
  check(Tabulate(random.Size(),
                 [&](Id i) { return random[i] < 0.5 ? Int64{ -3 } : std::numeric_limits<Int64>::max(); }));
}

TEST_CASE("Images are averaged, shifted and compared as by a plain loop")
{
  for (const Id3& size : ImageSizes)
  {
    DataSet image = MakeMarkedImage(size);
    const auto marks = NumbersOf(image.GetField("vtkGhostType"));
    const Id count = marks.Size();
    const auto before = RandomValues<Vec4f_64>(count, 1);
    const auto after = RandomValues<Vec4f_64>(count, 2);
    DataSet same = image;
    same.AddPointField("before", before);
    same.AddPointField("after", before);
    image.AddPointField("before", before);
    image.AddPointField("after", after);
    filter::image_processing::ImageDifference difference;
    difference.SetPrimaryField("before");
    difference.SetSecondaryField("after");
    difference.SetPixelDiffThreshold(1e-9);
    for (const IdComponent2 radii : { IdComponent2(0, 0), IdComponent2(2, 0), IdComponent2(1, 1) })
    {
      CAPTURE(size, radii);
      const auto blur = [&](const List<Vec4f_64>& pixels)
      {
        return Tabulate(count,
                        [&](Id i)
                        {
                          Vec4f_64 sum(0);
                          double terms = 0;
                          for (Id other = 0; other < count; ++other)
                          {
                            const double weight =
                              marks[other] != 2 && StepsBetween(i, other, size) <= radii[0] ? 1 : 0;
                            sum += weight * pixels[other];
                            terms += weight;
                          }
                          return sum / terms;
                        });
      };
      const auto first = blur(before);
      const auto second = blur(after);
      const auto closest = [&](Id i)
      {
        double least = marks[i] == 2 ? 0 : Infinity64();
        for (Id other = 0; marks[i] != 2 && other < count; ++other)
        {
          least = marks[other] != 2 && StepsBetween(i, other, size) <= radii[1]
            ? Min(least, Magnitude(first[other] - second[i]))
            : least;
        }
        return least;
      };
      difference.SetAverageRadius(radii[0]);
      difference.SetPixelShiftRadius(radii[1]);
      const DataSet result = Apply(difference, image);
      const auto gaps =
        ToList(result.GetPointField("image-diff").GetData().AsArrayHandle<ArrayHandle<Vec4f_64>>());
      CHECK(Distance(NumbersOf(result.GetPointField("threshold-output")), Tabulate(count, closest)) < 1e-14);
      CHECK(Distance(Tabulate(count, [&](Id i) { return Magnitude(Max(gaps[i], Vec4f_64(0))); }),
                     Tabulate(count, closest)) < 1e-14);
      CHECK(!difference.GetImageDiffWithinThreshold());
    }
    difference.Execute(same);
    CHECK(difference.GetImageDiffWithinThreshold());
    difference.Execute(cont::PartitionedDataSet({ image, same }));
    CHECK(!difference.GetImageDiffWithinThreshold());
    difference.SetAllowedPixelErrorRatio(1);
    difference.Execute(image);
    CHECK(difference.GetImageDiffWithinThreshold());
    difference.SetAverageRadius(101);
    CHECK_ERROR(ErrorFilterExecution, "radii from 0 to 100, not 101", difference.Execute(image));
  }
}

} // namespace testing
